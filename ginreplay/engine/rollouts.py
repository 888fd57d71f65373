"""Playing moves out on shared, seeded shuffles."""

from collections.abc import Sequence

import numpy as np

from ginreplay.engine.kernels import playouts
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.kernels.search import new_memo
from ginreplay.engine.search import with_sorted_suits
from ginreplay.engine.workers import in_parallel
from ginreplay.game.cards import from_bits
from ginreplay.game.odds import knock_odds
from ginreplay.game.position import Position

_BATCH = 8
"""Shuffles in one thread's task. Each batch has its own seed, so the number of threads changes nothing."""


def standard_error(samples: Floats) -> float:
    return float(samples.std(ddof=1)) / float(np.sqrt(len(samples)))


class Rollouts:
    """The luck-adjusted values of playing on with some hands. It can be extended until they are precise enough."""

    def __init__(self, net: Net, position: Position, hands: Sequence[int], jobs: int) -> None:
        self._net, self._position, self._jobs = net._replace(forgotten=position.forgotten), position, jobs
        # With their suits sorted, all the hands face the same unseen cards.
        states = [with_sorted_suits(hand, position.unseen_bits) for hand in hands]
        self._hands, self._unseen = np.array([hand for hand, _ in states], np.int64), states[0][1]
        self.values: Floats = np.empty((0, len(hands)))
        """By shuffle and hand."""
        self._knocks = np.zeros((len(hands), *net.knocks.shape))
        """How many rounds ended in a knock: by hand, jokers drawn, cards left and deadwood."""

    def extend(self, rounds: int) -> None:
        """Play until there are that many shuffles."""

        def play(first: int) -> tuple[Floats, Floats]:
            stocks, coins = self._shuffles(first, min(_BATCH, rounds - first))
            values, knocks = np.empty((len(stocks), len(self._hands))), np.zeros_like(self._knocks)
            drawn = self._position.jokers_drawn
            playouts.roll_out(self._net, new_memo(), self._hands, drawn, stocks, coins, values, knocks)
            return values, knocks

        played = [self.values]
        for values, knocks in in_parallel(play, range(len(self.values), rounds, _BATCH), self._jobs):
            played.append(values)
            self._knocks += knocks
        self.values = np.concatenate(played)

    def endings(self, hand: int) -> tuple[float, float, float, float]:
        """For the hand at this index, the chances of gin, a knock, an undercut and the second joker."""
        knocks, rules = self._knocks[hand] / len(self.values), self._position.rules
        gin, total, undercut = float(knocks[..., 0].sum()), float(knocks.sum()), 0.0
        for drawn, left, deadwood in np.argwhere(knocks).tolist():
            undercut += float(knocks[drawn, left, deadwood]) * knock_odds(rules, left, drawn, deadwood).undercut_chance
        return gin, max(total - gin - undercut, 0.0), undercut, 1 - total

    def _shuffles(self, first: int, count: int) -> tuple[Ints, Floats]:
        """Orders for the stock's cards, and coins for its first joker. They depend only on what the player can see."""
        random = np.random.default_rng([self._unseen, first])
        unseen = np.tile(np.array([card.bit for card in from_bits(self._unseen)], np.int64), (count, 1))
        stocks = random.permuted(unseen, axis=1)
        return stocks, random.random(stocks.shape)
