"""Positions in, valued moves out. numba is imported only when an engine is first asked for."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from ginreplay.game.moves import IllegalMoveError, Move, Option
from ginreplay.game.rules import Rules

if TYPE_CHECKING:
    from ginreplay.engine.engine import Engine

SURE = 2.0
"""Standard errors by which a rolled-out gap must exceed nothing before it counts."""


@dataclass(frozen=True, slots=True)
class Effort:
    """How hard the engine looks."""

    depth: int | None = None
    """Draws of look-ahead. None is one draw, and then a harder look at whatever is in doubt."""
    rollouts: int = 0
    jobs: int = 1

    def __post_init__(self) -> None:
        if self.depth not in (None, 0, 1, 2) or self.rollouts < 0 or self.rollouts == 1:
            raise ValueError("depth is None, 0, 1 or 2, and rollouts 0 or at least 2")


class Evaluation(NamedTuple):
    """The engine's view of a position: every legal move in `options`, highest value first, and the `best` one."""

    options: tuple[Option, ...]
    best: Option
    basis: Literal["points", "match"] = "points"
    """Whether the best move is best for points, or for the chance to win the match."""
    approximate: bool = False
    """Whether the values depend on guesses at forgotten cards."""
    early_knocks_pay: bool = False
    """Whether the score is one at which knocking early wins more matches than playing for points."""
    rolled_out: bool = False
    """Whether rollouts were asked for. The engine may also use short ones unasked."""

    @property
    def best_knock(self) -> Option | None:
        """The knock with the highest value, if any is legal."""
        return next((option for option in self.options if option.move.action == "knock"), None)

    @property
    def best_wait(self) -> Option:
        """The best move that does not knock."""
        return next(option for option in self.options if option.move.action != "knock")

    def option(self, move: Move) -> Option:
        """The option for a legal move."""
        for option in self.options:
            if option.move == move:
                return option
        raise IllegalMoveError(f"{move!r} is not a legal move here")

    def too_close(self, option: Option) -> bool:
        """Whether rollouts could not tell the option from the one with the highest value."""
        gap, rollout = self.options[0].value - option.value, option.rollout
        return rollout is not None and 0 < gap < SURE * rollout.gap_error


class Luck(NamedTuple):
    """The luck of one card off the stock, in points: which `card` it was, and whether it was one of the `jokers`."""

    card: float
    jokers: float


_loading = threading.Lock()


def engine_for(rules: Rules) -> "Engine":
    with _loading:
        return _load(rules)


@lru_cache(maxsize=8)
def _load(rules: Rules) -> "Engine":
    from ginreplay.engine.engine import Engine

    return Engine(rules)
