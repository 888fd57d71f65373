import pytest
from ginreplay_basic_strategy import BasicStrategy, count

from ginreplay import Move, parse_cards, testing


def cards(text):
    return frozenset(parse_cards(text))


@pytest.mark.parametrize(
    ("hand", "melding", "running", "lengthening", "gin"),
    [
        ("2s 3s 4s 7h 7d Tc Jc Ah Kd 5c", "7s 7c 9c Qc", "9c Qc", "As 5s", ""),
        # With a four in hand, a second one is no out. The 5♠ can be lent to a set.
        ("2s 3s 4s 5s 5h 9h 9d 9c Kd Jc", "5d 5c", "", "", ""),
        ("2s 3s 4s 7h 7d 7c 9c Tc Jc Kd", "", "", "", "As 5s 7s 8c Qc"),
        ("2s 3s 4s 5s 6s 9h Th Jh Qh 2d", "", "", "", "As 7s 8h Kh 2h 2c"),
    ],
)
def test_outs(hand, melding, running, lengthening, gin):
    counted = count(cards(hand))
    found = counted.meld_outs, counted.run_outs, counted.four_outs, counted.gin_outs
    assert found == (cards(melding), cards(running), cards(lengthening), cards(gin))


@pytest.mark.parametrize(
    ("position", "action"),
    [
        ("4d --jokers-drawn 1", "draw"),
        ("4d --rules three-jokers", "draw"),
        ("4d --rules three-jokers --jokers-drawn 1", "knock"),
        ("5d --rules three-jokers --jokers-drawn 1", "draw"),
        ("4s", "knock"),
    ],
)
def test_knocking(position, action):
    where = testing.position(f"As 2s 3s 7h 7d 7c 9c Tc Jc {position} --discards Kd")
    assert BasicStrategy().rank_moves(where)[0] == Move(action)


def test_leaves_only_an_upcard_that_it_would_throw():
    hand = "As 2s 3s 7h 7d 9c Tc Jc 5d Qh"
    assert BasicStrategy().rank_moves(testing.position(f"{hand} --upcard 2h"))[0] == Move("take")
    assert BasicStrategy().rank_moves(testing.position(f"{hand} --upcard Ks"))[0] == Move("draw")


def test_is_legal_and_repeatable():
    testing.check_advisor(BasicStrategy(), rounds=4)
