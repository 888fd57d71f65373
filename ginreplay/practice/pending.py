"""What a game holds that its log cannot yet: a half-entered deal, or advice seen before a move. It is not exported."""

import os
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from ginreplay.logs.records import HandField, RulesField, ScoreField
from ginreplay.storage import data_folder, games_folder, patiently, write_atomically
from ginreplay.store import is_new_name
from ginreplay.store.info import fingerprint

_ABANDONED_AFTER = 24 * 3600  # Seconds. Until then, another tab may still be entering its first deal.


class DealDraft(BaseModel):
    """A deal that is being tapped in."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    after: int
    """How many rounds the log had. Once it has another number, the draft is void."""
    cards: HandField = ()
    score: ScoreField | None = None
    """The score before it, where no round gives one."""
    rules: RulesField | None = None
    """Those of a new match."""


class Pending(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    format: Literal[1] = 1
    draft: DealDraft | None = None
    advice_on: bool = False
    """The app's switch for advice, or for the tutor."""
    advice_seen: bool = False
    """For a turn that has no move yet to carry the mark `assisted`."""

    @staticmethod
    def beside(log: Path) -> "Pending":
        """The log may be anywhere, and need not exist. A damaged file must not keep the game from opening."""
        try:
            return Pending.model_validate_json(_path(log).read_bytes())
        except (OSError, ValidationError):
            return Pending()

    def save_beside(self, log: Path) -> None:
        path = _path(log)
        if self == Pending():
            patiently(lambda: path.unlink(missing_ok=True))
            return
        if not path.exists():
            _remove_abandoned(path.parent)
        write_atomically(path, self.model_dump_json(exclude_none=True), flush=False)

    @property
    def version(self) -> str:
        """Empty while nothing is pending that a screen shows."""
        shown = self.model_dump_json(exclude={"advice_seen"})
        return f"-{zlib.crc32(shown.encode()):x}" if self.draft or self.advice_on else ""


def _path(log: Path) -> Path:
    name = log.name if log.parent == games_folder() else os.path.realpath(log)
    return data_folder() / "pending" / f"{name if is_new_name(name) else fingerprint(os.fsencode(name))}.json"


def _remove_abandoned(folder: Path) -> None:
    """Remove the files of games that were never dealt, or have been deleted."""
    for path in folder.glob("*.txt.json"):
        with suppress(OSError):
            if not (games_folder() / path.stem).exists() and time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()
