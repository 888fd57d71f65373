"""Encodings, folders, limits, and how a problem is shown."""

import io
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from ginreplay.logs import replay_bytes
from ginreplay.logs.files import LARGEST_FILE, LONGEST_LINE

DEAL = "Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: Kd\n"
LOG = DEAL + "5d Qh knock\nJoker deadwood: 15\n"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "あき") for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp932")),
        ("cp1252", "Zoë’s Émile–Léa"),
        ("cp1252", "O’Neil"),  # These bytes are good Shift-JIS too, but give no kana.
    ],
)
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings(encoding, name, ending, tmp_path, replayed):
    (tmp_path / "log").write_bytes(f"Player: {name}\n{LOG}".replace("\n", ending).encode(encoding))
    [match] = replayed.files(tmp_path / "log").matches
    assert (match.player, match.score, match.rounds[0].choices[0].line) == (name, (10, 0), 4)


@pytest.mark.parametrize(
    ("encoding", "heading", "guessed"),
    [
        ("cp932", "名前: 山田", False),
        ("cp932", "Player: 山田", True),
        ("cp932", "Player: 林", True),
        ("cp932", "Player: 髙橋", True),
        ("cp932", "Player: 山﨑", True),
        ("cp932", "Player: ★Aki", False),
        ("cp1252", "Player: José", True),
        ("cp1252", "Player: Renée", True),
        ("cp1252", "Player: O’Neil", True),
    ],
)
def test_an_encoding_that_is_a_guess_is_said_to_be(encoding, heading, guessed, replayed):
    log = replayed(replay_bytes(f"{LOG}{heading}\n{LOG}".encode(encoding), "log"))
    assert log.matches[1].player == heading.partition(": ")[2]
    assert [(warning.line, "is a guess" in warning.message) for warning in log.problems] == (
        [(5, True)] if guessed else []
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"PK\x03\x04", "a workbook"),
        (bytes(range(256)), "not a text file"),
        (b"Dear diary,\nScore: none\n", "no round"),
        (b"so it goes\n" * 2000, "no round"),
        (LOG.encode() + b"#" * (LONGEST_LINE + 1), "longer than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_log_gets_one_plain_message(content, cause, tmp_path, replayed):
    (tmp_path / "log").write_bytes(content)
    log = replayed.files(tmp_path / "log")
    assert ([cause in error.message for error in log.errors], log.warnings, log.matches) == ([True], [], [])


def test_a_file_over_the_limit_is_refused(tmp_path, replayed):
    with (tmp_path / "log").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    assert "64 MB" in replayed.files(tmp_path / "log").errors[0].message


def test_a_missing_file_costs_no_other(tmp_path, replayed):
    (tmp_path / "game.txt").write_text(LOG)
    log = replayed.files(tmp_path / "gmae.txt", "no\0file", tmp_path / "game.txt")
    assert log.errors[0].message == "there is no such file or folder; perhaps 'game.txt'"
    assert (len(log.errors), log.scores) == (2, [(10, 0)])


def test_standard_input(monkeypatch, replayed):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LOG.encode("utf-16"))))
    assert [match.source for match in replayed.files("-").matches] == ["<stdin>"]


def test_a_folder_is_read_in_order_and_what_is_no_log_is_counted(tmp_path, replayed):
    logs = {"b.txt": LOG, "a/z": LOG, "c.txt": DEAL + "oops"}
    others = {"README.md": LOG, ".draft": LOG, ".git/x": LOG, "notes": "hi", "empty": "", "x.json": '{"a": [1]}'}
    for name, text in (logs | others).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    log = replayed.files(tmp_path)
    assert [match.source for match in log.matches] == [str(tmp_path / name) for name in sorted(logs)]
    assert [error.source for error in log.errors] == [str(tmp_path / "c.txt")]
    assert ["passed over 6 files" in warning.message for warning in log.warnings] == [True]


def test_dead_links_and_unreadable_files_in_a_folder_are_passed_over(tmp_path, replayed, monkeypatch):
    for name in ("game.txt", "locked.txt"):
        (tmp_path / name).write_text(LOG)
    with suppress(OSError):  # Windows may allow no links.
        (tmp_path / "dead.txt").symlink_to("nowhere")
        (tmp_path / "loop.txt").symlink_to("loop.txt")
    really_open = Path.open

    def open_unless_locked(path, *arguments):
        if path.name == "locked.txt":
            raise PermissionError(13, "Permission denied")
        return really_open(path, *arguments)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    log = replayed.files(tmp_path)
    assert (log.errors, log.scores) == ([], [(10, 0)])
    assert log.warnings[-1].message == "passed over what cannot be read: locked.txt"


def test_a_folder_with_no_log_is_an_error(tmp_path, replayed):
    assert [error.message for error in replayed.files(tmp_path).errors] == ["this folder holds no log"]


@pytest.mark.parametrize(
    ("line", "shown", "caret"),
    [
        ("5dを引いて♦Ｊを捨てる", "5dを引いて♦Ｊを捨てる", " " * 10 + "^^^"),
        ("5d\tjack of diamonds", "5d jack of diamonds", " " * 3 + "^" * 16),
        ("5d Jd # \x1b]0;x\x07", r"5d Jd # \x1b]0;x\x07", "   ^^"),
        (f"5d{' ' * 200}Jd{'.' * 200}", f"...{' ' * 36}Jd{'.' * 37}", " " * 39 + "^^"),
    ],
)
def test_the_caret_stands_under_the_word(line, shown, caret, replayed):
    [error] = replayed.text(DEAL + line).errors
    assert error.describe().splitlines()[:3] == ["log:3: Jd is not in the hand", f"  {shown}", f"  {caret}"]


def test_reading_logs_loads_no_heavy_library():
    code = "import sys, ginreplay.logs; print(sorted({'numba', 'numpy', 'rich'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"
