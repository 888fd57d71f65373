"""Checking the numbers that a log gives its turns: they show turns that are out of order or left out."""

from itertools import pairwise
from typing import NamedTuple

from ginreplay.language import tr
from ginreplay.logs.grammar import ParsedTurn
from ginreplay.logs.problems import LogError


class _Numbered(NamedTuple):
    number: int
    line: int
    draws: int
    """Those written above it in the round. `lines` and `restatements` count in the same way."""
    lines: int
    restatements: int


class Numbering:
    """The numbers of one round. A joker may have a number of its own or not, and so may a discard."""

    def __init__(self) -> None:
        self._numbered: list[_Numbered] = []
        self._draws = self._lines = self._restatements = 0
        self._by_line = False

    @property
    def last(self) -> int:
        """The last number that was given, or 0."""
        return self._numbered[-1].number if self._numbered else 0

    def add(self, turn: ParsedTurn, line: int) -> None:
        draws = sum(step.verb in ("take", "taken", "draw", "bare", "keep") for step in turn.steps)
        if turn.number is not None:
            self._numbered.append(_Numbered(turn.number, line, self._draws, self._lines, self._restatements))
            self._by_line = self._by_line or not draws
        self._draws += draws
        self._lines += 1

    def restate(self) -> None:
        """Turns may be missing here, and the log has said so."""
        self._restatements += 1

    def warning(self, last_before: int) -> LogError | None:
        """What the numbers show, if anything. They may start at 1, or go on from `last_before`."""
        for earlier, later in pairwise(self._numbered):
            if later.number < earlier.number and later.restatements == earlier.restatements:
                message = tr(
                    "the turn numbers go backwards, from {earlier} to {later}",
                    earlier=earlier.number,
                    later=later.number,
                )
                mend = tr("turns are read from top to bottom, so write the first turn first")
                return LogError(message, later.line, mend=mend, word=str(later.number), level="warning")
        goes_on = self._numbered and self._numbered[0].number == last_before + 1
        start = _Numbered(last_before + 1 if goes_on else 1, 0, 0, 0, 0)
        for earlier, later in pairwise([start, *self._numbered]):
            written = max(later.draws - earlier.draws, later.lines - earlier.lines if self._by_line else 0)
            if later.number > earlier.number + written and later.restatements == earlier.restatements:
                message = tr(
                    "turns are missing: the numbers skip from {earlier} to {later}",
                    earlier=earlier.number,
                    later=later.number,
                )
                if earlier is start:
                    message = tr("turns are missing: the numbers start at {later}", later=later.number)
                mend = tr(
                    "write '? -' for each forgotten card that was thrown back, or restate the hand after 'Holding:'"
                )
                return LogError(message, later.line, mend=mend, word=str(later.number), level="warning")
        return None
