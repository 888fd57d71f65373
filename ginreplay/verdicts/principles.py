"""The habits of good play: one stands behind each flag, and they are all the general advice that `stats` gives."""

from enum import StrEnum

from ginreplay.game.rules import Rules
from ginreplay.verdicts.leaks import Leak


class Principle(StrEnum):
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

    @property
    def leak(self) -> Leak:
        return Leak(self.value)

    @property
    def text(self) -> str:
        return self.leak.advice


def advice(leak: Leak, rules: Rules) -> str:
    """What to do about a leak under these rules."""
    return leak.advice
