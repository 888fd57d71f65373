"""Writing a CSV log."""

from collections.abc import Iterable

from ginreplay.game.cards import code_of, codes
from ginreplay.game.holding import Holding
from ginreplay.logs.csv_log import OPTIONAL_COLUMNS, USUAL_COLUMNS
from ginreplay.logs.labels import HOLDING_KINDS
from ginreplay.logs.records import FORGOTTEN, RoundRecord
from ginreplay.logs.settings import FORMAT
from ginreplay.logs.spreadsheets import csv_text
from ginreplay.logs.turn import Turn, labelled, rows


def write_csv(rounds: Iterable[RoundRecord]) -> str:
    """Legal, numbered rounds as a CSV log. An optional column appears only if it is used."""
    table: list[dict[str, object]] = []
    match = 0
    for round in rounds:
        if round.number == 1 or not match:
            match += 1
        table += [{"match": match, "round": round.number, **cells} for cells in _round_cells(round)]
    table[0]["format"] = FORMAT
    used = [name for name in OPTIONAL_COLUMNS if any(row.get(name) not in (None, "") for row in table)]
    columns = [*USUAL_COLUMNS, *(name for name in used if name != "match" or match > 1)]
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


def _row_cells(row: Turn | Holding) -> dict[str, object]:
    if isinstance(row, Holding):
        return {name: codes(value) if isinstance(value, tuple) else value for name, value in labelled(row).items()}
    return {
        "draw": code_of(row.drawn),
        "discard": FORGOTTEN if row.drawn == FORGOTTEN else code_of(row.thrown),
        "knock": row.ending,
        "assisted": "assisted" if row.assisted else "",
        "notes": row.note,
    }
