"""Playing moves out on shared, seeded shuffles."""

from collections.abc import Sequence

import numpy as np

from ginreplay.engine.kernels import playouts
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.net import DEADWOODS, STOCKS
from ginreplay.engine.kernels.search import new_memo
from ginreplay.engine.workers import in_parallel
from ginreplay.game.position import Position

_BATCH = 8
"""Shuffles in one thread's task. Each batch has its own seed, so the number of threads changes nothing."""


def shuffles(position: Position, first: int, count: int) -> tuple[Ints, Floats]:
    """Orders for the stock's cards, and coins for its first joker. They depend only on what the player can see."""
    random = np.random.default_rng([position.unseen_bits, first])
    unseen = np.tile(np.array([card.bit for card in position.unseen], np.int64), (count, 1))
    stocks = random.permuted(unseen, axis=1)[:, : position.cards_left].copy()
    return stocks, random.random(stocks.shape)


def standard_error(samples: Floats) -> float:
    return float(samples.std(ddof=1)) / float(np.sqrt(len(samples)))


class Rollouts:
    """The luck-adjusted points of playing on with some hands. It can be extended until they are precise enough."""

    def __init__(self, net: Floats, position: Position, hands: Sequence[int], jobs: int) -> None:
        self._net, self._position, self._hands, self._jobs = net, position, np.array(hands, np.int64), jobs
        self.points: Floats = np.empty((0, len(hands)))
        """By shuffle and hand."""
        self.knocks = np.zeros((len(hands), 2, STOCKS, position.rules.knock_limit + 1))
        """How many rounds ended in a knock: by hand, jokers drawn, cards left and deadwood."""

    def extend(self, rounds: int) -> None:
        """Play until there are that many shuffles."""

        def play(first: int) -> tuple[Floats, Floats]:
            stocks, coins = shuffles(self._position, first, min(_BATCH, rounds - first))
            points, knocks = np.empty((len(stocks), len(self._hands))), np.zeros_like(self.knocks)
            drawn = self._position.jokers_drawn
            playouts.play_for_points(self._net, new_memo(), self._hands, drawn, stocks, coins, points, knocks)
            return points, knocks

        played = [self.points]
        for points, knocks in in_parallel(play, range(len(self.points), rounds, _BATCH), self._jobs):
            played.append(points)
            self.knocks += knocks
        self.points = np.concatenate(played)


def play_policies(
    net: Floats, hands: Ints, jokers_drawn: int, stocks: Ints, coins: Floats, worth: Floats, ends: Floats | None = None
) -> Floats:
    """The mean worth of each shuffle's end under each policy for a close match."""
    won = np.zeros((len(stocks), len(playouts.KNOCK_AT)))
    tally = np.zeros((0, 3, STOCKS, DEADWOODS)) if ends is None else ends
    playouts.play_for_match(net, new_memo(), hands, jokers_drawn, stocks, coins, worth, won, tally)
    return won
