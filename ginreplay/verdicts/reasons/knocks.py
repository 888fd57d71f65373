"""Reasons to knock, and to play on."""

from collections.abc import Sequence

from ginreplay.engine import match_endings
from ginreplay.game.moves import Option
from ginreplay.game.odds import count_chances, joker_risk
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.game.rules import Score
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact, gone, reason
from ginreplay.verdicts.reasons.shapes import Shape

_LOW_DEADWOOD = 6  # The most that the principle of knocking low can be said to cover.
_OFTEN = 0.15  # A knock that is undercut this often, or loses the match, is a gamble that a player can learn to see.
_WORTH_MENTIONING = 0.02  # A smaller chance of an undercut is no argument.
_TIME_TO_REBUILD = 12  # Cards in the stock. With fewer, a hand that no card improves is unlikely to reach gin.


def knock_now(position: Position, knock: Option, waiting: Option, earlier: Sequence[Choice]) -> Reason:
    """Why the knock scores more than playing on."""
    if knock.deadwood == 0:
        return _gin(knock, waiting)
    thrown = None
    if waiting.deadwood > knock.deadwood:
        thrown = fact("knock-thrown-away", card=waiting.move.card, more=waiting.deadwood, less=knock.deadwood)
    if position.rules.scoring == "both":
        kind = "knock-scores" if position.rules.gin_bonus else "gin-gains-little"
        scores = fact(kind, count=round(_mean_count(position)), deadwood=knock.deadwood)
        is_low = position.jokers_drawn and knock.deadwood <= _LOW_DEADWOOD
        return reason(Principle.KNOCK_WHEN_LOW if is_low else Principle.LAST_RESORT, scores, thrown, _risk(position))
    undercut = position.knock_odds(knock.deadwood).undercut_chance
    worth = fact(
        "knock-worth" if undercut else "safe-knock", deadwood=knock.deadwood, value=knock.value, chance=undercut
    )
    shape = Shape(position, position.kept(waiting.move))
    return reason(Principle.LAST_RESORT, thrown or _little_hope(shape, earlier), worth)


def play_on(position: Position, knock: Option, waiting: Option) -> Reason:
    """Why playing on scores more than the knock."""
    shape, rules = Shape(position, position.kept(waiting.move)), position.rules
    if rules.scoring == "both":
        return _play_on_for_less_deadwood(shape, knock)
    undercut, hope = position.knock_odds(knock.deadwood).undercut_chance, _hope(shape)
    odds = {"deadwood": knock.deadwood, "chance": undercut, "bonus": rules.gin_bonus}
    if undercut >= _OFTEN and undercut * rules.undercut_bonus > (waiting.value - knock.value) / 2:
        gin = hope if shape.gin_outs else None
        safer = fact("joker-costs-less", deadwood=shape.deadwood)
        return reason(Principle.NO_LATE_KNOCK, fact("likely-undercut", **odds), gin, safer)
    if not rules.gin_bonus:
        cost = fact("knock-costs-deadwood", **odds)
    else:
        cost = fact("knock-costs-bonus-and-risk" if undercut >= _WORTH_MENTIONING else "knock-costs-bonus", **odds)
    if hope and shape.gin_outs:
        return reason(Principle.WAIT_FOR_GIN, hope, cost)
    return reason(Principle.WAIT_FOR_GIN, cost, hope)


def knock_for_the_match(position: Position, knock: Option, waiting: Option, earlier: Sequence[Choice]) -> Reason:
    """Why the knock wins more matches from a close score."""
    assert position.score
    for_points, score = knock_now(position, knock, waiting, earlier), tuple(position.score)
    if knock.deadwood == 0:
        return for_points
    wins, _ = match_endings(position, knock.deadwood)
    danger = None
    if position.rules.winner(position.score.plus(Score(0, waiting.deadwood))) == "joker":
        danger = fact("waiting-loses-match", deadwood=waiting.deadwood)
    winning = fact("knock-wins-match", score=score, chance=wins)
    if wins > 0.5:
        return reason(Principle.KNOCK_TO_WIN, winning, danger, _match_chances(knock, waiting))
    return reason(for_points.principle, danger or for_points.facts[0], _match_chances(knock, waiting))


def play_on_for_the_match(position: Position, knock: Option, waiting: Option) -> Reason:
    """Why playing on wins more matches from a close score."""
    assert position.score
    for_points = play_on(position, knock, waiting)
    wins, loses = match_endings(position, knock.deadwood)
    # The risk of losing at once is the cause where it makes most of the gap. Elsewhere the knock scores too little.
    fatal = loses > ((waiting.win_chance or 0) - (knock.win_chance or 0)) / 2
    if not wins and not fatal:
        return for_points
    kind, chance = ("knock-loses-match", loses) if fatal else ("knock-may-not-win", wins)
    risk = fact(kind, score=tuple(position.score), deadwood=knock.deadwood, chance=chance)
    shape = Shape(position, position.kept(waiting.move))
    hope = _hope(shape) if shape.gin_outs else _lowering(shape, knock) or _hope(shape)
    principle = Principle.NO_FATAL_KNOCK if loses >= _OFTEN else for_points.principle
    return reason(principle, risk, hope, _match_chances(knock, waiting))


def gin_in_hand() -> Reason:
    return reason(Principle.TAKE_GIN, fact("gin"))


def lower_knock(better: Option, worse: Option) -> Reason:
    if better.deadwood == 0:
        return reason(Principle.TAKE_GIN, fact("gin-instead", other=better.move.card, more=worse.deadwood))
    lower = fact("lower-knock", other=better.move.card, less=better.deadwood, more=worse.deadwood)
    return reason(Principle.THROW_HIGH, lower)


def _match_chances(knock: Option, waiting: Option) -> Fact:
    return fact("match-chances", knock=knock.win_chance, wait=waiting.win_chance)


def _gin(gin: Option, waiting: Option) -> Reason:
    if waiting.deadwood and gin.move.card:
        return reason(Principle.TAKE_GIN, fact("gin-thrown-away", other=gin.move.card, card=waiting.move.card))
    return gin_in_hand()


def _play_on_for_less_deadwood(shape: Shape, knock: Option) -> Reason:
    position = shape.position
    hope = _lowering(shape, knock) or _hope(shape) or fact("knock-costs-deadwood", deadwood=knock.deadwood)
    if not position.jokers_drawn:
        return reason(Principle.WAIT_WHEN_HIGH, fact("free-draw"), hope)
    savings = [knock.deadwood - shape.least_after(card) for card in shape.unseen]
    risk = joker_risk(position.rules, position.cards_left, position.jokers_drawn, 1)
    saved, cost = (1 - risk) * sum(savings) / max(len(savings), 1), _count_lost_by_drawing(position)
    if round(saved, 1) > round(cost, 1):
        return reason(Principle.WAIT_WHEN_HIGH, hope, fact("draw-pays", saved=saved, cost=cost))
    return reason(Principle.WAIT_WHEN_HIGH, hope, fact("small-risk", chance=risk))


def _lowering(shape: Shape, knock: Option) -> Fact | None:
    count = sum(shape.least_after(card) < knock.deadwood for card in shape.unseen)
    return fact("cards-lower-deadwood", deadwood=knock.deadwood, live=count) if count else None


def _risk(position: Position) -> Fact:
    risk = joker_risk(position.rules, position.cards_left, position.jokers_drawn, 1)
    return fact("draw-risks-count", chance=risk) if position.jokers_drawn else fact("draw-shortens-count")


def _count_lost_by_drawing(position: Position) -> float:
    """After the first joker, a card shortens the count and a joker wipes it out."""
    left = position.cards_left
    if not left:
        return 0.0
    after_a_card = sum(count * chance for count, chance in count_chances(position.rules, left - 1, 1))
    return _mean_count(position) - after_a_card * left / position.stock


def _hope(shape: Shape) -> Fact | None:
    """What playing on waits for, if anything."""
    position = shape.position
    if shape.gin_outs and position.forgotten:  # Some of the outs may be among the forgotten cards.
        return fact("gin-outs-unseen", draws=shape.gin_outs)
    if shape.gin_outs:
        return fact("gin-chance", draws=shape.gin_outs, chance=_gin_chance(shape))
    if shape.improving:
        return fact("outs-to-improve", live=len(shape.improving))
    if position.cards_left >= _TIME_TO_REBUILD:
        return fact("time-to-rebuild", count=position.cards_left)
    for first in shape.unseen:
        eleven = shape.drawing(first)
        for throw in shape.cards:
            if outs := [out for out in eleven.without(throw).gin_outs if out is not first]:
                return fact("gin-in-two", drawn=first, draws=tuple(outs))
    return None


def _little_hope(shape: Shape, earlier: Sequence[Choice]) -> Fact:
    """Why waiting for gin does not pay."""
    if shape.gin_outs:
        return fact("slim-gin-chance", draws=shape.gin_outs, chance=1 - _gin_chance(shape))
    return fact("dead-gin", dead=gone(shape.dead_gin_outs, earlier)) if shape.dead_gin_outs else fact("no-gin")


def _gin_chance(shape: Shape) -> float:
    """Only the order of the outs and the jokers matters: the round ends first if the jokers that end it lead."""
    outs, jokers = len(shape.gin_outs), shape.position.jokers_left
    misses = jokers / (outs + jokers)
    if not shape.position.jokers_drawn:
        misses *= (jokers - 1) / (outs + jokers - 1)
    return 1 - misses


def _mean_count(position: Position) -> float:
    counts = count_chances(position.rules, position.cards_left, position.jokers_drawn)
    return sum(count * chance for count, chance in counts)
