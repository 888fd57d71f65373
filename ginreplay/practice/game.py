"""The game in progress that `play`, `record` and `coach` share."""

from pathlib import Path
from typing import Self

from ginreplay.logs import BUILT_IN_READERS, LogError
from ginreplay.practice.log import Log
from ginreplay.practice.saving import GameFile


class Game:
    """A log and its file. Each change is on disk before it is in memory, so a failed save changes nothing."""

    def __init__(self, file: GameFile) -> None:
        self._file = file
        self._earlier: list[str] = []
        self.log = Log.read(file.text, str(file.path))

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def saved(self) -> bool:
        return bool(self.log.matches)

    def check(self, mend: str) -> None:
        """Raise LogError unless the file, as it was found, is a text log that can be added to."""
        kind = next(reader.name for reader in BUILT_IN_READERS if reader.recognises(self.log.text))
        if kind != "text":
            mend = "'ginreplay convert LOG --to text' writes a copy that can"
            raise LogError(f"{self.path} is a {kind.upper()} log, which cannot be continued", mend=mend)
        # Among rounds, prose is only skipped. With no round, it is some other file, named by mistake.
        if faults := self.log.errors if self.log.matches else self.log.problems:
            place = f"line {faults[0].line}: " * bool(faults[0].line)
            raise LogError(f"{self.path} cannot be continued: {place}{faults[0].message}", mend=mend)

    def advance(self, log: Log) -> None:
        """Go on to a longer log."""
        if log.errors:
            raise LogError(log.errors[0].message, mend=log.errors[0].mend)
        before = self.log.text
        self._become(log)
        self._earlier.append(before)

    def undo(self) -> None:
        if not self._earlier:
            raise LogError("there is nothing to undo", mend="for a line from an earlier sitting, edit the file")
        self._become(Log.read(self._earlier[-1], self.log.source))
        self._earlier.pop()

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _become(self, log: Log) -> None:
        if log.matches:
            self._file.save(log.text)
        else:  # Until a deal is complete there is no log, and `check` and `stats` would stumble over the file.
            self._file.encode(log.text)
            self._file.restore()
        self.log = log
