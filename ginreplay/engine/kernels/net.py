"""The value net, and the flat array that holds it together with the rules' exact tables."""

from itertools import accumulate

import numpy as np

from ginreplay.engine.kernels.features import INPUTS, ROWS, describe
from ginreplay.engine.kernels.jit import Floats, inlined, inner
from ginreplay.engine.kernels.layers import dense, sum_rows
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import pips

# Units in the three hidden layers. At these sizes an evaluation takes under half of one OpenSpiel deadwood call.
FIRST, SECOND, THIRD = 128, 64, 32
POINTS_PER_UNIT = 10.0
"""Scales the outputs, so that the weights stay near 1."""

# A dense layer has a row for each input, and then one for its biases.
SHAPES = ((ROWS, FIRST), (FIRST + 1, SECOND), (SECOND + 1, THIRD), (THIRD + 1, 2))
_, _TO_SECOND, _TO_THIRD, _TO_OUTPUT, WEIGHTS = accumulate((rows * width for rows, width in SHAPES), initial=0)

# After the weights: the number of jokers beyond two, then a knock's value by jokers drawn, cards left and deadwood.
EXTRA_JOKERS = WEIGHTS
KNOCKS = EXTRA_JOKERS + 1
STOCKS, DEADWOODS = 43, 101
SIZE = KNOCKS + 2 * STOCKS * DEADWOODS
NEVER = -1e9
"""The value of a move that is illegal, or not worth a look."""


@inner
def knock_value(net: Floats, jokers_drawn: int, unseen: int, deadwood: int) -> float:
    value: float = np.float64(net[KNOCKS + (jokers_drawn * STOCKS + count(unseen)) * DEADWOODS + deadwood])
    return value


@inner
def card_chance(net: Floats, jokers_drawn: int, unseen: int) -> float:
    """The chance that the top of the stock is no joker."""
    left: int = count(unseen)
    return left / (left + 2.0 - jokers_drawn + float(net[EXTRA_JOKERS]))


@inner
def with_jokers(net: Floats, given_card: tuple[float, float], unseen: int, deadwood: int) -> tuple[float, float]:
    """From the values given that a card is drawn, to the values of drawing. Both pairs go by jokers drawn."""
    before_first, after_first = card_chance(net, 0, unseen), card_chance(net, 1, unseen)
    one_drawn = after_first * given_card[1] - (1 - after_first) * deadwood
    return before_first * given_card[0] + (1 - before_first) * one_drawn, one_drawn


@inlined
def estimate(net: Floats, hand: int, loose: int, unseen: int) -> tuple[float, float]:
    """The value of playing on with ten cards, with no joker drawn and with one, and no look-ahead."""
    if loose == 0:  # Any card drawn is thrown back for gin.
        rest = unseen & (unseen - 1)
        return with_jokers(net, (knock_value(net, 0, rest, 0), knock_value(net, 1, rest, 0)), unseen, pips(loose))
    rows, first, second = scratch(INPUTS, np.int64), scratch(FIRST, np.float32), scratch(SECOND, np.float32)
    third, out = scratch(THIRD, np.float32), scratch(2, np.float32)
    describe(hand, loose, unseen, rows)
    sum_rows(INPUTS, FIRST, net, rows, first)
    dense(FIRST, SECOND, _TO_SECOND, net, first, second)
    dense(SECOND, THIRD, _TO_THIRD, net, second, third)
    dense(THIRD, 2, _TO_OUTPUT, net, third, out)
    return with_jokers(net, (out[0] * POINTS_PER_UNIT, out[1] * POINTS_PER_UNIT), unseen, pips(loose))
