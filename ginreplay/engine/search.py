"""Looking ahead from hands, in batches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels import search as kernels
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.workers import in_parallel
from ginreplay.game.cards import from_bits

State = tuple[int, int, int]
"""A hand and the unseen cards as bit sets, then how many of those have left the stock unnoticed."""

# Hands in one kernel call, by depth. A call takes some tens of milliseconds, so that Ctrl-C is heard.
_BATCH = (50_000, 400, 1)


class Valued(NamedTuple):
    values: Sequence[float]
    """Of playing on, by jokers drawn."""
    deadwood: int
    gin_outs: int


class Search:
    """Values hands, and remembers them: the same hand comes up in a decision, the next one and the luck ledger."""

    def __init__(self, net: Floats, jobs: int = 1) -> None:
        self.net, self.jobs = net, jobs
        self._known: tuple[dict[State, Valued], ...] = ({}, {}, {})

    def hands(self, states: Sequence[State], depth: int) -> list[Valued]:
        """Value hands of ten."""
        known = self._known[depth]
        new = [state for state in dict.fromkeys(states) if state not in known]
        if whole := [state for state in new if not state[2]]:
            values, facts = self._value(np.array(whole, np.int64), depth)
            known.update(zip(whole, map(Valued, values.tolist(), *facts.T.tolist()), strict=True))
        for state in new:
            if state[2]:
                values, facts = self._value(_guesses(state), depth)
                known[state] = Valued(
                    values.mean(axis=0).tolist(), int(facts[0, 0]), int(np.bitwise_or.reduce(facts[:, 1]))
                )
        return [known[state] for state in states]

    def draws(self, states: Sequence[State]) -> list[Sequence[float]]:
        """Value hands of eleven by the bare net's best move."""
        rows = [_guesses(state) for state in states]
        values = value_draws(self.net, np.concatenate(rows))
        sizes = np.array([len(guesses) for guesses in rows])
        means: list[Sequence[float]] = (np.add.reduceat(values, sizes.cumsum() - sizes) / sizes[:, None]).tolist()
        return means

    def _value(self, states: Ints, depth: int) -> tuple[Floats, Ints]:
        values, facts = np.empty((len(states), 2)), np.empty((len(states), 2), np.int64)

        def work(start: int) -> None:
            rows = slice(start, start + _BATCH[depth])
            kernels.value_hands(self.net, kernels.new_memo(), states[rows], depth, values[rows], facts[rows])

        list(in_parallel(work, range(0, len(states), _BATCH[depth]), self.jobs))
        return values, facts


def value_draws(net: Floats, states: Ints) -> Floats:
    values = np.empty((len(states), 2))
    kernels.value_draws(net, kernels.new_memo(), states, values)
    return values


def _guesses(state: State) -> Ints:
    """A fixed sample of what the stock may really hold, in which every unseen card is missing equally often."""
    hand, unseen, forgotten = state
    if not forgotten:
        return np.array([state], np.int64)
    cards = np.random.default_rng(unseen).permutation([card.bit for card in from_bits(unseen)])
    missing = sum(np.roll(cards, shift) for shift in range(forgotten))
    return np.stack([np.full(len(cards), hand), unseen ^ missing, np.zeros(len(cards), np.int64)], axis=1)
