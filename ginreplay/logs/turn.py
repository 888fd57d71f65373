"""A turn: what a row of a log holds, what the screens list, and what a correction sends."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal

from pydantic import BaseModel, ConfigDict

from ginreplay.game.cards import Card
from ginreplay.game.holding import Holding
from ginreplay.logs.records import FORGOTTEN, CardField, DrawnField, Forgotten, MoveRecord

THROWN_BACK: Final = "-"


class Turn(BaseModel):
    """To draw the upcard is to take it. A throw-back names no discard, so it stays one when its draw is corrected."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    drawn: DrawnField | None
    """None in the rest of a turn that began on an earlier row."""
    discard: Literal["-"] | CardField | None = None
    knock: bool = False
    gin: bool = False
    """Whether the knock is called gin."""
    joker_first: bool = False
    """Whether a joker came off the stock before `drawn`."""
    assisted: bool = False
    note: str = ""

    @staticmethod
    def of(moves: Sequence[MoveRecord], upcard: Card | Forgotten = FORGOTTEN) -> "Turn":
        """The legal moves of one turn, or of a part of one."""
        draws = [move.card or upcard for move in moves if move.action in ("take", "draw")]
        drawn = draws[-1] if draws else None
        thrown = next((move.card for move in moves if move.card and move.action not in ("take", "draw")), None)
        return Turn(
            drawn=drawn,
            discard=THROWN_BACK if drawn and drawn in (thrown, FORGOTTEN) else thrown,
            knock=moves[-1].action in ("knock", "gin"),
            gin=moves[-1].action == "gin",
            joker_first=len(draws) > 1,
            assisted=any(move.assisted for move in moves),
            note="; ".join(move.note for move in moves if move.note),
        )

    @property
    def thrown(self) -> Card | None:
        """The card discarded, if it is known."""
        card = self.drawn if self.discard == THROWN_BACK else self.discard
        return card if isinstance(card, Card) else None

    @property
    def ending(self) -> str:
        """A log's word for the knock, if there is one."""
        return "gin" if self.gin else "knock" if self.knock else ""

    def changed(self, **fields: object) -> "Turn":
        return self.model_copy(update=fields)


def rows(moves: Iterable[MoveRecord], upcard: Card | Forgotten) -> Iterator[Turn | Holding]:
    """Legal moves, a turn at a time. A joker has a row to itself, and so has each restatement."""
    row: list[MoveRecord] = []
    for move in moves:
        if row and move.action in ("take", "draw", "restate"):
            yield Turn.of(row, upcard)
            row = []
        if move.action == "restate":
            yield move.holding
        else:
            row.append(move)
    if row:
        yield Turn.of(row, upcard)


def labelled(holding: Holding) -> dict[str, object]:
    """The parts of a restatement that are given, under the names of their labels and columns."""
    parts = {
        "holding": holding.hand,
        "gone": holding.gone or None,
        "stock": holding.stock,
        "jokers_drawn": holding.jokers_drawn,
    }
    return {name: value for name, value in parts.items() if value is not None}
