"""The sample logs, the logs of released formats, and the examples in the manual."""

import csv
import datetime
import re
from pathlib import Path

import pytest

from ginreplay.game.rules import Rules
from ginreplay.logs import log_schema, parse_cards, parse_date, read_records, read_text, replay_text
from ginreplay.logs.lines import read_line

HERE = Path(__file__).parent
DATA, DOCS = HERE.parent / "data", HERE.parent.parent / "docs"
MANUAL = (DOCS / "logs.md").read_text(encoding="utf-8")


def table(name):
    return list(csv.DictReader((DATA / name).read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def name(path):
    return path.name


@pytest.mark.parametrize("path", sorted((DATA / "matches").iterdir()), ids=name)
def test_every_simulated_round_gets_its_ending_and_points(path, replayed):
    log = replayed.files(path)
    rows = [row for row in table("matches.tsv") if row["file"] == path.name]
    assert not log.problems
    assert [(r.ending, *r.points) for r in log.rounds] == [
        (r["ending"], int(r["player"]), int(r["joker"])) for r in rows
    ]
    assert [bool(match.winner) for match in log.matches] == [True]


@pytest.mark.parametrize("path", sorted((DATA / "messy").iterdir()), ids=name)
def test_a_messy_log_reads_like_the_clean_one(path, replayed):
    log = replayed.files(path)
    assert not log.errors
    assert len(log.rounds) == 3
    assert log.games == replayed.files(DATA / "messy/clean.txt").games


@pytest.mark.parametrize("row", table("broken.tsv"), ids=lambda row: row["file"])
def test_a_broken_log_is_refused_at_its_line(row, replayed):
    [problem] = replayed.files(DATA / "broken" / row["file"]).problems
    assert (problem.level, problem.line) == ("error", int(row["line"]))
    assert row["cause"] in problem.message


@pytest.mark.parametrize("path", sorted((HERE / "released").glob("format-1.*")), ids=name)
def test_format_1_opens_for_ever(path, replayed):
    """Users keep logs like these. Never change the files to make this pass."""
    log = replayed.files(path)
    assert not log.problems
    assert [(m.player, m.date, m.rules, m.score) for m in log.matches] == [
        ('=Aki #1, "あき"', datetime.date(2026, 12, 20), Rules(knock_limit=10), (59, 67)),
        ("Ben", datetime.date(2026, 12, 21), Rules.preset("three-jokers"), None),
    ]
    assert [(r.deal.score, r.ending, r.joker_deadwood, r.points, len(r.events)) for r in log.rounds] == [
        ((20, 30), "gin", 14, (39, 0), 10),
        ((59, 30), "undercut", 3, (0, 27), 3),
        ((59, 57), "joker", None, (0, 10), 3),
        ((0, 0), "knock", 12, (12, 5), 2),
        ((12, 5), "unfinished", None, None, 2),
    ]
    assert [choice.assisted for choice in log.rounds[0].choices] == [True, True, False, False, False]
    assert log.rounds[0].position.forgotten == 1
    assert next(read_records(read_text(path))).seed == 7


@pytest.mark.parametrize("path", sorted((HERE / "released").glob("format-2.*")), ids=name)
def test_format_2_opens_for_ever(path, replayed):
    """Users keep logs like these. Never change the files to make this pass."""
    log = replayed.files(path)
    assert (log.problems, log.scores) == ([], [(55, 30)])
    joined, caught_up = log.rounds
    assert str(joined.deal) == (
        "2c 3c 4c 7s 7h 7d Td Jd Qd Ah --discards Ks,9h --jokers-drawn 1 --stock 25 --score 20-30"
    )
    assert (joined.joined, joined.ending, joined.points, joined.notes) == (True, "gin", (29, 0), {1: "at last"})
    assert [(choice.turn, choice.position.stock, choice.assisted) for choice in caught_up.choices] == [
        (1, 42, False),
        (2, 41, False),
        (3, 40, False),
        (4, 39, False),
        (5, 29, True),
    ]
    assert caught_up.position.discards == parse_cards("Kh 8h 6s Kd Qh 2d 5d")
    assert (caught_up.points, caught_up.notes) == ((6, 0), {4: '低いカード, "safer"'})


def test_the_schema_is_current():
    """To renew it, write the result of ginreplay.logs.log_schema() to the file."""
    assert (DOCS / "schemas/log.schema.json").read_text(encoding="utf-8") == log_schema()


def test_the_logs_in_the_manual_are_one_and_the_same_round(replayed):
    logs = [replayed.text(text) for text in re.findall(r"```(?:text|csv|json)\n(.*?)```", MANUAL, re.DOTALL)]
    assert [log.problems for log in logs] == [[]] * 5
    logs = [log for log in logs if not log.rounds[0].joined]
    assert len({tuple(choice.move for choice in log.rounds[0].choices) for log in logs}) == 1
    assert [log.scores for log in logs] == [[None], [(42, 0)], [(42, 0)], [(42, 0)]]


def test_the_error_in_the_manual_is_real():
    log = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n9h 8s\ndraw 8s discard 2d"
    assert f"```console\n{next(replay_text(log, 'game.txt')).describe()}\n```" in MANUAL


def section(heading):
    return MANUAL.split(f"### {heading}\n")[1].split("\n#")[0]


def column(text, index):
    """The examples in one column of the tables in a text."""
    cells = [line.split("|")[index] for line in text.splitlines() if line.startswith("|")]
    return re.findall("`(.*?)`", " ".join(cells))


def test_the_spellings_in_the_manual_are_read():
    usual, others = section("Turns").split("read too")
    turns, cards = column(usual, 1) + column(others, 2), column(section("Cards"), 2)
    dates = re.findall("`(.*?)`", section("Dates"))
    assert min(map(len, (turns, cards, dates))) > 5
    assert [turn for turn in turns if [entry.kind for entry in read_line(turn).entries] != ["turn"]] == []
    assert all(map(parse_cards, cards))
    assert {parse_date(date).month for date in dates} == {11}
