"""What Windows and macOS do differently, simulated."""

import os
import platform
import runpy
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from ginreplay import storage
from ginreplay.shell import command_line
from ginreplay.store import saved_games

WORDS = ["ginreplay", "review", r"C:\My games\it's.txt", "--discards", "4s 7s", "a&b", "D:\\a b\\", ""]


def test_a_command_is_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(WORDS) == r'''ginreplay review "C:\My games\it's.txt" --discards "4s 7s" "a&b" "D:\a b\\" ""'''
    assert command_line([r"C:\games\1.txt", "--set", "jokers=3"]) == r"C:\games\1.txt --set jokers=3"


def test_this_systems_shell_reads_a_command_back():
    line = command_line([sys.executable, "-c", "import sys; print(sys.argv[1:])", *WORDS])
    with os.popen(line) as output:
        assert output.read().strip() == str(WORDS)


@pytest.mark.parametrize(("refusals", "saved"), [(3, "new"), (100, "old")])
def test_a_save_waits_for_a_program_that_has_the_file_open(tmp_path, monkeypatch, refusals, saved):
    game, replace, left = tmp_path / "game.txt", Path.replace, iter(range(refusals))
    game.write_text("old")

    def held(draft, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(storage.time, "sleep", lambda seconds: None)
    if saved == "new":
        storage.write_atomically(game, "new")
    else:
        with pytest.raises(PermissionError, match=r"game\.txt"):
            storage.write_atomically(game, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == [saved]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_dead_links_among_the_saved_games_are_passed_over(cli, root):
    games = storage.games_folder()
    storage.write_atomically(games / "game.txt", (root / "sample_logs/first-review.txt").read_bytes())
    (games / ".#game.txt").symlink_to("someone@somewhere.123")
    (games / "moved.txt").symlink_to("nowhere.txt")
    (games / "loop.txt").symlink_to("loop.txt")
    assert saved_games() == [games / "game.txt"]
    assert "Every move is legal" in cli("check").stdout
    assert "1 round" in cli("stats", "--depth", "0").stdout


@pytest.mark.parametrize(
    ("system", "machine", "newest"), [("darwin", "x86_64", "0.62.1"), ("darwin", "arm64", "0.68.1")]
)
def test_each_mac_is_offered_a_numba_with_a_wheel(root, system, machine, newest):
    wanted = map(Requirement, tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    versions = ["0.62.1", "0.63.0", "0.68.1", "0.69.0"]
    for each in wanted:
        there = not each.marker or each.marker.evaluate({"sys_platform": system, "platform_machine": machine})
        if each.name == "numba" and there:
            versions = list(each.specifier.filter(versions))
    assert versions[-1] == newest


def test_run_names_a_python_that_would_work(root, monkeypatch):
    check_python = runpy.run_path(str(root / "run"))["check_python"]
    with monkeypatch.context() as intel_mac:
        intel_mac.setattr(sys, "platform", "darwin")
        intel_mac.setattr(platform, "machine", lambda: "x86_64")
        intel_mac.setattr(sys, "version_info", (3, 13, 1))
        check_python()
        intel_mac.setattr(sys, "version_info", (3, 14, 0))
        with pytest.raises(SystemExit, match=r"3\.11 to 3\.13.*python3\.13 run"):
            check_python()
