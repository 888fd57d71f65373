"""Where a game's log and its info lie, and reading them again only when they have changed.

The info of `games/NAME` is `info/games/NAME.json`, and the same goes for `deleted`.
"""

import errno
import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import ValidationError

from ginreplay.storage import data_folder, patiently, write_atomically
from ginreplay.store.info import GameInfo, fingerprint

_Value = TypeVar("_Value")


def deleted_folder() -> Path:
    return data_folder() / "deleted"


def info_folder(folder: Path) -> Path:
    return data_folder() / "info" / folder.name


def info_path(log: Path) -> Path:
    return info_folder(log.parent) / f"{log.name}.json"


def file_names(folder: Path) -> set[str]:
    """Those of ordinary files: not of folders, or of dead links such as an editor's lock."""
    try:
        with os.scandir(folder) as entries:
            # `os.path.isfile` also passes over a link that loops.
            files = (entry for entry in entries if not entry.is_symlink() or os.path.isfile(entry))  # noqa: PTH113
            return {entry.name for entry in files if entry.is_file()}
    except (FileNotFoundError, NotADirectoryError):
        return set()


class _FileCache(Generic[_Value]):
    """Parses a file only when it has changed, so that a listing costs one stat a file. An unreadable one gives None."""

    def __init__(self, parse: Callable[[bytes], _Value]) -> None:
        self._parse = parse
        self._kept: dict[str, tuple[tuple[int, ...], _Value]] = {}

    def get(self, path: str) -> _Value | None:
        try:
            status = os.stat(path)  # noqa: PTH116  Making a Path for each game would double a listing's time.
            stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if path not in self._kept or self._kept[path][0] != stamp:
                self._kept[path] = stamp, self._parse(Path(path).read_bytes())
        except (OSError, ValidationError):
            return None
        return self._kept[path][1]

    def forget(self, path: Path) -> None:
        self._kept.pop(str(path), None)


infos = _FileCache(GameInfo.model_validate_json)  # A damaged one is made again from its log.
states = _FileCache(fingerprint)


def check_writable(path: Path) -> None:
    """Replacing or removing a file would get round its permissions. So would being root."""
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def write_log(path: Path, data: bytes) -> None:
    check_writable(path)
    write_atomically(path, data)
    states.forget(path)


def write_info(log: Path, info: GameInfo) -> None:
    write_atomically(info_path(log), info.model_dump_json(), flush=False)
    infos.forget(info_path(log))


def remove_info(log: Path) -> None:
    patiently(lambda: info_path(log).unlink(missing_ok=True))
