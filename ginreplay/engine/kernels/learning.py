"""Self-play, and the parts of a training step that NumPy does slowly."""

import numpy as np

from ginreplay.engine.kernels.features import INPUTS, describe
from ginreplay.engine.kernels.jit import Floats, Ints, inner, kernel
from ginreplay.engine.kernels.layers import sum_rows
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import DECK, completing, gin_outs, loose_cards, pips
from ginreplay.engine.kernels.net import FIRST, knock_value
from ginreplay.engine.kernels.search import Memo, best_index, mean_draw, value_discards

# Users' positions are not the engine's own, so self-play strays from good play. These are shares of its rounds:
_GREEDY = 0.15  # played for least deadwood
_STARVED = 0.3  # robbed of most outs once nearly finished: the hands in which a knock is right
_LATE = 0.12  # dealt with up to half of the stock gone
# And these of its turns:
_SLIP = 0.06  # a careless discard
_SIBLING = 0.4  # a discard not made is learnt too, because the search has to reject it
_STUBBORN = 0.6  # playing on, though a knock is better

# Adam's usual decay rates and guard against dividing by zero.
_MOMENTUM, _MEMORY, _TINY = np.float32(0.9), np.float32(0.998), np.float32(1e-8)


@inner
def _any_card(cards: int) -> int:
    for _ in range(int(np.random.random() * count(cards))):
        cards &= cards - 1
    return cards & -cards


@inner
def _stray(values: Floats, jokers_drawn: int, temperature: float) -> int:
    """A discard picked by softmax over its value."""
    best, highest = 0, -np.inf
    for index in range(11):
        noisy = values[2 * index + jokers_drawn] - temperature * np.log(-np.log(np.random.random()))
        if noisy > highest:
            best, highest = index, noisy
    return best


@inner
def _least_deadwood(kept: Ints, least: int) -> int:
    index = 0
    while pips(loose_cards(kept[index])) != least:
        index += 1
    return index


@inner
def _play_round(net: Floats, memo: Memo, stakes: float, states: Ints, filled: int) -> int:
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    hand = 0
    for _ in range(10):
        hand |= _any_card(DECK ^ hand)
    unseen = DECK ^ hand
    for _ in range(int(np.random.random() * 21) if np.random.random() < _LATE else np.random.random() < 0.5):
        unseen ^= _any_card(unseen)
    greedy, starved = np.random.random() < _GREEDY, np.random.random() < _STARVED
    first_joker, second_joker = np.random.random() * 43, np.random.random() * 43
    if count(unseen) <= 41:
        states[filled, 0], states[filled, 1] = hand, unseen
        filled += 1
    for turn in range(1 + int(max(first_joker, second_joker))):
        if count(unseen) < 2 or filled + 2 > len(states):
            break
        jokers_drawn = int(turn > min(first_joker, second_joker))
        draw = _any_card(unseen)
        unseen ^= draw
        least = value_discards(net, memo, hand | draw, unseen, kept, values)
        if least == 0:
            break
        choice = _least_deadwood(kept, least) if greedy else best_index(values, jokers_drawn)
        if np.random.random() < _SLIP:
            choice = _stray(values, jokers_drawn, 4 * stakes)
        hand = kept[choice]
        loose = loose_cards(hand)
        if starved and count(loose) <= 3 and np.random.random() < 0.6:
            outs = completing(hand) & unseen if np.random.random() < 0.3 else gin_outs(hand, loose, unseen)
            starved = outs == 0
            for _ in range(count(outs) - (np.random.random() < 0.25)):
                unseen ^= _any_card(outs & unseen)
        states[filled, 0], states[filled, 1] = hand, unseen
        filled += 1
        knocks = knock_value(net, jokers_drawn, unseen, least) > values[2 * choice + jokers_drawn]
        if np.random.random() < _SIBLING:
            values[2 * choice + jokers_drawn] = -np.inf
            careless = np.random.random() < 0.15
            other = int(np.random.random() * 11) if careless else _stray(values, jokers_drawn, 2 * stakes)
            states[filled, 0], states[filled, 1] = kept[other], unseen
            filled += 1
        if knocks and np.random.random() > _STUBBORN:
            break
    return filled


@kernel
def self_play(net: Floats, memo: Memo, stakes: float, seed: int, states: Ints, rows: Ints, targets: Floats) -> None:
    """Fill `states` from simulated rounds, with each one's inputs and its value one draw ahead."""
    np.random.seed(seed)
    filled = 0
    while filled < len(states):
        filled = _play_round(net, memo, stakes, states, filled)
    for index in range(len(states)):
        hand, unseen = states[index, 0], states[index, 1]
        describe(hand, loose_cards(hand), unseen, rows[index])
        targets[index, 0], targets[index, 1] = mean_draw(net, memo, hand, unseen)


@kernel
def embed(net: Floats, rows: Ints, out: Floats) -> None:
    """The first layer, for a batch."""
    for sample in range(len(rows)):
        sum_rows(INPUTS, FIRST, net, rows[sample], out[sample])


@kernel
def spread(rows: Ints, slopes: Floats, gradient: Floats, touched: Ints) -> None:
    """Add each sample's first-layer gradient to the embedding rows that it used."""
    for sample in range(len(rows)):
        for index in range(INPUTS):
            row = rows[sample, index]
            touched[row] = 1
            for unit in range(slopes.shape[1]):
                gradient[row, unit] += slopes[sample, unit]


@kernel
def adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, touched: Ints, rate: np.float32) -> None:
    """Step the rows that have a gradient, and clear it."""
    one = np.float32(1)
    for row in range(len(weights)):
        if touched[row]:
            for unit in range(weights.shape[1]):
                slope = gradient[row, unit]
                mean[row, unit] = moving = _MOMENTUM * mean[row, unit] + (one - _MOMENTUM) * slope
                square[row, unit] = size = _MEMORY * square[row, unit] + (one - _MEMORY) * slope * slope
                # A unit that never fires would otherwise decay into denormal numbers, which are slow.
                square[row, unit], mean[row, unit] = size + _TINY * _TINY, moving + _TINY * _TINY
                weights[row, unit] -= rate * moving / (np.sqrt(size) + _TINY)
                gradient[row, unit] = 0
