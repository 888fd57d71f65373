"""Lower deadwood as the cause. Most good discards happen to lower it, so it must also account for the gap."""

from ginreplay.game.odds import joker_risk
from ginreplay.game.rules import Score
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.facts import Fact, Reason, reason
from ginreplay.verdicts.reasons.shapes import MELDS_IN_GIN

MOST = 0.5
"""The share of the gap from which deadwood is a reason."""
_FEWEST_PIPS = 3  # A smaller saving convinces nobody.
_SOME = 0.25  # The share is an estimate, so from here deadwood is the reason if nothing else favours the better hand.

# What a pip costs: the risk of the second joker over the draws for which a loose card is usually held, and a little
# for the knocks that it spoils. These were fitted to the engine's gaps with the ranks mirrored, ace for king.
_DRAWS_HELD = 4
_PIP_WITHOUT_RISK = 0.03
_HELD_FOR_OUTS = 2.0  # A card that is kept for its outs stays about this many times as long.


def share(hands: Comparison) -> float:
    """The share of the gap that the better hand's lower deadwood accounts for."""
    position = hands.position
    a_pip = joker_risk(position.rules, position.cards_left, position.jokers_drawn, _DRAWS_HELD) + _PIP_WITHOUT_RISK
    if len(hands.worse.outs) > len(hands.better.outs):
        a_pip *= _HELD_FOR_OUTS
    return hands.pips_saved * a_pip / hands.gap if hands.gap > 0 else 0.0


def most_of_the_gap(hands: Comparison) -> Reason | None:
    return _reason(hands) if share(hands) >= MOST else None


def all_that_is_left(hands: Comparison) -> Reason | None:
    if hands.map.for_match and hands.pips_saved > 0:
        return _close_score_reason(hands)
    all_else_level = hands.pips_saved > 0 and hands.level_outs()
    return _reason(hands) if all_else_level or if_it_matters(hands) else None


def loses_the_match(hands: Comparison) -> Reason | None:
    """At a close score, a joker would lose the match with one hand and not with the other."""
    position, better, worse = hands.position, hands.better.shape, hands.worse.shape
    if not hands.map.for_match or not position.score or better.melded > worse.melded:
        return None
    if len(better.gin_outs) > len(worse.gin_outs):
        return None
    with_better, with_worse = (position.score.plus(Score(0, shape.deadwood)) for shape in (better, worse))
    if position.rules.winner(with_better) or position.rules.winner(with_worse) != "joker":
        return None
    return reason(Principle.THROW_HIGH, _saving(hands, "joker-loses-match", score=tuple(position.score)))


def counts_for_the_match(hands: Comparison) -> Reason | None:
    """At a close score, the better hand has less deadwood and no more to wait for."""
    better = hands.better
    if not hands.map.for_match or hands.pips_saved < _FEWEST_PIPS:
        return None
    return _close_score_reason(hands) if len(better.outs) + len(better.longer) <= len(hands.worse.outs) else None


def if_it_matters(hands: Comparison) -> Fact | None:
    """Deadwood beside another cause."""
    return also(hands) if share(hands) >= _SOME and hands.pips_saved >= _FEWEST_PIPS else None


def also(hands: Comparison) -> Fact:
    return _saving(hands, "also-deadwood")


def _reason(hands: Comparison) -> Reason:
    better, worse = hands.better, hands.worse
    saving = _saving(hands, "deadwood-always-counts" if hands.position.rules.scoring == "both" else "deadwood-at-joker")
    draws = better.shape.draws
    if len(worse.outs) > len(better.outs) and draws and len(better.shape.melds) + len(draws) >= MELDS_IN_GIN:
        return reason(Principle.SPARE_DRAW, saving, hands.fact("spare-outs", others=worse.outs, melds=draws))
    return reason(Principle.THROW_HIGH, saving, _outs_beside_it(hands))


def _close_score_reason(hands: Comparison) -> Reason:
    assert hands.position.score
    limit, unseen = hands.position.rules.knock_limit, hands.better.shape.unseen
    more, less = (sum(each.shape.can_reach(limit, card) for card in unseen) for each in (hands.better, hands.worse))
    saving = _saving(hands, "deadwood-at-close-score", score=tuple(hands.position.score))
    knocks = hands.fact("more-knocks", live=more, less=less) if more > less else None
    return reason(Principle.THROW_HIGH, saving, knocks, _outs_beside_it(hands))


def _outs_beside_it(hands: Comparison) -> Fact | None:
    """Why the outs do not decide."""
    outs, others = hands.better.outs, hands.worse.outs
    if len(others) > len(outs):
        return hands.fact("outweighed-lead" if outs else "outweighed-outs", outs=outs, others=others)
    if len(outs) > len(others):
        return hands.fact("more-outs", outs=outs, fewer=others)
    return hands.level_outs() or hands.fact("neither-adds-outs")


def _saving(hands: Comparison, kind: str, **details: object) -> Fact:
    return hands.fact(kind, less=hands.better.shape.deadwood, more=hands.worse.shape.deadwood, **details)
