import random
from dataclasses import replace

import pytest

from ginreplay import Card, IllegalMoveError, Move, Position, Score, testing
from ginreplay.game.dealer import Dealer
from ginreplay.game.round import Round
from tests.players import THREE, TWO, cards, codes

NINE_MELDED = "As 2s 3s 7h 7d 7c 9c Tc Jc"


@pytest.mark.parametrize(
    ("position", "may_knock"),
    [
        ("2s 3s 4s 5s 7h 7d 7c 7s Kd Ah", True),
        ("2s 3s 4s 5s 7h 7d 7c 7s Kd 2h", False),
        ("2s 3s 4s 5s 7h 7d 7c 7s Kd Ah --rules three-jokers", False),
        ("2s 3s 4s 5s 7h 7d 7c 7s 9d Ah --rules three-jokers", True),
        ("2s 3s 4s 5s 7h 7d 7c 7s Kd Ah --upcard Qc", False),
    ],
)
def test_the_knock_limit(position, may_knock):
    assert (Move("knock") in testing.position(position).legal_moves) == may_knock


def test_the_upcard_cannot_be_thrown_back():
    taken = testing.position(f"{NINE_MELDED} Qh --upcard Kd").after(Move("take"))
    assert {move.card for move in taken.legal_moves} == set(cards(f"{NINE_MELDED} Qh"))


@pytest.mark.parametrize(("rules", "stock"), [(TWO, 43), (THREE, 44)])
def test_a_deal(rules, stock):
    dealer = Dealer(rules, 5, 1)
    assert dealer.deal().position.stock == len(dealer.stock) == stock
    assert len({*dealer.hand, dealer.upcard, *dealer.stock}) == 53


def test_a_seed_always_deals_the_same_cards():
    """Saved games resume from their seed, so this may never change."""
    dealer = Dealer(TWO, 1, 1)
    assert codes([*dealer.hand, dealer.upcard, *dealer.stock[:3]]) == codes(
        cards("As 4s Ks 2h 4h 5h Qh Kh Qd Tc 2c Qc 2s 9c")
    )


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (NINE_MELDED, "9 cards, not 10 or 11"),
        (f"{NINE_MELDED} As", "As appears twice"),
        (f"{NINE_MELDED} Kd --discards Kd", "Kd appears twice"),
        (f"{NINE_MELDED} Kd --upcard Qd --discards 5d", "only on the first turn"),
        (f"{NINE_MELDED} Kd Qd --taken 5d", "must be one of 11 cards"),
        (f"{NINE_MELDED} Kd Qd --stock 44", "from 2 to 43"),
        (f"{NINE_MELDED} Kd Qd --stock 1", "from 2 to 43"),
    ],
)
def test_impossible_positions(position, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        testing.position(position)


def test_a_position_prints_as_a_line_that_reads_back():
    rules = THREE.changed({"knock_limit": 7})
    position = Position(cards(f"{NINE_MELDED} Kd"), discards=cards("4h 5h"), jokers_drawn=1, forgotten=2, rules=rules)
    for each in (position, replace(position, score=Score(95, 90))):
        assert testing.position(str(each)) == each


def test_a_refused_step_changes_nothing():
    round = Dealer(TWO, 1, 1).deal()
    with pytest.raises(IllegalMoveError, match="already in the hand"):
        round.draw(round.deal.hand[0])
    assert (round.events, round.position) == ([], round.deal)
    with pytest.raises(IllegalMoveError, match="a draw is due first"):
        round.discard(Card("As"))


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_random_play_always_ends_with_points(rules):
    luck = random.Random(3)
    for number in range(40):
        dealer = Dealer(rules, 9, number)
        round = dealer.play_out(lambda position: luck.choice(position.legal_moves))
        assert round.points is not None
        assert round.position.stock == len(dealer.remaining(round)) + (round.ending == "joker")


@pytest.mark.parametrize(
    ("rules", "jokers", "least", "most"), [(TWO, 0, 1, 41), (TWO, 1, 0, 40), (THREE, 0, 0, 40), (THREE, 1, 0, 40)]
)
def test_the_count_must_fit_the_stock(rules, jokers, least, most):
    round = Round(cards(f"{NINE_MELDED} Kd"), Card("Qh"), rules)
    for card in ["joker"] * jokers + [Card("4s")]:
        round.draw(card)
    round.discard(Card("Kd"))
    round.knock()
    for impossible in (least - 1, most + 1):
        with pytest.raises(IllegalMoveError, match="above the"):
            round.count(impossible)
    for possible in (least, most):
        round.count(possible)
        assert round.points == (possible + rules.gin_bonus, 0)


def test_the_legal_moves_are_all_those_that_pass_the_check():
    """Throwing the king leaves exactly the limit, which is the edge of the shortcut in `legal_moves`."""
    position = testing.position("2s 3s 4s 5s 7h 7d 7c 7s Td Ah Kc")
    every = [Move(action, card) for action in ("discard", "knock") for card in position.hand]
    assert list(position.legal_moves) == list(filter(position.allows, every))
    assert Move("knock", Card("Kc")) in position.legal_moves
