"""The causes of costly moves, which `stats` adds up and `drill` can single out."""

from enum import StrEnum

from ginreplay.language import template, tr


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
        return tr(_LABELS[self])


_LABELS = {
    Leak.DEAD_CARDS: template("Waiting for dead cards"),
    Leak.BROKEN_MELD: template("Breaking a meld"),
    Leak.BROKEN_DRAW: template("Breaking a live draw"),
    Leak.WEAKER_DRAW: template("Keeping the weaker draw"),
    Leak.GAP_DRAW: template("Keeping a gap or edge draw"),
    Leak.PAIR_OVER_RUN: template("Keeping a pair over a run draw"),
    Leak.SHARED_OUTS: template("Counting an out twice"),
    Leak.HIDDEN_DRAW: template("Missing a draw beside a meld"),
    Leak.SPARE_DRAW: template("Keeping a high draw too many"),
    Leak.SPARE_CARD: template("Keeping a meld's spare card"),
    Leak.FEWER_GIN_OUTS: template("Keeping fewer outs for gin"),
    Leak.NO_GIN_SHAPE: template("A shape that cannot reach gin"),
    Leak.LONE_CARD: template("Keeping the wrong lone card"),
    Leak.HIGH_CARDS: template("Holding high cards too late"),
    Leak.EARLY_KNOCK: template("Knocking too early"),
    Leak.LATE_KNOCK: template("Knocking too late"),
    Leak.UPCARD: template("Misjudging the upcard"),
    Leak.OTHER: template("No simple cause"),
}
