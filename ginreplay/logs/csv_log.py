"""Reading a CSV log: a table with a row for each turn."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.language import tr
from ginreplay.logs.assembly import assemble
from ginreplay.logs.cards import cards_in
from ginreplay.logs.columns import BLANK, check_header, column_of, columns_of, is_total, turn_in
from ginreplay.logs.files import LINE_END, LONGEST_LINE, split_lines
from ginreplay.logs.labels import HOLDING_KINDS, SCORE_KINDS, Entry, kind_of, quoted_name, read_value
from ginreplay.logs.lines import read_line
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.records import RoundRecord
from ginreplay.logs.spreadsheets import cell_text, csv_text
from ginreplay.logs.words import fold, scan

TITLE_ROWS = 100  # How far down the header row is looked for.
REQUIRED_COLUMNS = ("hand", "upcard", "draw", "discard")
USUAL_COLUMNS = ("round", *REQUIRED_COLUMNS, "knock", "joker_deadwood")
OPTIONAL_COLUMNS = (
    *("score", "assisted", "match", "start_score", "player", "date", "rules", "seed"),
    *(*HOLDING_KINDS, "format", "notes"),
)

_DELIMITERS = ",;\t|"
_ROUND_HEADERS = ("format", "player", "date", "rules", "seed", "start_score")
_PLAY = frozenset(("hand", "holding", "upcard", "draw", "discard", "joker_deadwood"))
_SCORE = re.compile(r"\d[^\d.,]+\d")  # 39 to 0
_CARD_HEADINGS = ("card", "c", "h", "カード", "枚目", "")  # As in "card 1" or just "1".
_TEXT_DEAL = re.compile(r"(?i)\W*(?:hand|holding|手札)\W{0,3}[:：]")  # Hand: As 2s

_Table = Iterator[tuple[int, list[str] | LogError]]


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Those that are filled, by column."""


class CsvReader:
    """Reads a table with one row a turn, as a spreadsheet saves it."""

    name = "csv"

    def recognises(self, text: str) -> bool:
        return _delimiter(text) is not None

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        return assemble(_entries(_hands_joined(_table(split_lines(text), _delimiter(text) or ","))))


def with_csv_note(text: str, turn_lines: range, last_line: int, note: str) -> str:
    """The log, with one note in the rows that start on these lines: where one was, or else on the last move's line."""
    delimiter, starts = _delimiter(text) or ",", [0, *(found.end() for found in LINE_END.finditer(text))]
    table = [(line, row) for line, row in _table(split_lines(text), delimiter) if isinstance(row, list)]
    header_line, header = [(line, row) for line, row in table if line < last_line and _is_header(row)][-1]
    columns = _used_columns(header)
    rows = [(line, row) for line, row in table if line in turn_lines and not _is_header(row) and row[0][:1] != "#"]
    cells = {line: "" for line, row in rows if "notes" in _cells(row, columns)}
    cells[max(cells, default=last_line)] = note
    column = columns.index("notes") if "notes" in columns else max(len(row) for _, row in table)
    if "notes" not in columns:
        if not note:
            return text
        cells[header_line] = "notes"
    for line in sorted(cells, reverse=True):
        text = _with_cell(text, starts[line - 1], column, cells[line], delimiter)
    return text


def _with_cell(text: str, start: int, column: int, value: str, delimiter: str) -> str:
    """The text, with a cell replaced in the row that begins at `start`. A row that is too short is padded."""
    cell = re.compile(rf'(?: *"(?:[^"]|"")*")?[^{delimiter}\r\n]*')
    written = csv_text([[value]], delimiter).removesuffix("\n") if value else ""
    for passed in range(column + 1):
        start, stop = next(cell.finditer(text, start)).span()
        if passed < column:
            if not text.startswith(delimiter, stop):
                return text[:stop] + delimiter * (column - passed) + written + text[stop:]
            start = stop + 1
    return text[:start] + written + text[stop:]


def _delimiter(text: str) -> str | None:
    """What sets the cells of the header row apart, if there is such a row."""
    dealt = False
    for line in islice(filter(None, LINE_END.split(text[: 10 * LONGEST_LINE], 10 * TITLE_ROWS)), TITLE_ROWS):
        for delimiter in _DELIMITERS:
            if delimiter in line and not re.match(r"\s*# ", line) and _is_header(cells := line.split(delimiter)):
                # Under a text log's deal, a table with no upcard holds only that round's turns.
                return None if dealt and "upcard" not in map(column_of, cells) else delimiter
        dealt = dealt or bool(_TEXT_DEAL.match(line))
    return None


def _is_header(cells: list[str]) -> bool:
    return len({*map(column_of, cells)} & {"round", "holding", *REQUIRED_COLUMNS}) >= 3


def _table(lines: list[str], delimiter: str) -> _Table:
    """Each row that is not empty, with the line on which it starts."""
    ended = False

    def fed() -> Iterator[str]:
        nonlocal ended
        yield from (line + "\n" for line in lines)
        ended = True

    reader = csv.reader(fed(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if ended or _swallows_rows(cells, delimiter):
                raise csv.Error
            if not BLANK.fullmatch("".join(cells)):
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        yield line, LogError(tr("a quotation mark here is never closed, so the rest cannot be read"), line, word='"')


def _hands_joined(table: _Table) -> _Table:
    """The table, with a hand that is spread over several columns gathered in the first of them."""
    start = stop = 0
    for line, row in table:
        if isinstance(row, list) and _is_header(row):
            start, stop = _hand_columns(row)
            if stop > start + 1:
                row[start:stop] = ["holding" if "holding" in fold(row[start]) else "hand"] + [""] * (stop - start - 1)
        elif isinstance(row, list):
            for place in range(start + 1, min(stop, len(row))):
                if cards_in(row[place]):
                    row[start], row[place] = f"{row[start]} {row[place]}".strip(), ""
        yield line, row


def _hand_columns(header: list[str]) -> tuple[int, int]:
    """Where the columns of the hand start and stop: `hand` and blanks after it, or ten such as `card 1`."""
    # Spreadsheets and pandas fill a blank heading with `Column2` or `Unnamed: 1`.
    names = [re.sub(r"(?<=hand)[ _]card|^(?:column|unnamed:|列)|[\d\s_#.-]", "", fold(heading)) for heading in header]
    for start, name in enumerate(names):
        run = len(list(takewhile({name, ""}.__contains__, names[start : start + HAND_SIZE])))
        if column_of(name) in ("hand", "holding") or (header[start] and name in _CARD_HEADINGS and run >= HAND_SIZE):
            return start, start + run
    return 0, 0


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a stray quotation mark has run on over whole rows, until it met another."""
    later_lines = [part for cell in cells if "\n" in cell for part in cell.split("\n")[1:]]
    return len(cells) >= len(REQUIRED_COLUMNS) and any(part.count(delimiter) >= len(cells) - 1 for part in later_lines)


def _entries(table: _Table) -> Iterator[Entry]:
    header: list[str] = []
    columns: list[str] = []
    rows: list[_Row] = []
    unheaded = False  # Whether a cell with no heading has been reported.
    for line, row in table:
        if isinstance(row, list) and columns and is_total(row, rows[-1].cells.get("player") if rows else None):
            # Of all its figures, only a whole score says anything of the game.
            row = [
                cell if column in SCORE_KINDS and _SCORE.search(cell) else ""
                for column, cell in zip(columns, row, strict=False)
            ]
            yield from _rounds([*rows, _Row(line, _cells(row, columns))])
            rows = []
            continue
        if isinstance(row, list) and columns and not _is_header(row) and not _is_title(row, columns):
            cells = _cells(row, columns)
            if row[0].startswith("#") and cells.keys().isdisjoint(_PLAY - {"hand"}):
                continue  # A comment.
            rows.append(_Row(line, cells))
            strays = [cell for heading, cell in zip_longest(header, row) if cell and not heading]
            if strays and not unheaded:
                unheaded = True
                yield Entry("warning", _no_heading(strays[0]), line)
            continue
        yield from _rounds(rows)
        rows = []
        if isinstance(row, LogError):
            yield Entry("error", row, line)
        elif not _is_header(row):
            yield from _title(row, line)
        elif row != header:
            header, columns, unheaded = row, _used_columns(row), False
            yield from _check_header(header, columns, line)
    yield from _rounds(rows)


def _used_columns(header: list[str]) -> list[str]:
    columns = columns_of(header)
    if "holding" in columns or "format" in columns:
        return columns
    # In format 1, a column such as "stock" was the player's own, and may have counted after the draw.
    return ["" if column in HOLDING_KINDS else column for column in columns]


def _check_header(header: list[str], columns: list[str], line: int) -> Iterator[Entry]:
    known = [column for column in (*USUAL_COLUMNS, *OPTIONAL_COLUMNS) if column not in HOLDING_KINDS]
    try:
        unused = check_header(header, columns, known)
    except LogError as error:
        raise error.at(line) from None
    for column in ("draw", "discard") if "holding" in columns else REQUIRED_COLUMNS:
        if column not in columns:
            mend = tr("its header reads {header}", header=",".join(USUAL_COLUMNS))
            raise LogError(tr("the table has no {column} column", column=column), line, mend=mend)
    if unused:
        yield Entry("warning", unused, line)


def _no_heading(cell: str) -> LogError:
    mend = tr("give its column a heading, and put quotation marks around a cell that holds the delimiter")
    return LogError(
        tr("skipped: {word} has no column, nor has any cell like it below", word=quoted(cell)), mend=mend, word=cell
    )


def _cells(row: list[str], columns: list[str]) -> dict[str, str]:
    return {
        column: cell_text(cell)
        for column, cell in zip(columns, row, strict=False)
        if column and cell and (column in ("player", "discard", "notes") or not BLANK.fullmatch(cell))
    }


def _is_title(row: list[str], columns: list[str]) -> bool:
    """Whether a row holds only words, where its number or its hand would be."""
    if any(row[1:]) or re.match(r"[\d#]", row[0]):
        return False
    has_suit = any(token.kind == "suit" for token in scan(fold(row[0])))
    return columns[0] in ("round", "match") or (columns[0] == "hand" and not has_suit)


def _title(row: list[str], line: int) -> Iterator[Entry]:
    """A row outside the table reads as a line of a text log, so it may name the rules or the player."""
    cells = [cell for cell in row if cell]
    if cells[0].lower().startswith("sep="):
        return
    text = ""
    for cell, following in zip_longest(cells, cells[1:]):
        is_label = following and kind_of(fold(cell).rstrip(":"))
        text += f"{cell.rstrip(':')}: " if is_label and not text.endswith(": ") else f"{cell}, "
    yield from (entry._replace(line=line) for entry in read_line(text.removesuffix(", ")).entries)


def _rounds(rows: list[_Row]) -> Iterator[Entry]:
    """The entries of a run of rows. A new match, round or hand starts a round; a value that is filled down does not."""
    round: list[_Row] = []
    latest: dict[str, object] = {}
    start_score_above = None
    for line, cells in rows:
        marks = {name: _mark(name, cells[name]) or cells[name] for name in ("match", "round", "hand") if name in cells}
        if not marks.items() <= latest.items():
            yield from _round(round)
            round = []
        if latest and marks.get("match", latest.get("match")) != latest.get("match"):
            cells["round"] = "1"
        start_score = cells.get("start_score")
        if start_score and start_score == start_score_above and _mark("round", cells.get("round", "")) != 1:
            del cells["start_score"]
        round.append(_Row(line, cells))
        latest, start_score_above = latest | marks, start_score
    yield from _round(round)


@lru_cache(maxsize=256)
def _mark(column: str, cell: str) -> frozenset[Card] | int | None:
    """What a hand's or a number's cell means, however it is spelt."""
    if column == "hand":
        return frozenset(cards_in(cell) or ())
    number = read_value("round", re.sub(r"^\D+", "", cell))[0].value
    return number if isinstance(number, int) else None


def _round(rows: list[_Row]) -> Iterator[Entry]:
    """The entries of one round's rows, in the order of a text log."""
    if not rows:
        return
    number = _mark("round", rows[0].cells.get("round", ""))
    if number or any(cells.keys() & _PLAY for _, cells in rows):
        yield Entry("round", number, rows[0].line)
    first: dict[str, _Row] = {}
    for row in rows:
        for name in row.cells:
            first.setdefault(name, row)
    player = first["player"].cells["player"] if "player" in first else ""
    for name in sorted(first.keys() & _ROUND_HEADERS, key=_ROUND_HEADERS.index):
        yield from _cell(name, first[name], player)
    for row in rows:
        yield from _moves(row, first)
    results = {row.cells["result"]: row for row in rows if "result" in row.cells}
    yield from (Entry("result", result, row.line) for result, row in results.items())
    for row in rows:
        yield from _cell("joker_deadwood", row)
    scores = [(name, row) for row in rows for name in ("final_score", "score") if name in row.cells]
    for name, row in scores[-1:]:
        yield from _cell(name, row, player)


def _moves(row: _Row, first: dict[str, _Row]) -> Iterator[Entry]:
    """The deal, the restatement and the turn in a row. `first` has the round's first row that fills each column."""
    line, cells = row
    for name in ("player", "rules"):
        if name in cells and cells[name] != first[name].cells[name]:
            message = (
                tr("the player cannot change within a round")
                if name == "player"
                else tr("the rules cannot change within a round")
            )
            yield Entry("error", LogError(message, word=cells[name]), line)
    if first.get("hand") is row:  # Another hand would be another round.
        yield from _cell("hand", row)
    if first.get("upcard") is row:
        yield from _cell("upcard", row)
    else:  # Filled down, its "(taken)" is no second move.
        yield from (entry for entry in _cell("upcard", row) if entry.kind != "turn")
    for name in HOLDING_KINDS:
        yield from _cell(name, row)
    try:
        turn = turn_in(cells)
    except LogError as error:
        yield Entry("error", error, line)
    else:
        if turn.steps:
            yield Entry("turn", turn, line)
        elif turn.note or turn.assisted:
            yield Entry("marks", turn, line)


def _cell(name: str, row: _Row, player: str = "") -> Iterator[Entry]:
    if name == "player" and name in row.cells:
        yield from (entry._replace(line=row.line) for entry in read_value(name, quoted_name(row.cells[name])))
    elif name in row.cells:
        for entry in read_value("final_score" if name == "score" else name, row.cells[name], player):
            yield entry._replace(line=row.line)
