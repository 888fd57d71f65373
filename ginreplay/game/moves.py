"""Moves, and the values that an engine puts on them."""

from typing import Final, Literal, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.rules import Ending
from ginreplay.language import template, tr, trn

Action = Literal["take", "draw", "discard", "knock"]


class IllegalMoveError(ValueError):
    """A deal, a move or a position that the rules do not allow. `mend` says what would be legal."""

    def __init__(self, cause: str, mend: str = "", card: Card | None = None) -> None:
        super().__init__(cause)
        self.mend = mend
        self.card = card


class NotHeldError(IllegalMoveError):
    """The discard of a card that is not in the hand."""


class CardSeen(NamedTuple):
    """How and when a card was seen. The deal is turn 0. A restated hand sees cards as "held" or "gone"."""

    how: Literal["dealt", "upcard", "taken", "declined", "drawn", "discarded", "held", "gone"]
    turn: int
    line: int | None


_CLASHES: Final = {  # By turns, and by a log's lines.
    "dealt": (
        template("{card} is already in the hand: it was dealt"),
        template("{card} is already in the hand: it was dealt on line {line}"),
    ),
    "upcard": (template("{card} is the upcard"),) * 2,
    "taken": (
        template("{card} is already in the hand: it was the upcard, taken on turn {turn}"),
        template("{card} is already in the hand: it was the upcard, taken on line {line}"),
    ),
    "declined": (
        template("{card} was the upcard, declined on turn {turn}"),
        template("{card} was the upcard, declined on line {line}"),
    ),
    "drawn": (
        template("{card} is already in the hand: it was drawn on turn {turn}"),
        template("{card} is already in the hand: it was drawn on line {line}"),
    ),
    "discarded": (template("{card} was discarded on turn {turn}"), template("{card} was discarded on line {line}")),
    "held": (
        template("{card} is already in the hand: it was listed as held on turn {turn}"),
        template("{card} is already in the hand: it was listed as held on line {line}"),
    ),
    "gone": (
        template("{card} is out of play, as restated on turn {turn}"),
        template("{card} is out of play, as restated on line {line}"),
    ),
}
_ENDINGS: Final = {
    "joker": (
        template("the second joker ended the round"),
        template("the second joker ended the round on line {line}"),
    ),
    "gin": (template("gin ended the round"), template("gin ended the round on line {line}")),
    "knock": (template("the knock ended the round"), template("the knock ended the round on line {line}")),
}


class ClashError(IllegalMoveError):
    """A `card` that cannot be here, because it was seen `earlier` somewhere else. Either place may be the mistake."""

    card: Card

    def __init__(self, card: Card, earlier: CardSeen, mend: str = "") -> None:
        self.card, self.earlier = card, earlier
        super().__init__(tr(_CLASHES[earlier.how][0], card=card.code, turn=earlier.turn), mend, card)

    def cause_by_line(self) -> str:
        return tr(_CLASHES[self.earlier.how][1], card=self.card.code, line=self.earlier.line)


class RoundOverError(IllegalMoveError):
    """A move after the round's `ending`, which came on that `line`."""

    def __init__(self, ending: Ending, line: int | None) -> None:
        self.ending, self.line = ending, line
        self._causes = _ENDINGS.get(ending, _ENDINGS["knock"])
        super().__init__(tr(self._causes[0]), tr("the next round needs a new deal"))

    def cause_by_line(self) -> str:
        return tr(self._causes[1], line=self.line)


def wrong_hand_size(cards: int, mend: str = "") -> IllegalMoveError:
    return IllegalMoveError(trn("the hand has {count} card, not 10", "the hand has {count} cards, not 10", cards), mend)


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
