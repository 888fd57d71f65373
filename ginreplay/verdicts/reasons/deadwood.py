"""Lower deadwood as the cause. Most good discards happen to lower it, so it must also account for the gap."""

from typing import Any

from ginreplay.game.cards import JOKER
from ginreplay.game.odds import joker_risk
from ginreplay.game.rules import Score
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact
from ginreplay.verdicts.reasons.shapes import MELDS_IN_GIN

MOST = 0.5
"""The share of the gap from which deadwood is a reason."""
FEWEST_PIPS = 3
"""A smaller saving convinces nobody."""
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
    return _reason(hands) if share(hands) >= _SOME and hands.pips_saved >= FEWEST_PIPS else None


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
    kind = "joker-loses-match" if position.jokers_drawn else "second-joker-loses-match"
    danger = fact(kind, score=tuple(position.score), deadwood=worse.deadwood, joker=JOKER)
    return Reason((danger, fact("survives", card=hands.worse.card, deadwood=better.deadwood)), Principle.THROW_HIGH)


def counts_for_the_match(hands: Comparison) -> Reason | None:
    """At a close score, the better hand has less deadwood and no more to wait for."""
    better = hands.better
    if not hands.map.for_match or hands.pips_saved < FEWEST_PIPS:
        return None
    return _close_score_reason(hands) if len(better.outs) + len(better.longer) <= len(hands.worse.outs) else None


def if_it_matters(hands: Comparison, slim_lead: bool = False) -> list[Fact]:
    """Deadwood beside another cause. Less of it is worth telling where that cause is slim, or the outs are as many."""
    matched = hands.worse.outs and len(hands.worse.outs) >= len(hands.better.outs)
    enough = _SOME if matched or slim_lead else MOST
    return [also(hands)] if share(hands) >= enough and hands.pips_saved >= FEWEST_PIPS else []


def also(hands: Comparison) -> Fact:
    return fact("also-deadwood", joker=JOKER, **_saving(hands))


def _reason(hands: Comparison) -> Reason:
    better, worse = hands.better, hands.worse
    if len(worse.outs) <= len(better.outs):
        level = hands.outs_facts()
        if not better.outs:
            level.insert(0, fact("neither-adds-outs", cards=(better.card, worse.card)))
        return Reason((*level, fact("deadwood-decides", **_saving(hands)), _stake(hands)), Principle.THROW_HIGH)
    melds, draws = len(better.shape.melds), better.shape.draws
    if draws and melds + draws >= MELDS_IN_GIN:
        given_up = worse.outs_fact("spare-outs" if melds else "spare-outs-no-meld", melds=melds, held=draws)
        principle = Principle.SPARE_DRAW
    else:
        given_up, principle = worse.outs_fact("outweighed-outs"), Principle.THROW_HIGH
    return Reason((fact("deadwood", **_saving(hands)), _stake(hands), given_up, *better.own_facts()), principle)


def _close_score_reason(hands: Comparison) -> Reason:
    better, score = hands.better, hands.position.score
    assert score
    conceded = hands.conceded_outs()
    kind = "but-deadwood-at-close-score" if conceded else "deadwood-at-close-score"
    facts = [*conceded, fact(kind, score=tuple(score), **_saving(hands)), *better.own_facts()]
    limit, unseen = hands.position.rules.knock_limit, better.shape.unseen
    more, fewer = (sum(side.shape.can_reach(limit, card) for card in unseen) for side in (better, hands.worse))
    if more > fewer:
        facts.append(fact("more-knocks", card=better.card, more=more, less=fewer))
    return Reason(tuple(facts), Principle.THROW_HIGH)


def _stake(hands: Comparison) -> Fact:
    """When the deadwood counts."""
    if hands.position.rules.scoring == "both":
        return fact("deadwood-always-counts", joker=JOKER)
    return fact("next-joker-counts" if hands.position.jokers_drawn else "both-jokers-count", joker=JOKER)


def _saving(hands: Comparison) -> dict[str, Any]:
    return {"card": hands.worse.card, "less": hands.better.shape.deadwood, "more": hands.worse.shape.deadwood}
