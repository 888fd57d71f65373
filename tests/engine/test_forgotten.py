"""Values for a player who does not know which cards have left the stock."""

import random
from statistics import fmean

import pytest

from ginreplay import Move, Position, evaluate, testing
from ginreplay.engine import Effort, engine_for
from ginreplay.game.cards import JOKER
from ginreplay.game.holding import Holding
from ginreplay.game.round import Draw, Round
from tests import oracles
from tests.players import THREE, TWO, cards

DRAW = Move("draw")
GONE = "Kd Qh 2d 8s Ah 6c Ks 3h 9d"


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_a_short_stock_has_its_exact_value(rules):
    luck = random.Random(0)
    for _ in range(4):
        near = oracles.dense_hand(luck, 12)
        deck = near[:9] + luck.sample(sorted(set(oracles.DECK) - set(near[:9])), 43)
        hand, unseen, drawn = deck[:10], deck[10:16], luck.randint(0, 1)
        position = Position(cards(hand), discards=cards(deck[16:]), jokers_drawn=drawn, forgotten=4, rules=rules)
        exact = oracles.play_on(rules, frozenset(hand), frozenset(unseen), drawn, forgotten=4)
        assert evaluate(position).option(DRAW).value == pytest.approx(exact, abs=0.3)


def played_blind(start, luck):
    """Hide cards at random and play the rest out by the rules. Luck, whose mean is zero, is taken off the result."""
    stock = [*luck.sample(start.unseen, start.cards_left), *[JOKER] * start.jokers_left]
    luck.shuffle(stock)
    round = Round.join(Holding(start.hand, start.discards, start.stock, start.jokers_drawn), start.rules)
    evaluator = engine_for(start.rules).evaluator(Effort(depth=1))
    while not round.over:
        round.draw(stock.pop())
        if round.position.must_discard:
            [(move, _)] = evaluator.quick([(round.position, None)])
            round.discard(move.card)
            if move.action == "knock":
                round.knock()
    end, draws = round.position, [event for event in round.events if isinstance(event, Draw)]
    points = -round.deadwood
    if round.knocked:
        points = oracles.knock(end.rules, end.cards_left, end.jokers_drawn, round.deadwood)[0]
    return points - sum(map(sum, evaluator.luck(draws)))


@pytest.mark.parametrize(
    "words",
    [
        f"As 2s 3s 7h 7d 7c 9c Tc Jc 5d --discards {GONE} --stock 32",
        "As 2s 3s 7h 7d 7c 9c Tc Jc 5d --stock 31 --jokers-drawn 1",
        "As 2s 3s 4s 7h 7d 7c 9h Th 5d --stock 32",
        "As 2s 3s 7h 7d 8c 9c Jd Jh 5d --stock 36 --rules three-jokers",
    ],
)
def test_playing_on_is_worth_what_a_player_who_never_sees_the_cards_makes(words):
    position, luck = testing.position(words), random.Random(0)
    evaluation = evaluate(position)
    assert evaluation.approximate
    made = fmean(played_blind(position, luck) for _ in range(120))
    assert evaluation.option(DRAW).value == pytest.approx(made, abs=0.3)


def test_knowing_which_cards_are_gone_is_worth_something():
    position, luck = testing.position("As 2s 3s 4s 7h 7d 7c 9h Th 5d --stock 32"), random.Random(0)
    guesses = (Position(position.hand, discards=luck.sample(position.unseen, position.forgotten)) for _ in range(400))
    knowing = fmean(evaluate(each, depth=1).option(DRAW).value for each in guesses)
    assert 0.5 < knowing - evaluate(position).option(DRAW).value < 2.5
