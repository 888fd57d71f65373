"""The causes of costly moves, which `stats` adds up and `drill` can single out."""

from enum import StrEnum


class Leak(StrEnum):
    DEAD_CARDS = "dead-cards"
    BROKEN_MELD = "broken-meld"
    BROKEN_DRAW = "broken-draw"
    WEAKER_DRAW = "weaker-draw"
    NO_GIN_SHAPE = "no-gin-shape"
    LONE_CARD = "lone-card"
    HIGH_CARDS = "high-cards"
    EARLY_KNOCK = "early-knock"
    LATE_KNOCK = "late-knock"
    UPCARD = "upcard"
    OTHER = "other"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def family(self) -> "Leak":
        """The broader leak that this one is a kind of, or else itself."""
        return self

    def covers(self, leak: "Leak") -> bool:
        """Whether asking for this leak should find that one."""
        return self in (leak, leak.family)

    @property
    def advice(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Leak.DEAD_CARDS: ("Waiting for dead cards", "Before you keep a pair, check that its cards are not already gone."),
    Leak.BROKEN_MELD: ("Breaking a meld", "Sort your hand into melds first, then choose among the loose cards."),
    Leak.BROKEN_DRAW: ("Breaking a live draw", "Throw a card that connects with nothing before one that does."),
    Leak.WEAKER_DRAW: ("Keeping the weaker draw", "Count the live cards for each draw, and keep the one with more."),
    Leak.NO_GIN_SHAPE: ("A shape that cannot reach gin", "Gin needs a meld of four or more: keep one that can grow."),
    Leak.LONE_CARD: ("Keeping the wrong lone card", "Of two lone cards, keep the one with more live neighbours."),
    Leak.HIGH_CARDS: ("Holding high cards too late", "When two cards help alike, throw the higher one."),
    Leak.EARLY_KNOCK: ("Knocking too early", "While live cards can improve the hand, a legal knock can wait."),
    Leak.LATE_KNOCK: ("Knocking too late", "Always take gin. Knock when no out is left, or to win a close match."),
    Leak.UPCARD: ("Misjudging the upcard", "Take the upcard when it melds or makes a strong draw; otherwise draw."),
    Leak.OTHER: ("No simple cause", "Replay these positions with 'ginreplay drill', and compare the options."),
}
