"""How `review --html` writes its file. These need no browser."""

import base64
import gzip
import json
import re
from pathlib import Path

import pytest

from tests.views.games import GAME, PATCHY


def test_it_prints_the_totals_and_where_the_page_went(write):
    result = write(GAME)
    assert "Points lost per round" in result.stdout and "review.html" in result.stderr
    assert "Ledger" not in result.stdout


def test_json_is_the_same_with_a_page(write, cli):
    assert write(GAME, "--json").stdout == cli("review", "game.txt", "--depth", 0, "--json").stdout
    assert Path("review.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_an_earlier_page_is_replaced(write):
    write(GAME)
    first = Path("review.html").read_bytes()
    write(PATCHY)
    assert Path("review.html").read_bytes() != first


@pytest.mark.parametrize("logs", [["logs/game.txt"], ["logs"], ["-"], []])
def test_a_log_is_never_overwritten(cli, logs):
    Path("logs").mkdir()
    Path("logs/game.txt").write_text(GAME)
    Path("other.txt").write_text(GAME)
    result = cli("review", "other.txt", *logs, "--html", "logs/../logs/game.txt", input=GAME, status=2)
    assert "is a log" in result.stderr
    assert Path("logs/game.txt").read_text() == GAME


def test_an_unreadable_log_is_not_overwritten_either(cli):
    Path("notes.txt").write_text("nothing yet")
    cli("review", "notes.txt", "--html", "notes.txt", status=2)
    assert Path("notes.txt").read_text() == "nothing yet"


@pytest.mark.parametrize("name", ["-", "."])
def test_the_page_must_be_a_file(cli, name):
    assert "name a file" in cli("review", "game.txt", "--html", name, status=2).stderr


def test_a_page_that_cannot_be_written_is_an_error(cli_json):
    Path("game.txt").write_text(GAME)
    document = cli_json("review", "game.txt", "--html", "game.txt/review.html", "--depth", 0, status=1)
    assert len(document["matches"]) == 1
    assert "cannot be written" in document["errors"][0]["message"]


def test_saved_options_never_change_the_page(write, own_cache, monkeypatch):
    def page(log, *options):
        write(log, *options)
        return Path("review.html").read_bytes()

    afresh = page(GAME, "--no-cache")
    assert not (own_cache / "analysis").exists()
    assert page(GAME) == afresh
    first, second = (own_cache / "analysis").glob("*.options.gz")
    first.write_bytes(first.read_bytes()[:-9])
    second.write_bytes(b"")
    assert page(GAME) == afresh
    for log, options in [(GAME.replace("discard Tc", "discard Jc"), []), (GAME, ["--thresholds", "50,60,70"])]:
        assert page(log, *options) == page(log, *options, "--no-cache") != afresh

    monkeypatch.setattr("ginreplay.views.page.saved.packed_options", None)
    assert page(GAME) == afresh


def review_on_the_page():
    packed = re.search(r'application/gzip">(.*)', Path("review.html").read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def test_why_a_plugin_failed_stays_off_the_page(cli):
    Path("game.txt").write_text(GAME)
    Path("mine.py").write_text("open('My secret folder/weights.txt')")
    result = cli("review", "game.txt", "--depth", 0, "--plugins-dir", "mine.py", "--html", "review.html", status=3)
    sent = json.dumps(review_on_the_page())
    assert "secret" in result.stderr and "secret" not in sent and "plugin 'mine' did not load" in sent


def test_the_page_names_files_without_their_folders(cli):
    for folder in ("secret-one", "secret-two"):
        Path(folder).mkdir()
        Path(folder, "game.txt").write_text(f"{GAME}\nHand: As\n")
    Path("secret-two/notes.txt").write_text("Buy milk")
    logs = Path("secret-one/game.txt").resolve(), Path("secret-two").resolve()
    cli("review", *logs, "--depth", 0, "--html", "review.html", status=1)
    review = review_on_the_page()
    assert [match["source"] for match in review["matches"]] == ["game.txt", "game.txt (2)"]
    assert len(review["errors"]) == 2 and review["warnings"] and review["shown"]["costliest"]
    assert not re.search(r"secret-one|secret-two[/\\]|" + re.escape(Path.cwd().name), json.dumps(review))
