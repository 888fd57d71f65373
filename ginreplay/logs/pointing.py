"""Placing an error in its log: the offending line, and the word in it."""

import re
from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import cached_property

from ginreplay.game.cards import Card
from ginreplay.logs.cards import join_cards
from ginreplay.logs.files import LINE_END
from ginreplay.logs.problems import SHOWN_WIDTH, LogError, NoLogError, Problem, harmless
from ginreplay.logs.words import WORDS, fold, scan

LAST_PLACE = -1  # As an error's column: point at the last place of its word in the line.
SEARCHED = 1000  # Characters kept of a line. A JSON log may be one line of many megabytes.


class Source:
    """A log's name and text."""

    def __init__(self, name: str, text: str = "") -> None:
        self.name = name
        self.text = text

    @cached_property
    def _lines(self) -> list[str]:
        return LINE_END.split(self.text)

    def problem(self, error: LogError) -> Problem:
        line = self._lines[error.line - 1] if error.line and 0 < error.line <= len(self._lines) else ""
        start = max(0, error.column - SHOWN_WIDTH) if len(line) > SEARCHED else 0
        text = line[start : start + SEARCHED]
        span = _find(text, error.word, error.column - start) if error.word else None
        message, mend, no_log = harmless(error.message), harmless(error.mend), isinstance(error, NoLogError)
        return Problem(self.name, error.line, message, error.level, mend, text, span, no_log, error.command_tip)


def _find(text: str, word: str | Card, column: int) -> tuple[int, int] | None:
    """Where the word is in the text, however it is spelt there. A column of LAST_PLACE asks for the last."""
    folded = fold(text)
    spans = _places(folded.partition(" #")[0], word) or _places(folded, word)
    if column != LAST_PLACE:
        spans = [span for span in spans if span[0] >= len(fold(text[:column]))][:1]
    if not spans:
        return None

    # Folding changes lengths, so the place is found again by the lengths of folded beginnings.
    def folded_length(end: int) -> int:
        return len(fold(text[:end]))

    ends = range(len(text) + 1)
    start, end = spans[-1]
    return bisect_right(ends, start, key=folded_length) - 1, bisect_left(ends, end, key=folded_length)


def _places(folded: str, word: str | Card) -> list[tuple[int, int]]:
    if isinstance(word, Card):
        tokens = [token for token in scan(folded) if token.kind in ("rank", "suit", "of")]
        with suppress(LogError):
            return [(card.start, card.end) for card in join_cards(tokens, grouped=True) if card.card is word]
        word = word.code
    word = fold(word[:SEARCHED])
    if WORDS.get(word) == (word, ""):  # A verb, which the line may spell another way.
        return [(token.start, token.end) for token in scan(folded) if token.kind == word]
    whole = re.finditer(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", folded)
    return [found.span() for found in whole] or [found.span() for found in re.finditer(re.escape(word), folded)]
