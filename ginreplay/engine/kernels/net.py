"""The value net, and the exact values that go with it."""

from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels.features import describe
from ginreplay.engine.kernels.jit import Floats, inlined, inner
from ginreplay.engine.kernels.layers import dense, sum_rows
from ginreplay.engine.kernels.layout import (
    FIRST,
    INPUTS,
    POINTS_PER_UNIT,
    SECOND,
    THIRD,
    TO_OUTPUT,
    TO_SECOND,
    TO_THIRD,
)
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import pips

NEVER = -1e9
"""The value of a move that is illegal, or not worth a look."""
# By the second joker a hand has shed about half its deadwood above _KEPT, if the stock holds _HALVING cards.
_KEPT, _HALVING = 8, 12
# Each forgotten card also shortens the odds by this share of a card. It centres the first guess on the rollouts.
_NOT_KNOWING = 0.15
_FULL_STOCK = 41  # Cards after the deal. The net knows no larger stock, though a forgotten upcard leaves 42 unseen.


class Net(NamedTuple):
    """A net's weights, and what each ending is worth: its points, or its winning chance scaled to points."""

    weights: Floats
    knocks: Floats
    """By jokers drawn, cards left and deadwood, up to the limit for a knock."""
    second_joker: Floats
    """By deadwood."""
    jokers: int
    player_needs: int = 0
    """The points that would win the match, or 0 in playing for points."""
    joker_needs: int = 0
    forgotten: int = 0
    """How many of the unseen cards have left the stock. Any unseen card may still come, but the jokers come sooner."""


@inner
def cards_left(net: Net, unseen: int) -> int:
    """The size of the stock without its jokers."""
    left: int = max(count(unseen) - net.forgotten, 0)
    return left


@inner
def knock_value(net: Net, jokers_drawn: int, unseen: int, deadwood: int) -> float:
    if deadwood >= net.knocks.shape[2]:
        return NEVER
    value: float = net.knocks[jokers_drawn, cards_left(net, unseen), deadwood]
    return value


@inner
def card_chance(net: Net, jokers_drawn: int, unseen: int) -> float:
    """The chance that the top of the stock is no joker."""
    left = cards_left(net, unseen)
    return left / (left + net.jokers - jokers_drawn)


@inner
def with_jokers(net: Net, given_card: tuple[float, float], unseen: int, deadwood: int) -> tuple[float, float]:
    """From the values given that a card is drawn, to the values of drawing. Both pairs go by jokers drawn."""
    before_first, after_first = card_chance(net, 0, unseen), card_chance(net, 1, unseen)
    one_drawn = after_first * given_card[1] + (1 - after_first) * net.second_joker[deadwood]
    return before_first * given_card[0] + (1 - before_first) * one_drawn, one_drawn


@inner
def _second_joker(net: Net, deadwood: int, left: int) -> float:
    """Roughly what it is worth to be caught by the second joker, some time before the stock runs out."""
    value: float = net.second_joker[deadwood - max(deadwood - _KEPT, 0) * left // (left + _HALVING)]
    return value


@inner
def with_shorter_stock(net: Net, value: float, jokers_drawn: int, unseen: int, deadwood: int) -> float:
    """Adapt a value of the net, which takes every unseen card to be in the stock, to the stock as it is.

    The value is read as the odds of gin against the second joker. Those odds shrink with the stock, and so does what
    gin pays. It is a first guess, which the search and rollouts improve on.
    """
    assumed, left = min(count(unseen), _FULL_STOCK), cards_left(net, unseen)
    lost, true_lost = _second_joker(net, deadwood, assumed), _second_joker(net, deadwood, left)
    gin, true_gin = net.knocks[jokers_drawn, max(assumed - 1, 0), 0], net.knocks[jokers_drawn, max(left - 1, 0), 0]
    adapted: float = true_gin
    if value <= lost:
        adapted = value + true_lost - lost
    elif value < gin:
        odds = (value - lost) / (gin - value) * left / (assumed + _NOT_KNOWING * net.forgotten)
        adapted = true_lost + (true_gin - true_lost) * odds / (1 + odds)
    return max(adapted, knock_value(net, jokers_drawn, unseen & (unseen - 1), deadwood))


@inlined
def estimate(net: Net, hand: int, loose: int, unseen: int) -> tuple[float, float]:
    """The value of playing on with ten cards, with no joker drawn and with one, and no look-ahead."""
    if loose == 0:  # Any card drawn is thrown back for gin.
        rest = unseen & (unseen - 1)
        return with_jokers(net, (knock_value(net, 0, rest, 0), knock_value(net, 1, rest, 0)), unseen, pips(loose))
    rows, first, second = scratch(INPUTS, np.int64), scratch(FIRST, np.float32), scratch(SECOND, np.float32)
    third, out = scratch(THIRD, np.float32), scratch(2, np.float32)
    describe(net.player_needs, net.joker_needs, hand, loose, unseen, rows)
    sum_rows(INPUTS, FIRST, net.weights, rows, first)
    dense(FIRST, SECOND, TO_SECOND, net.weights, first, second)
    dense(SECOND, THIRD, TO_THIRD, net.weights, second, third)
    dense(THIRD, 2, TO_OUTPUT, net.weights, third, out)
    none_drawn, one_drawn = out[0] * POINTS_PER_UNIT, out[1] * POINTS_PER_UNIT
    if net.forgotten:
        none_drawn = with_shorter_stock(net, none_drawn, 0, unseen, pips(loose))
        one_drawn = with_shorter_stock(net, one_drawn, 1, unseen, pips(loose))
    return with_jokers(net, (none_drawn, one_drawn), unseen, pips(loose))
