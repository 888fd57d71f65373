"""A position's words, as `hint`, `evaluate` and a link give them."""

import pytest

from ginreplay.game.cards import Card
from ginreplay.logs import LogError
from ginreplay.logs.positions import parse_position, parse_question

TEN = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh"


@pytest.mark.parametrize(
    "words",
    [
        f"{TEN} 5d --discards 4s --discards 7s --score 9-3",
        f"ginreplay hint {TEN} 5d --discards 4s 7s --score 9 - 3 --json",
        f'$ python3 run hint "{TEN} 5d" --discards="4s 7s" \\\n --score 9-3',
        f"Hand: {TEN} 5d --score 1-1 --discards 4s,7s --score 9-3",
        f"--discards 4s --score '9 to 3' Dealt: {TEN} 5d --discards seven of spades",
    ],
)
def test_spellings(words):
    assert str(parse_position(words)) == f"{TEN} 5d --discards 4s,7s --score 9-3"


@pytest.mark.parametrize(
    ("rest", "stock"), [("", 43), ("--upcard Kd", 43), ("5d", 43), ("5d --jokers-drawn 1", 41), ("--discards Kd", 43)]
)
def test_the_stock_that_is_assumed_can_occur(rest, stock):
    assert parse_position(f"{TEN} {rest}").stock == stock


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("--score 101-3", "already won"),
        ("--score 3-100 --rules three-jokers", "already won"),
        ("--discrads 4s", "perhaps '--discards'"),
        ("--stock", "needs a value"),
        ("--depth 2", "no part of a position"),
        ("joker", "a joker cannot stand here"),
    ],
)
def test_what_is_refused(rest, cause):
    with pytest.raises(LogError, match=cause):
        parse_position(f"{TEN} {rest}")


def test_a_link_may_carry_the_other_options_of_hint():
    question = parse_question(f"{TEN} 5d --why Qh --depth 2 --score 5-5")
    assert (question.only_hand, question.why, question.options) == (True, Card("Qh"), {"depth": "2"})
