"""A table of turns inside a text log, as Markdown writes it or as it is pasted from a spreadsheet."""

import re
from itertools import zip_longest

from ginreplay.language import tr
from ginreplay.logs.columns import BLANK, MOVE_COLUMNS, check_header, column_of, columns_of, is_total, turn_in
from ginreplay.logs.labels import Entry, read_value
from ginreplay.logs.problems import LogError, quoted

_BAR = re.compile(r"(?<!\\)\|")
_USED = ("turn", *MOVE_COLUMNS, "result", "joker_deadwood", "notes")


def table_cells(text: str) -> list[str]:
    """The cells of a line that bars or tabs divide, or none."""
    if "|" in text:
        cells = _BAR.split(text.strip().removeprefix("|").removesuffix("|"))
    elif "\t" in text:
        cells = text.split("\t")
    else:
        return []
    return [cell.replace("**", "").replace("`", "").replace("\\|", "|").strip() for cell in cells]


def with_cell(text: str, column: int, value: str) -> str:
    """The row, with the cell in this column replaced."""
    value = value.replace("|", "\\|")
    if "|" not in text:
        cells, divider = text.split("\t"), "\t"
    else:
        cells, divider, value = _BAR.split(text), "|", f" {value} " if value else " "
        column += text.lstrip().startswith("|")
    cells += [""] * (column + 1 - len(cells))
    return divider.join([*cells[:column], value, *cells[column + 1 :]])


def read_header(cells: list[str]) -> tuple[list[str], tuple[Entry, ...]] | None:
    """The columns under a header row and what is wrong with them, or None if this is no header row."""
    if not {"draw", "discard"} <= {*map(column_of, cells)}:
        return None
    columns = [column if column in _USED else "" for column in columns_of(cells)]
    try:
        unused = check_header(cells, columns, _USED)
    except LogError as error:
        return columns, (Entry("unknown", error),)
    return columns, (Entry("warning", unused),) if unused else ()


def row_entries(row: list[str], columns: list[str]) -> tuple[Entry, ...]:
    if is_total(row):
        return ()
    if stray := next(filter(None, row[len(columns) :]), ""):
        return (Entry("unknown", LogError(tr("{word} has no column", word=quoted(stray)), word=stray)),)
    cells = {column: cell for column, cell in zip_longest(columns, row) if column and cell}
    cells = {column: cell for column, cell in cells.items() if column == "discard" or not BLANK.fullmatch(cell)}
    try:
        turn = turn_in(cells)
        if not turn.steps and re.search(r"[^\d\W]", cells.get("turn", "")):
            raise LogError(tr("{word} is not a turn's number", word=quoted(cells["turn"])), word=cells["turn"])
    except LogError as error:
        return (Entry("unknown", error),)
    entries = [Entry("turn" if turn.steps else "marks", turn)]
    if "result" in cells:
        entries.append(Entry("result", cells["result"]))
    return *entries, *read_value("joker_deadwood", cells.get("joker_deadwood", ""))
