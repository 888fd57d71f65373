"""Moves grouped as text and CSV logs write them: a turn to a row."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ginreplay.game.cards import Card
from ginreplay.game.holding import Holding
from ginreplay.logs.records import FORGOTTEN, Forgotten, MoveRecord


@dataclass(slots=True)
class Row:
    """A turn or a part of one, as card codes and words. What is absent is empty."""

    verb: str = ""
    draw: str = ""
    discard: str = ""
    knock: str = ""
    assisted: bool = False
    note: str = ""


def rows(moves: Iterable[MoveRecord], upcard: Card | Forgotten) -> Iterator[Row | Holding]:
    """Legal moves, a turn at a time. A joker has a row to itself, and so has each restatement."""
    row: Row | None = None
    for move in moves:
        if row and move.action in ("take", "draw", "restate"):
            yield row
            row = None
        if move.action == "restate":
            yield move.holding
            continue
        row = row or Row()
        if move.action in ("take", "draw"):
            card = move.card or upcard
            row.verb = "take" if isinstance(card, Card) and card is upcard else "draw"
            row.draw = card.code if isinstance(card, Card) else card
            if card == FORGOTTEN:
                row.discard = FORGOTTEN
        elif isinstance(move.card, Card):
            row.discard = move.card.code
        if move.action in ("knock", "gin"):
            row.knock = move.action
        row.assisted = row.assisted or move.assisted
        row.note = "; ".join(filter(None, [row.note, move.note]))
    if row:
        yield row


def labelled(holding: Holding) -> dict[str, object]:
    """The parts of a restatement that are given, under the names of their labels and columns."""
    parts = {
        "holding": holding.hand,
        "gone": holding.gone or None,
        "stock": holding.stock,
        "jokers_drawn": holding.jokers_drawn,
    }
    return {name: value for name, value in parts.items() if value is not None}
