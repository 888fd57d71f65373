"""The CSV log: its reader and its writer."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from ginreplay.game.cards import JOKER, Card, codes
from ginreplay.game.holding import Holding
from ginreplay.logs.assembly import assemble
from ginreplay.logs.files import LINE_END, LONGEST_LINE, split_lines
from ginreplay.logs.lines import HOLDING_KINDS, Entry, cards_in, kind_of, read_line, read_value
from ginreplay.logs.problems import LogError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, RoundRecord, format_needed, plain_note
from ginreplay.logs.rows import Row, labelled, rows
from ginreplay.logs.spreadsheets import cell_text, csv_text
from ginreplay.logs.spreadsheets import spreadsheet_text as spreadsheet_text
from ginreplay.logs.turns import Step, Turn, parse_turn
from ginreplay.logs.words import WORDS, fold

TITLE_ROWS = 100  # How far down the header row is looked for.

_DELIMITERS = ",;\t|"
_REQUIRED = ("hand", "upcard", "draw", "discard")
_USUAL = ("round", *_REQUIRED, "knock", "joker_deadwood")
_OPTIONAL = (
    "score",
    "assisted",
    "match",
    "start_score",
    "player",
    "date",
    "rules",
    "seed",
    *HOLDING_KINDS,
    "format",
    "notes",
)
_HEADERS = ("format", "player", "date", "rules", "seed")
_TURN = ("draw", "discard", "knock", "gin", "assisted")
_YES = ("true", "yes", "y", "1", "1.0", "x", "✓", "✔", "☑", "✅", "○", "〇", "はい", "wahr", "vrai", "verdadero")
_NO = ("", "false", "no", "n", "0", "0.0", "-", "☐", "×", "いいえ", "falsch", "faux", "falso")
_BLANK = re.compile(r"[-:\s]*|n/?a|#n/a|nan|null|none", re.IGNORECASE)

Cells = dict[str, str]


class CsvReader:
    """Reads a table with one row a turn, as a spreadsheet saves it."""

    name = "csv"

    def recognises(self, text: str) -> bool:
        return _delimiter(text) is not None

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        return assemble(_entries(_table(split_lines(text), _delimiter(text) or ",")))


def _delimiter(text: str) -> str | None:
    """What sets the cells of the header row apart, if there is such a row."""
    for line in islice(filter(None, LINE_END.split(text[: 10 * LONGEST_LINE])), TITLE_ROWS):
        for delimiter in _DELIMITERS:
            if delimiter in line and not re.match(r"\s*# ", line) and _is_header(line.split(delimiter)):
                return delimiter
    return None


@lru_cache(maxsize=4096)
def _column(cell: str) -> str:
    name = re.sub(r"""[#"*:]|\([^(]*\)|\bcard\b(?<!up card)""", "", fold(cell)).strip(" \t\n_'")
    kind, _ = WORDS.get(name.partition("/")[0].strip(" ?"), ("", ""))
    return kind_of(name) or (name if name in ("match", "notes") else kind if kind in _TURN else "")


def _columns(header: list[str]) -> list[str]:
    """What each column holds. Beside a column with the usual name, one with another word for it is an extra."""
    usual = {*map(fold, header)}
    return ["" if (name := _column(cell)) in usual and name != fold(cell) else name for cell in header]


def _is_header(cells: list[str]) -> bool:
    return len({*map(_column, cells)} & {"round", *_REQUIRED}) >= 3


def _table(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str] | LogError]]:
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
            # A stray quotation mark runs off the end, or swallows whole rows until it meets another.
            swallowed = [part for cell in cells if "\n" in cell for part in cell.split("\n")[1:]]
            if ended or any(part.count(delimiter) >= len(cells) - 1 >= len(_REQUIRED) - 1 for part in swallowed):
                raise csv.Error
            if not _BLANK.fullmatch("".join(cells)):
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        error = LogError("a quotation mark here is never closed, so the rest cannot be read", line, word='"')
        yield line, error


def _entries(table: Iterable[tuple[int, list[str] | LogError]]) -> Iterator[Entry]:
    columns: list[str] = []
    round: list[tuple[int, Cells]] = []
    latest: dict[str, object] = {}  # What marks this round. A spreadsheet user may have filled it down.
    above: Cells = {}
    for line, row in table:
        if isinstance(row, LogError) or not columns or _is_header(row) or _is_title(row, columns):
            yield from _round(round)
            round = []
            if isinstance(row, LogError):
                yield Entry("error", row, line)
            elif _is_header(row):
                columns, latest = _columns(row), {}
                yield from _check_header(row, columns, line)
            else:
                yield from _title(row, line)
            continue
        cells = {
            name: cell_text(cell) for name, cell in zip(columns, row, strict=False) if cell and _filled(name, cell)
        }
        if row[0].startswith("#") and cells.keys().isdisjoint(("draw", "discard", "upcard", "joker_deadwood")):
            continue  # A comment.
        if extra := next(filter(None, row[len(columns) :]), ""):
            mend = "put quotation marks around a cell that holds the delimiter"
            yield Entry("warning", LogError(f"skipped: {quoted(extra)} has no column", mend=mend, word=extra), line)
        marks = {name: _mark(name, cells[name]) or cells[name] for name in ("match", "round", "hand") if name in cells}
        if not marks.items() <= latest.items():
            yield from _round(round)
            round = []
        if latest and marks.get("match", latest.get("match")) != latest.get("match"):
            cells["round"] = "1"
        repeated = cells.get("start_score") == above.get("start_score") and _mark("round", cells.get("round", "")) != 1
        round.append((line, {name: cell for name, cell in cells.items() if not (repeated and name == "start_score")}))
        latest, above = latest | marks, cells
    yield from _round(round)


@lru_cache(maxsize=256)
def _mark(column: str, cell: str) -> frozenset[Card] | int | None:
    """What a hand's or a number's cell means, however it is spelt."""
    if column == "hand":
        return frozenset(cards_in(cell) or ())
    number = read_value("round", re.sub(r"^\D+", "", cell))[0].value
    return number if isinstance(number, int) else None


def _is_title(row: list[str], columns: list[str]) -> bool:
    """Whether a row holds only words, where its number would be."""
    return columns[0] in ("round", "match") and not any(row[1:]) and not re.match(r"[\d#]", row[0])


def _filled(name: str, cell: str) -> bool:
    return name in ("player", "discard", "notes") or bool(name and not _BLANK.fullmatch(cell))


def _check_header(row: list[str], columns: list[str], line: int) -> Iterator[Entry]:
    absent = [name for name in (*_USUAL, *_OPTIONAL) if name not in columns]
    counts = Counter(columns)
    for cell, name in zip(row, columns, strict=True):
        if name and counts[name] > 1:
            raise LogError(f"two columns are called {name}", line, mend="rename one of them", word=cell)
        if not name and cell and (hint := perhaps(fold(cell), absent)):
            yield Entry("warning", LogError(f"the column {quoted(cell)} is skipped{hint}", word=cell), line)
    if missing := [name for name in _REQUIRED if name in absent]:
        raise LogError(f"the table has no {missing[0]} column", line, mend=f"its header reads {','.join(_USUAL)}")


def _title(row: list[str], line: int) -> Iterator[Entry]:
    """A row outside the table reads as a line of a text log, so it may name the rules or the player."""
    first, *rest = filter(None, row)
    if not first.lower().startswith("sep="):
        has_label = rest and kind_of(fold(first).rstrip(":"))
        text = f"{first.rstrip(':')}: {', '.join(rest)}" if has_label else ", ".join([first, *rest])
        yield from (entry._replace(line=line) for entry in read_line(text).entries)


def _round(round: list[tuple[int, Cells]]) -> Iterator[Entry]:
    """The entries of one round's rows, in the order of a text log."""
    if not round:
        return
    number = _mark("round", round[0][1].get("round", ""))
    played = any(cells.keys() & {"hand", "holding", "upcard", "joker_deadwood", *_TURN[:2]} for _, cells in round)
    if played or number:
        yield Entry("round", number, round[0][0])
    given: Cells = {}
    for line, cells in round:
        for name in (*_HEADERS, "start_score"):
            if name in cells and name not in given:
                given[name] = cells[name]
                yield from _cell(name, cells, line)
    for line, cells in round:
        for name in ("player", "rules"):
            if cells.get(name, given.get(name)) != given.get(name):
                yield Entry("error", LogError(f"the {name} cannot change within a round", word=cells[name]), line)
        for name in ("hand", "upcard"):
            if name in cells and (name == "upcard" or name not in given):  # Another hand would be another round.
                given[name] = cells[name]
                yield from _cell(name, cells, line)
        for name in HOLDING_KINDS:
            yield from _cell(name, cells, line)
        try:
            turn = _turn(*map(cells.get, _TURN))._replace(note=plain_note(cells.get("notes", "")))
            if turn.steps:
                yield Entry("turn", turn, line)
        except LogError as error:
            yield Entry("error", error, line)
    for line, cells in round:
        yield from _cell("joker_deadwood", cells, line)
    for line, cells in [(line, cells) for line, cells in round if cells.keys() & {"score", "final_score"}][-1:]:
        yield from _cell("score" if "score" in cells else "final_score", cells, line)


def _cell(name: str, cells: Cells, line: int) -> Iterator[Entry]:
    if name in cells:
        for entry in read_value("final_score" if name == "score" else name, cells[name]):
            yield entry._replace(line=line)


@lru_cache(maxsize=1 << 14)
def _turn(*cells: str | None) -> Turn:
    draw, discard, knock, gin, assisted = (fold(cell or "") for cell in cells)
    steps: list[Step] = []
    if draw:
        steps += _only(parse_turn("take" if kind_of(draw) == "upcard" else draw), draw, "draw")
    if not _BLANK.fullmatch(discard):
        steps += _only(parse_turn(f"discard {discard.removeprefix('discard')}"), discard, "discard")
    elif steps and discard.startswith("-") and steps[-1].card != JOKER:
        steps.append(Step("discard"))
    if WORDS.get(knock.rstrip("!")) == ("gin", "") or _ticked(gin, "gin"):
        steps.append(Step("gin"))
    elif knock in ("undercut", "k") or _ticked(knock, "knock"):
        steps.append(Step("knock"))
    return Turn(tuple(steps), _ticked(assisted, "assisted"))


def _only(turn: Turn, cell: str, column: str) -> list[Step]:
    steps = [Step("draw", step.card) if step.verb == "bare" else step for step in turn.steps]
    if len(steps) != 1 or (steps[0].verb == "discard") != (column == "discard") or steps[0].verb in ("knock", "gin"):
        raise LogError(f"the {column} column takes one card, not {quoted(cell)}", word=cell)
    return steps


def _ticked(cell: str, column: str) -> bool:
    if cell not in _NO and cell not in _YES and WORDS.get(cell.rstrip("!")) != (column, ""):
        mend = f"write {'knock, gin' if column == 'knock' else column}, TRUE, FALSE or nothing"
        raise LogError(f"{quoted(cell)} does not belong in the {column} column", mend=mend, word=cell)
    return cell not in _NO


def write_csv(rounds: Iterable[RoundRecord]) -> str:
    """Legal, numbered rounds as a CSV log. An optional column appears only if it is used."""
    table: list[dict[str, object]] = []
    match, format = 0, 1
    for round in rounds:
        if round.number == 1 or not match:
            match += 1
        format = max(format, format_needed(round))
        table += [{"match": match, "round": round.number, **cells} for cells in _round_cells(round)]
    if format > 1:
        table[0]["format"] = format
    used = [name for name in _OPTIONAL if any(row.get(name) not in (None, "") for row in table)]
    columns = [*_USUAL, *(name for name in used if name != "match" or match > 1)]
    return csv_text([columns, *([row.get(name) for name in columns] for row in table)])


def _round_cells(round: RoundRecord) -> list[dict[str, object]]:
    table = [_row_cells(Holding(round.hand))] if round.joined else []
    for row in rows(round.moves, round.upcard):
        cells = _row_cells(row)
        if table and _goes_beside(cells, table[-1]):
            table[-1] |= cells
        else:
            table.append(cells)
    if not round.joined:
        if table and "draw" not in table[0]:
            table.insert(0, {})
        table = table or [{}]
        table[0] |= {"hand": codes(round.hand), "upcard": getattr(round.upcard, "code", FORGOTTEN)}
    table[0] |= {name: getattr(round, name) for name in ("start_score", "player", "date", "rules")}
    table[0]["seed"] = None if round.seed is None else str(round.seed)  # As text, so that no digit is lost.
    table[-1] |= {"joker_deadwood": round.joker_deadwood, "score": round.score}
    return table


def _goes_beside(cells: dict[str, object], earlier: dict[str, object]) -> bool:
    """Whether the parts of a restatement can share a row, which is read from left to right."""
    names = [*earlier, *cells]
    return names == [name for name in HOLDING_KINDS if name in names]


def _row_cells(row: Row | Holding) -> dict[str, object]:
    if isinstance(row, Holding):
        return {name: codes(value) if isinstance(value, tuple) else value for name, value in labelled(row).items()}
    assisted = "assisted" if row.assisted else ""
    return {"draw": row.draw, "discard": row.discard, "knock": row.knock, "assisted": assisted, "notes": row.note}
