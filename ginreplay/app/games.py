"""Adding logs to the saved games, handing them out, and deleting them with a way back."""

import base64
import datetime
import os
import re
from itertools import count
from pathlib import Path

from pydantic import Base64Bytes

from ginreplay.app.library import Library
from ginreplay.app.messages import Done, RefusedError, Reply, Request
from ginreplay.logs import Problem
from ginreplay.logs.files import LARGEST_FILE, read_bytes
from ginreplay.logs.matches import source_name
from ginreplay.practice.saving import held
from ginreplay.storage import data_folder, games_folder, patiently, saved_games, write_atomically

_SUFFIXES = (".txt", ".csv", ".json")  # Those that count as saved games.
_LONGEST_STEM = 50  # Characters. At four bytes each, a name still fits every file system.
_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)  # No file on Windows can have these names.
_PROBLEMS_SHOWN = 5


class Saved(Reply):
    game: str


class File(Reply):
    name: str
    data: str
    """In base64."""

    @staticmethod
    def of(name: str, data: bytes) -> "File":
        return File(name=name, data=base64.b64encode(data).decode())


class Add(Request):
    """Save a log as it came, if any of it can be reviewed. A pasted one has no name."""

    name: str = ""
    data: Base64Bytes

    def answer(self, library: Library) -> Saved:
        if len(self.data) > LARGEST_FILE:
            raise RefusedError(f"a log can be at most {LARGEST_FILE // 2**20} MB", "split it into several logs")
        matches, problems = library.replay(self.data, self.name or "pasted log")
        if not matches:
            details = list(map(Problem.describe, problems[:_PROBLEMS_SHOWN]))
            raise RefusedError("no round could be read, so nothing was saved", details=details)
        name = self.name or f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-pasted"
        return Saved(game=library.game_at(saved_copy(self.data) or save_new(name, self.data)))


class Download(Request):
    game: str

    def answer(self, library: Library) -> File:
        path = library.path(self.game)
        return File.of(source_name(path.name), read_bytes(path))


class Delete(Request):
    """Move a saved game to the deleted ones. The reply names it there."""

    game: str

    def answer(self, library: Library) -> Saved:
        path = library.path(self.game)
        if path.parent != games_folder():
            raise RefusedError("only a saved game can be deleted here")
        with held(path):
            return Saved(game=source_name(_move(path, _deleted_folder()).name))


class Restore(Request):
    game: str

    def answer(self, library: Library) -> Saved:
        if not (path := deleted_games().get(self.game)):
            raise RefusedError("that game is no longer among the deleted ones", kind="missing")
        return Saved(game=library.game_at(_move(path, games_folder())))


class Erase(Request):
    """Remove deleted games for good. They are named, so that one deleted meanwhile in another tab is spared."""

    games: list[str]

    def answer(self, library: Library) -> Done:
        for game, path in deleted_games().items():
            if game in self.games:
                patiently(path.unlink)
        return Done()


def deleted_games() -> dict[str, Path]:
    return {source_name(path.name): path for path in sorted(_deleted_folder().glob("[!.]*"), reverse=True)}


def saved_copy(data: bytes) -> Path | None:
    """A saved game with these very bytes."""
    return next(
        (path for path in saved_games() if path.stat().st_size == len(data) and path.read_bytes() == data), None
    )


def save_new(name: str, data: bytes) -> Path:
    """Save a game under a safe name like this one, and over no other."""
    path = _free_path(games_folder(), _safe_name(name))
    write_atomically(path, data)
    return path


def _safe_name(name: str) -> str:
    last = re.split(r"[/\\]", name)[-1]
    suffix = next((suffix for suffix in _SUFFIXES if last.lower().endswith(suffix)), "")
    stem = re.sub(r"[^\w ()-]+", "-", last[: len(last) - len(suffix)])[:_LONGEST_STEM].strip(" -")
    if not stem or _DEVICES.fullmatch(stem) or stem.lower().startswith("readme"):  # A folder's review skips a readme.
        stem = f"game-{stem}".rstrip("-")
    return stem + (suffix or ".txt")


def _free_path(folder: Path, name: str) -> Path:
    path = wanted = folder / name
    numbers = count(2)
    while os.path.lexists(path):
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    return path


def _move(path: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return patiently(lambda: path.rename(_free_path(folder, path.name)))


def _deleted_folder() -> Path:
    return data_folder() / "deleted"


REQUESTS = {"add": Add, "download": Download, "delete": Delete, "restore": Restore, "erase": Erase}
