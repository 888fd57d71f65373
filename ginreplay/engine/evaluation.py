"""What the engine is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ginreplay.game.cards import Card, from_bits, to_bits
from ginreplay.game.moves import IllegalMoveError, Move, Option
from ginreplay.game.odds import count_chances
from ginreplay.game.position import Position

SURE = 2.0
"""A gap found by rollouts counts only if it is at least this many standard errors."""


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

    @property
    def looks_harder(self) -> bool:
        """Whether any move can get more than one draw of look-ahead."""
        return self.depth in (None, 2) or self.rollouts > 0


class Evaluation(NamedTuple):
    """The engine's view of a position: every legal move in `options`, highest value first, and the `best` one."""

    options: tuple[Option, ...]
    best: Option
    basis: Literal["points", "match"] = "points"
    """Whether the best move is best for points, or for the chance to win the match, as it is at a close score."""
    approximate: bool = False
    """Whether some cards have left the stock unseen, which makes the values less exact."""
    rolled_out: bool = False
    """Whether rollouts were asked for. The engine may also use short ones unasked."""
    chance_per_point: float | None = None
    """The winning chance that is graded like one point, where the options have a `win_chance`."""
    draw_values: bytes = b""
    """What `next_worths` reads: for each of `throws`, the hand's worth after each draw, as 32-bit floats."""
    priced: bool = True
    """False if the stock's size is unknown. The values are then only gaps to the best move that hold at any size."""

    @property
    def ranked(self) -> tuple[Option, ...]:
        """The options from the best to the worst, by the basis."""
        if self.basis == "points":
            return self.options
        return tuple(sorted(self.options, key=lambda option: (option != self.best, -_chance(option))))

    @property
    def best_knock(self) -> Option | None:
        """The best knock, if any is legal."""
        return next((option for option in self.ranked if option.move.action == "knock"), None)

    @property
    def best_wait(self) -> Option:
        """The best move that does not knock."""
        return next(option for option in self.ranked if option.move.action != "knock")

    @property
    def discards(self) -> list[Option]:
        """The discards that do not knock, best first."""
        return [option for option in self.ranked if option.move.action == "discard"]

    def option(self, move: Move) -> Option:
        """The option for a legal move."""
        for option in self.options:
            if option.move == move:
                return option
        raise IllegalMoveError(f"{move!r} is not a legal move here")

    def gap(self, option: Option) -> float:
        """How far the option is behind the best one, in the points that set a severity."""
        if self.basis == "match":
            return self.match_gap(option)
        return self.best.value - option.value

    def match_gap(self, option: Option) -> float:
        """How far the option is behind the highest winning chance, scaled to points."""
        assert self.chance_per_point, "only some positions have winning chances"
        return (max(map(_chance, self.options)) - _chance(option)) / self.chance_per_point

    def too_close(self, option: Option) -> bool:
        """Whether rollouts could not tell the option from the best one."""
        if option.rollout is None:
            return False
        gap = _chance(self.best) - _chance(option) if self.basis == "match" else self.best.value - option.value
        return 0 < gap < SURE * option.rollout.gap_error


class QuickVerdict(NamedTuple):
    """The `best` move, and the played one's `loss` as `Evaluation.gap` counts it."""

    best: Move
    loss: float


class Luck(NamedTuple):
    """The luck of one card off the stock, in points: which `card` it was, and whether it was one of the `jokers`."""

    card: float
    jokers: float


def throws(position: Position) -> Sequence[Card | None]:
    """Each card that could be left out of the hand that plays on. The upcard is one, and ten cards leave out none."""
    if position.upcard:
        return from_bits(to_bits(position.hand) | position.upcard.bit)
    if position.taken:
        return from_bits(to_bits(position.hand) ^ position.taken.bit)
    return from_bits(to_bits(position.hand)) if position.must_discard else (None,)


def match_endings(position: Position, deadwood: int) -> tuple[float, float]:
    """The chances that a knock with that much deadwood ends the match as a win, and as a loss."""
    assert position.score
    rules, endings = position.rules, {"player": 0.0, "joker": 0.0, None: 0.0}
    for count, chance in count_chances(rules, position.cards_left, position.jokers_drawn):
        _, points = rules.score_knock(deadwood, count)
        endings[rules.winner(position.score.plus(points))] += chance
    return round(endings["player"], 9), round(endings["joker"], 9)  # A sum of all the chances must come to just 1.


def probably_wins(position: Position, deadwood: int) -> bool:
    return position.score is not None and match_endings(position, deadwood)[0] > 0.5


def _chance(option: Option) -> float:
    return option.win_chance or 0.0
