"""Measuring nets over simulated deals. The deals are always the same ones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels import playouts
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.layout import ENDINGS
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.kernels.search import new_memo, value_deals
from ginreplay.game.cards import DECK
from ginreplay.game.melds import HAND_SIZE

_BATCH = 250  # Deals in one kernel call, so that Ctrl-C works.


class Deals(NamedTuple):
    hands: Ints
    stocks: Ints
    """The upcard, and then the stock without its jokers."""
    coins: Floats


def seeded_deals(number: int) -> Iterator[Deals]:
    random, deck = np.random.default_rng(0), np.array([card.bit for card in DECK], np.int64)
    for start in range(0, number, _BATCH):
        decks = random.permuted(np.tile(deck, (min(_BATCH, number - start), 1)), axis=1)
        stocks = decks[:, HAND_SIZE:].copy()
        yield Deals(decks[:, :HAND_SIZE].sum(axis=1), stocks, random.random(stocks.shape))


def mean_deal(net: Net, deals: int) -> float:
    total = 0.0
    for batch in seeded_deals(deals):
        values = np.empty(len(batch.hands))
        value_deals(net, new_memo(), batch.hands | batch.stocks[:, 0], values)
        total += float(values.sum())
    return total / deals


def endings(net: Net, rounds: int) -> Floats:
    """The chance of each way for a round to end."""
    tally = np.zeros(ENDINGS)
    for batch in seeded_deals(rounds):
        playouts.tally_endings(net, new_memo(), *batch, tally)
    return tally / rounds
