"""Nets as the kernels take them: weights, and the rules' exact tables."""

from functools import lru_cache

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.layout import COUNTS, DEADWOODS, SHAPES, STOCKS
from ginreplay.engine.kernels.net import Net
from ginreplay.game.odds import count_chances
from ginreplay.game.rules import Rules


@lru_cache(maxsize=8)
def count_table(rules: Rules) -> Floats:
    """The chance of each Joker's deadwood, by jokers drawn and cards left."""
    table = np.zeros((2, STOCKS, COUNTS))
    for jokers_drawn, cards_left in np.ndindex(2, STOCKS):
        for count, chance in count_chances(rules, cards_left, jokers_drawn):
            table[jokers_drawn, cards_left, count] = chance
    return table


@lru_cache(maxsize=8)
def knock_points(rules: Rules) -> Ints:
    """The player's and the Joker's points for a knock, by the Joker's deadwood and the player's."""
    deadwoods = range(rules.knock_limit + 1)
    points = [[rules.score_knock(deadwood, count)[1] for deadwood in deadwoods] for count in range(COUNTS)]
    return np.array(points, np.int64)


def points_net(weights: Floats, rules: Rules) -> Net:
    leads = knock_points(rules)[..., 0] - knock_points(rules)[..., 1]
    return Net(weights, count_table(rules) @ leads, -np.arange(DEADWOODS, dtype=np.float64), rules.jokers)


def layers(weights: Floats) -> list[Floats]:
    """The embedding table and the dense layers, as views that write through."""
    ends = np.cumsum([rows * width for rows, width in SHAPES[:-1]])
    return [flat.reshape(shape) for flat, shape in zip(np.split(weights, ends), SHAPES, strict=True)]
