"""What belongs to a game but cannot be in its log yet. It is stored beside the log."""

import zlib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from ginreplay.logs.records import HandField, RulesField, ScoreField
from ginreplay.store.pending import read_pending, write_pending


class Draft(BaseModel):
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

    draft: Draft | None = None
    advice_on: bool = False
    """The app's switch for advice, or for the tutor."""
    advice_seen: bool = False
    """For a turn that has no move yet to carry the mark `assisted`."""

    @staticmethod
    def beside(log: Path) -> "Pending":
        """A damaged one must not keep the game from opening."""
        try:
            return Pending.model_validate(read_pending(log))
        except ValidationError:
            return Pending()

    def save_beside(self, log: Path) -> None:
        write_pending(log, self.model_dump(mode="json", exclude_defaults=True))

    @property
    def version(self) -> str:
        """Empty while nothing is pending that a screen shows."""
        shown = self.model_dump_json(exclude={"advice_seen"})
        return f"-{zlib.crc32(shown.encode()):x}" if self.draft or self.advice_on else ""
