import csv
import datetime
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from rich.cells import cell_len

from ginreplay import Match, Move, deadwood, evaluate, review, testing
from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.progress import progress
from ginreplay.analysis.stats import LeakCost, gather
from ginreplay.logs import write_match
from ginreplay.verdicts.reviews import Costly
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


@pytest.fixture
def game(root):
    Path("game.txt").write_bytes((root / "sample_logs/every-ending.txt").read_bytes())
    return "game.txt"


@pytest.mark.parametrize("form", ["text", "json", "csv", None])
def test_a_game_counts_once(cli, cli_json, game, form):
    copy = f"copy.{form}" if form else game
    if form:
        Path(copy).write_text(cli("convert", game, "--to", form).stdout, encoding="utf-8")
    once, twice = (cli_json("stats", *logs, "--depth", 0) for logs in ([game], [game, copy]))
    assert twice["groups"] == once["groups"]
    assert (once["repeated_rounds"], twice["repeated_rounds"]) == (0, once["groups"][0]["rounds"])
    [warning] = twice["warnings"]
    assert "counted once" in warning["message"]


def test_a_match_and_an_earlier_copy_of_it_are_one_match(cli_json):
    first, second = players.rounds(good, 2)
    Path("old.txt").write_text(write_match(Match(TWO, rounds=[first])))
    Path("new.txt").write_text(write_match(Match(TWO, rounds=[first, second])))
    for logs in (["old.txt", "new.txt"], ["new.txt", "old.txt"]):
        [group] = cli_json("stats", *logs, "--depth", 0)["groups"]
        assert (group["matches"], group["rounds"]) == (1, 2)


@pytest.mark.parametrize("end", ["Upcard: 9h", "take 9h", "draw Td", "discard 2d", "gin"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_copy_that_stops_sooner_adds_nothing(cli_json, end, step):
    deal = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n"
    log = f"{deal}take 9h discard 8s\ndraw Td discard Td\ndraw 7h discard 2d gin\nJoker deadwood: 17\n"
    Path("whole.txt").write_text(log)
    Path("part.txt").write_text(log[: log.index(end)] + end)
    alone, both = (
        cli_json("stats", *logs, "--depth", 0) for logs in (["whole.txt"], ["whole.txt", "part.txt"][::step])
    )
    assert (both["groups"], both["repeated_rounds"]) == (alone["groups"], 1)


def test_the_same_deal_played_another_way_is_another_game(cli_json):
    deal = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n"
    Path("a.txt").write_text(f"{deal}7c Kd\n5d -\njoker\njoker")
    Path("b.txt").write_text(f"{deal}7c Kd\n6d -\njoker\njoker")
    Path("c.txt").write_text(f"{deal}7c Qh\n5d -\njoker\njoker")
    assert cli_json("stats", ".", "--depth", 0)["groups"][0]["rounds"] == 3


def test_a_copied_folder_gets_one_warning(cli_json):
    for number, round in enumerate(players.rounds(good, 5)):
        for folder in map(Path, "ab"):
            folder.mkdir(exist_ok=True)
            (folder / f"{number}.txt").write_text(players.log([round]))
    [warning] = cli_json("stats", "a", "b", "--depth", 0)["warnings"]
    assert "5 rounds in 5 logs" in warning["message"]


def test_errors_are_counted_by_grade(cli, cli_json, season):
    matches = cli_json("review", "-", "--depth", 0, input=season)["matches"]
    rounds = [match["rounds"][0] for match in matches if match["rules"]["name"] == "two-jokers"]
    grades = Counter(each["severity"] for round in rounds for each in round["decisions"])
    counts = cli_json("stats", "-", "--depth", 0, input=season)["groups"][0]["counts"]
    assert counts == {grade: grades[grade] for grade in ("blunder", "mistake", "inaccuracy")}
    assert f"{grades['blunder']} blunders" in cli("stats", "-", "--depth", 0, input=season).stdout


def test_progress_goes_by_date_and_keeps_each_leaks_worst_positions(season):
    two, three = map(progress, gather(review(season, depth=0)))
    earlier, later = two.periods
    assert [(each.first_round, each.last_round) for each in two.periods] == [(1, 13), (14, 26)]
    assert (earlier.first_date.day, later.last_date.day) == (1, 9)
    assert later.lost.high < earlier.lost.low
    assert (earlier.lost.mean + later.lost.mean) / 2 == pytest.approx(two.lost.mean)
    costs = [example.decision.cost for example in two.leaks[0].examples]
    flagged = [each.cost for match in review(season, depth=0) for each in match.rounds[0].decisions if each.fault]
    assert costs == sorted(flagged, reverse=True)[:5]
    assert (three.trend, three.periods) == (None, ())
    assert three.headline.startswith("Cannot tell yet")


def test_the_csv_file_is_for_excel(cli, season):
    cli("stats", "-", "--depth", 0, "--csv", "--output", "rows.csv", input=season)
    printed = cli("stats", "-", "--depth", 0, "--csv", input=season).stdout
    assert Path("rows.csv").read_bytes() == b"\xef\xbb\xbf" + printed.encode()
    cli("stats", "-", "--depth", 0, "--csv", "--output", "rows.csv", "--player", "x", input=season)
    assert len(Path("rows.csv").read_bytes().splitlines()) == 1


def test_the_csv_file_replaces_no_log_and_outlives_a_mistyped_one(cli, game):
    Path("game.csv").write_text(log := cli("convert", game, "--to", "csv").stdout, encoding="utf-8")
    cli("stats", game, "--depth", 0, "--csv", "--output", "game.csv", status=2)
    assert Path("game.csv").read_text(encoding="utf-8") == log
    Path("rows.csv").write_text("kept")
    cli("stats", "missing.txt", "--csv", "--output", "rows.csv", status=1)
    assert Path("rows.csv").read_text() == "kept"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_control_character_in_a_name_reaches_no_cell(cli, game):
    Path(game).rename(name := "=a\x1b[2J\tb\r.txt")
    rows = list(csv.reader(cli("stats", name, "--depth", 0, "--csv").stdout.splitlines()))
    assert all(cell.isprintable() for row in rows for cell in row)
    assert rows[1][0].startswith("'=a")


@pytest.mark.parametrize(
    ("other", "rounds"),
    [({"player": "AKI"}, 1), ({}, 1), ({"player": "Bo"}, 2), ({"date": datetime.date(2026, 12, 2)}, 2)],
)
def test_another_player_or_day_makes_another_game(cli_json, other, rounds):
    played = players.rounds(good, 1)
    Path("a.txt").write_text(players.log(played, player="Aki", date=datetime.date(2026, 12, 1)))
    Path("b.txt").write_text(players.log(played, **other))
    assert cli_json("stats", "a.txt", "b.txt", "--depth", 0)["groups"][0]["rounds"] == rounds


def test_a_leaks_advice_is_the_principle_that_cost_most():
    hand = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d --discards Kd"
    small, large = (testing.decision(f"{hand} --rules {rules}", "knock") for rules in (THREE, TWO))
    leak = LeakCost(small.leak, TWO)
    for decision in (small, small, large):
        leak.add(Costly("log", 1, decision), decision.reason.principle)
    assert small.reason.principle != large.reason.principle
    assert (leak.advice, leak.worst.decision) == (large.reason.principle.text, large)
