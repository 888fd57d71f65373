"""What can be wrong with a log, and how it is reported."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, Protocol, Self, get_args, runtime_checkable

from ginreplay.game.cards import Card
from ginreplay.language import tr

Level = Literal["error", "warning"]

LAST_LINE = 10**9  # More lines than the largest file can hold.
SHOWN_WIDTH = 72  # Characters of a line that fit an 80-column terminal, beside the indent and the dots.
QUOTED_WIDTH = 30  # Enough of a word to recognise it in a message.
LIKENESS = 0.7  # How alike a word must be to be suggested: one slip in four letters still passes.

# Control characters, line breaks, direction overrides and halves of surrogate pairs.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@runtime_checkable
class PartialRound(Protocol):
    """The record of a round, as far as it could be read."""

    def line_of(self, field: str) -> int | None: ...


class LogError(ValueError):
    """Something in a log that cannot be read, with its `line`. `mend` says what would be right.

    `word` is the text or the card to point at, looked for from `column` on. A "warning" costs no round.
    `field` names the record's field that was lost. `partial` is the round as far as it could be read.
    """

    command_tip = ""  # See Problem.

    def __init__(
        self,
        message: str,
        line: int | None = None,
        *,
        mend: str = "",
        word: str | Card = "",
        column: int = 0,
        level: Level = "error",
        field: str = "",
        partial: PartialRound | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.mend = mend
        self.word = word
        self.column = column
        self.level = level
        self.field = field
        self.partial = partial

    def at(self, line: int | None, *, level: Level | None = None, field: str = "") -> Self:
        """A copy, placed on a line."""
        level, field = level or self.level, field or self.field
        placed = type(self).__new__(type(self), self.message)  # A subclass may take other arguments.
        vars(placed).update(vars(self), line=line, level=level, field=field, partial=None)
        return placed


class NoLogError(LogError):
    """Input that holds no round at all. In a folder, such a file is passed over."""


class UnreadableError(LogError):
    """A file that cannot be opened. In a folder, it is passed over."""


class JokerError(LogError):
    """A joker among cards that are held or gone."""


class TwoPlayerError(LogError):
    """A sign that the game had two players."""


def check_error(error: LogError) -> None:
    """Raise TypeError if a reader made the error from values that cannot be shown."""
    expected = {
        "message": (isinstance(error.message, str), "text"),
        "line": (error.line is None or _is_place(error.line), "a line's number or None"),
        "mend": (isinstance(error.mend, str), "text"),
        "word": (isinstance(error.word, str | Card), "text or a Card"),
        "column": (_is_place(error.column), "a column's number"),
        "level": (error.level in get_args(Level), "'error' or 'warning'"),
        "field": (isinstance(error.field, str), "text"),
        "partial": (isinstance(error.partial, PartialRound | None), "a RoundRecord or None"),
    }
    for name, (fits, kind) in expected.items():
        if not fits:
            raise TypeError(f"the {name} of a LogError must be {kind}")


def _is_place(number: object) -> bool:
    return isinstance(number, int) and abs(number) <= LAST_LINE


@dataclass(frozen=True, slots=True)
class Problem:
    """An error or a warning, placed in its log."""

    source: str
    line: int | None
    message: str
    level: Literal["error", "warning"] = "error"
    mend: str = ""
    text: str = ""
    """The offending line."""
    span: tuple[int, int] | None = None
    """Where the offending word starts and ends in `text`."""
    no_log: bool = False
    """True when all that is wrong is that no round has been dealt."""
    command_tip: str = ""
    """Advice on a command's options, which only a terminal shows."""

    def describe(self, in_terminal: bool = False) -> str:
        """`FILE:LINE: cause`, then the line with a caret under the word, and the mend."""
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        cause = tr("warning: {message}", message=self.message) if self.level == "warning" else self.message
        details = [*self._excerpt(), self.mend, self.command_tip if in_terminal else ""]
        return "\n".join([harmless(f"{place}: {cause}"), *(f"  {harmless(part)}" for part in details if part)])

    def _excerpt(self) -> list[str]:
        start, end = self.span or (0, 0)
        first = 0 if end <= SHOWN_WIDTH else max(0, start - SHOWN_WIDTH // 2)
        last = first + SHOWN_WIDTH
        before = f"...{self.text[first:start]}" if first else self.text[:start]
        shown = before + self.text[start:last]
        if last < len(self.text):
            shown += "..."
        caret = " " * _width(before) + "^" * max(1, _width(self.text[start : min(end, last)]))
        return [shown.rstrip(), caret if self.span and self.text else ""]


def harmless(text: str) -> str:
    """The text with everything that a terminal would obey spelt out, such as `\\x1b`."""
    return _HARMFUL.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], text)


def quoted(text: str) -> str:
    """A word of the input, fit for a message."""
    shown = harmless(text[:QUOTED_WIDTH])
    return f"'{shown}...'" if len(text) > QUOTED_WIDTH else f"'{shown}'"


def perhaps(message: str, word: str, known: Iterable[str]) -> str:
    """The message, with the known word that is nearest to this one, if any is near."""
    close = get_close_matches(word[:QUOTED_WIDTH], list(known), n=1, cutoff=LIKENESS)
    return clauses(message, tr("perhaps '{word}'", word=close[0])) if close else message


def clauses(first: str, second: str) -> str:
    """Two whole messages in a row. Either may be empty."""
    return tr("{clause}; {next}", clause=first, next=second) if first and second else first or second


def _width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    shown = (char for char in harmless(text) if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)
