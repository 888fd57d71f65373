"""The requests of the home screen: the list of games, and logs and archives coming and going."""

import base64
import datetime
import json
import subprocess
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from ginreplay import read_log, review
from ginreplay.app import App
from ginreplay.app.library import Library
from ginreplay.practice.history import Attempt, remember
from ginreplay.storage import games_folder
from ginreplay.store import new_name, saved_games, write
from ginreplay.store.locks import held

DEAL = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n"


def encoded(data):
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def saved():
    return {path.name: path.read_text("utf-8") for path in saved_games()}


@pytest.fixture
def add(ask):
    return lambda text, name="game.txt": ask("games/add", name=name, data=encoded(text))["game"]


def test_home_needs_no_engine_and_the_app_no_terminal_or_server(root, add):
    add((root / "sample_logs/full-match.txt").read_bytes())
    script = """
import sys
from ginreplay.app import App
for name in ("home/list", "home/rules", "follow/open", "play/start", "archive/export"):
    assert "failure" not in App().respond_json('{"ask": "%s"}' % name), name
print(*sys.modules)
"""
    modules = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True)
    unwanted = {"numpy", "numba", "rich", "typer", "textual", "jinja2", "starlette", "uvicorn"}
    assert not unwanted & set(modules.stdout.split())


def test_a_game_is_listed_with_its_date_result_and_points_lost(root, ask, add, cli_json):
    game = add((root / "sample_logs/full-match.txt").read_bytes())
    [row] = ask("home/list")["rows"]
    assert (row["summary"]["date"], row["summary"]["result"], row["summary"]["screen"]) == (
        "2026-12-23",
        "Won 122-28",
        None,
    )
    while not (reply := ask("review/game", game=game))["review"]:
        assert reply["done"] <= reply["total"] == 5
    [match] = cli_json("review", games_folder() / game, "--jobs", 1)["matches"]
    decisions = [decision for round in match["rounds"] for decision in round["decisions"]]
    shown = [decision for round in reply["review"]["matches"][0]["rounds"] for decision in round["decisions"]]
    assert [each["severity"] for each in shown] == [each["severity"] for each in decisions]
    lost = sum(decision.lost for round in review(games_folder() / game)[0].rounds for decision in round.decisions)
    assert ask("home/list")["rows"][0]["summary"]["lost"] == pytest.approx(lost)


def test_a_review_starts_again_when_its_file_changes(ask, add, monkeypatch):
    monkeypatch.setattr("ginreplay.app.review._SLICE", -1)
    game = add(f"{DEAL}9h 8s\nRound 2\n{DEAL}9h 8s\n")
    assert ask("review/game", game=game)["done"] == 1
    (games_folder() / game).write_text(f"{DEAL}9h 2d\n")
    while not (model := ask("review/game", game=game)["review"]):
        pass
    [round] = model["matches"][0]["rounds"]
    assert round["decisions"][-1]["played"]["card"] == "2d"


def test_the_list_reads_only_a_page_and_leaves_long_logs_for_later(ask, add, monkeypatch):
    for number in range(25):
        add(f"# {number}\n{DEAL}", f"{number}.txt")
    add(DEAL + "# padding\n" * 10_000, "long.txt")
    read = []
    read_file = Library.read_file
    monkeypatch.setattr(Library, "read_file", lambda self, path: read.append(path.name) or read_file(self, path))
    first = ask("home/list")
    assert (first["total"], first["rows"][0]["summary"]) == (26, None)
    assert read == [f"{number}.txt" for number in range(24, 15, -1)]
    assert [row["game"] for row in ask("home/list", start=20)["rows"]] == [
        f"{number}.txt" for number in range(5, -1, -1)
    ]
    assert ask("home/describe", game="long.txt")["result"] == "Unfinished at 0-0"


def test_your_game_stays_yours(ask, add):
    """Whatever is pasted, opened or noted meanwhile."""
    write(old := games_folder() / new_name("follow"), f"{DEAL}9h 8s\n".encode(), played=True)
    write(mine := games_folder() / new_name("follow"), f"{DEAL}9h 2d\n".encode(), played=True)
    ask("games/paste", text=f"Player: Ken\n{DEAL}Td -\n")
    add(f"Player: Aki\n{DEAL}")
    ask("review/note", game=old.name, match=1, round=1, turn=1, text="too soon")
    assert [row["game"] for row in ask("home/list")["unfinished"]] == [mine.name]
    assert ask("follow/open")["table"]["game"] == mine.name


def test_games_are_told_apart_without_file_names_and_deleted_ones_alike(ask, add, monkeypatch):
    monkeypatch.setattr(time, "time", partial(next, count(1.2e9)))
    ask("play/start", seed=7), ask("play/start", seed=7), ask("games/paste", text=DEAL)
    add(DEAL + "9h 8s\n", "Night with Ken.txt")
    rows = ask("home/list")["rows"]
    assert [row["title"] for row in rows] == ["Night with Ken", "Pasted log", "Played here (2)", "Played here (1)"]
    assert rows[2]["summary"]["facts"] == ["1 round", "Two jokers"]
    ask("games/delete", game=rows[2]["game"])
    assert ask("home/deleted")["rows"] == [rows[2]]
    assert ask("home/describe", game=rows[2]["game"], deleted=True) == rows[2]["summary"]


def test_a_game_is_in_a_backup_until_it_changes(ask, add):
    add(DEAL)
    states = ask("archive/export")["states"]
    add(DEAL + "# mine\n", "other.txt")
    assert ask("home/list")["not_backed_up"] == 2
    ask("archive/backed-up", states=states)
    assert ask("home/list")["not_backed_up"] == 1
    add(DEAL + "9h 8s\n")
    assert ask("home/list")["not_backed_up"] == 2


def test_a_log_with_a_typo_in_a_later_round_is_not_pasted_and_a_saved_one_can_be_mended(ask, refused, add):
    good = f"{DEAL}9h 8s\nRound 2\n{DEAL}9h 2d\n"
    bad = good.replace("9h 2d", "9h 3d")
    assert [typo["line"] for typo in ask("games/paste", text=bad)["typos"]] == [7]
    assert not saved()
    log = ask("games/text", game=add(bad))
    assert (log["text"], log["typos"][0]["line"]) == (bad, 7)
    assert "changed" in refused("games/paste", text=good, game="game.txt", version="stale")["message"]
    ask("games/paste", text=good, game="game.txt", version=log["version"])
    assert saved() == {"game.txt": good}


def test_the_drills_due_are_those_that_train_would_ask(ask):
    assert ask("drills/due") == {"due": 0}
    then = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=2)
    hand = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh"
    remember(
        [
            Attempt(at=then, position=f"{hand} 5d", right=False, puzzle="dead-cards"),
            Attempt(at=then, position=f"{hand} 6d", right=True, puzzle="dead-cards"),
            Attempt(at=then, position=f"{hand} 8d", right=False),  # From a game that is gone.
        ]
    )
    assert ask("drills/due") == {"due": 1}


def test_a_log_is_kept_as_it_came_and_replaces_no_other(ask, add):
    japanese = f"# 練習です\n{DEAL}".encode("cp932")
    assert [add(japanese), add(DEAL), add(japanese, "again.txt")] == ["game.txt", "game-2.txt", "game.txt"]
    assert base64.b64decode(ask("games/download", game="game.txt")["data"]) == japanese


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("../../up.txt", "up.txt"),
        ("C:\\Users\\me\\Night.CSV", "Night.csv"),
        (".hidden", "hidden.txt"),
        ("NUL.txt", "game-NUL.txt"),
        ("a\0b:c.log", "a-b-c-log.txt"),
        ("練" * 300, "練" * 50 + ".txt"),
    ],
    ids=range(6),
)
def test_an_odd_name_becomes_a_saved_games(add, name, kept):
    assert add(DEAL, name) == kept
    assert list(saved()) == [kept]


def test_a_bad_log_gets_its_located_error_and_is_not_saved(refused):
    failure = refused("games/add", name="bad.txt", data=encoded("\n" + DEAL.replace("5h", "5x")))
    assert failure["details"][0].startswith("bad.txt:2: ")
    assert "picture" in refused("games/add", name="a.png", data=encoded(b"\x89PNG\r\n"))["details"][0]
    assert not saved()


@pytest.mark.parametrize(
    "request_name", ["games/download", "games/delete", "games/restore", "review/game", "follow/open"]
)
def test_no_request_names_a_file_outside_the_saved_games(refused, add, request_name):
    add(DEAL)
    outside = games_folder().parent / "other.txt"
    outside.write_text(DEAL)
    for game in ("../other.txt", "..\\other.txt", str(outside), "given/1", "./game.txt", "..", "game.txt\0"):
        assert refused(request_name, game=game)["kind"] == "missing"


def test_a_given_log_is_listed_but_not_deleted():
    Path("mine.txt").write_text(DEAL)
    app = App([Path("mine.txt").resolve()])
    assert json.loads(app.respond_json('{"ask": "home/list"}'))["rows"][0]["game"] == "given/1"
    assert "failure" in app.respond_json('{"ask": "games/delete", "game": "given/1"}')
    assert Path("mine.txt").exists()


def test_a_deleted_game_comes_back_beside_one_of_the_same_name(ask, refused, add):
    add(DEAL + "Td -\n")
    with held(games_folder() / "game.txt"):
        assert "open in another" in refused("games/delete", game="game.txt")["message"]
    first = ask("games/delete", game="game.txt")["game"]
    second = ask("games/delete", game=add(DEAL + "9h 8s\n"))["game"]
    add(DEAL + "9h 2d\n")
    ask("games/restore", game=first)
    assert saved() == {"game.txt": DEAL + "9h 2d\n", "game-2.txt": DEAL + "Td -\n"}
    ask("games/erase", games=[])
    assert ask("home/list")["deleted"] == [second]
    ask("games/erase", games=[second])
    assert ask("home/list")["deleted"] == []


def test_the_apps_export_imports_on_another_device(ask, refused, add, monkeypatch, tmp_path):
    add(DEAL + "9h 8s\n")
    exported = ask("archive/export")["data"]
    monkeypatch.setenv("GINREPLAY_DATA", str(tmp_path / "other"))
    assert "damaged" in refused("archive/import", data=encoded("PK, but no more"))["message"]
    assert ask("archive/import", data=exported)["message"] == "Imported 1 game."
    assert ask("archive/import", data=exported)["message"] == "1 game was here already."
    assert saved() == {"game.txt": DEAL + "9h 8s\n"}


@pytest.mark.parametrize(
    "text", ["", "null", '{"ask": 3}', '{"ask": "home/list", "start": -1}', '{"ask": "games/add", "data": "\\ud800"}']
)
def test_a_senseless_request_gets_a_message(app, text):
    assert json.loads(app.respond_json(text))["failure"]["kind"] == "refused"


@pytest.mark.parametrize("kind", ["text", "csv", "json"])
def test_a_note_from_the_review_is_kept_beside_its_turn(ask, refused, add, cli, kind):
    log = f"{DEAL}9h 8s  # mine\nTd -\nRound 2\n{DEAL}9h 8s\nRules: three-jokers\n{DEAL}Td -\n"
    game = add(cli("convert", "-", "--to", kind, input=log).stdout)
    ask("review/note", game=game, match=1, round=1, turn=2, text="too high")
    notes = [round.notes for match in read_log(games_folder() / game) for round in match.rounds]
    assert notes == [{1: "mine", 2: "too high"}, {}, {}]
    assert refused("review/note", game=game, match=2, round=2, turn=1, text="no")["kind"] == "missing"
    assert "sample" in refused("review/note", game="sample", match=1, round=1, turn=1, text="no")["message"]
