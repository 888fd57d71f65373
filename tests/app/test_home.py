"""The requests of the home screen: the list of games, and logs and archives coming and going."""

import base64
import json
import subprocess
import sys
from pathlib import Path

import pytest

from ginreplay import read_log, review
from ginreplay.app import App
from ginreplay.app.library import Library
from ginreplay.storage import games_folder
from ginreplay.store import saved_games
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
    assert (row["summary"]["date"], row["summary"]["result"], row["summary"]["open"]) == (
        "2026-12-23",
        "Won 122-28",
        False,
    )
    while not (reply := ask("review/game", game=game))["review"]:
        assert reply["done"] <= reply["total"] == 5
    [match] = cli_json("review", games_folder() / game, "--jobs", 1)["matches"]
    decisions = [decision for round in match["rounds"] for decision in round["decisions"]]
    shown = [decision for round in reply["review"]["matches"][0]["rounds"] for decision in round["decisions"]]
    assert [each["severity"] for each in shown] == [each["severity"] for each in decisions]
    lost = sum(decision.lost for round in review(games_folder() / game)[0].rounds for decision in round.decisions)
    assert ask("home/list")["rows"][0]["summary"]["lost"] == f"{lost:.1f}"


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
    assert "picture" in refused("games/add", data=encoded(b"\x89PNG\r\n"))["details"][0]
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
    assert ask("archive/import", data=exported)["told"] == "Imported 1 game."
    assert ask("archive/import", data=exported)["told"] == "1 game was here already."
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
