"""Fitted value iteration: play, value each position one draw ahead, and teach the net those values."""

from collections.abc import Callable, Iterator

import numpy as np

from ginreplay.engine.kernels import learning
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.layout import FIRST, INPUTS, POINTS_PER_UNIT, RANK_AND_RUN, ROWS
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.kernels.search import new_memo
from ginreplay.engine.models import new_weights
from ginreplay.engine.network import layers
from ginreplay.engine.workers import in_parallel

_CHUNK = 512  # Positions in one thread's task.
_CYCLE = 4 * _CHUNK  # Positions played between rounds of gradient steps.
_BATCH = 256
_REUSE = 5  # Times that a position is learnt from. Playing it costs far more than learning it.
_WARM_UP = 300  # Steps over which the rate rises, while Adam learns the size of the gradients.
# Old targets came from a worse net, so batches use only the newest share of all positions played, within limits.
_FRESH_SHARE, _FRESH_LEAST, _FRESH_MOST = 0.05, 16_000, 400_000
_HUGE_ERROR = 0.3  # In output units. A larger error pulls no harder, which keeps early steps stable.

NetForRound = Callable[[np.random.Generator], Net]
"""Gives the net in training, with the endings of some score."""


def random_weights(seed: int) -> Floats:
    random, weights = np.random.default_rng(seed), new_weights()
    table, *dense = layers(weights)
    # The other embeddings start at zero, which is also the best guess for a row that is never met.
    table[: RANK_AND_RUN.start] = random.normal(0, 0.1, (RANK_AND_RUN.start, FIRST))
    for layer in dense:
        layer[:-1] = random.normal(0, len(layer) ** -0.5, layer[:-1].shape)
    return weights


class _Learner:
    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self.layers = layers(weights)
        self.gradients, self.means, self.squares = (layers(new_weights()) for _ in range(3))
        self.steps = 0

    def step(self, rows: Ints, targets: Floats, rate: float) -> None:
        units = [np.empty((len(rows), FIRST), np.float32)]
        learning.embed(self.weights, rows, units[0])
        for layer in self.layers[1:]:
            np.maximum(units[-1], 0, out=units[-1])
            units.append(units[-1] @ layer[:-1] + layer[-1])
        errors = units.pop() - targets / np.float32(POINTS_PER_UNIT)
        slopes = errors.clip(-_HUGE_ERROR, _HUGE_ERROR)
        for layer, gradient, inputs in zip(self.layers[:0:-1], self.gradients[:0:-1], units[::-1], strict=True):
            gradient[:-1], gradient[-1] = inputs.T @ slopes, slopes.sum(axis=0)
            slopes = slopes @ layer[:-1].T * (inputs > 0)
        touched = [np.zeros(ROWS, np.int64), *(np.ones(len(layer), np.int64) for layer in self.layers[1:])]
        learning.spread(rows, slopes, self.gradients[0], touched[0])
        self.steps += 1
        for state in zip(self.layers, self.gradients, self.means, self.squares, touched, strict=True):
            learning.adam(*state, np.float32(rate * min(1, self.steps / _WARM_UP)))


def improve(
    weights: Floats, net_for_round: NetForRound, *, stakes: float, positions: int, rate: float, seed: int, jobs: int
) -> Iterator[int]:
    """Train the weights in place, at a rate that falls linearly to zero.

    After each cycle, yields how many more positions it has played.
    """
    random, learner = np.random.default_rng(seed), _Learner(weights)
    room = _FRESH_MOST // _CYCLE * _CYCLE
    rows, targets = np.zeros((room, INPUTS), np.int64), np.zeros((room, 2), np.float32)

    def play(first: int) -> None:
        luck, states = np.random.default_rng([seed, first]), np.empty((_CHUNK, 2), np.int64)
        at, end = first % room, first % room + _CHUNK
        while at < end:
            net, deal = net_for_round(luck), int(luck.integers(1 << 31))
            at += learning.self_play(net, new_memo(), stakes, deal, states[: end - at], rows[at:end], targets[at:end])

    for start in range(0, positions, _CYCLE):
        played = start + _CYCLE
        list(in_parallel(play, range(start, played, _CHUNK), jobs))
        fresh = min(played, room, max(_FRESH_LEAST, int(played * _FRESH_SHARE)))
        batches = (played - 1 - random.integers(fresh, size=(_CYCLE * _REUSE // _BATCH, _BATCH))) % room
        for batch in batches:
            learner.step(rows[batch], targets[batch], rate * (1 - start / positions))
        yield min(played, positions) - start
