"""A player's level: named bands of points lost a round, placed by simulated players."""

import math
from typing import NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.engine.files import is_shipped, nearest_preset
from ginreplay.game.rules import Rules
from ginreplay.language import template, tr

_LABELS = {
    "world-class": template("World class"),
    "expert": template("Expert"),
    "advanced": template("Advanced"),
    "intermediate": template("Intermediate"),
    "casual": template("Casual"),
    "beginner": template("Beginner"),
}
# Where each band ends and the next begins. The edges lie between the losses that `benchmarks/levels.py` measures.
_EDGES = {
    "two-jokers": (0.4, 1.4, 3.3, 7.0, 14.0),
    "three-jokers": (0.15, 0.8, 1.7, 2.8, 4.0),
}


class Band(NamedTuple):
    """From `low` points lost a round up to `high`."""

    name: str
    low: float
    high: float

    @property
    def label(self) -> str:
        return tr(_LABELS[self.name])


class Level(NamedTuple):
    """The `band` of the mean, and the `best` and the `worst` that the player may truly have."""

    band: Band
    best: Band
    worst: Band

    @property
    def words(self) -> str:
        if self.best == self.worst:
            return self.band.label
        return tr("{worst} to {best}", context="range of levels", worst=self.worst.label, best=self.best.label)


def bands(rules: Rules) -> list[Band]:
    """The best first. There are none for rules that change how a round is played, since nobody has measured those."""
    if not is_shipped(rules):
        return []
    edges = _EDGES[nearest_preset(rules).name]
    return list(map(Band, _LABELS, (0.0, *edges), (*edges, math.inf)))


def level_of(lost: Estimate, rules: Rules, too_few: bool = False) -> Level | None:
    """With `too_few` rounds the rare blunder may be yet to come, so the level is always a range."""
    if not (scale := bands(rules)):
        return None

    def place(points: float) -> int:
        return sum(band.high <= points for band in scale)

    last = len(scale) - 1
    best, worst = (0, last) if lost.low is None or lost.high is None else (place(lost.low), place(lost.high))
    if too_few and best == worst:
        best, worst = max(best - 1, 0), min(worst + 1, last)
    return Level(scale[place(lost.mean)], scale[best], scale[worst])
