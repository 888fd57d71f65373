import csv
import random

import pytest

from ginreplay import Card, best_melds, deadwood, gin_outs, meld_outs
from tests import oracles
from tests.players import cards, codes


def test_hands_from_other_projects(root):
    table = root.parent / "shared" / "data" / "hands.tsv"
    if not table.exists():
        pytest.skip("hands.tsv comes from other projects, and is not part of this one")
    rows = list(csv.DictReader(table.read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        hand = cards(row["cards"])
        kept = [set(hand) - {card} for card in hand] if len(hand) == 11 else [hand]
        assert min(map(deadwood, kept)) == int(row["deadwood"]), row


@pytest.mark.parametrize("size", [10, 11])
def test_melds_are_real_and_leave_the_least_deadwood(size):
    luck = random.Random(size)
    for trial in range(400):
        hand = oracles.dense_hand(luck, size) if trial % 4 else luck.sample(oracles.DECK, size)
        melds, loose, least = best_melds(cards(hand))
        assert least == oracles.deadwood(hand) == sum(map(oracles.pips, codes(loose)))
        assert all(oracles.is_meld(codes(meld)) for meld in melds)
        assert sorted(codes(sum(melds, loose))) == sorted(hand)


def test_outs_match_brute_force():
    luck, with_outs = random.Random(1), 0
    for _ in range(60):
        hand = oracles.dense_hand(luck, 10)
        unseen = luck.sample(sorted(set(oracles.DECK) - set(hand)), 30)
        outs = set(codes(gin_outs(cards(hand), cards(unseen))))
        assert outs == oracles.gin_outs(hand, unseen)
        assert set(codes(meld_outs(cards(hand[:2]), cards(unseen)))) == {
            c for c in unseen if oracles.is_meld([*hand[:2], c])
        }
        with_outs += bool(outs)
    assert with_outs > 15


@pytest.mark.parametrize(
    ("hand", "expected"), [("Qs Ks As", 21), ("Ks Ah 2h", 13), ("As 2s 3s", 0), ("Js Qs Ks Th", 10)]
)
def test_aces_are_low_and_runs_stay_in_their_suit(hand, expected):
    assert deadwood(cards(hand)) == expected


def test_a_card_is_a_value_that_cannot_be_changed():
    ten = Card("Td")
    assert (ten.rank, ten.suit, ten.pips, ten.code, str(ten), f"{ten:>4}") == (10, "d", 10, "Td", "10♦", " 10♦")
    with pytest.raises(AttributeError):
        ten.rank = 1
    with pytest.raises(ValueError, match="not a card code"):
        Card("1x")
