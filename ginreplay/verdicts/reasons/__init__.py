"""Why one move beats another: at most two facts of the position, and the principle that they show."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation
from ginreplay.game.melds import best_melds
from ginreplay.game.moves import TAKE, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import knocks, upcards
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.discards import discard_reason
from ginreplay.verdicts.reasons.draw_map import DrawGain, DrawMap, draw_map, draw_maps, first_flagged, why_card
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact, reason

__all__ = ["DrawGain", "DrawMap", "Fact", "Reason", "draw_maps", "why_best", "why_card", "why_not", "why_worse"]

_AS_GOOD = 0.1  # Points under two-jokers. The engine cannot tell moves apart that are this close.


def why_worse(position: Position, evaluation: Evaluation, option: Option, earlier: Sequence[Choice] = ()) -> Reason:
    """What the best move has that this option lacks, however small the gap. `earlier` tells when each card went."""
    best = evaluation.best
    for_match = evaluation.basis == "match"
    if best.move.action == option.move.action == "knock":
        return knocks.lower_knock(best, option)
    if option.move.action == "knock":
        explain_waiting = knocks.play_on_for_the_match if for_match else knocks.play_on
        return explain_waiting(position, option, best)
    if best.move.action != "knock":
        return _compare_hands(position, evaluation, best, option, earlier)
    waiting = evaluation.best_wait
    if best.deadwood > 0 and evaluation.gap(waiting) < evaluation.gap(option) / 2:
        card = _compare_hands(position, evaluation, waiting, option, earlier)
        return reason(card.principle, card.facts[0], fact("mostly-the-card", other=waiting.move.card))
    explain_knock = knocks.knock_for_the_match if for_match else knocks.knock_now
    return explain_knock(position, best, option, earlier)


def why_not(position: Position, evaluation: Evaluation, option: Option, earlier: Sequence[Choice] = ()) -> Reason:
    """The same for any option, the best and its equals among them."""
    if option.move == evaluation.best.move:
        return reason(None, fact("best"))
    if _as_good(position, evaluation, option):
        return reason(None, fact("as-good"))
    return why_worse(position, evaluation, option, earlier)


def why_best(position: Position, evaluation: Evaluation, earlier: Sequence[Choice] = ()) -> Reason:
    """What the best move has over the first that would be flagged. A knock that is far behind goes unmentioned."""
    best, knock = evaluation.best, evaluation.best_knock
    if knock and knock.deadwood == 0:
        return knocks.gin_in_hand()
    if best.move.action == "knock" or not position.must_discard:
        other = evaluation.best_wait if best.move.action == "knock" else evaluation.ranked[-1]
        if other.move == best.move:
            return reason(None, fact("no-knock"))
        if _as_good(position, evaluation, other):
            return reason(None, fact("either-pile" if position.upcard else "knock-or-not"))
        return why_worse(position, evaluation, other, earlier)
    card = _why_this_card(position, evaluation, earlier)
    if not knock or evaluation.gap(knock) >= Thresholds.usual(position.rules).blunder:
        return card
    if _as_good(position, evaluation, knock):
        return reason(card.principle, card.facts[0], fact("knock-or-not"))
    waiting = why_worse(position, evaluation, knock, earlier)
    flagged = first_flagged(position, evaluation)
    if not flagged or evaluation.gap(knock) < evaluation.gap(flagged):
        return waiting
    return reason(card.principle, card.facts[0], waiting.facts[0])


def _compare_hands(
    position: Position, evaluation: Evaluation, better: Option, worse: Option, earlier: Sequence[Choice]
) -> Reason:
    """Why one way of playing on beats another."""
    gap = evaluation.gap(worse) - evaluation.gap(better)
    hands = Comparison(draw_map(position, evaluation, better, worse), gap, earlier)
    if position.upcard:
        return upcards.take(hands, better) if better.move == TAKE else upcards.leave(hands)
    return discard_reason(hands)


def _why_this_card(position: Position, evaluation: Evaluation, earlier: Sequence[Choice]) -> Reason:
    """Why the first discard that would be flagged is worse, and if there is room, which others will do."""
    flagged = first_flagged(position, evaluation)
    if not flagged:
        return reason(None, fact("any-card"))
    discards = evaluation.discards
    sound = tuple(option.move.card for option in discards[: discards.index(flagged)])
    equals = fact("either-card", draws=sound) if len(sound) > 1 else None
    loose = best_melds(position.kept(evaluation.best.move)).loose
    is_plain = evaluation.gap(flagged) >= Thresholds.usual(position.rules).blunder
    if is_plain and all(card in sound or card is position.taken for card in loose):
        second = discards[1]
        if equals and not _as_good(position, evaluation, second):
            equals = why_worse(position, evaluation, second, earlier).facts[0]
        return reason(Principle.KEEP_MELDS, fact("all-else-melded", draws=sound), equals)
    found = why_worse(position, evaluation, flagged, earlier)
    return reason(found.principle, *found.facts, equals)


def _as_good(position: Position, evaluation: Evaluation, option: Option) -> bool:
    return evaluation.gap(option) < _AS_GOOD * position.rules.stakes or evaluation.too_close(option)
