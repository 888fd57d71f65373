"""Why one move beats another, in a sentence or two made from facts of the position."""

from collections.abc import Sequence

from ginreplay.game.moves import Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reasons import knocks, upcards
from ginreplay.verdicts.reasons.discards import Swap
from ginreplay.verdicts.reasons.phrases import NO_SIMPLE_FACT, Reason, when_gone

__all__ = ["NO_SIMPLE_FACT", "Reason", "explain"]


def explain(
    position: Position, better: Option, worse: Option, earlier: Sequence[Choice] = (), *, for_match: bool = False
) -> Reason:
    """What the better move has that the worse one lacks. `earlier` choices tell when each card went."""
    match better.move.action, worse.move.action:
        case "knock", "knock":
            text = f"Knocking on {better.move.card} leaves deadwood {better.deadwood}, not {worse.deadwood}."
            return Reason(text, Leak.HIGH_CARDS)
        case "knock", _ if for_match:
            return Reason(knocks.for_the_match(position, better, worse), Leak.LATE_KNOCK)
        case "knock", _:
            return Reason(knocks.knock_now(position, better, worse, when_gone(earlier)), Leak.LATE_KNOCK)
        case _, "knock":
            say = knocks.for_the_match if for_match else knocks.wait
            return Reason(say(position, worse, better), Leak.EARLY_KNOCK)
        case "take", _:
            return Reason(upcards.take(position, better), Leak.UPCARD)
        case _, "take":
            return Reason(upcards.leave(position, worse), Leak.UPCARD)
    return Swap(position, better, worse, when_gone(earlier)).reason()
