import random
from dataclasses import replace

import numpy as np
import pytest

from ginreplay import Card, Position, Score, evaluate, testing
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.game.cards import to_bits
from ginreplay.game.dealer import Dealer
from tests import oracles, players
from tests.players import THREE, TWO, cards, codes


@pytest.mark.parametrize("size", [10, 11])
def test_deadwood_matches_brute_force(size):
    luck = random.Random(size)
    hands = [oracles.dense_hand(luck, size) if trial % 4 else luck.sample(oracles.DECK, size) for trial in range(1500)]
    found = np.empty(len(hands), np.int64)
    deadwoods(np.array([to_bits(cards(hand)) for hand in hands]), found)
    assert found.tolist() == list(map(oracles.deadwood, hands))


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_options_are_the_legal_moves_with_their_true_facts(rules):
    luck = random.Random(2)
    for _ in range(25):
        hand = oracles.dense_hand(luck, 11)
        gone = luck.sample(sorted(set(oracles.DECK) - set(hand)), luck.randint(0, 30))
        position = Position(cards(hand), discards=cards(gone), jokers_drawn=luck.randint(0, 1), rules=rules)
        options = evaluate(position, depth=0).options
        assert sorted(option.move for option in options) == sorted(position.legal_moves)
        assert [option.value for option in options] == sorted((option.value for option in options), reverse=True)
        for option in options:
            kept = set(hand) - {option.move.card.code}
            assert option.deadwood == oracles.deadwood(kept)
            if option.move.action == "knock":
                exact = oracles.knock(rules, 41 - len(gone), position.jokers_drawn, option.deadwood)[0]
                assert option.value == pytest.approx(exact)
            elif option in options[:4]:
                assert set(codes(option.gin_outs)) == oracles.gin_outs(kept, codes(position.unseen))


def renamed(position, names):
    def rename(some):
        return tuple(Card(card.code.translate(names)) for card in some)

    return replace(position, hand=rename(position.hand), discards=rename(position.discards))


@pytest.mark.parametrize(
    "words",
    [
        "2d 3d 4d 8h 8s 8c Js Qs Ks Ac 9h --discards 5d 8d Ts --score 99-99 --jokers-drawn 1",  # Rolled out.
        "7s 7h 7d 7c 8s 9s 8h 9h 2d 2c Kd --discards 3d",  # Two ways to meld, and two suits alike.
        "7s 7h 7d 7c 8s 9s 8h 9h 2d 2c Kd --discards Ts Jh 3d --score 85-90 --rules three-jokers",
        "As 2s 3s 7h 7d 7c 9c Tc Jc 5d Kh --discards Kd Qh --stock 30",  # Forgotten cards.
        "As 2s 4s 7h 7d 7c 9c Tc Jc 5d 6h --discards 2h 3h 4h 5h 8h 9h Th Jh 2d 3d 4d 6d 8d 9d Td Jd 2c 3c 4c 5c 6c 8c",
    ],
)
def test_renaming_the_suits_changes_no_value(words):
    position, luck = testing.position(words), random.Random(words)
    engine, first = engine_for(position.rules), evaluate(position, depth=1).options[2].move
    for _ in range(2):
        names = str.maketrans("shdc", "".join(luck.sample("shdc", 4)))
        twin = {move: move._replace(card=Card(move.card.code.translate(names))) for move in position.legal_moves}
        for played in (None, first):
            ours = engine.evaluate(position, Effort(), played)
            theirs = engine.evaluate(renamed(position, names), Effort(), twin.get(played))
            for option in ours.options:
                other = theirs.option(twin[option.move])
                assert (other.value, other.win_chance) == pytest.approx((option.value, option.win_chance), abs=1e-9)


def test_a_quick_look_agrees_with_depth_one():
    evaluator = engine_for(TWO).evaluator(Effort(depth=1))
    rounds = [Dealer(TWO, 2, 3).play_out(players.imperfect(1), score) for score in (None, Score(90, 90))]
    choices = [(choice.position, choice.move) for round in rounds for choice in round.choices]
    random.Random(0).shuffle(choices)  # Each net gets its own positions, and the verdicts come back in order.
    for (_, played), full, quick in zip(choices, evaluator.evaluate(choices), evaluator.quick(choices), strict=True):
        assert full.gap(full.option(quick.best)) < 0.02
        assert quick.loss == pytest.approx(full.gap(full.option(played)), abs=0.02)
