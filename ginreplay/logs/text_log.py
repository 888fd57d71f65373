"""Reading a text log: a whole file, the end of one that has changed, or a line that is typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from ginreplay.game.melds import HAND_SIZE
from ginreplay.language import tr
from ginreplay.logs.assembly import assemble, no_round
from ginreplay.logs.cards import cards_in
from ginreplay.logs.drafts import RoundDraft
from ginreplay.logs.files import LINE_END, split_lines
from ginreplay.logs.labels import Entry, read_value
from ginreplay.logs.lines import NOT_UNDERSTOOD, Line, may_deal, read_line, tidy
from ginreplay.logs.markdown import read_header, row_entries, table_cells
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.records import HEADERS, Heading, NextHeading, RoundRecord
from ginreplay.logs.sentences import YOU, two_players
from ginreplay.logs.two_players import refuse_two_players
from ginreplay.logs.words import fold

LONG_TEXT = 1000  # Lines. A text this long is not read word by word unless it has a hand somewhere.
_HEADERS_WITHIN = 20_000  # Characters: room for pages of the player's comments above the first deal.
_HEADING = (*HEADERS, "number", "start_score")
_HANDS = ("hand", "holding")


class TextReader:
    """Reads the log that people type. It is asked last, and takes whatever is left."""

    name = "text"

    def recognises(self, text: str) -> bool:
        return True

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        lines = split_lines(text)
        refuse_two_players(lines)
        if len(lines) > LONG_TEXT and not any(map(may_deal, lines)):
            raise no_round()
        return assemble(_entries(lines))


def read_on(
    lines: Sequence[str], known: Sequence[RoundRecord], more: Iterable[Entry] = ()
) -> tuple[tuple[RoundRecord, ...], NextHeading, list[LogError]]:
    """Read a log that is still being written, from the deal of the last `known` round on, and then `more` entries.

    Returns all its rounds, what is said of the next, and the warnings. Raises LogError at the first error.
    """
    first = min(known[-1].lines["hand"], known[-1].lines["upcard"], known[-1].moves[0].line or 1) if known else 1
    in_force = {name: next(filter(None, map(attrgetter(name), reversed(known))), None) for name in ("player", "rules")}
    headers = [Entry(name, value) for name, value in in_force.items() if value]
    entries = _entries(split_lines("".join(lines[first - 1 :])), first, in_force["player"])
    heading = RoundDraft(0, [])
    items = list(assemble(chain(headers, entries, more), heading))
    problems = [item for item in items if isinstance(item, LogError)]
    if error := next((problem for problem in problems if problem.level == "error"), None):
        raise error
    rounds = [item for item in items if isinstance(item, RoundRecord)]
    if known:  # Its heading lies above what was read.
        old, new = known[-1], rounds[0]
        above = {name: line for name, line in old.lines.items() if name in _HEADING}
        below = {name: line for name, line in new.lines.items() if name not in _HEADING}
        rounds[0] = new.changed(**{name: getattr(old, name) for name in _HEADING}, lines=above | below)
    return (*known[:-1], *rounds), NextHeading(**heading.fields, lines=heading.lines), problems


def headers_of(text: str) -> Heading:
    """The rules and the seed above a text log's first deal, without reading the rest."""
    found: dict[str, Any] = {}
    for kind, value, _ in _entries(LINE_END.split(text[:_HEADERS_WITHIN])):
        if kind in _HANDS:
            return Heading(**found)
        if kind in ("rules", "seed") and not isinstance(value, LogError):
            found[kind] = value
    return Heading()


class LineReader:
    """Reads a log's lines in order, each in the light of those above it.

    Besides the entries of `read_line`, a row of a table may give a "result", which is its cell's text, or "marks",
    a ParsedTurn that has only a note or `assisted`.
    """

    def __init__(self, player: str | None = None) -> None:
        self.player = player
        self._mover = ""  # Who this round's sentences are about. Without a Player line, any one name will do.
        self._names = {YOU}
        self.columns: list[str] = []  # Of the table of turns that is being read.
        self._turn_number: int | None = None  # From a line of its own, for the turn under it.
        self.awaited = ""  # The kind of a label whose value may go on in the next line.
        self._held: list[Entry] = []  # What that label says if it does not.
        self._label_line = 0

    def entries(self, text: str, number: int = 0) -> list[Entry]:
        """The entries that this line completes."""
        if (continued := self._continued(text)) is not None:
            earlier, entries, number = [], continued, self._label_line
            self.awaited = self.awaited if continued is self._held else ""
        else:
            earlier, entries = self.finish(), self._line_entries(text)
            self.awaited, self._label_line = read_line(text, self.player).awaits.replace("round", ""), number
        if len(entries) == 1 and _is_short_hand(entries[0]):
            self.awaited = entries[0].kind
        self._held = [Entry(kind, value, number) for kind, value, _ in entries]
        return earlier if self.awaited else earlier + self.finish()

    def finish(self) -> list[Entry]:
        """The entries that were held back for the next line."""
        held, self._held, self.awaited = self._held, [], ""
        return [self._taken_in(entry) for entry in held]

    def continues(self, text: str) -> bool:
        """Whether the line has more of the value that is awaited."""
        return bool(tidy(fold(text))) and self._continued(text) is not None

    def _continued(self, text: str) -> list[Entry] | None:
        kind = self.awaited
        if not kind or not (words := tidy(fold(text))):
            return self._held if kind else None
        if kind in _HANDS:
            so_far = next((entry.value for entry in self._held if entry.kind == kind), ())
            return None if (more := cards_in(words)) is None else [Entry(kind, so_far + more)]
        # Any other label may be left blank, so it takes only a line that says nothing by itself.
        if kind != "upcard" and any(entry.kind != "unknown" for entry in read_line(text, self.player).entries):
            return None
        entries = read_value(kind, text if kind == "player" else words, self.player or "")
        return None if any(isinstance(entry.value, LogError) for entry in entries[:1]) else list(entries)

    def _line_entries(self, text: str) -> list[Entry]:
        if (in_table := self._table_entries(text)) is not None:
            return list(in_table)
        line = read_line(text, self.player)
        if line.number is not None:
            self._turn_number = line.number
        if line.subject and (error := self._subject_error(line)):
            return [Entry("unknown", error)]
        return list(line.entries)

    def _taken_in(self, entry: Entry) -> Entry:
        kind, value, _ = entry
        if kind == "player" and isinstance(value, str):
            self.player = value
        elif kind in _HANDS:
            self._mover, self._turn_number = "", None
        elif kind == "turn" and self._turn_number is not None:
            entry, self._turn_number = entry._replace(value=value._replace(number=self._turn_number)), None
        return entry

    def _table_entries(self, text: str) -> tuple[Entry, ...] | None:
        """The entries of a table's header or row, or None for any other line."""
        cells = table_cells(text)
        if not cells:
            self.columns = []
            return None
        kinds = {entry.kind for entry in read_line(text, self.player).entries}
        if "turn" not in kinds and not text.lstrip().startswith("#") and (header := read_header(cells)):
            self.columns, entries = header
            return entries
        if kinds.isdisjoint(("turn", *NOT_UNDERSTOOD)):
            return None  # A label, a comment, or the rule under a header.
        return row_entries(cells, self.columns) if self.columns else None

    def _subject_error(self, line: Line) -> LogError | None:
        subject = line.subject
        steps = [step for entry in line.entries if entry.kind == "turn" for step in entry.value.steps]
        # Any word can stand before "knocked". Only one that has drawn or passed is sure to be a name.
        if steps and steps[0].verb not in ("take", "draw", "pass") and subject not in self._names:
            mend = tr("name the player after 'Player:', and start a note with #")
            return LogError(tr("{word} is not the player's name", word=quoted(subject)), mend=mend, word=subject)
        self._mover = YOU if self.player else self._mover or subject
        if subject != self._mover:
            return two_players(subject)
        self._names.add(subject)
        return None


def _entries(lines: list[str], first: int = 1, player: str | None = None) -> Iterator[Entry]:
    reader = LineReader(player)
    for number, text in enumerate(lines, first):
        if text:
            yield from reader.entries(text, number)
    yield from reader.finish()


def _is_short_hand(entry: Entry) -> bool:
    return entry.kind in _HANDS and isinstance(entry.value, tuple) and len(entry.value) < HAND_SIZE
