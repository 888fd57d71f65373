"""Parts of rounds, and the level that a player's losses earn."""

import datetime
import random
import re
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from ginreplay import Rules, review
from ginreplay.advisors.classic import Classic
from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.levels import level_of
from ginreplay.analysis.progress import progress
from ginreplay.analysis.shares import Losses
from ginreplay.analysis.stats import gather
from tests import players
from tests.players import THREE, TWO

PLAYERS = {
    "slips": lambda: players.imperfect(2),
    "least deadwood": lambda: lambda position: Classic(knock_at=0).rank_moves(position)[0],
    "knocks at once": lambda: lambda position: Classic().rank_moves(position)[0],
    "good": lambda: players.good,
}


@cache
def logs(name, rules=TWO):
    return [players.log([round]) for round in players.rounds(PLAYERS[name](), 60, rules)]


@cache
def matches(name, rules=TWO):
    return review("\n".join(logs(name, rules)), depth=0)


def found(some):
    [stats] = gather(some)
    return progress(stats)


def left(round, luck):
    kept = round.decisions[: luck.randint(2, 12)]
    return replace(round, decisions=kept, ending=round.ending if kept == round.decisions else "unfinished")


def joined(round, luck):
    return replace(round, decisions=round.decisions[luck.randint(2, 12) :])


def assisted(round, luck):
    return replace(round, decisions=[replace(each, assisted=luck.random() < 0.5) for each in round.decisions])


@pytest.mark.parametrize("name", ["slips", "least deadwood", "knocks at once"])
@pytest.mark.parametrize("cut", [left, joined, assisted])
def test_parts_of_rounds_give_the_mean_of_whole_ones(name, cut):
    luck, whole = random.Random(0), fmean(match.rounds[0].lost for match in matches(name))
    assert (found(matches(name)).lost.mean, found(matches(name)).rounds) == (pytest.approx(whole), 60)

    def in_part():
        return [
            replace(each, rounds=[cut(each.rounds[0], luck)]) if luck.random() < 0.6 else each for each in matches(name)
        ]

    assert fmean(found(in_part()).lost.mean for _ in range(20)) == pytest.approx(whole, rel=0.06)


def test_matches_left_after_one_move_are_no_improvement(cli, cli_json):
    played = "\n".join(f"Date: {datetime.date(2026, 12, 1)}\n{log}" for log in logs("slips")[:24])
    first_turns = (re.match(r"(?s).*?discard \w\w", log)[0] for log in logs("slips")[24:44])
    both = played + "".join(f"\n\nDate: {datetime.date(2026, 12, 2)}\n{log}\n" for log in first_turns)
    [before], [after] = (cli_json("stats", "-", "--depth", 0, input=log)["groups"] for log in (played, both))
    assert (before["whole_rounds"], after["rounds"]) == (24, 44)
    assert 24 < after["whole_rounds"] < 29
    assert after["points_lost"]["mean"] == pytest.approx(before["points_lost"]["mean"], rel=0.1)
    assert after["trend"]["direction"] == "unclear"
    last = f"Points lost per round: {after['points_lost']['mean']:.1f}, over {after['whole_rounds']:.1f} rounds"
    assert last in cli("review", "-", "--depth", 0, input=both).stdout


def test_a_few_moves_are_not_scaled_up_to_a_round(cli):
    log = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Tc\n"
    lost = review(log)[0].rounds[0].lost
    assert f"Points lost: {lost:.1f}, in part of a round" in cli("review", "-", input=log).stdout


@pytest.mark.parametrize(
    ("name", "rules", "band"),
    [
        ("good", TWO, "world-class"),
        ("least deadwood", TWO, "intermediate"),
        ("knocks at once", TWO, "beginner"),
        ("good", THREE, "world-class"),
        ("knocks at once", THREE, "casual"),
    ],
)
def test_thirty_rounds_give_a_range_that_holds_the_players_band(name, rules, band):
    luck = random.Random(0)
    order = ["world-class", "expert", "advanced", "intermediate", "casual", "beginner"]
    levels = [found(luck.sample(matches(name, rules), 30)).level for _ in range(20)]
    ranges = [order[order.index(level.best.name) : order.index(level.worst.name) + 1] for level in levels]
    assert sum(band in each for each in ranges) >= 18
    assert max(map(len, ranges)) <= 3


def test_stats_gives_a_range_until_the_rounds_are_enough(cli, cli_json):
    few, enough = ("\n".join(logs("knocks at once")[:count]) for count in (6, 30))
    [first], [second] = (cli_json("stats", "-", "--depth", 0, input=log)["groups"] for log in (few, enough))
    assert first["level"]["from"] != first["level"]["to"] == "beginner"
    assert second["level"] == {"name": "beginner", "from": "beginner", "to": "beginner"}
    said = " ".join(cli("stats", "-", "--depth", 0, input=enough).stdout.split())
    mended = second["points_lost"]["mean"] - second["leaks"][0]["points"] / 30
    assert "Level Beginner" in said
    assert f"(Knocking too early) you would lose {mended:.1f} points a round" in said


def test_only_rules_that_play_like_a_preset_have_levels():
    assert level_of(Estimate(1.0), Rules(gin_bonus=20)) is None
    assert level_of(Estimate(1.0), Rules(points_to_win=50)).band.name == "expert"


def test_errors_with_no_simple_cause_are_not_offered_as_a_drill(cli, cli_json):
    log = "\n".join(logs("least deadwood"))
    assert "other" in [leak["leak"] for leak in cli_json("stats", "-", "--depth", 0, input=log)["groups"][0]["leaks"]]
    assert "--leak other" not in cli("stats", "-", "--depth", 0, input=log).stdout


def test_a_round_that_is_joined_late_has_the_turns_that_its_stock_tells():
    [match] = review("Holding: As 2s 3s 7h 7d 7c 9c Tc Jc 5d\nStock: 30\nKh Kh\nKd Kd\n", depth=0)
    assert Losses.of(match.rounds[0]).turns == (14, 15)  # Thirteen of the 43 cards had been drawn.


@pytest.mark.parametrize(
    ("moves", "turns", "whole"),
    [
        ("9h 8s\nTd -", 2, True),
        ("? -\n? -", 2, False),
        ("9h 8s\n? -\n? -", 3, False),
        ("9h 8s\nHolding: 4h 5h 6h 9s 9d 9h Jc Qc Kc As\nStock: 35", 9, False),
    ],
)
def test_a_round_whose_last_turns_are_not_known_is_not_whole(moves, turns, whole):
    [match] = review(f"Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n{moves}\njoker\njoker\n", depth=0)
    losses = Losses.of(match.rounds[0])
    assert (losses.turns, losses.whole) == (tuple(range(turns + 1)), whole)


@pytest.mark.parametrize(
    ("lost", "words"), [(0.1, "Expert to World class"), (2, "Intermediate to Expert"), (20, "Beginner to Casual")]
)
def test_too_few_rounds_widen_the_level_as_far_as_there_are_bands(lost, words):
    assert level_of(Estimate(lost, low=0.99 * lost, high=1.01 * lost), TWO, too_few=True).words == words
