"""The chance of winning from every score, and what each ending of a round is worth there."""

from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.layout import DEADWOODS, SECOND_JOKER
from ginreplay.engine.kernels.match import chances_after, fill_table
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.models import JOKER_NEEDS, PLAYER_NEEDS
from ginreplay.engine.network import count_table, knock_points
from ginreplay.game.rules import Rules, Score

CLOSE = 0.0025
"""A score is close where playing a round for the match, not for points, adds this much to the winning chance."""
# Where a match is all but won, a disaster can scale to thousands of points, which no net could learn.
_WORST = -600.0
# A score that is safer than this is valued as if it were not, or rounding would make every move equal.
_SAFEST = 1 - 1e-7
_LEAST_SPREAD = 1e-12  # Keeps a hopeless score from dividing by zero.
_DIGITS = 13  # A chance is rounded to this, so that a certain win comes back from its scaled value as exactly 1.
_JOKER_POINTS = np.array([(0, deadwood) for deadwood in range(DEADWOODS)], np.int64)


class Needs(NamedTuple):
    """The points that each side lacks. Nothing else about the score or the target matters."""

    player: int
    joker: int

    @staticmethod
    def at(score: Score, rules: Rules) -> "Needs":
        """In a match that is not yet won. A tie past the target is decided as one just short of it is."""
        return Needs(max(rules.points_to_win - score.player, 1), max(rules.points_to_win - score.joker, 1))


class Goal(NamedTuple):
    """Playing for the match from one score: a net whose values are winning chances, scaled to points."""

    net: Net
    chance_at_zero: float
    chance_per_point: float

    def chance(self, value: float) -> float:
        chance = round(self.chance_at_zero + value * self.chance_per_point, _DIGITS)
        return min(max(chance, 0.0), 1.0)


class MatchTable:
    def __init__(self, rules: Rules, endings: Floats, gains: Floats, most_needed: int) -> None:
        """`endings` and `gains` are as a `Model` has them."""
        self._rules = rules
        points, chances = _round_results(rules, endings)
        leads = points[:, 0] - points[:, 1]
        self.mean_points = float(chances @ leads)
        self.spread_of_points: float = float(chances @ (leads - self.mean_points) ** 2) ** 0.5
        self._wins, self._means, self._spreads = (np.zeros((most_needed + 1, most_needed + 1)) for _ in range(3))
        fill_table(points, chances, _interpolated(gains, most_needed), self._wins, self._means, self._spreads)

    def win_chance(self, needs: Needs) -> float:
        return float(self._wins[needs])

    def spread(self, needs: Needs) -> float:
        """How much a round can swing: the standard deviation of the winning chance after it."""
        return float(self._spreads[needs])

    def is_close(self, needs: Needs) -> bool:
        return bool(self._wins[needs] - self._means[needs] >= CLOSE)

    def goal(self, weights: Floats, needs: Needs) -> Goal:
        """The chances after a round get the mean and spread of its points, so that one net fits every score."""
        while needs.joker > 1 and self._wins[needs] > _SAFEST:
            needs = Needs(needs.player, needs.joker - 1)
        per_point = max(self.spread(needs), _LEAST_SPREAD) / self.spread_of_points
        at_zero = float(self._means[needs]) - self.mean_points * per_point
        knocks = count_table(self._rules) @ self._after(needs, knock_points(self._rules))
        knocks = (knocks - at_zero) / per_point
        second_joker = np.maximum((self._after(needs, _JOKER_POINTS) - at_zero) / per_point, _WORST)
        return Goal(Net(weights, knocks, second_joker, self._rules.jokers, *needs), at_zero, per_point)

    def _after(self, needs: Needs, points: Ints) -> Floats:
        chances = np.empty(points.shape[:-1])
        chances_after(self._wins, *needs, points.reshape(-1, 2), chances.reshape(-1))
        return chances


def _round_results(rules: Rules, endings: Floats) -> tuple[Ints, Floats]:
    """Every pair of points that a round can give, and its chance."""
    points = knock_points(rules)
    knocks = np.einsum("jnd,jnc->cd", endings[:SECOND_JOKER, :, : points.shape[1]], count_table(rules))
    chances = np.zeros((points.max() + DEADWOODS,) * 2)
    np.add.at(chances, (points[..., 0], points[..., 1]), knocks)
    chances[0, :DEADWOODS] += endings[SECOND_JOKER, 0]
    chances[0, 0] = 0  # A round that scores nothing is as good as not played.
    return np.argwhere(chances).astype(np.int64, order="C"), chances[chances > 0] / chances.sum()


def _interpolated(gains: Floats, most_needed: int) -> Floats:
    """The gains at every pair of needs, from those at the measured ones."""
    needs = np.log(np.arange(most_needed + 1).clip(min=1))

    def shares(measured: tuple[int, ...]) -> Floats:
        return np.array([np.interp(needs, np.log(measured), unit) for unit in np.eye(len(measured))])

    return np.ascontiguousarray(shares(PLAYER_NEEDS).T @ gains @ shares(JOKER_NEEDS))
