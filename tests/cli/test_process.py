"""What only a real process shows."""

import json
import os
import subprocess
import sys

import pytest

from ginreplay import evaluate

COMMAND = [sys.executable, "-m", "ginreplay"]
HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def warm_cache():
    evaluate(HAND)


def run(*arguments, **environment):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize("arguments", [["--help"], ["check", "sample_logs"], ["plugins", "list"], ["rules"]])
def test_light_commands_import_nothing_heavy(root, monkeypatch, arguments):
    monkeypatch.chdir(root)
    imports = run(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.decode().split()
    assert "ginreplay.cli" in imports
    assert not {"numba", "numpy", "textual", "jinja2"} & set(imports)


def test_the_stream_answers_at_once_from_a_warm_cache():
    with subprocess.Popen([*COMMAND, "hint", "-", "--json"], **PIPES, text=True) as process:
        for _ in range(2):
            print(json.dumps({"hand": HAND.split()}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["best"]["card"] == "Qh"
        assert process.communicate() == ("", "")
    assert process.returncode == 0


def test_a_cp1252_console_gets_letters():
    assert run("hint", HAND, "--discards", "Kd", PYTHONIOENCODING="cp1252").stdout.startswith(b"Discard Qh, and")


def test_no_color_is_respected(root):
    log = root / "sample_logs/first-review.txt"
    coloured, plain = (
        run("review", log, "--depth", "0", FORCE_COLOR="1", TERM="xterm", NO_COLOR=no).stdout for no in ("", "1")
    )
    assert (b"31m" in coloured, b"31m" in plain, b"BLUNDER" in plain) == (True, False, True)


@pytest.mark.parametrize("form", ["--all", "--json"])
def test_a_pipe_may_close_early(root, form):
    with subprocess.Popen([*COMMAND, "review", root / "tests/data/matches", "--depth", "0", form], **PIPES) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0
