"""Why one move beats another, as facts of the position and the principle that they show."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation
from ginreplay.game.melds import best_melds
from ginreplay.game.moves import TAKE, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import knocks, melds, upcards
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.deadwood import FEWEST_PIPS
from ginreplay.verdicts.reasons.discards import discard_reason
from ginreplay.verdicts.reasons.draw_map import DrawGain, DrawMap, draw_map, draw_maps, why_card
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact

__all__ = ["DrawGain", "DrawMap", "Fact", "Reason", "draw_maps", "why_best", "why_card", "why_not", "why_worse"]

_AS_GOOD = 0.1  # Points under two-jokers. The engine cannot tell moves apart that are this close.
_PLAINLY_WORSE = 4.0  # And a player needs no list of draws to see a gap this large.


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
        return card._replace(facts=(fact("mostly-the-card", card=waiting.move.card), *card.facts))
    explain_knock = knocks.knock_for_the_match if for_match else knocks.knock_now
    return explain_knock(position, best, option, earlier)


def why_not(position: Position, evaluation: Evaluation, option: Option, earlier: Sequence[Choice] = ()) -> Reason:
    """The same for any option, the best and its equals among them."""
    if option.move == evaluation.best.move:
        return Reason((fact("best"),))
    if _as_good(position, evaluation, option):
        return Reason((fact("as-good"),))
    return why_worse(position, evaluation, option, earlier)


def why_best(position: Position, evaluation: Evaluation, earlier: Sequence[Choice] = ()) -> Reason:
    """Why this card or pile, and where a knock is legal, why knock or not."""
    best, knock, waiting = evaluation.best, evaluation.best_knock, evaluation.best_wait
    reasons = _why_this_way(position, evaluation, earlier) if best.move == waiting.move else []
    if knock:
        other = waiting if best.move.action == "knock" else knock
        if knock.deadwood == 0:
            reasons.append(knocks.gin_in_hand())
        elif _as_good(position, evaluation, other):
            reasons.append(Reason((fact("knock-or-not"),)))
        else:
            reasons.append(_without_repeats(why_worse(position, evaluation, other, earlier), reasons))
    if not reasons:
        return Reason((fact("no-knock"),))
    principles = [reason.principle for reason in reasons if reason.principle]
    return Reason(tuple(each for reason in reasons for each in reason.facts), principles[0] if principles else None)


def _compare_hands(
    position: Position, evaluation: Evaluation, better: Option, worse: Option, earlier: Sequence[Choice]
) -> Reason:
    """Why one way of playing on beats another."""
    gap = evaluation.gap(worse) - evaluation.gap(better)
    hands = Comparison(draw_map(position, evaluation, better, worse), gap, earlier)
    if position.upcard:
        return upcards.take(hands, better) if better.move == TAKE else upcards.leave(hands)
    reason = discard_reason(hands)
    return reason._replace(facts=(*melds.regrouping(hands), *reason.facts))


def _why_this_way(position: Position, evaluation: Evaluation, earlier: Sequence[Choice]) -> list[Reason]:
    """The ways of playing on that are as good as the best, and then why the first of the rest is worse."""
    ways = [option for option in evaluation.ranked if option.move.action != "knock"]
    equals = [option for option in ways if _as_good(position, evaluation, option)]
    worse = [option for option in ways if option not in equals]
    if not worse and position.must_discard:
        return [Reason((fact("any-card"),))]
    reasons = [Reason((_either(position, equals),))] if len(equals) > 1 else []
    if not worse:
        return reasons
    # Nobody asks why not to throw a melded card. The real choice is among the loose ones.
    loose = best_melds(position.kept(ways[0].move)).loose
    rival = next((option for option in worse if option.move.card in loose), worse[0])
    plain = evaluation.gap(rival) >= _PLAINLY_WORSE * position.rules.stakes
    if plain and rival.move.card and rival.move.card not in loose:
        return [*reasons, Reason((fact("all-else-melded"),), Principle.KEEP_MELDS)]
    return [*reasons, why_worse(position, evaluation, rival, earlier)]


def _either(position: Position, equals: Sequence[Option]) -> Fact:
    best, second, *others = equals
    if position.upcard:
        return fact("either-pile")
    cards = tuple(option.move.card for option in equals)
    if not others and second.deadwood - best.deadwood >= FEWEST_PIPS:
        return fact("either-despite-deadwood", cards=cards, less=best.deadwood, more=second.deadwood)
    return fact("either-card", cards=cards)


def _without_repeats(reason: Reason, said: Sequence[Reason]) -> Reason:
    """Once a hint has told of the hand's draws, the case against a knock need not list them again."""
    if not any(each.details.get("draws") or each.kind == "gin-outs" for other in said for each in other.facts):
        return reason
    return reason._replace(facts=tuple(each for each in reason.facts if not each.cards))


def _as_good(position: Position, evaluation: Evaluation, option: Option) -> bool:
    return evaluation.gap(option) < _AS_GOOD * position.rules.stakes or evaluation.too_close(option)
