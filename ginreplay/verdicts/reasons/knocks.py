"""Reasons to knock, and to play on."""

from collections.abc import Sequence

from ginreplay.game.moves import Option
from ginreplay.game.odds import count_chances, joker_risk
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.game.rules import Score
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact, gone
from ginreplay.verdicts.reasons.shapes import Shape

_LOW_DEADWOOD = 6  # The most that the principle of knocking low can be said to cover.
_OFTEN = 0.15  # A knock that is undercut this often, or loses the match, is a gamble that a player can learn to see.
_TIME_TO_REBUILD = 12  # Cards in the stock. With fewer, a hand that no card improves is unlikely to reach gin.


def knock_now(position: Position, knock: Option, waiting: Option, earlier: Sequence[Choice]) -> Reason:
    """Why the knock scores more than playing on."""
    if knock.deadwood == 0:
        return _gin(knock, waiting)
    facts = []
    if waiting.deadwood > knock.deadwood:
        facts.append(fact("knock-thrown-away", card=waiting.move.card, more=waiting.deadwood, less=knock.deadwood))
    if position.rules.scoring == "both":
        facts.append(fact("knock-scores", count=_mean_count(position), deadwood=knock.deadwood))
        if not position.rules.gin_bonus:
            facts.append(fact("gin-gains-little", points=knock.deadwood))
        risk = joker_risk(position.rules, position.cards_left, position.jokers_drawn, 1)
        facts.append(fact("draw-risks-count", chance=risk))
        is_low = position.jokers_drawn and knock.deadwood <= _LOW_DEADWOOD
        return Reason(tuple(facts), Principle.KNOCK_WHEN_LOW if is_low else Principle.LAST_RESORT)
    hope = _gin_hope(Shape(position, position.kept(waiting.move)), earlier)
    undercut = position.knock_odds(knock.deadwood).undercut_chance
    kind = "knock-worth" if undercut else "safe-knock"
    worth = fact(kind, deadwood=knock.deadwood, value=knock.value, chance=undercut)
    return Reason((*facts, *hope, worth), Principle.LAST_RESORT)


def play_on(position: Position, knock: Option, waiting: Option) -> Reason:
    """Why playing on scores more than the knock."""
    shape, rules = Shape(position, position.kept(waiting.move)), position.rules
    if rules.scoring == "both":
        return _play_on_for_less_deadwood(shape, knock)
    undercut = position.knock_odds(knock.deadwood).undercut_chance
    costs = {"deadwood": knock.deadwood, "chance": undercut, "bonus": rules.gin_bonus}
    hope = _hope(shape)
    if undercut >= _OFTEN and undercut * rules.undercut_bonus > (waiting.value - knock.value) / 2:
        short = fact("likely-undercut", deadwood=knock.deadwood, chance=undercut, value=knock.value)
        return Reason((short, fact("joker-costs-less", deadwood=shape.deadwood), *hope), Principle.NO_LATE_KNOCK)
    if not rules.gin_bonus:
        cost = fact("knock-costs-deadwood", **costs)
    else:
        cost = fact("knock-costs-bonus-and-risk" if undercut else "knock-costs-bonus", **costs)
    return Reason((*hope, cost), Principle.WAIT_FOR_GIN)


def knock_for_the_match(position: Position, knock: Option, waiting: Option, earlier: Sequence[Choice]) -> Reason:
    """Why the knock wins more matches from a close score."""
    assert position.score
    for_points = knock_now(position, knock, waiting, earlier)
    if knock.deadwood == 0:
        return for_points
    facts = []
    wins, loses = _match_endings(position, knock.deadwood)
    if wins:
        kind = "knock-wins-match" if loses else "safe-knock-wins-match"
        facts.append(fact(kind, score=tuple(position.score), chance=wins))
    if position.rules.winner(position.score.plus(Score(0, waiting.deadwood))) == "joker":
        kind = "waiting-loses-match" if position.jokers_drawn else "waiting-loses-match-later"
        facts.append(fact(kind, deadwood=waiting.deadwood))
    elif wins and position.jokers_drawn:
        risk = joker_risk(position.rules, position.cards_left, position.jokers_drawn, 1)
        facts.append(fact("draw-risks-count", chance=risk))
    if wins > 0.5:
        return Reason((*facts, _match_chances(knock, waiting)), Principle.KNOCK_TO_WIN)
    return for_points._replace(facts=(*(facts or for_points.facts), _match_chances(knock, waiting)))


def play_on_for_the_match(position: Position, knock: Option, waiting: Option) -> Reason:
    """Why playing on wins more matches from a close score."""
    assert position.score
    for_points = play_on(position, knock, waiting)
    wins, loses = _match_endings(position, knock.deadwood)
    if not wins and not loses:
        return for_points._replace(facts=(*for_points.facts, _match_chances(knock, waiting)))
    # The risk of losing at once is the cause where it makes most of the gap. Elsewhere the knock scores too little.
    fatal = not wins or loses > ((waiting.win_chance or 0) - (knock.win_chance or 0)) / 2
    kind, chance = ("knock-loses-match", loses) if fatal else ("knock-may-not-win", wins)
    risk = fact(kind, score=tuple(position.score), deadwood=knock.deadwood, chance=chance)
    facts = risk, *_hope(Shape(position, position.kept(waiting.move))), _match_chances(knock, waiting)
    return Reason(facts, Principle.NO_FATAL_KNOCK if loses >= _OFTEN else for_points.principle)


def _match_chances(knock: Option, waiting: Option) -> Fact:
    return fact("match-chances", knock=knock.win_chance, wait=waiting.win_chance)


def gin_in_hand() -> Reason:
    return Reason((fact("gin"),), Principle.TAKE_GIN)


def lower_knock(better: Option, worse: Option) -> Reason:
    if better.deadwood == 0:
        return Reason((fact("gin-instead", card=better.move.card, more=worse.deadwood),), Principle.TAKE_GIN)
    lower = fact("lower-knock", card=better.move.card, less=better.deadwood, more=worse.deadwood)
    return Reason((lower,), Principle.THROW_HIGH)


def _gin(gin: Option, waiting: Option) -> Reason:
    if waiting.deadwood and gin.move.card:
        return Reason((fact("gin-thrown-away", card=gin.move.card, other=waiting.move.card),), Principle.TAKE_GIN)
    return gin_in_hand()


def _play_on_for_less_deadwood(shape: Shape, knock: Option) -> Reason:
    position = shape.position
    facts = [fact("knock-gives-joker", deadwood=knock.deadwood)]
    savings = [knock.deadwood - shape.least_after(card) for card in shape.unseen]
    lowering = sum(saving > 0 for saving in savings)
    if lowering > len(shape.gin_outs):
        facts.append(fact("cards-lower-deadwood", count=lowering, unseen=len(shape.unseen)))
    if shape.gin_outs or not lowering:
        facts += _hope(shape)
    risk = joker_risk(position.rules, position.cards_left, position.jokers_drawn, 1)
    saved, cost = (1 - risk) * sum(savings) / max(len(savings), 1), _count_lost_by_drawing(position)
    if not position.jokers_drawn:
        facts.append(fact("free-draw"))
    elif round(saved, 1) > round(cost, 1):
        facts.append(fact("draw-pays", saved=saved, cost=cost))
    else:
        facts.append(fact("small-risk", chance=risk))
    return Reason(tuple(facts), Principle.WAIT_WHEN_HIGH)


def _count_lost_by_drawing(position: Position) -> float:
    """After the first joker, a card shortens the count and a joker wipes it out."""
    left = position.cards_left
    if not left:
        return 0.0
    after_a_card = sum(count * chance for count, chance in count_chances(position.rules, left - 1, 1))
    return _mean_count(position) - after_a_card * left / position.stock


def _hope(shape: Shape) -> list[Fact]:
    """What playing on waits for, if anything."""
    position = shape.position
    if shape.gin_outs:
        return _gin_hope(shape, ())
    if shape.improving:
        return [fact("outs-to-improve", cards=shape.improving)]
    if position.cards_left >= _TIME_TO_REBUILD:
        return [fact("time-to-rebuild", count=position.cards_left)]
    for first in shape.unseen:
        eleven = shape.drawing(first)
        for throw in shape.cards:
            if outs := [out for out in eleven.without(throw).gin_outs if out is not first]:
                return [fact("gin-in-two", cards=(first, outs[0]))]
    return []


def _gin_hope(shape: Shape, earlier: Sequence[Choice]) -> list[Fact]:
    position, outs = shape.position, len(shape.gin_outs)
    if not outs:
        return [fact("no-gin"), gone(shape.dead_gin_outs, earlier)] if shape.dead_gin_outs else [fact("no-gin")]
    if position.forgotten:  # Some of the outs may be among the forgotten cards.
        return [fact("gin-outs-unseen", cards=shape.gin_outs)]
    # Only the order of the outs and the jokers matters: the round ends first if the jokers that end it lead.
    jokers = position.jokers_left
    misses = jokers / (outs + jokers)
    if not position.jokers_drawn:
        misses *= (jokers - 1) / (outs + jokers - 1)
    return [fact("gin-chance", cards=shape.gin_outs, chance=1 - misses)]


def _mean_count(position: Position) -> float:
    return sum(count * chance for count, chance in _counts(position))


def _match_endings(position: Position, deadwood: int) -> tuple[float, float]:
    """The chances that this knock ends the match as a win, and as a loss."""
    assert position.score
    rules, endings = position.rules, {"player": 0.0, "joker": 0.0, None: 0.0}
    for count, chance in _counts(position):
        _, points = rules.score_knock(deadwood, count)
        endings[rules.winner(position.score.plus(points))] += chance
    return round(endings["player"], 9), round(endings["joker"], 9)  # A sum of all the chances must come to just 1.


def _counts(position: Position) -> tuple[tuple[int, float], ...]:
    return count_chances(position.rules, position.cards_left, position.jokers_drawn)
