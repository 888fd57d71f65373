"""Adding logs to the saved games, handing them out, and deleting them with a way back."""

import base64
from pathlib import Path

from pydantic import Base64Bytes, Field, FiniteFloat

from ginreplay.app.library import SAMPLE, Library
from ginreplay.app.messages import Done, RefusedError, Reply, Request
from ginreplay.language import tr
from ginreplay.logs import Problem
from ginreplay.logs.files import decode, read_bytes, split_lines
from ginreplay.logs.matches import source_name
from ginreplay.practice.archive import ImportReport
from ginreplay.store import SavedGame, Store, write
from ginreplay.store.info import fingerprint
from ginreplay.store.locks import held
from ginreplay.store.merging import Merger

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


class Added(Saved):
    message: str
    """What became of it, if it was a copy of a saved game."""


class Add(Request):
    """Save a file as it came, if any of it can be reviewed."""

    name: str = Field(min_length=1)
    data: Base64Bytes
    modified: FiniteFloat | None = None
    """The file's time, in seconds since 1970."""

    def answer(self, library: Library) -> Added:
        matches, problems = library.replay(self.data, self.name)
        if not matches:
            details = list(map(Problem.describe, problems[:_PROBLEMS_SHOWN]))
            raise RefusedError(tr("no round could be read, so nothing was saved"), details=details)
        return _added(library, self.name, self.data, self.modified)


class Typo(Reply):
    line: int | None
    message: str
    mend: str


class Typos(Reply):
    typos: list[Typo]


class Paste(Request):
    """Save a log only if it has no error. It replaces the `version` of a saved `game`, if those are given."""

    text: str
    game: str | None = None
    version: str = ""

    def answer(self, library: Library) -> Added | Typos:
        data = self.text.encode(errors="replace")
        if typos := _typos(library, data):
            return Typos(typos=typos)
        if self.game is None:
            return _added(library, "", data)
        with held(path := _saved_path(library, self.game)):
            if fingerprint(read_bytes(path)) not in (self.version, fingerprint(data)):
                raise RefusedError(tr("this game has changed meanwhile"), tr("cancel, and edit it again"))
            write(path, data, played=False)
        return Added(game=self.game, message="")


class LogText(Typos):
    text: str
    version: str


class ReadText(Request):
    """A saved log, to be corrected and sent back by `Paste`."""

    game: str

    def answer(self, library: Library) -> LogText:
        data = read_bytes(_saved_path(library, self.game))
        return LogText(
            text="\n".join(split_lines(decode(data))), version=fingerprint(data), typos=_typos(library, data)
        )


class Download(Request):
    game: str

    def answer(self, library: Library) -> File:
        path = library.path(self.game)
        return File.of(source_name(path.name), read_bytes(path))


class Delete(Request):
    """Move a saved game to the deleted ones. The reply names it there."""

    game: str

    def answer(self, library: Library) -> Saved:
        path = _saved_path(library, self.game)
        with Store.open() as store:
            game = store.at(path)
            store.set_deleted(game, True)
        return Saved(game=source_name(game.path.name))


class Restore(Request):
    game: str

    def answer(self, library: Library) -> Saved:
        with Store.open() as store:
            if not (game := _deleted(store).get(self.game)):
                raise RefusedError(tr("that game is no longer among the deleted ones"), kind="missing")
            store.set_deleted(game, False)
        return Saved(game=library.game_at(game.path))


class Erase(Request):
    """Remove deleted games for good. They are named, so that one deleted meanwhile in another tab is spared."""

    games: list[str]

    def answer(self, library: Library) -> Done:
        with Store.open() as store:
            deleted = _deleted(store)
            for name in deleted.keys() & set(self.games):
                store.erase(deleted[name])
        return Done()


def _added(library: Library, name: str, data: bytes, modified: float | None = None) -> Added:
    with Store.open() as store:
        merged = Merger(store).opened(name, data, modified)
    message = "" if merged.outcome == "added" else ImportReport([merged]).summary()
    return Added(game=library.game_at(merged.game.path), message=message)


def _typos(library: Library, data: bytes) -> list[Typo]:
    matches, problems = library.replay(data, "")
    errors = [problem for problem in problems if problem.level == "error" or not matches]
    return [Typo(line=each.line, message=each.message, mend=each.mend) for each in errors[:_PROBLEMS_SHOWN]]


def _saved_path(library: Library, game: str) -> Path:
    if game in library.given or game == SAMPLE:
        raise RefusedError(tr("only a saved game can be changed here"))
    return library.path(game)


def _deleted(store: Store) -> dict[str, SavedGame]:
    return {source_name(game.path.name): game for game in store.games if game.has_log and game.info.deleted}


REQUESTS = {
    "add": Add,
    "paste": Paste,
    "text": ReadText,
    "download": Download,
    "delete": Delete,
    "restore": Restore,
    "erase": Erase,
}
