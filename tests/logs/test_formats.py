"""CSV as spreadsheets save it, JSON as people edit it, and converting."""

import csv
import json
from pathlib import Path

import pytest

from ginreplay.game.rules import Rules
from ginreplay.logs import RulesChoice, convert, convert_text, read_records

HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh"
TEXT = f"Hand: {HAND}\nUpcard: Kd\n6d -\n5d Qh knock\nJoker deadwood: 15\n"
HEADER = "round,hand,upcard,draw,discard,knock,joker_deadwood"
ROWS = f"1,{HAND},Kd,6d,6d,,\n1,,,5d,Qh,knock,15\n"
JSON = convert_text(TEXT * 2, "log", "json")[0]
FORMATS = ("text", "json", "csv")


@pytest.mark.parametrize(
    "text",
    [
        f"sep=;\nMy games\n;;\n{HEADER}\n{ROWS}".replace(",", ";"),
        f"{HEADER}\n\n{ROWS},,,,,,\nTotal,,,,,,\n".replace(",", "\t"),
        f"Notes,Knock?,Discard,Draw,Joker Deadwood,Up Card,HAND\n#1,FALSE,-,6d,,Kd,{HAND}\n,TRUE,Qh,5d,15.0,Kd,{HAND}",
        f'{HEADER},note\n1.0,"{HAND.replace(" ", ", ")}",Kd,6d,6d,0,,"two\nlines"\n# so far\n1,{HAND},,5d,Qh,1,15',
        f"{HEADER}\n1,{HAND},Kd,,,,\n,,,6d,,,\n,,,,6d,,\n,,,5d,Qh,x,\n,,,,,,15",
        f"|{HEADER}|\n|---|---|\n|1,{HAND},Kd,6d,6d,,|\n|1,,,5d,Qh,knock,15|".replace(",", " | "),
        f"手札,場札,引く,捨てる,ノック,joker_deadwood\n{HAND},Kd,6d,6d,,\n,,5d,Qh,○,１５",
    ],
)
def test_spreadsheets(text, replayed):
    log = replayed.text(text)
    assert (log.errors, log.games) == ([], replayed.text(TEXT).games)


def test_rows_above_the_header_can_hold_headers(replayed):
    [match] = replayed.text(f"Player,Aki\nRules: three-jokers,,\n{HEADER}\n{ROWS}").matches
    assert (match.player, match.score) == ("Aki", (15, 5))


def test_a_start_score_that_is_filled_down_starts_one_match(replayed):
    rows = "".join(f"20-5,{row}\n" for row in (ROWS + ROWS.replace("1,", "2,")).splitlines())
    assert replayed.text(f"start_score,{HEADER}\n{rows}").scores == [(40, 5)]


def test_joined_tables_and_joined_documents(replayed):
    assert replayed.text(f"{HEADER}\n{ROWS}\ufeff{HEADER}\n{ROWS}").scores == [(10, 0)] * 2
    assert replayed.text(JSON * 2).scores == [(20, 0)] * 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{HEADER}\n{ROWS.replace('Qh,k', 'Kh,k')}", 3, "Kh is not in the hand"),
        (f"{HEADER}\n{ROWS.replace('knock', 'maybe')}", 3, "the knock column"),
        (f"{HEADER}\n{ROWS.replace('5d', '5d Qh')}", 3, "takes one card"),
        (f"{HEADER}\n{ROWS}2,,,4s,4s,,", 4, "no hand"),
        (f'{HEADER},note\n1,{HAND},Kd,6d,6d,,,"oh\n1,,,5d,Qh,knock,15,', 2, "never closed"),
        (f'{HEADER},note\n1,{HAND},Kd,6d,6d,,,"oh\n1,,,4d,4d,,,so"\n1,,,5d,Qh,knock,15,', 2, "never closed"),
        (f"{HEADER.replace('hand', 'cards')}\n{ROWS}", 1, "no hand column"),
        (f"{HEADER},draw\n{ROWS}", 1, "two columns"),
        (f"{HEADER},format\n1,{HAND},Kd,,,,,3", 2, "format 3"),
        (JSON.replace('"format": 2', '"format": 3, "new": 1'), 2, "format 3"),
        (JSON.replace('"Qh"}', '"Kh"}', 1), 13, "Kh is not in the hand"),
        (JSON.replace('"6d"', '"6x"', 1), 10, "'6x' is not a card"),
        (JSON.replace("joker_deadwood", "joker_dedwood", 1), 16, "perhaps 'joker_deadwood'"),
        (JSON.replace(": 15", ": true", 1), 16, "whole number"),
        (JSON.replace(": 15", ": " + "9" * 5000, 1), 16, "whole number"),
        (JSON.replace(": 15", ": 50", 1), 16, "at most"),
        (JSON.replace('"upcard": "Kd"', '"upcard": "Kd", "upcard": "Ks"', 1), 8, "given twice"),
        (JSON.replace('"upcard": "Kd",', "", 1), 4, "'upcard' is missing"),
        (JSON.replace('"Kd",', '"Kd"', 1), 9, "not valid JSON"),
        ('{"format": 1, "rounds": ' + "[" * 100_000, 1, "nested deeper"),
        (JSON.replace('"two-jokers"', '"two-jokers", "jokers": 4'), 5, "jokers must be a number"),
        (JSON.replace('"draw", "card": "6d"', '"draw"', 1), 10, "must name its card"),
        (JSON.replace('"discard", "card": "6d"', '"discard", "card": "joker"', 1), 11, "only a draw"),
        (JSON.replace('{"action": "knock"}', '"knock"', 1), 9, "must be an object"),
        (JSON.replace('"format": 2,', ""), 1, "'format' is missing"),
        ('{"format": 1, "errors": [], "matches": []}', 1, "a review"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_errors_name_their_line_and_cause(text, line, cause, replayed):
    [error] = replayed.text(text).errors
    assert error.line == line
    assert cause in error.message


def test_a_misspelt_column_is_not_dropped_silently(replayed):
    [warning] = replayed.text(f"{HEADER.replace('deadwood', 'dedwood')}\n{ROWS}").problems
    assert "perhaps 'joker_deadwood'" in warning.message


def test_a_bad_move_in_json_costs_only_the_rest_of_its_round(replayed):
    log = replayed.text(JSON.replace('"5d"', "5", 1))
    assert [(len(round.choices), round.points) for round in log.rounds] == [(2, None), (3, (10, 0))]


def test_json_on_one_line_still_points_at_the_word(replayed):
    log = json.loads(convert_text(TEXT * 9, "log", "json")[0])
    log["rounds"][-1]["upcard"] = "Kx"
    [error] = replayed.text(json.dumps(log)).errors
    assert error.text[slice(*error.span)] == "Kx"


def test_json_may_be_edited_by_hand(replayed):
    edited = JSON.replace('"knock"}', '"Knock"},').replace(": 15", ": 15.0").replace("\n", "\r\n")
    assert replayed.text(f"```json\n// mine\n{edited}```").games == replayed.text(JSON).games


@pytest.mark.parametrize(
    "name", ["=1+1", "'=1+1", "-2", "@a", "'tis", "[/bold]", 'a,"b";#c', "n/a", "Round 1", "1-2", "007"]
)
@pytest.mark.parametrize("to", FORMATS)
def test_names_come_back_unchanged(name, to, replayed):
    text, _ = convert_text(f"Player: {name}\n{TEXT}", "log", to)
    assert replayed.text(text).matches[0].player == name


def test_a_name_that_holds_a_label_comes_back_unchanged(replayed):
    text = JSON.replace('"number": 1', '"player": "Aki Seed: 5"')
    for to in FORMATS:
        log = replayed.text(convert_text(text, "log", to)[0])
        assert (log.problems, log.matches[0].player) == ([], "Aki Seed: 5")


def test_no_spreadsheet_takes_a_score_for_a_date(replayed):
    text, _ = convert_text(f"Score: 2-4\n{TEXT}Score: 12-4", "log", "csv")
    assert [(row["start_score"], row["score"]) for row in csv.DictReader(text.splitlines())] == [
        ("2 to 4", ""),
        ("", "12 to 4"),
    ]
    assert replayed.text(text).scores == replayed.text(text.replace(" to ", "-")).scores == [(12, 4)]


def test_no_cell_is_a_formula():
    text, _ = convert_text(f"Player: =1+1\nSeed: -5\n{TEXT.replace('6d', '?')}", "log", "csv")
    assert not [cell for row in csv.reader(text.splitlines()) for cell in row if cell.startswith(tuple("=+-@"))]
    assert next(read_records(text)).seed == -5


def test_a_name_cannot_hold_a_terminal_escape_or_a_second_line(replayed):
    text = JSON.replace('"number": 1', r'"player": "a\u001b[2J\nHand: b"')
    assert replayed.text(convert_text(text, "log", "text")[0]).matches[0].player == r"a\x1b[2J Hand: b"


@pytest.mark.parametrize("to", FORMATS)
def test_convert_keeps_a_wrong_score_and_writes_the_rules_in_force(to):
    text, [warning] = convert_text(f"{TEXT}Score: 11-0", "log", to, RulesChoice(settings={"knock_limit": 9}))
    [round] = read_records(text)
    assert (warning.level, round.score, round.rules) == ("warning", (11, 0), Rules(knock_limit=9))


@pytest.mark.parametrize("text", [TEXT + "4s 5d", f"Date: 01/02/2026\n{TEXT}", f"{TEXT}Hand: {HAND}", ""])
def test_convert_writes_nothing_rather_than_less(text, tmp_path):
    (tmp_path / "log").write_text(text)
    converted, problems = convert(tmp_path / "log", "json")
    assert (converted, [problem.level for problem in problems]) == ("", ["error"])


def test_convert_writes_a_file_that_excel_opens_rightly(cli, tmp_path, replayed):
    (tmp_path / "log").write_text(f"Player: 山田\n{TEXT}", encoding="utf-8")
    assert cli("convert", "log", "--output", "game.csv").stdout == ""
    assert (tmp_path / "game.csv").read_bytes().startswith(b"\xef\xbb\xbfround,")
    cli("convert", "game.csv", "--to", "json", "--output", "copy")
    assert json.loads((tmp_path / "copy").read_bytes().decode())["rounds"][0]["player"] == "山田"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("bad.txt --output good.txt --force", 1), ("good.txt --output ./good.txt", 2), ("good.txt --output copy", 2)],
)
def test_convert_overwrites_nothing_when_it_fails(arguments, status, cli, tmp_path):
    (tmp_path / "good.txt").write_text(TEXT)
    (tmp_path / "bad.txt").write_text(TEXT + "4s 5d")
    cli("convert", *arguments.split(), status=status)
    assert (tmp_path / "good.txt").read_text() == TEXT


def test_replay_shows_a_note_under_its_turn_and_where_turns_are_missing(cli):
    log = f"Holding: {HAND}\n6d -  # [bold]too slow?\n5d Qh knock"
    shown = cli("replay", "-", "--depth", "0", "--jobs", "1", input=log).stdout
    places = [shown.index(words) for words in ("not written down", "Drew 6♦", "Note: [bold]too slow?", "Drew 5♦")]
    assert places == sorted(places)


def test_convert_replaces_another_log_only_by_force(cli):
    deal = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n"
    Path("a.txt").write_text(f"{deal}9h 8s\n")
    Path("b.txt").write_text(other := f"{deal}9h 2d\n")
    assert "--force" in cli("convert", "a.txt", "--output", "b.txt", status=2).stderr
    assert Path("b.txt").read_text() == other
    cli("convert", "a.txt", "--output", "b.txt", "--force")
    cli("convert", "a.txt", "--output", "b.txt")  # The same again loses nothing.
    assert "discard 8s" in Path("b.txt").read_text()
