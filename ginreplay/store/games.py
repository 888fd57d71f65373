"""The saved games. Their logs are ordinary files, which the player may edit, rename, add or remove by hand."""

import datetime
import errno
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ginreplay.storage import games_folder, patiently
from ginreplay.store import files
from ginreplay.store.info import GameInfo, Kind, fingerprint, first_deal, random_id
from ginreplay.store.locks import held
from ginreplay.store.names import is_log_name, safe_name

_PATIENCE = 120.0  # Seconds to wait for another process, which may be importing thousands of games.


@dataclass(eq=False)
class SavedGame:
    path: Path
    info: GameInfo
    has_log: bool = True
    """An erased game keeps its info, so that no import brings it back. So does a log that was moved away by hand."""


def all_games() -> list[SavedGame]:
    """Those that have a log, deleted or not, from the one last played longest ago to the latest."""
    games, unknown = _scan()
    if unknown:
        with Store.open() as store:
            games = store.games
    return sorted((game for game in games if game.has_log), key=lambda game: (game.info.played, game.path.name))


def saved_games() -> list[Path]:
    """The logs of those that are not deleted, in that order."""
    return [game.path for game in all_games() if not game.info.deleted]


def played_games() -> list[Path]:
    """The same without second tries: the games that count in the player's figures."""
    return [game.path for game in all_games() if not game.info.deleted and not game.info.second_try]


def own_games(kind: Kind, games: Iterable[SavedGame]) -> list[SavedGame]:
    """The matches of one kind that the player has played in, in the order given. The latest is the one to go on."""
    matches = (game for game in games if not game.info.deleted and not game.info.last_round)
    return [game for game in matches if game.info.kind == kind and game.info.own]


def game_of_day(day: datetime.date) -> SavedGame | None:
    """The player's game of that day's deal."""
    return next((game for game in all_games() if game.info.daily == day and not game.info.deleted), None)


def find(path: Path) -> GameInfo | None:
    """The info of a saved game. It is None for any other file."""
    return _info_if_current(path) or _info_among(all_games(), path)


def is_deleted(name: str) -> bool:
    """Whether the game with this file name has been deleted, or erased."""
    return files.info_path(files.deleted_folder() / name).exists()


def write(path: Path, data: bytes, played: bool) -> None:
    """Replace any log whole, or raise OSError. If it is a saved game, its info follows."""
    if not is_log_name(path.name) or os.path.realpath(path.parent) != os.path.realpath(games_folder()):
        files.write_log(path, data)
        return
    path = games_folder() / path.name
    with held(games_folder(), _PATIENCE):
        if before := path.exists() and (_info_if_current(path) or _info_among(Store().games, path)):
            info = before.after_change(data, played, appended=data.startswith(_content(path).rstrip()))
        else:
            info = GameInfo.new(path.name, data, "made", time.time())
            if files.info_path(path).exists():  # Another game had this name.
                info = info.but(id=random_id())
        files.write_log(path, data)
        with suppress(OSError):  # The move is saved, and the next listing brings the info up to date.
            files.write_info(path, info)


def mark(path: Path, **fields: Any) -> None:
    """Set fields of a saved game's info, such as `daily` and `second_try`."""
    with Store.open() as store:
        game = store.at(path)
        store.update(game, game.info.but(**fields))


class Store:
    """All the games, while no other process can change them."""

    def __init__(self) -> None:
        self.games, unknown = _scan()
        self._numbers: Counter[Path] = Counter()
        self._adopt(unknown)

    @classmethod
    @contextmanager
    def open(cls) -> Iterator[Self]:
        with held(games_folder(), _PATIENCE):
            yield cls()

    def at(self, path: Path) -> SavedGame:
        if game := next((game for game in self.games if game.path == path and game.has_log), None):
            return game
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))

    def add(self, name: str, info: GameInfo, data: bytes | None) -> SavedGame:
        """Save a game under a name like this one, and over no other."""
        game = SavedGame(self._free_path(info, safe_name(name)), info, has_log=False)
        self.update(game, info, data)
        self.games.append(game)
        return game

    def update(self, game: SavedGame, info: GameInfo, data: bytes | None = None) -> None:
        """Change a game's info, and its log if that is given. Raises InUseError if the game is open elsewhere."""
        moves = info.deleted != game.info.deleted
        old_path = game.path
        path = self._free_path(info, old_path.name) if moves else old_path
        if game.has_log and (moves or data is not None):
            with held(old_path):
                if data is not None:
                    files.write_log(old_path, data)
                if moves:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    patiently(lambda: old_path.rename(path))
        elif data is not None:
            files.write_log(path, data)
        files.write_info(path, info)
        if moves:
            files.remove_info(old_path)
        game.path, game.info, game.has_log = path, info, game.has_log or data is not None

    def set_deleted(self, game: SavedGame, deleted: bool) -> None:
        """Delete a game with a way back, or restore it."""
        self.update(game, _with_deleted(game.info, deleted))

    def erase(self, game: SavedGame) -> None:
        """Remove a deleted game's log for good."""
        patiently(game.path.unlink)
        game.has_log = False

    def _free_path(self, info: GameInfo, name: str) -> Path:
        path = wanted = (files.deleted_folder() if info.deleted else games_folder()) / name
        while os.path.lexists(path) or files.info_path(path).exists():
            self._numbers[wanted] += 1  # Counting on keeps many games of one name from trying every number again.
            path = wanted.with_stem(f"{wanted.stem}-{self._numbers[wanted] + 1}")
        return path

    def _adopt(self, logs: list[Path]) -> None:
        """Give info to the logs that were added, renamed or edited by hand. A read-only folder can still be listed."""
        without_log = {game.path: game for game in self.games if not game.has_log}
        by_state = {game.info.state: game for game in without_log.values()}
        contents = {path: _content(path) for path in logs}
        # Renamed logs come first, so that an edited one does not take their info.
        owners = {path: by_state.pop(fingerprint(data), None) for path, data in contents.items()}
        for renamed in filter(None, owners.values()):
            del without_log[renamed.path]
        for path, data in contents.items():
            if not owners[path] and (edited := _edited_game(without_log, path, first_deal(data).deal)):
                owners[path] = without_log.pop(edited.path)

        ids = {game.info.id for game in self.games}
        for path, data in contents.items():
            if not (game := owners[path]):
                info = GameInfo.new(path.name, data, "found", _modified(path))
                game = SavedGame(path, info.but(id=random_id()) if info.id in ids else info)
                ids.add(game.info.id)
                self.games.append(game)
            info = game.info.after_change(data) if data else game.info  # An editor empties a file before it saves.
            old_path, game.path, game.has_log = game.path, path, True
            game.info = _with_deleted(info, path.parent != games_folder())
            with suppress(OSError):
                files.write_info(path, game.info)
                if old_path not in contents:
                    files.remove_info(old_path)
        self.games = [game for game in self.games if game.has_log or game.path not in contents]


def _scan() -> tuple[list[SavedGame], list[Path]]:
    """Every game that has info, and the logs that no info describes as they now are."""
    games: list[SavedGame] = []
    unknown: list[Path] = []
    for folder in games_folder(), files.deleted_folder():
        info_folder = files.info_folder(folder)
        logs = set(filter(is_log_name, files.file_names(folder)))
        for info_name in sorted(files.file_names(info_folder)):
            name = info_name.removesuffix(".json")
            if is_log_name(name) and (info := files.infos.get(f"{info_folder}{os.sep}{info_name}")):
                has_log = name in logs and files.states.get(f"{folder}{os.sep}{name}") in (info.state, None)
                games.append(SavedGame(folder / name, info, has_log))
                if has_log:
                    logs.remove(name)
        unknown += [folder / name for name in sorted(logs)]
    return games, unknown


def _edited_game(without_log: dict[Path, SavedGame], path: Path, deal: str) -> SavedGame | None:
    """The game whose log was edited into this one, and perhaps renamed too."""
    if (game := without_log.get(path)) and game.info.has_deal_like(deal):
        return game
    # Two plays of one seed have the same deal, but two followed games never do.
    followed = (game for game in without_log.values() if game.info.kind == "follow" and not game.info.deleted)
    return next((game for game in followed if game.info.deal == deal), None)


def _info_if_current(path: Path) -> GameInfo | None:
    info = files.infos.get(str(files.info_path(path))) if path.parent == games_folder() else None
    return info if info and info.state == files.states.get(str(path)) else None


def _info_among(games: list[SavedGame], path: Path) -> GameInfo | None:
    return next((game.info for game in games if game.path == path and game.has_log), None)


def _with_deleted(info: GameInfo, deleted: bool) -> GameInfo:
    return info if info.deleted == deleted else info.but(deletions=info.deletions + 1)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return time.time()
