"""Fitting an engine to some rules: training its two nets, and measuring them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ginreplay.engine import comparing, measuring, models
from ginreplay.engine.kernels.jit import Floats
from ginreplay.engine.kernels.layout import NEED_STEPS
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.match_table import MatchTable, Needs
from ginreplay.engine.models import GAINS, MOST_NEEDED, Fitted, Model
from ginreplay.engine.network import points_net
from ginreplay.engine.training import NetForRound, improve, random_weights
from ginreplay.game.rules import Rules

# Adam's rate at the start, for a net that is new to its job...
_NEW_RATE = 0.0008
# ...and for nets that have only to adapt. At higher rates, a few minutes' training undoes more than it teaches.
_POINTS_RATE, _MATCH_RATE = 0.00015, 0.0001
_BEFORE_THE_TABLE = 0.25  # The share of the match net's training that comes before the match table is rebuilt.
_STEP_EDGES = (*NEED_STEPS, MOST_NEEDED + 1)
# How often a step of need is trained, by the need that it reaches. At match point a round is least like one for
# points. The steps after that are narrow, and few matches are long.
_STEP_SHARES = {1: 2.0, 12: 0.6, 101: 1.0, MOST_NEEDED: 0.3}
_FULL_SPREAD = 0.3  # A score at which a round swings less than this is trained less often in proportion...
_DULL = 0.1  # ...but at least this share as often, since a knock that wins the match is judged at any score.
# The measurements grow with the training: positions for each deal or round, and the least and most of those.
_DEALS = (6, 10_000, 500_000)  # At the most, the mean deal's standard error is near 0.01.
_ENDINGS = (20, 2000, 150_000)
_GAINS = (15_000, 4, 120)


class StartingNets(NamedTuple):
    """What training starts from. Without a net for the match, it starts from the one for points."""

    for_points: Floats
    for_match: Floats | None = None
    gains: Floats = np.zeros(GAINS)

    @staticmethod
    def read(path: Path) -> "StartingNets":
        model = models.load(path)
        if not models.match_path(path).exists():
            return StartingNets(model.weights)
        return StartingNets(model.weights, models.load_match_weights(path), model.gains)


@dataclass(frozen=True, slots=True)
class Fitting:
    """How to fit: the positions to learn from for each net, and a callback for progress."""

    rules: Rules
    positions: int
    match_positions: int
    seed: int
    jobs: int
    progress: Callable[[int], None]

    def run(self, start: StartingNets | None) -> Fitted:
        """Fit an engine, from nothing if there is no start."""
        rate = _POINTS_RATE if start else _NEW_RATE
        start = start or StartingNets(random_weights(self.seed))
        learner = points_net(start.for_points, self.rules)
        self._improve(learner.weights, lambda _: learner, self.positions, rate, self.seed)
        net = points_net(models.as_stored(learner.weights), self.rules)
        mean_deal = measuring.mean_deal(net, self._size(*_DEALS))
        model = Model(net.weights, mean_deal, measuring.endings(net, self._size(*_ENDINGS)), start.gains)
        if start.for_match is None:
            return self._fit_match(model, models.as_stored(net.weights), _NEW_RATE)
        return self._fit_match(model, start.for_match, _MATCH_RATE)

    def _fit_match(self, model: Model, weights: Floats, rate: float) -> Fitted:
        """The net's values hold only for the table that it learnt from, so the table is rebuilt early and then kept."""
        if not self.match_positions:
            return Fitted(model, weights)
        early = int(self.match_positions * _BEFORE_THE_TABLE)
        table = MatchTable(self.rules, model.endings, model.gains, MOST_NEEDED)
        self._improve(weights, _at_random_scores(weights, table), early, rate, self.seed)
        for_points = points_net(model.weights, self.rules)
        gains = comparing.gains(for_points, model.mean_deal, weights, table, self._size(*_GAINS), self.jobs)
        table = MatchTable(self.rules, model.endings, gains, MOST_NEEDED)
        self._improve(weights, _at_random_scores(weights, table), self.match_positions - early, rate, self.seed + 1)
        return Fitted(model._replace(gains=gains), models.as_stored(weights))

    def _improve(self, weights: Floats, nets: NetForRound, positions: int, rate: float, seed: int) -> None:
        stakes = self.rules.stakes
        for played in improve(weights, nets, stakes=stakes, positions=positions, rate=rate, seed=seed, jobs=self.jobs):
            self.progress(played)

    def _size(self, positions_each: int, least: int, most: int) -> int:
        return min(max((self.positions + self.match_positions) // positions_each, least), most)


def _at_random_scores(weights: Floats, table: MatchTable) -> NetForRound:
    """Scores come more often near a match's end, and where a round can swing more."""
    shares = np.array([_STEP_SHARES[min(most for most in _STEP_SHARES if need <= most)] for need in NEED_STEPS])
    bounds = shares.cumsum() / shares.sum()

    def any_need(random: np.random.Generator) -> int:
        step = int(bounds.searchsorted(random.random()))
        return int(random.integers(_STEP_EDGES[step], _STEP_EDGES[step + 1]))

    def any_net(random: np.random.Generator) -> Net:
        while True:
            needs = Needs(any_need(random), any_need(random))
            if random.random() < max(table.spread(needs) / _FULL_SPREAD, _DULL):
                return table.goal(weights, needs).net

    return any_net
