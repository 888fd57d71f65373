"""Reading a text log."""

from collections.abc import Iterator

from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs.assembly import assemble, no_round
from ginreplay.logs.cards import cards_in
from ginreplay.logs.files import split_lines
from ginreplay.logs.labels import Entry
from ginreplay.logs.lines import NOT_UNDERSTOOD, Line, may_deal, read_line, tidy
from ginreplay.logs.markdown import read_header, row_entries, table_cells
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.records import RoundRecord
from ginreplay.logs.sentences import YOU, two_players
from ginreplay.logs.two_players import refuse_two_players
from ginreplay.logs.words import fold

LONG_TEXT = 1000  # Lines. A text this long is not read word by word unless it has a hand somewhere.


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


class LineReader:
    """Reads a log's lines in order, each in the light of those above it.

    Besides the entries of `read_line`, a row of a table may give a "result", which is its cell's text, or "marks",
    a Turn that has only a note or `assisted`.
    """

    def __init__(self, player: str | None = None) -> None:
        self.player = player
        self._mover = ""  # Who this round's sentences are about. Without a Player line, any one name will do.
        self._names = {YOU}
        self._columns: list[str] = []  # Of the table of turns that is being read.
        self._turn_number: int | None = None  # From a line of its own, for the turn under it.

    def entries(self, text: str) -> list[Entry]:
        if (in_table := self._table_entries(text)) is not None:
            return list(in_table)
        line = read_line(text, self.player)
        if line.number is not None:
            self._turn_number = line.number
        if line.subject and (error := self._subject_error(line)):
            return [Entry("unknown", error)]
        return [self._taken_in(entry) for entry in line.entries]

    def _taken_in(self, entry: Entry) -> Entry:
        kind, value, _ = entry
        if kind == "player" and isinstance(value, str):
            self.player = value
        elif kind in ("hand", "holding"):
            self._mover, self._turn_number = "", None
        elif kind == "turn" and self._turn_number is not None:
            entry, self._turn_number = Entry(kind, value._replace(number=self._turn_number)), None
        return entry

    def _table_entries(self, text: str) -> tuple[Entry, ...] | None:
        """The entries of a table's header or row, or None for any other line."""
        cells = table_cells(text)
        if not cells:
            self._columns = []
            return None
        kinds = {entry.kind for entry in read_line(text, self.player).entries}
        if "turn" not in kinds and not text.lstrip().startswith("#") and (header := read_header(cells)):
            self._columns, entries = header
            return entries
        if kinds.isdisjoint(("turn", *NOT_UNDERSTOOD)):
            return None  # A label, a comment, or the rule under a header.
        return row_entries(cells, self._columns) if self._columns else None

    def _subject_error(self, line: Line) -> LogError | None:
        subject = line.subject
        steps = [step for entry in line.entries if entry.kind == "turn" for step in entry.value.steps]
        # Any word can stand before "knocked". Only one that has drawn or passed is sure to be a name.
        if steps and steps[0].verb not in ("take", "draw", "pass") and subject not in self._names:
            mend = "name the player after 'Player:', and start a note with #"
            return LogError(f"{quoted(subject)} is not the player's name", mend=mend, word=subject)
        self._mover = YOU if self.player else self._mover or subject
        if subject != self._mover:
            return two_players(subject)
        self._names.add(subject)
        return None


def _entries(lines: list[str]) -> Iterator[Entry]:
    reader = LineReader()
    hand: Entry | None = None  # A hand that may go on in the next line.
    for number, text in enumerate(lines, 1):
        if not text:
            continue
        if hand:
            if len(hand.value) < HAND_SIZE and (more := cards_in(tidy(fold(text)))) is not None:
                hand = hand._replace(value=hand.value + more)
                continue
            yield hand
            hand = None
        entries = [Entry(kind, value, number) for kind, value, _ in reader.entries(text)]
        if len(entries) == 1 and _is_short_hand(entries[0]):
            hand = entries[0]
        else:
            yield from entries
    if hand:
        yield hand


def _is_short_hand(entry: Entry) -> bool:
    return entry.kind in ("hand", "holding") and isinstance(entry.value, tuple) and len(entry.value) < HAND_SIZE
