"""The figures stored with a net, measured over simulated deals."""

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.net import DEADWOODS, STOCKS, WEIGHTS
from ginreplay.engine.kernels.playouts import AT_THE_DEAL, KNOCK_AT, SECOND_JOKER
from ginreplay.engine.models import Model
from ginreplay.engine.rollouts import play_policies
from ginreplay.engine.search import value_draws
from ginreplay.game.cards import DECK, DECK_BITS
from ginreplay.game.rules import Rules

_BATCH = 1000
_DEALS_A_ROUND = 10  # Valuing a deal costs about a tenth of playing it out.


def survey(net: Floats, rules: Rules, deals: int) -> Model:
    random = np.random.default_rng(0)

    def decks() -> Ints:
        return random.permuted(np.tile(np.array([card.bit for card in DECK], np.int64), (_BATCH, 1)), axis=1)

    values = []
    for _ in range(deals // _BATCH):
        elevens = decks()[:, :11].sum(axis=1)
        values.append(value_draws(net, np.stack([elevens, DECK_BITS ^ elevens], axis=1))[:, 0].mean())

    ends, legal = np.zeros((len(KNOCK_AT), 3, STOCKS, DEADWOODS)), np.zeros((3, STOCKS, DEADWOODS))
    legal[:SECOND_JOKER, :, rules.knock_limit + 1 :] = -1
    for _ in range(batches := deals // _DEALS_A_ROUND // _BATCH):
        hands, stocks = np.split(decks(), [10], axis=1)
        play_policies(net, hands.sum(axis=1), AT_THE_DEAL, stocks.copy(), random.random(stocks.shape), legal, ends)
    return Model(net[:WEIGHTS], float(np.mean(values)), ends / (batches * _BATCH))
