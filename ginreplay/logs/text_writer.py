"""Writing a text log, whole or a line at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from ginreplay.game.cards import Card, code_of, codes
from ginreplay.game.rules import Rules
from ginreplay.logs.labels import quoted_name
from ginreplay.logs.records import FORGOTTEN, HEADERS, Forgotten, Heading, MoveRecord, NextHeading, RoundRecord
from ginreplay.logs.settings import FORMAT
from ginreplay.logs.turn import Turn, labelled, rows

FORMAT_LINE = f"Format: {FORMAT}"
MOVE = "move"


class Statement(NamedTuple):
    """A field of a record, or one of its moves, with the line that it was read from."""

    label: str
    value: Any
    line: int | None = None


def write_text(records: Iterable[Heading]) -> str:
    """Legal, numbered rounds as a text log. Headers are set apart from the round below them."""
    blocks = []
    for record in records:
        runs = groupby(statements(record), lambda statement: statement.label in HEADERS)
        blocks += ["".join(f"{line}\n" for line in statement_lines(list(run))) for _, run in runs]
    return f"{FORMAT_LINE}\n" + "\n".join(blocks)


def statements(record: Heading) -> list[Statement]:
    """All that a record says, in the order in which it is written."""

    def fields(*names: str) -> list[Statement]:
        said = (Statement(name, getattr(record, name), record.lines.get(name)) for name in names)
        return [each for each in said if each.value is not None or (each.label == "number" and each.line)]

    said = fields(*HEADERS, "number", "start_score")
    if isinstance(record, NextHeading):
        return said + fields("hand")
    if not isinstance(record, RoundRecord):
        return said
    said += [fields("hand")[0]._replace(label="holding")] if record.joined else fields("hand", "upcard")
    for move in record.moves:
        takes = move.action == "take" or (isinstance(move.card, Card) and move.card is record.upcard)
        usual = {"action": "take", "card": record.upcard} if takes and move.action in ("take", "draw") else {}
        said.append(Statement(MOVE, move.changed(line=None, **usual), move.line))
    return said + fields("joker_deadwood", "score")


def statement_lines(said: Sequence[Statement]) -> list[str]:
    lines = []
    for are_moves, run in groupby(said, lambda statement: statement.label == MOVE):
        if are_moves:
            moves = [statement.value for statement in run]
            lines += move_lines(moves, next((move.card for move in moves if move.action == "take"), FORGOTTEN))
        else:
            lines += [label_line(statement.label, statement.value) for statement in run]
    return lines


def continues_turn(earlier: Statement, later: Statement) -> bool:
    """Whether the two are written on one line."""
    if not earlier.label == later.label == MOVE:
        return False
    return earlier.value.action != "restate" and later.value.action in ("discard", "knock", "gin")


def label_line(field: str, value: object) -> str:
    """The line for a field of a round's record, or for a part of a restatement."""
    if field == "number":
        return "Round" if value is None else f"Round {value}"
    if isinstance(value, Card):
        value = value.code
    elif field == "player":
        value = quoted_name(str(value))
    elif isinstance(value, Rules):
        value = replace(value, name=value.preset_name)
    elif field in ("hand", "holding", "gone") and isinstance(value, Iterable):
        value = codes(value)
    return f"{field.removeprefix('start_').replace('_', ' ').capitalize()}: {value}"


def move_lines(moves: Iterable[MoveRecord], upcard: Card | Forgotten) -> list[str]:
    """A line for each turn, or part of a turn, and one for each part of a restatement."""
    lines = []
    for row in rows(moves, upcard):
        if isinstance(row, Turn):
            lines.append(_turn_line(row, upcard))
        else:
            lines += [label_line(name, value) for name, value in labelled(row).items()]
    return lines


def _turn_line(turn: Turn, upcard: Card | Forgotten) -> str:
    words = []
    if turn.drawn == FORGOTTEN:
        words.append("? -")
    elif turn.drawn:
        words += ["take" if turn.drawn is upcard else "draw", code_of(turn.drawn)]
    if turn.thrown:
        words += ["discard", turn.thrown.code]
    words += [turn.ending, "assisted" if turn.assisted else ""]
    line = " ".join(filter(None, words))
    return f"{line}  # {turn.note}" if turn.note else line
