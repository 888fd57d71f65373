"""The file of a game in progress: held by one process, and replaced whole or not at all."""

import datetime
import errno
import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from ginreplay.logs import LogError
from ginreplay.logs.encodings import encoded_like
from ginreplay.logs.files import LARGEST_FILE, STANDARD_INPUT, decode
from ginreplay.practice.errors import CannotContinueError, ChangedError, IllegalActionError, InUseError
from ginreplay.storage import cache_folder, drafts_of, games_folder, patiently, write_atomically


class GameFile:
    """A text file that keeps its encoding. It need not exist until it is saved."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path, self.read_only = path, read_only
        self._lock = None if read_only else _lock(path)
        try:
            self._data = self._read()
            self.text = decode(self._data) if self._data else ""
            encoded_like(self._data or b"", self.text)  # Refuses a file that could not be written back.
        except LogError as error:
            self.close()
            raise CannotContinueError(f"{path} cannot be continued: {error}", mend=error.mend) from None
        except OSError:
            self.close()
            raise
        self._opened_with = self._data
        if not read_only:
            clear_drafts(path)

    @classmethod
    def new(cls, label: str) -> Self:
        """A file in the folder of saved games, under a name that nobody has."""
        stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-{label}"
        for number in count(1):
            path = games_folder() / (f"{stem}.txt" if number == 1 else f"{stem}-{number}.txt")
            if not os.path.lexists(path):
                with suppress(InUseError):
                    file = cls(path)
                    if not file.exists:
                        return file
                    file.close()
        raise AssertionError

    @property
    def exists(self) -> bool:
        return self._data is not None

    @property
    def version(self) -> str:
        """Changes whenever the file's bytes do."""
        return "" if self._data is None else hashlib.sha256(self._data).hexdigest()[:16]

    def save(self, text: str) -> None:
        """Raises OSError or GameError, and then the file is as it was."""
        try:
            data = encoded_like(self._opened_with or b"", text)
        except LogError as error:
            raise IllegalActionError(error.message, mend=error.mend) from None
        self._replace(data)

    def restore(self) -> None:
        """Put the file back as it was found."""
        self._replace(self._opened_with)

    def remove(self) -> None:
        self._replace(None)

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _read(self) -> bytes | None:
        if str(self.path) == STANDARD_INPUT:
            raise LogError("it stands for standard input", mend="name a text log, or a new file")
        if not os.path.lexists(self.path):
            return None
        if not self.path.is_file():
            raise LogError("it is not a file", mend="name a text log, or a new file")
        if self.path.stat().st_size > LARGEST_FILE:
            raise LogError(f"it is larger than the limit of {LARGEST_FILE // 2**20} MB", mend="name a new file")
        return self.path.read_bytes()

    def _replace(self, data: bytes | None) -> None:
        if data == self._data:
            return
        if not (self._lock and self._lock.is_locked):
            raise InUseError(f"{self.path} is not open for writing here")
        # An editor takes no lock. A file that was deleted meanwhile is simply written again.
        if self.path.exists():
            if self.path.read_bytes() != self._data:
                message = f"another program has changed {self.path}"
                raise ChangedError(message, mend="open the game again, to go on from its version")
            # Renaming a new file over the old one would get round its permissions.
            if not os.access(self.path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(self.path))
        if data is None:
            patiently(lambda: self.path.resolve().unlink(missing_ok=True))
        else:
            write_atomically(self.path, data)
        self._data = data


@contextmanager
def held(path: Path, patience: float = 0) -> Iterator[None]:
    """Keep every other ginreplay from the file meanwhile. Raises InUseError if one has it for `patience` seconds."""
    lock = _lock(path, patience)
    try:
        yield
    finally:
        lock.release()


def clear_drafts(path: Path) -> None:
    """Remove what killed processes left beside a file. Only its holder may, since a draft could be in use."""
    with suppress(OSError):
        for draft in drafts_of(path):
            draft.unlink()


def _lock(path: Path, patience: float = 0) -> BaseFileLock:
    """The system drops this lock when its process dies. It is named after the file, and kept out of its folder."""
    real_path = os.fsencode(os.path.normcase(os.path.realpath(path)))
    name = f"ginreplay-{hashlib.sha256(real_path).hexdigest()[:32]}.lock"
    folder = cache_folder() / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        folder = Path(tempfile.gettempdir())
    lock = FileLock(folder / name, thread_local=False)
    try:
        lock.acquire(timeout=patience)
    except Timeout:
        raise InUseError(f"{path} is open in another ginreplay", mend="close that one first") from None
    return lock
