"""Moves, and the values that an engine puts on them."""

from typing import Final, Literal, NamedTuple

from ginreplay.game.cards import Card

Action = Literal["take", "draw", "discard", "knock"]


class IllegalMoveError(ValueError):
    """A deal, a move or a position that the rules do not allow. `mend` says what would be legal."""

    def __init__(self, cause: str, mend: str = "", card: Card | None = None) -> None:
        super().__init__(cause)
        self.mend = mend
        self.card = card


class Move(NamedTuple):
    """An `action` (take, draw, discard or knock) and the `card` that it throws, if any. Gin is a knock."""

    action: Action
    card: Card | None = None

    def __str__(self) -> str:
        if self.card:
            return f"discard {self.card}" + (f" and {self.action}" if self.action != "discard" else "")
        return {"take": "take the upcard", "draw": "draw from the stock"}.get(self.action, self.action)


TAKE: Final = Move("take")
DRAW: Final = Move("draw")
KNOCK: Final = Move("knock")


class Rollout(NamedTuple):
    """How a move fared when played out many times."""

    rounds: int
    standard_error: float
    gap_error: float
    """The standard error of its gap to the leading move, which was played on the same shuffles."""
    gin: float
    knock: float
    undercut: float
    joker: float

    @property
    def endings(self) -> dict[str, float]:
        return {"gin": self.gin, "knock": self.knock, "undercut": self.undercut, "joker": self.joker}


class Option(NamedTuple):
    """A legal `move` with its `value`: the round's expected points after it and good play."""

    move: Move
    value: float
    deadwood: int
    """Of the ten cards kept. Taking the upcard counts with its best discard."""
    gin_outs: tuple[Card, ...] = ()
    """The unseen cards whose draw would then allow gin."""
    win_chance: float | None = None
    """The chance to win the match, where the score matters."""
    rollout: Rollout | None = None
    then_discard: Card | None = None
    """The best discard after taking the upcard."""
