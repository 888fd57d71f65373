import random

import numpy as np
import pytest

from ginreplay import Position, Score, evaluate
from ginreplay.engine import engine_for
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.game.cards import to_bits
from tests import oracles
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


def test_renaming_the_suits_changes_no_value():
    luck = random.Random(4)
    for _ in range(20):
        deck = luck.sample(oracles.DECK, 20)
        renamed = [card.translate(str.maketrans("shdc", "dcsh")) for card in deck]
        first, second = (
            [
                option.value
                for option in evaluate(Position(cards(each[:11]), discards=cards(each[11:])), depth=1).options
            ]
            for each in (deck, renamed)
        )
        # Where two ways to meld leave equal deadwood, suits break the tie, and the net may feel that a little.
        assert first == pytest.approx(second, abs=0.05)


def test_the_match_table_is_sound():
    table = engine_for(TWO).match_play
    chances = np.array([[table.win_chance(Score(p, j)) for j in range(0, 101, 10)] for p in range(0, 101, 10)])
    assert (np.diff(chances, axis=0) >= 0).all()
    assert (np.diff(chances, axis=1) <= 0).all()
    assert chances[0, 0] > 0.98
    assert 0.84 < chances[-1, -1] < 0.9
