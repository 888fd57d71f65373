"""Moves, and the values that an engine puts on them."""

from typing import Final, Literal, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.rules import Ending

Action = Literal["take", "draw", "discard", "knock"]


class IllegalMoveError(ValueError):
    """A deal, a move or a position that the rules do not allow. `mend` says what would be legal."""

    def __init__(self, cause: str, mend: str = "", card: Card | None = None) -> None:
        super().__init__(cause)
        self.mend = mend
        self.card = card


class NotHeldError(IllegalMoveError):
    """The discard of a card that is not in the hand."""


class Sighting(NamedTuple):
    """How and when a card was seen. The deal is turn 0. A restated hand sees cards as "held" or "gone"."""

    how: Literal["dealt", "upcard", "taken", "declined", "drawn", "discarded", "held", "gone"]
    turn: int
    line: int | None


_CLASHES: Final = {
    "dealt": "{card} is already in the hand: it was dealt{where}",
    "upcard": "{card} is the upcard",
    "taken": "{card} is already in the hand: it was the upcard, taken{where}",
    "declined": "{card} was the upcard, declined{where}",
    "drawn": "{card} is already in the hand: it was drawn{where}",
    "discarded": "{card} was discarded{where}",
    "held": "{card} is already in the hand: it was listed as held{where}",
    "gone": "{card} is out of play, as restated{where}",
}


class ClashError(IllegalMoveError):
    """A `card` that cannot be here, because it was seen `earlier` somewhere else. Either place may be the slip."""

    card: Card

    def __init__(self, card: Card, earlier: Sighting, mend: str = "") -> None:
        self.card, self.earlier = card, earlier
        super().__init__(self.cause(f" on turn {earlier.turn}" if earlier.turn else ""), mend, card)

    def cause(self, where: str) -> str:
        """The sentence, with the earlier place put another way, such as " on line 3"."""
        return _CLASHES[self.earlier.how].format(card=self.card.code, where=where)


class RoundOverError(IllegalMoveError):
    """A move after the round's `ending`, which came on that `line`."""

    def __init__(self, ending: Ending, line: int | None) -> None:
        self.ending, self.line = ending, line
        super().__init__(self.cause(""), "the next round needs a new deal")

    def cause(self, where: str) -> str:
        """The sentence, with the place of the ending, such as " on line 3"."""
        if self.ending == "joker":
            return f"the second joker ended the round{where}"
        return f"gin ended the round{where}" if self.ending == "gin" else f"the knock ended the round{where}"


class Move(NamedTuple):
    """An `action` (take, draw, discard or knock) and the `card` that it throws, if any. Gin is a knock."""

    action: Action
    card: Card | None = None

    def __str__(self) -> str:
        if self.card and self.action == "discard":
            return f"discard {self.card}"
        if self.card:
            return f"discard {self.card} and {self.action}"
        return {"take": "take the upcard", "draw": "draw from the stock"}.get(self.action, self.action)


TAKE: Final = Move("take")
DRAW: Final = Move("draw")
KNOCK: Final = Move("knock")


class Rollout(NamedTuple):
    """How a move fared when played out many times. Errors are in points, or in winning chance at a close score."""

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
    then_knock: bool = False
    """Whether to knock on that discard."""
