"""A net as the kernels take it: weights and the rules' exact tables, in one flat array."""

import numpy as np

from ginreplay.engine.kernels import net as layout
from ginreplay.engine.kernels.jit import Floats
from ginreplay.game.odds import count_chances
from ginreplay.game.rules import Rules

COUNTS = 44
"""A Joker's deadwood is always below this."""
_CACHE_LINE = 64


def count_table(rules: Rules) -> np.ndarray:
    """The chance of each Joker's deadwood, by jokers drawn and cards left."""
    table = np.zeros((2, layout.STOCKS, COUNTS))
    for jokers_drawn, cards_left in np.ndindex(2, layout.STOCKS):
        for count, chance in count_chances(rules, cards_left, jokers_drawn):
            table[jokers_drawn, cards_left, count] = chance
    return table


def points_table(rules: Rules) -> np.ndarray:
    """The player's and the Joker's points for a knock, by the Joker's deadwood and the player's."""
    deadwoods = range(rules.knock_limit + 1)
    return np.array([[rules.score_knock(deadwood, count)[1] for deadwood in deadwoods] for count in range(COUNTS)])


def assemble(weights: np.ndarray, rules: Rules) -> Floats:
    room = np.empty(layout.SIZE + _CACHE_LINE, np.float32)
    skip = -room.ctypes.data % _CACHE_LINE // room.itemsize  # Aligned rows load twice as fast.
    net = room[skip : skip + layout.SIZE]
    net[: layout.WEIGHTS] = weights
    net[layout.EXTRA_JOKERS] = rules.jokers - 2
    knocks = net[layout.KNOCKS :].reshape(2, layout.STOCKS, layout.DEADWOODS)
    knocks[:] = layout.NEVER
    knocks[:, :, : rules.knock_limit + 1] = count_table(rules) @ (points_table(rules) @ [1, -1])
    return net


def layers(net: Floats) -> list[Floats]:
    """The embedding table and the dense layers, as views that write through."""
    ends = np.cumsum([rows * width for rows, width in layout.SHAPES])
    return [flat.reshape(shape) for flat, shape in zip(np.split(net, ends), layout.SHAPES, strict=False)]
