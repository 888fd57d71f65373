"""Adding logs to the saved games, handing them out, and deleting them with a way back."""

import base64

from pydantic import Base64Bytes

from ginreplay.app.library import SAMPLE, Library
from ginreplay.app.messages import Done, RefusedError, Reply, Request
from ginreplay.language import tr
from ginreplay.logs import Problem
from ginreplay.logs.files import LARGEST_FILE, read_bytes
from ginreplay.logs.matches import source_name
from ginreplay.practice.archive import ImportReport
from ginreplay.store import SavedGame, Store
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
    told: str
    """What became of it, if it was a copy of a saved game."""


class Add(Request):
    """Save a log as it came, if any of it can be reviewed. A pasted one has no name, and must have no error."""

    name: str = ""
    data: Base64Bytes

    def answer(self, library: Library) -> Added:
        if len(self.data) > LARGEST_FILE:
            message = tr("a log can be at most {size} MB", size=LARGEST_FILE // 2**20)
            raise RefusedError(message, tr("split it into several logs"))
        matches, problems = library.replay(self.data, self.name or tr("pasted log"))
        errors = [problem for problem in problems if problem.level == "error"]
        if not matches or (errors and not self.name):
            details = list(map(Problem.describe, (errors or problems)[:_PROBLEMS_SHOWN]))
            raise RefusedError(tr("this log has a mistake, so nothing was saved"), details=details)
        with Store.open() as store:
            merged = Merger(store).opened(self.name, self.data)
        told = "" if merged.outcome == "added" else ImportReport([merged]).summary()
        return Added(game=library.game_at(merged.game.path), told=told)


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
        if self.game in library.given or self.game == SAMPLE:
            raise RefusedError(tr("only a saved game can be deleted here"))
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


def _deleted(store: Store) -> dict[str, SavedGame]:
    return {source_name(game.path.name): game for game in store.games if game.has_log and game.info.deleted}


REQUESTS = {"add": Add, "download": Download, "delete": Delete, "restore": Restore, "erase": Erase}
