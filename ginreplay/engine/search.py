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
from ginreplay.game.cards import from_bits

State = tuple[int, int, int, int]
"""A hand of ten and the unseen cards as bit sets, the jokers drawn, and how many unseen cards have left the stock."""

# Hands in one kernel call, by depth. A call takes some tens of milliseconds, so that Ctrl-C is heard.
_BATCH = (50_000, 400, 1)
_thread = threading.local()


class Valued(NamedTuple):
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
        self._known: tuple[dict[State, Valued], ...] = ({}, {}, {})

    def hands(self, states: Sequence[State], depth: int) -> list[Valued]:
        known, whole = self._known[depth], []
        for state in dict.fromkeys(states):
            if state in known:
                continue
            if state[3]:
                known[state] = self._with_forgotten_cards(state, depth)
            else:
                whole.append(state)
        if whole:
            values, facts, worths = self._value(np.array(whole, np.int64), depth)
            known.update(zip(whole, map(Valued, values.tolist(), *facts.T.tolist(), worths), strict=True))
        return [known[state] for state in states]

    def deal(self, eleven: int) -> float:
        """The bare value of ten cards dealt and the upcard."""
        values = np.empty(1)
        kernels.value_deals(self.net, self._memo(), np.array([eleven], np.int64), values)
        return float(values[0])

    def _value(self, states: Ints, depth: int) -> tuple[Floats, Ints, Floats]:
        values, facts = np.empty(len(states)), np.empty((len(states), 3), np.int64)
        worths = np.zeros((len(states), STOCKS), np.float32)

        def work(start: int) -> None:
            rows = slice(start, start + _BATCH[depth])
            kernels.value_hands(self.net, self._memo(), states[rows], depth, values[rows], facts[rows], worths[rows])

        if len(states) <= _BATCH[depth]:
            work(0)
        else:
            list(in_parallel(work, range(0, len(states), _BATCH[depth]), self.jobs))
        return values, facts, worths

    def _memo(self) -> kernels.Memo:
        """This thread's memo, whose estimates hold for as long as the net stays the same."""
        if getattr(_thread, "net", None) is not self.net:
            _thread.net, _thread.memo = self.net, kernels.new_memo()
        memo: kernels.Memo = _thread.memo
        return memo

    def _with_forgotten_cards(self, state: State, depth: int) -> Valued:
        """The mean over a fixed sample of what the stock may hold, in which each card is missing equally often."""
        hand, unseen, drawn, forgotten = state
        cards = np.array([card.bit for card in from_bits(unseen)], np.int64)
        missing = _missing_in_turn(hand, unseen, cards, forgotten)
        guesses = np.array([(hand, unseen ^ gone, drawn, 0) for gone in missing.tolist()], np.int64)
        values, facts, by_guess = self._value(guesses, depth)

        left = len(cards) - forgotten
        by_card = np.zeros((len(guesses), len(cards)))
        by_card[missing[:, None] & cards == 0] = by_guess[:, :left].ravel()
        worths = np.zeros(STOCKS, np.float32)
        worths[: len(cards)] = by_card.sum(axis=0) / max(left, 1)
        worths[len(cards)] = by_guess[:, left].mean()
        gin_outs = int(np.bitwise_or.reduce(facts[:, 1]))
        return Valued(float(values.mean()), int(facts[0, 0]), gin_outs, int(facts[0, 2]), worths)


def with_sorted_suits(hand: int, unseen: int) -> tuple[int, int]:
    """The same cards under the names that the kernels give their suits."""
    cards = np.array([hand, unseen], np.int64)
    sort_suits(hand, unseen, cards)
    return int(cards[0]), int(cards[1])


def _missing_in_turn(hand: int, unseen: int, cards: Ints, forgotten: int) -> Ints:
    """Each stretch of that many cards around a shuffled ring of them. The suits' names do not affect the shuffle."""
    renamed = cards.copy()
    sort_suits(hand, unseen, renamed)
    ring = np.random.default_rng(int(renamed.sum())).permutation(cards[renamed.argsort()])
    missing: Ints = np.sum([np.roll(ring, shift) for shift in range(forgotten)], axis=0)
    return missing
