"""The file of a game in progress: held by one process, and replaced whole or not at all."""

import datetime
import errno
import hashlib
import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from ginreplay.logs import LogError, read_text
from ginreplay.logs.files import STANDARD_INPUT, decode
from ginreplay.storage import cache_folder, drafts_of, games_folder, write_atomically

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp932", "cp1252")
_MARK = "\ufeff"


class InUseError(LogError):
    """Another process holds the file."""


class GameFile:
    """A text file that keeps its encoding. It need not exist until it is saved."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = _lock(path)
        try:
            self.text, self._data = self._read()
            self._encoding, self._mark = _encoding(self._data or b"", self.text)
        except LogError as error:
            self.close()
            raise LogError(f"{path} cannot be continued: {error}", mend=error.mend) from None
        except OSError:
            self.close()
            raise
        self._opened_with = self._data
        with suppress(OSError):
            for draft in drafts_of(path):
                draft.unlink()

    @classmethod
    def new(cls, command: str) -> Self:
        """A file in the folder of saved games, under a name that nobody has."""
        stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-{command}"
        for number in count(1):
            path = games_folder() / (f"{stem}.txt" if number == 1 else f"{stem}-{number}.txt")
            if not os.path.lexists(path):
                with suppress(InUseError):
                    if not (file := cls(path)).exists:
                        return file
                    file.close()
        raise AssertionError

    @property
    def exists(self) -> bool:
        return self._data is not None

    def encode(self, text: str) -> bytes:
        """The bytes that would be read back as this text."""
        with suppress(UnicodeError, LogError):
            if decode(data := (self._mark + text).encode(self._encoding)) == text:
                return data
        raise LogError(f"this cannot be written in the log's encoding, {self._encoding}", mend="use plain letters")

    def save(self, text: str) -> None:
        """Raises OSError or LogError, and then the file is as it was."""
        self._replace(self.encode(text))

    def restore(self) -> None:
        """Put the file back as it was found."""
        self._replace(self._opened_with)

    def close(self) -> None:
        self._lock.release()

    def _read(self) -> tuple[str, bytes | None]:
        if str(self.path) == STANDARD_INPUT:
            raise LogError("it stands for standard input", mend="name a text log, or a new file")
        if not os.path.lexists(self.path):
            return "", None
        if not self.path.is_file():
            raise LogError("it is not a file", mend="name a text log, or a new file")
        return read_text(self.path), self.path.read_bytes()

    def _replace(self, data: bytes | None) -> None:
        if data == self._data:
            return
        if self.path.exists():
            # An editor takes no lock, and renaming a new file over the old one would get round its permissions.
            if self.path.read_bytes() != self._data:
                cause = "another program has changed it; start this command again to go on from its version"
                raise OSError(errno.EBUSY, cause, str(self.path))
            if not os.access(self.path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(self.path))
        if data is None:
            self.path.resolve().unlink(missing_ok=True)
        else:
            write_atomically(self.path, data)
        self._data = data


def _lock(path: Path) -> BaseFileLock:
    """The system drops this lock when its process dies. It is named after the file, and kept out of its folder."""
    name = f"ginreplay-{hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:32]}.lock"
    folder = cache_folder() / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    usable = folder.is_dir() and os.access(folder, os.W_OK)
    lock = FileLock((folder if usable else Path(tempfile.gettempdir())) / name, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUseError(f"{path} is open in another ginreplay", mend="close that one, or name another file") from None
    return lock


def _encoding(data: bytes, text: str) -> tuple[str, str]:
    """The encoding and the byte-order mark with which the text gives these very bytes."""
    for encoding in _ENCODINGS:
        for mark in ("", _MARK):
            with suppress(UnicodeError):
                if (mark + text).encode(encoding) == data:
                    return encoding, mark
    raise LogError("its encoding is mixed or unknown", mend="save it as UTF-8")
