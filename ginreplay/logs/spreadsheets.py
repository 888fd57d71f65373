"""CSV that a spreadsheet opens as it was meant: no formula, no score turned into a date, and no garbled name."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from ginreplay.game.rules import Score
from ginreplay.logs.problems import harmless
from ginreplay.storage import write_atomically

# Text that a spreadsheet runs as a formula, turns into a date, or rounds. An apostrophe in front keeps it text.
_RETYPED = re.compile(r"'*\s*(?:[=+\-@＝＋－＠]|(?:\d{1,2}[-/:]\d{1,2}|0\d+|\d{12,})$)")  # 2-4


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """The rows as lines of CSV."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(map(spreadsheet_text, row) for row in rows)
    return text.getvalue()


def save_csv(path: Path, text: str) -> None:
    """Write the file whole. Excel takes it for UTF-8 only if it starts with a byte-order mark."""
    write_atomically(path, text.encode("utf-8-sig", "replace"))


def spreadsheet_text(value: object) -> str:
    """A cell that a spreadsheet will neither run nor retype."""
    if value is None:
        return ""
    if isinstance(value, Score):
        return f"{value.player} to {value.joker}"  # 2-4, 2/4 and 2:4 would become a date or a time.
    if isinstance(value, int | float):
        return str(value)
    text = harmless(str(value))
    return f"'{text}" if _RETYPED.match(text) else text


def cell_text(cell: str) -> str:
    """The reverse: a cell without the apostrophe that guards it."""
    return cell[1:] if cell.startswith("'") and _RETYPED.match(cell) else cell
