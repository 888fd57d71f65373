import csv
import datetime
from dataclasses import replace

import pytest
from rich.cells import cell_len

from ginreplay import Move, deadwood, evaluate
from ginreplay.analysis.estimates import Estimate
from tests import players
from tests.players import THREE, TWO, good


def knocks_at_once(position):
    evaluation = evaluate(position, depth=0)
    return (evaluation.best_knock or evaluation.best).move


def never_knocks(position):
    evaluation = evaluate(position, depth=0)
    return (evaluation.best if evaluation.best.deadwood == 0 else evaluation.best_wait).move


def always_takes(position):
    return Move("take") if position.upcard else good(position)


def forgets_the_discards(position):
    move = evaluate(replace(position, discards=()), depth=0).best.move
    return (
        move
        if position.must_discard and (move.action == "discard" or not deadwood(position.kept(move)))
        else good(position)
    )


@pytest.mark.parametrize(
    ("habit", "rules", "leak"),
    [
        (knocks_at_once, TWO, "early-knock"),
        (never_knocks, THREE, "late-knock"),
        (always_takes, TWO, "upcard"),
        (forgets_the_discards, TWO, "dead-cards"),
    ],
)
def test_a_planted_habit_is_the_first_leak(cli_json, habit, rules, leak):
    [group] = cli_json("stats", "-", "--depth", 1, input=players.log(players.rounds(habit, 60, rules)))["groups"]
    assert group["leaks"][0]["leak"] == leak
    assert group["points_lost"]["low"] < group["points_lost"]["mean"] < group["points_lost"]["high"]


@pytest.fixture(scope="module")
def season():
    """A player who stops knocking at once, a second player, and another preset. The later games are written first."""
    late = players.log(players.rounds(good, 12), player="あき", date=datetime.date(2026, 12, 9))
    early = players.log(players.rounds(knocks_at_once, 12), player="あき", date=datetime.date(2026, 12, 1))
    other = players.log(
        players.rounds(good, 2) + players.rounds(good, 3, THREE), player="=Bo[/b]", date=datetime.date(2026, 12, 5)
    )
    return "\n".join([late, early, other])


def test_rules_are_never_pooled_and_the_trend_goes_by_date(cli_json, season):
    two, three = cli_json("stats", "-", "--depth", 0, input=season)["groups"]
    assert (two["rounds"], two["too_few"], two["trend"]["direction"]) == (26, False, "improving")
    assert (three["rounds"], three["too_few"], three["trend"]) == (3, True, None)


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        (["--player", "あき"], [24]),
        (["--since", "2026-12-06"], [12]),
        (["--until", "2026-12-05"], [14, 3]),
        (["--player", "x"], []),
    ],
)
def test_filters(cli_json, season, options, rounds):
    assert [
        group["rounds"] for group in cli_json("stats", "-", "--depth", 0, *options, input=season)["groups"]
    ] == rounds


def test_the_table_stays_aligned_with_japanese_names(cli, season):
    output = cli("stats", "-", "--depth", 0, input=season).stdout
    lines = [line for line in output.splitlines() if line.startswith(("Player", "あき", "=Bo[/b]"))]
    assert len(lines) == 3
    assert len(set(map(cell_len, lines))) == 1
    assert "Too few rounds to tell" in output


def test_csv_has_a_row_a_decision_and_no_formula(cli, cli_json, season):
    rows = list(csv.DictReader(cli("stats", "-", "--depth", 0, "--csv", input=season).stdout.splitlines()))
    matches = cli_json("review", "-", "--depth", 0, input=season)["matches"]
    assert [float(row["loss"]) for row in rows] == [
        each["loss"] for match in matches for each in match["rounds"][0]["decisions"]
    ]
    assert {row["player"] for row in rows} == {"あき", "'=Bo[/b]"}


def test_assisted_moves_are_left_out(cli_json):
    log = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd\n5d Tc assisted\njoker\njoker"
    [group] = cli_json("stats", "-", input=log)["groups"]
    assert (group["assisted_moves"], group["leaks"], group["raw"]) == (1, [], None)
    assert group["points_lost"]["mean"] < 0.5


@pytest.mark.parametrize(("count", "t"), [(4, 3.182), (10, 2.262), (100, 1.984)])
def test_intervals_use_students_t(count, t):
    estimate = Estimate.of([0, 2] * (count // 2))
    assert estimate.standard_error == pytest.approx((1 / (count - 1)) ** 0.5)
    assert estimate.margin / estimate.standard_error == pytest.approx(t, rel=0.01)
