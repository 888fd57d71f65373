"""Why one move beats another, in a sentence or two made from facts of the position."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation
from ginreplay.game.moves import Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reasons import knocks, upcards
from ginreplay.verdicts.reasons.discards import Swap
from ginreplay.verdicts.reasons.draw_map import DrawGain, DrawMap, draw_maps, why_card
from ginreplay.verdicts.reasons.facts import Fact, Reason, worded
from ginreplay.verdicts.reasons.phrases import NO_SIMPLE_FACT, when_gone
from ginreplay.verdicts.words import listed

__all__ = [
    "NO_SIMPLE_FACT",
    "DrawGain",
    "DrawMap",
    "Fact",
    "Reason",
    "draw_maps",
    "explain",
    "why_best",
    "why_card",
    "why_not",
    "why_worse",
]

_AS_GOOD = 0.1  # Points under two-jokers. The engine cannot tell moves apart that are this close.


def explain(
    position: Position, better: Option, worse: Option, earlier: Sequence[Choice] = (), *, for_match: bool = False
) -> Reason:
    """What the better move has that the worse one lacks. `earlier` choices tell when each card went."""
    match better.move.action, worse.move.action:
        case "knock", "knock":
            text = f"Knocking on {better.move.card} leaves deadwood {better.deadwood}, not {worse.deadwood}."
            return worded(text, Leak.HIGH_CARDS)
        case "knock", _ if for_match:
            return worded(knocks.for_the_match(position, better, worse), Leak.LATE_KNOCK)
        case "knock", _:
            return worded(knocks.knock_now(position, better, worse, when_gone(earlier)), Leak.LATE_KNOCK)
        case _, "knock":
            say = knocks.for_the_match if for_match else knocks.wait
            return worded(say(position, worse, better), Leak.EARLY_KNOCK)
        case "take", _:
            return worded(upcards.take(position, better), Leak.UPCARD)
        case _, "take":
            return worded(upcards.leave(position, worse), Leak.UPCARD)
    return Swap(position, better, worse, when_gone(earlier)).reason()


def why_best(position: Position, evaluation: Evaluation, earlier: Sequence[Choice] = ()) -> Reason:
    """Why this card or pile, and where a knock is legal, why knock or not."""
    reasons = []
    best, knock, waiting = evaluation.best, evaluation.best_knock, evaluation.best_wait
    if best is waiting:
        others = [option for option in evaluation.options if option is not best and option.move.action != "knock"]
        equals = [option for option in others if _as_good(position, evaluation, option)]
        if others:
            reason = explain(position, best, others[0], earlier)
            if not equals or reason.text != NO_SIMPLE_FACT:
                reasons.append(reason)
        if equals:
            names = listed((option.move.card or option.move for option in equals), "or")
            reasons.append(worded(f"It is nearly as good to {'discard ' * position.must_discard}{names}."))
    if knock:
        reasons.append(why_not(position, evaluation, knock if best is waiting else waiting, earlier))
    if not reasons:
        return worded("No knock is allowed here.")
    return Reason(tuple(fact for reason in reasons for fact in reason.facts), reasons[0].principle)


def why_not(position: Position, evaluation: Evaluation, option: Option, earlier: Sequence[Choice] = ()) -> Reason:
    """What the best move has that this option lacks."""
    best = evaluation.best
    for_match = evaluation.basis == "match" and "knock" in (best.move.action, option.move.action)
    if for_match and option.win_chance is None:
        option = evaluation.best_wait
    elif not for_match and _as_good(position, evaluation, option):
        return worded("The best move." if option.move == best.move else "Nearly as good as the best move.")
    return explain(position, best, option, earlier, for_match=for_match)


def _as_good(position: Position, evaluation: Evaluation, option: Option) -> bool:
    gap = evaluation.best.value - option.value
    return gap < _AS_GOOD * position.rules.stakes or evaluation.too_close(option)


def why_worse(position: Position, evaluation: Evaluation, option: Option, earlier: Sequence[Choice] = ()) -> Reason:
    """What the best move has that this option lacks, however small the gap."""
    best = evaluation.best
    for_match = evaluation.basis == "match" and "knock" in (best.move.action, option.move.action)
    if for_match and option.move.action != "knock":
        option = evaluation.best_wait
    return explain(position, best, option, earlier, for_match=for_match)
