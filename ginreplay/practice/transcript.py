"""The lines of a game's file, each beside the facts that it states. When facts change, only their lines do."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple

from ginreplay.logs.cards import cards_in
from ginreplay.logs.files import LINE_END
from ginreplay.logs.labels import Entry
from ginreplay.logs.lines import Line, read_line, tidy
from ginreplay.logs.markdown import table_cells
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.text_writer import label_line, move_lines
from ginreplay.logs.words import fold

MOVES = "moves"
_STARTS_A_LINE = ("take", "draw", "restate")
_LINE = re.compile(rf".*?(?:{LINE_END.pattern})|.+", re.DOTALL)


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    """A field of a round's record, one of its `moves`, or the `holding` at which it was joined.

    Two facts that say the same are still two facts.
    """

    field: str
    value: Any


class Passage(NamedTuple):
    """A line with its ending, and any lines that only finish what it began."""

    text: str
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class Transcript:
    passages: tuple[Passage, ...]
    newline: str
    check_writable: Callable[[str], None]
    """Raises if the file cannot hold a text."""
    format: int = 1
    """The highest that the text is known to name."""
    retyped: int = 0
    """How often a line in the user's own spelling has been written again."""

    @staticmethod
    def of(lines: Sequence[str], facts: Mapping[int, list[Fact]], check: Callable[[str], None]) -> "Transcript":
        """A file as it was found, given the facts on each line, by its number."""
        passages: list[Passage] = []
        last_stated = None
        for number, line in enumerate(lines, 1):
            if number in facts:
                last_stated = len(passages)
                passages.append(Passage(line, tuple(facts[number])))
            elif last_stated is not None and _only_finishes(line):
                text = "".join(passage.text for passage in passages[last_stated:]) + line
                passages[last_stated:] = [passages[last_stated]._replace(text=text)]
            else:
                passages.append(Passage(line))
        newline = "\r\n" if any(line.endswith("\r\n") for line in lines) else "\n"
        return Transcript(tuple(passages), newline, check)

    @property
    def text(self) -> str:
        return "".join(passage.text for passage in self.passages)

    @property
    def has_remarks(self) -> bool:
        """Whether there is any comment or prose, which no fact could bring back."""
        others = (_read(passage.text) for passage in self.passages if not passage.facts)
        return any(line.note or any(entry.kind != "format" for entry in line.entries) for line in others)

    def in_format(self, format: int, at_top: bool) -> "Transcript":
        """With a line that names the format, unless there is one."""
        if format <= self.format:
            return self
        named = replace(self, format=format)
        if any(Entry("format", format) in _read(passage.text).entries for passage in self.passages):
            return named
        place = 0 if at_top else len(self.passages)
        return named._spliced(place, place, [Passage(self._text([label_line("format", format)]))])

    def with_line(self, line: str) -> "Transcript":
        """A line that states no fact, at the end."""
        return self._spliced(len(self.passages), len(self.passages), [Passage(self._text([line]))])

    def with_gap(self) -> "Transcript":
        """A blank line at the end, unless there is one."""
        return self.with_line("") if self.passages and self.passages[-1].text.strip() else self

    def added(self, facts: Sequence[Fact], after: Fact | None = None) -> "Transcript":
        """More facts, at the end or straight after another. A line of the user's own is not touched."""
        place = self._place_of(after) + 1 if after else len(self.passages)
        if place and _goes_on_with_turn(facts[0]):
            above = self.passages[place - 1]
            if above.facts and self._written(above.facts) == [above]:
                return self._spliced(place - 1, place, self._written([*above.facts, *facts]))
        return self._spliced(place, place, self._written(facts))

    def replaced(self, old: Sequence[Fact], new: Sequence[Fact]) -> "Transcript":
        """The new facts stand where the first of the old did. Only the lines of the old are written again."""
        transcript = self
        for place in sorted({self._place_of(fact) for fact in old}, reverse=True):
            passage = self.passages[place]
            facts = swapped(passage.facts, old, new)
            if self._written(passage.facts) != [passage]:
                transcript = replace(transcript, retyped=transcript.retyped + 1)
            if table_cells(passage.text):
                transcript = transcript._without_table_from(place + 1)
            transcript = transcript._spliced(place, place + 1, self._rewritten(passage, facts))
        return transcript

    def _without_table_from(self, start: int) -> "Transcript":
        """A plain line ends a table, so the rows below it must become plain lines too."""
        rows = list(takewhile(lambda passage: table_cells(passage.text), self.passages[start:]))
        plain = [passage for row in rows for passage in self._rewritten(row, row.facts)]
        return self._spliced(start, start + len(rows), plain)

    def _place_of(self, fact: Fact) -> int:
        return next(place for place in reversed(range(len(self.passages))) if fact in self.passages[place].facts)

    def _spliced(self, start: int, stop: int, new: list[Passage]) -> "Transcript":
        above = self.passages[:start]
        if new and above and not LINE_END.match(above[-1].text[-1]):
            above = (*above[:-1], above[-1]._replace(text=above[-1].text + self.newline))
        return replace(self, passages=(*above, *new, *self.passages[stop:]))

    def _rewritten(self, passage: Passage, facts: Sequence[Fact]) -> list[Passage]:
        """The passage with other facts, and all its comments. A note on a turn is among the facts already."""
        passages = self._written(facts)
        for line in split_lines(passage.text):
            said = _read(line)
            if said.note and not any(entry.kind == "turn" for entry in said.entries):
                passages.append(Passage(self._text([f"# {said.note}"])))
        return passages

    def _written(self, facts: Sequence[Fact]) -> list[Passage]:
        passages = []
        for group in _by_line(facts):
            if group[0].field == MOVES:
                moves = [fact.value for fact in group]
                lines = move_lines(moves, upcard=moves[0].card if moves[0].action == "take" else FORGOTTEN)
            else:
                lines = [label_line(group[0].field, group[0].value)]
            passages.append(Passage(self._text(lines), group))
        return passages

    def _text(self, lines: list[str]) -> str:
        text = "".join(line + self.newline for line in lines)
        self.check_writable(text)
        return text


def swapped(facts: Sequence[Fact], old: Sequence[Fact], new: Sequence[Fact]) -> tuple[Fact, ...]:
    """The facts without the old ones, and with the new where the first of the old stood."""
    kept: list[Fact] = []
    for fact in facts:
        if fact is old[0]:
            kept += new
        elif fact not in old:
            kept.append(fact)
    return tuple(kept)


def split_lines(text: str) -> list[str]:
    """The lines as the reader numbers them, each with its ending."""
    return _LINE.findall(text)


def _by_line(facts: Sequence[Fact]) -> Iterator[tuple[Fact, ...]]:
    group: list[Fact] = []
    for fact in facts:
        if group and not (group[-1].field == MOVES and _goes_on_with_turn(fact)):
            yield tuple(group)
            group = []
        group.append(fact)
    if group:
        yield tuple(group)


def _goes_on_with_turn(fact: Fact) -> bool:
    return fact.field == MOVES and fact.value.action not in _STARTS_A_LINE


def _only_finishes(line: str) -> bool:
    """Whether a line with no fact of its own is the rest of a hand, or words such as "discard it" or "Gin!"."""
    return bool(cards_in(tidy(fold(line).strip()))) or any(entry.kind == "turn" for entry in _read(line).entries)


def _read(line: str) -> Line:
    return read_line(line.rstrip("\r\n"))
