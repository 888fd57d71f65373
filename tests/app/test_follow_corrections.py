"""Putting a followed game right, and the words of a refusal."""

import re

import pytest

from ginreplay import read_log
from tests.app.steps import HAND, win_by_39


def test_a_clash_leads_to_the_turn_to_correct(follow):
    follow.tap("Td 8s Ks Td")
    [offer] = follow.attempt("tap", card="Td")["offers"]
    assert offer["place"] == "turn-2"
    [remedy] = follow.attempt("correct", turns={1: [{"drawn": "Th", "discard": "8s"}]})["offers"]
    follow.do(**remedy["step"])
    follow.tap("Td")
    assert follow.turns == ["draw Th discard 8s", "draw Ks discard Th", "draw Td"]


def test_a_turn_can_be_added_deleted_and_noted_and_each_undone(follow):
    follow.tap("Td Ks 3c")
    before = follow.turns
    second = follow.state["written"]["turns"][1]["turn"]
    follow.do("correct", turns={2: [{"drawn": "As", "discard": "As"}, second]})
    follow.do("correct", turns={1: []})
    follow.do("note", turn=2, text="too\nhigh")
    assert follow.turns == ["draw As discard As", "draw Ks discard Ks  # too high", "draw 3c"]
    for _ in range(3):
        follow.do("undo")
    assert follow.turns == before


@pytest.mark.parametrize("first", [{"do": "count", "count": 9}, {"do": "score", "score": [34, 0]}, None])
def test_an_earlier_rounds_count_can_be_corrected_or_added(follow, first, cli_json):
    follow.tap("9h 8s 7h")
    follow.do("knock")
    if first:
        follow.do(**first)
    follow.do("deal", hand=HAND, upcard="9h")
    assert "at most" in follow.attempt("correct", round=0, count=60)["message"]
    follow.do("correct", round=0, count=14)
    assert follow.table["score"] == [39, 0]
    checked = cli_json("check", follow.path)
    assert (checked["warnings"], checked["matches"][0]["rounds"][0]["joker_deadwood"]) == ([], 14)


def test_joining_late_can_be_corrected_after_later_turns(new):
    new.do("restate", hand=HAND, gone=["Ks"], stock=25)
    new.tap("Td 8s 3c")
    right = {"hand": [*HAND[:9], "8d"], "gone": ["Kd"], "stock": 20, "jokers_drawn": 1}
    assert new.attempt("tap", card="Ks")["offers"][0]["place"] == "catch-up-1"
    assert "stock must hold" in new.attempt("correct", catch_ups={1: right | {"stock": 50}})["message"]
    [remedy] = new.attempt("correct", catch_ups={1: right})["offers"]
    new.do(**remedy["step"])
    position = read_log(new.path)[0].rounds[0].position
    assert (position.stock, position.jokers_drawn, [card.code for card in position.discards]) == (18, 1, ["Kd", "8d"])
    assert new.state["written"]["catch_ups"][0].items() >= right.items()


def test_a_catch_up_has_its_place_among_the_turns_and_can_be_corrected_or_deleted(follow):
    follow.tap("Td Td")
    follow.do("restate", hand=[*HAND[:9], "Ac"], stock=30, jokers_drawn=1)
    follow.tap("Ks Kd Kd")
    follow.do("restate", hand=[*HAND[:9], "Ah"], stock=20, jokers_drawn=1)
    assert [each["after_turn"] for each in follow.state["written"]["catch_ups"]] == [1, 3]
    follow.do("correct", catch_ups={2: None})
    follow.do("correct", catch_ups={1: {"hand": [*HAND[:9], "As"], "stock": 33}})
    assert follow.turns == [
        "draw Td discard Td",
        f"Holding: {' '.join(HAND[:9])} As",
        "Stock: 33",
        "draw Ks discard Ks",
        "draw Kd discard Kd",
    ]


@pytest.mark.parametrize(
    ("taps", "number", "turn", "right"),
    [
        ("Td 8s Ks 2d", 1, ("Td", "2d"), ["draw Td discard 2d", "draw Ks discard 8s"]),
        ("Td 8s Ks 2d", 2, ("Ks", "8s"), ["draw Td discard 2d", "draw Ks discard 8s"]),
        ("Td 8s Ks 2d", 1, ("Ks", "8s"), ["draw Ks discard 8s", "draw Td discard 2d"]),
        ("Td Ks 2d", 2, ("Td", "2d"), ["draw Ks discard Ks", "draw Td discard 2d"]),
        ("Td 8s Ks Ks 3c Td", 1, ("Ks", "8s"), ["draw Ks discard 8s", "draw Td discard Ks", "draw 3c discard Td"]),
    ],
)
def test_cards_that_were_entered_in_each_others_turns_can_be_swapped(follow, taps, number, turn, right):
    follow.tap(taps)
    swap = follow.attempt("correct", turns={number: [{"drawn": turn[0], "discard": turn[1]}]})["offers"][0]
    assert swap["label"] == "Swap turns 1 and 2"
    follow.do(**swap["step"])
    assert follow.turns == right


def test_the_rules_can_be_changed_after_the_deal_and_that_undone(follow):
    win_by_39(follow)
    follow.do("deal", hand=HAND, upcard="9h")
    before = follow.path.read_bytes()
    follow.do("rules", preset="three-jokers")
    [match] = read_log(follow.path)
    assert (match.rules.name, len(match.rounds), follow.table["cards"]["stock"]) == ("three-jokers", 2, 44)
    follow.do("undo")
    assert follow.path.read_bytes() == before


def test_a_count_that_ends_the_match_early_needs_a_second_word(follow):
    follow.do("score", score=[55, 0])
    win_by_39(follow)
    follow.do("deal", hand=HAND, upcard="9h")
    notice = follow.attempt("correct", round=0, count=24)
    assert "104-0, in round 1" in notice["message"] and len(read_log(follow.path)) == 1
    follow.do(**notice["offers"][0]["step"])
    assert [match.winner for match in read_log(follow.path)] == ["player", None]


def test_refusals_and_warnings_are_in_a_players_words(follow):
    follow.tap("Td 8s Ks Td")
    steps = [
        {"do": "tap", "card": "Td"},
        {"do": "correct", "turns": {1: [{"drawn": "Th", "discard": "8s"}]}},
        {"do": "correct", "turns": {1: [{"drawn": "Td", "discard": "Tc"}]}},
        {"do": "correct", "upcard": "Jc"},
        {"do": "restate", "hand": HAND, "stock": 9},
        {"do": "score", "score": [200, 0]},
    ]
    notices = [follow.attempt(**step) for step in steps]
    follow.tap("joker joker")
    notices.append(follow.attempt("score", score=[5, 5]))
    for notice in notices:
        words = f"{notice['message']} {notice['mend']}"
        assert not re.search(r"\b[2-9TJQK][shdc]\b|--|_|-jokers|\.txt|line|Score:", words), words
