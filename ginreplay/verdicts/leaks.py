"""The causes of costly moves, which `stats` adds up and `drill` can single out."""

from enum import StrEnum


class Leak(StrEnum):
    DEAD_CARDS = "dead-cards"
    BROKEN_MELD = "broken-meld"
    BROKEN_DRAW = "broken-draw"
    WEAKER_DRAW = "weaker-draw"
    GAP_DRAW = "gap-draw"
    PAIR_OVER_RUN = "pair-over-run"
    SHARED_OUTS = "shared-outs"
    HIDDEN_DRAW = "hidden-draw"
    SPARE_DRAW = "spare-draw"
    SPARE_CARD = "spare-card"
    FEWER_GIN_OUTS = "fewer-gin-outs"
    NO_GIN_SHAPE = "no-gin-shape"
    LONE_CARD = "lone-card"
    HIGH_CARDS = "high-cards"
    EARLY_KNOCK = "early-knock"
    LATE_KNOCK = "late-knock"
    UPCARD = "upcard"
    OTHER = "other"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Leak.DEAD_CARDS: "Waiting for dead cards",
    Leak.BROKEN_MELD: "Breaking a meld",
    Leak.BROKEN_DRAW: "Breaking a live draw",
    Leak.WEAKER_DRAW: "Keeping the weaker draw",
    Leak.GAP_DRAW: "Keeping a gap or edge draw",
    Leak.PAIR_OVER_RUN: "Keeping a pair over a run draw",
    Leak.SHARED_OUTS: "Counting an out twice",
    Leak.HIDDEN_DRAW: "Missing a draw beside a meld",
    Leak.SPARE_DRAW: "Keeping a high draw too many",
    Leak.SPARE_CARD: "Keeping a meld's spare card",
    Leak.FEWER_GIN_OUTS: "Keeping fewer outs for gin",
    Leak.NO_GIN_SHAPE: "A shape that cannot reach gin",
    Leak.LONE_CARD: "Keeping the wrong lone card",
    Leak.HIGH_CARDS: "Holding high cards too late",
    Leak.EARLY_KNOCK: "Knocking too early",
    Leak.LATE_KNOCK: "Knocking too late",
    Leak.UPCARD: "Misjudging the upcard",
    Leak.OTHER: "No simple cause",
}
