import random
from itertools import combinations

import pytest

from ginreplay import Rules, Score
from ginreplay.game.odds import joker_risk, knock_odds
from tests import oracles
from tests.players import THREE, TWO


@pytest.mark.parametrize(
    ("rules", "own", "count", "ending", "points"),
    [
        (TWO, 0, 14, "gin", (39, 0)),
        (TWO, 0, 0, "gin", (25, 0)),
        (TWO, 4, 10, "knock", (6, 0)),
        (TWO, 7, 7, "knock", (0, 0)),
        (TWO, 7, 6, "undercut", (0, 26)),
        (Rules(tie="undercut"), 7, 7, "undercut", (0, 25)),
        (Rules(tie="undercut"), 0, 0, "gin", (25, 0)),
        (THREE, 7, 3, "knock", (3, 7)),
        (THREE, 0, 3, "gin", (3, 0)),
        (Rules.preset("three-jokers", gin_bonus=10, undercut_bonus=9), 0, 3, "gin", (13, 0)),
        (Rules.preset("three-jokers", gin_bonus=10, undercut_bonus=9), 5, 3, "knock", (3, 5)),
    ],
)
def test_scoring_a_knock(rules, own, count, ending, points):
    assert rules.score_knock(own, count) == (ending, points)


@pytest.mark.parametrize(
    ("rules", "score", "winner"),
    [
        (TWO, (100, 0), None),
        (TWO, (101, 100), "player"),
        (TWO, (0, 101), "joker"),
        (THREE, (99, 99), None),
        (THREE, (100, 99), "player"),
        (THREE, (103, 104), "joker"),
        (THREE, (104, 104), None),
    ],
)
def test_winning_a_match(rules, score, winner):
    assert rules.winner(Score(*score)) == winner


@pytest.mark.parametrize(
    ("left", "drawn", "own", "value", "undercut"),
    [(30, 0, 0, 46, 0), (30, 0, 5, 15.496, 0.0202), (30, 1, 5, 5.968, 0.1613), (20, 1, 11, -14.095, 0.5238)],
)
def test_known_odds(left, drawn, own, value, undercut):
    odds = knock_odds(TWO, left, drawn, own)
    assert (round(odds.value, 3), round(odds.undercut_chance, 4)) == (value, undercut)


def test_odds_equal_an_enumeration_of_the_jokers_places():
    luck = random.Random(0)
    for _ in range(120):
        rules = Rules(
            jokers=luck.choice([2, 3]),
            scoring=luck.choice(["difference", "both"]),
            tie=luck.choice(["push", "undercut"]),
            gin_bonus=luck.randint(0, 100),
            undercut_bonus=luck.randint(0, 100),
        )
        case = rules, luck.randint(0, 30), luck.randint(0, 1), luck.randint(0, 11)
        assert knock_odds(*case) == pytest.approx(oracles.knock(*case))


@pytest.mark.parametrize("rules", [TWO, THREE])
@pytest.mark.parametrize(("left", "drawn", "draws"), [(20, 0, 8), (20, 1, 8), (9, 0, 1), (3, 1, 8), (0, 0, 1)])
def test_risk_of_the_second_joker(rules, left, drawn, draws):
    layouts = list(combinations(range(left + rules.jokers - drawn), rules.jokers - drawn))
    early = sum(places[1 - drawn] - (1 - drawn) < draws for places in layouts)
    assert joker_risk(rules, left, drawn, draws) == pytest.approx(early / len(layouts))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"knock_limit": 31}, "from 0 to 30"),
        ({"jokers": 4}, "from 2 to 3"),
        ({"points_to_win": 0}, "from 1 to 1000"),
        ({"tie": "draw"}, "push or undercut"),
        ({"knocklimit": 3}, "perhaps knock_limit"),
    ],
)
def test_settings_are_checked(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Rules.preset("two-jokers", **settings)


def test_rules_with_a_name_of_their_own_print():
    assert str(Rules(name="house", knock_limit=9)) == "house, knock_limit=9"


def test_the_stakes_follow_the_settings_and_not_the_name():
    three = Rules.preset("three-jokers")
    assert Rules().changed({name: getattr(three, name) for name in ("jokers", "scoring")}).stakes == three.stakes == 0.5
    assert three.changed({"jokers": 2, "scoring": "difference"}).stakes == 1
