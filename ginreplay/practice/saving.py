"""The file of a game in progress: held by one process, and replaced whole or not at all."""

import os
from pathlib import Path
from typing import Self

from ginreplay.language import tr
from ginreplay.logs import LogError
from ginreplay.logs.encodings import encoded_like
from ginreplay.logs.files import LARGEST_FILE, STANDARD_INPUT, decode
from ginreplay.practice.errors import CannotContinueError, ChangedError, IllegalActionError
from ginreplay.storage import games_folder, patiently
from ginreplay.store import new_name, write
from ginreplay.store.files import check_writable
from ginreplay.store.info import fingerprint
from ginreplay.store.locks import InUseError, held


class GameFile:
    """A text file that keeps its encoding. It need not exist until it is saved."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path, self.read_only = path, read_only
        self._lock = None if read_only else held(path).lock
        try:
            self._data = self._read()
            self.text = decode(self._data) if self._data else ""
            encoded_like(self._data or b"", self.text)  # Refuses a file that could not be written back.
        except LogError as error:
            self.close()
            raise CannotContinueError(
                tr("{file} cannot be continued: {cause}", file=path, cause=error), mend=error.mend
            ) from None
        except OSError:
            self.close()
            raise
        self._opened_with = self._data

    @classmethod
    def new(cls, label: str) -> Self:
        """A file in the folder of saved games, under a name that nobody has."""
        return cls(games_folder() / new_name(label))

    @property
    def exists(self) -> bool:
        return self._data is not None

    @property
    def version(self) -> str:
        """Changes whenever the file's bytes do."""
        return "" if self._data is None else fingerprint(self._data)

    def save(self, text: str, played: bool = True) -> None:
        """Raises OSError or GameError, and then the file is as it was. A note or a correction is not `played`."""
        try:
            data = encoded_like(self._opened_with or b"", text)
        except LogError as error:
            raise IllegalActionError(error.message, mend=error.mend) from None
        self._replace(data, played)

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
            raise LogError(tr("it stands for standard input"), mend=tr("name a text log, or a new file"))
        if not os.path.lexists(self.path):
            return None
        if not self.path.is_file():
            raise LogError(tr("it is not a file"), mend=tr("name a text log, or a new file"))
        if self.path.stat().st_size > LARGEST_FILE:
            raise LogError(
                tr("it is larger than the limit of {size} MB", size=LARGEST_FILE // 2**20), mend=tr("name a new file")
            )
        return self.path.read_bytes()

    def _replace(self, data: bytes | None, played: bool = False) -> None:
        if data == self._data:
            return
        if not (self._lock and self._lock.is_locked):
            raise InUseError(tr("{file} is not open for writing here", file=self.path))
        # An editor takes no lock. A file that was deleted meanwhile is simply written again.
        if self.path.exists() and self.path.read_bytes() != self._data:
            message = tr("another program has changed {file}", file=self.path)
            raise ChangedError(message, mend=tr("open the game again, to go on from its version"))
        if data is None:
            check_writable(self.path)
            patiently(lambda: self.path.resolve().unlink(missing_ok=True))
        else:
            write(self.path, data, played)
        self._data = data
