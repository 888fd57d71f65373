"""Looking ahead from hands, in batches."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels import search as kernels
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.layout import STOCKS
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.kernels.suits import sort_suits
from ginreplay.engine.workers import in_parallel

State = tuple[int, int, int, int]
"""A hand of ten and the unseen cards as bit sets, the jokers drawn, and how many unseen cards have left the stock."""

# Hands in one kernel call, by depth. A call takes some tens of milliseconds, so that Ctrl-C works.
_BATCH = (50_000, 400, 1)
_thread = threading.local()


class HandValue(NamedTuple):
    value: float
    """Of playing on."""
    deadwood: int
    gin_outs: int
    loose_cards: int
    worths: Floats
    """At depth 1, the value after each unseen card, and then after a joker. Zeros fill the rest."""


class Search:
    """Values hands, and remembers them: the same hand comes up in a decision, the next one and the luck ledger."""

    def __init__(self, net: Net, jobs: int = 1) -> None:
        self.net, self.jobs = net, jobs
        self._known: tuple[dict[State, HandValue], ...] = ({}, {}, {})

    def hands(self, states: Sequence[State], depth: int) -> list[HandValue]:
        known = self._known[depth]
        by_forgotten: dict[int, list[State]] = {}
        for state in dict.fromkeys(states):
            if state not in known:
                by_forgotten.setdefault(state[3], []).append(state)
        for forgotten, new in by_forgotten.items():
            net = self.net._replace(forgotten=forgotten) if forgotten else self.net
            values, facts, worths = self._value(net, np.array(new, np.int64), depth)
            known.update(zip(new, map(HandValue, values.tolist(), *facts.T.tolist(), worths), strict=True))
        return [known[state] for state in states]

    def deal(self, eleven: int) -> float:
        """The bare value of ten cards dealt and the upcard."""
        values = np.empty(1)
        kernels.value_deals(self.net, _memo(self.net), np.array([eleven], np.int64), values)
        return float(values[0])

    def _value(self, net: Net, states: Ints, depth: int) -> tuple[Floats, Ints, Floats]:
        values, facts = np.empty(len(states)), np.empty((len(states), 3), np.int64)
        worths = np.zeros((len(states), STOCKS), np.float32)

        def work(start: int) -> None:
            rows = slice(start, start + _BATCH[depth])
            kernels.value_hands(net, _memo(net), states[rows], depth, values[rows], facts[rows], worths[rows])

        if len(states) <= _BATCH[depth]:
            work(0)
        else:
            list(in_parallel(work, range(0, len(states), _BATCH[depth]), self.jobs))
        return values, facts, worths


def _memo(net: Net) -> kernels.Memo:
    """This thread's memo, whose estimates hold for as long as the net stays the same."""
    if getattr(_thread, "net", None) is not net:
        _thread.net, _thread.memo = net, kernels.new_memo()
    memo: kernels.Memo = _thread.memo
    return memo


def with_sorted_suits(hand: int, unseen: int) -> tuple[int, int]:
    """The same cards with their suits renamed into the kernels' standard order."""
    cards = np.array([hand, unseen], np.int64)
    sort_suits(hand, unseen, cards)
    return int(cards[0]), int(cards[1])
