"""Reasons to take the upcard, and to leave it.

Taking it uses up no card of the stock, so the choice is a discard from eleven cards, of which the upcard is one.
"""

from ginreplay.game.moves import Option
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.discards import discard_reason
from ginreplay.verdicts.reasons.facts import Reason, reason


def take(hands: Comparison, taking: Option) -> Reason:
    taken, left = hands.better, hands.worse
    meld = taken.shape.meld_of(taken.card)
    if taking.deadwood == 0:
        return reason(Principle.TAKE_UPCARD, hands.fact("upcard-gives-gin"))
    if taking.then_knock:
        return reason(Principle.TAKE_UPCARD, hands.fact("upcard-allows-knock", deadwood=taking.deadwood))
    if meld and taken.shape.melded > left.shape.melded:
        return reason(Principle.TAKE_UPCARD, hands.fact("upcard-melds", meld=meld))
    return reason(Principle.TAKE_UPCARD, hands.fact("free-swap"), discard_reason(hands).facts[0])


def leave(hands: Comparison) -> Reason:
    return reason(Principle.TAKE_UPCARD, hands.fact("poor-swap"), discard_reason(hands).facts[0])
