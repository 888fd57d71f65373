"""Reasons to take the upcard, and to leave it.

Taking it uses up no card of the stock, so the choice is a discard from eleven cards, of which the upcard is one.
"""

from ginreplay.game.moves import Option
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.discards import discard_reason
from ginreplay.verdicts.reasons.facts import Reason, fact


def take(hands: Comparison, taking: Option) -> Reason:
    taken, left = hands.better, hands.worse
    meld = taken.shape.meld_of(taken.card)
    if taking.deadwood == 0:
        return Reason((fact("upcard-gives-gin", card=taken.card),), Principle.TAKE_UPCARD)
    if taking.then_knock:
        knock = fact("upcard-allows-knock", card=taken.card, other=left.card, deadwood=taking.deadwood)
        return Reason((knock,), Principle.TAKE_UPCARD)
    if meld and taken.shape.melded > left.shape.melded:
        return Reason((fact("upcard-melds", card=taken.card, meld=meld, other=left.card),), Principle.TAKE_UPCARD)
    swap = fact("free-swap", card=taken.card, other=left.card)
    return Reason((swap, *discard_reason(hands).facts), Principle.TAKE_UPCARD)


def leave(hands: Comparison) -> Reason:
    swap = fact("poor-swap", card=hands.worse.card, other=hands.better.card)
    return Reason((swap, *discard_reason(hands).facts), Principle.TAKE_UPCARD)
