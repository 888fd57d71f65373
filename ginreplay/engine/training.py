"""Fitted value iteration: play, value each position one draw ahead, and teach the net those values."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from ginreplay.engine import models
from ginreplay.engine.kernels import learning
from ginreplay.engine.kernels.features import INPUTS, ROWS, WINDOW_ROWS
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.net import FIRST, POINTS_PER_UNIT, WEIGHTS
from ginreplay.engine.kernels.search import new_memo
from ginreplay.engine.network import assemble, layers
from ginreplay.engine.survey import survey
from ginreplay.engine.workers import in_parallel
from ginreplay.game.rules import Rules

_CHUNK = 512  # Positions in one thread's task.
_CYCLE = 4 * _CHUNK  # Positions played between spells of learning.
_BATCH = 256
_REUSE = 5  # Times that a position is learnt from. Playing it costs far more than learning it.
_RATE = 0.0012  # Adam's rate at the start. It falls in a line to nothing.
_WARM_UP = 300  # Steps over which the rate rises, while Adam learns the size of the gradients.
# Old targets came from a worse net, so batches use only the newest share of all positions played, within limits.
_FRESH_SHARE, _FRESH_LEAST, _FRESH_MOST = 0.03, 16_000, 400_000
_SURVEY = 500_000  # Deals, which puts the mean deal's standard error near 0.01.
_HUGE_ERROR = 0.3  # In output units. A larger error pulls no harder, which keeps early steps stable.


def random_weights(seed: int) -> Floats:
    random, weights = np.random.default_rng(seed), np.zeros(WEIGHTS, np.float32)
    table, *dense = layers(weights)
    # The other embeddings start at nothing, which is also the best guess for a row that is never met.
    table[:WINDOW_ROWS] = random.normal(0, 0.1, (WINDOW_ROWS, FIRST))
    for layer in dense:
        layer[:-1] = random.normal(0, len(layer) ** -0.5, layer[:-1].shape)
    return weights


class _Learner:
    def __init__(self, net: Floats) -> None:
        self.net = net
        self.layers = layers(net)
        self.gradients, self.means, self.squares = (layers(np.zeros(WEIGHTS, np.float32)) for _ in range(3))
        self.steps = 0

    def step(self, rows: Ints, targets: Floats, rate: float) -> None:
        units = [np.empty((len(rows), FIRST), np.float32)]
        learning.embed(self.net, rows, units[0])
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


def improve(net: Floats, stakes: float, positions: int, seed: int, jobs: int) -> Iterator[int]:
    """Train the net in place. After each spell of learning, yields how many more positions it has played."""
    random, learner = np.random.default_rng(seed), _Learner(net)
    room = _FRESH_MOST // _CYCLE * _CYCLE
    rows, targets = np.zeros((room, INPUTS), np.int64), np.zeros((room, 2), np.float32)

    def play(task: tuple[int, int]) -> None:
        chunk, states = slice(task[0] % room, task[0] % room + _CHUNK), np.empty((_CHUNK, 2), np.int64)
        learning.self_play(net, new_memo(), stakes, task[1], states, rows[chunk], targets[chunk])

    for start, played in pairwise(range(0, positions + _CYCLE, _CYCLE)):
        list(in_parallel(play, [(at, int(random.integers(1 << 32))) for at in range(start, played, _CHUNK)], jobs))
        fresh = min(played, room, max(_FRESH_LEAST, int(played * _FRESH_SHARE)))
        batches = (played - 1 - random.integers(fresh, size=(_CYCLE * _REUSE // _BATCH, _BATCH))) % room
        for batch in batches:
            learner.step(rows[batch], targets[batch], _RATE * (1 - start / positions))
        yield min(played, positions) - start


def fit(
    rules: Rules, positions: int, *, from_scratch: bool, seed: int, jobs: int, progress: Callable[[int], None]
) -> models.Model:
    """Fit a net to the rules, starting from the nearest one that there is unless `from_scratch`."""
    net = assemble(random_weights(seed) if from_scratch else models.find(rules)[0].weights, rules)
    for played in improve(net, rules.stakes, positions, seed, jobs):
        progress(played)
    net[:WEIGHTS] = net[:WEIGHTS].astype(np.float16)  # Survey the net as it will be stored.
    return survey(net, rules, _SURVEY)
