"""What only `train` needs: self-play, scoring a net's play, and the parts of a step that NumPy does slowly."""

import numpy as np

from ginreplay.engine.kernels.features import describe
from ginreplay.engine.kernels.jit import Floats, Ints, inner, kernel
from ginreplay.engine.kernels.layers import sum_rows
from ginreplay.engine.kernels.layout import BLANK, FIRST, INPUTS
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import DECK, completing, gin_outs, loose_cards, pips
from ginreplay.engine.kernels.net import Net, knock_value
from ginreplay.engine.kernels.playouts import AT_THE_DEAL, all_of, meet_jokers, net_move
from ginreplay.engine.kernels.search import (
    PAIRS_OF_DRAWS,
    Memo,
    after_draw,
    best_index,
    each_draw,
    one_ahead,
    value_discards,
)

# Users' positions are not the engine's own, so self-play strays from good play. These are shares of its rounds:
_GREEDY = 0.15  # played for least deadwood
_STARVED = 0.3  # robbed of most outs once nearly finished: the hands in which a knock is right
_THIN = 0.12  # dealt with up to half of the stock gone
_LATE = 0.3  # cut to a few unseen cards partway through, which few rounds last long enough to meet
# And these of its turns:
_SLIP = 0.06  # a careless discard
_SIBLING = 0.4  # a discard not made is learnt too, because the search has to reject it
_WILD_SIBLING = 0.15  # of those, the ones picked blindly
_STUBBORN = 0.6  # playing on, though a knock is better
_ROBBERY = 0.6  # a starved round's outs are taken now, if its hand is nearly finished
# And these of its robberies:
_ALL_OUTS = 0.3  # the cards that make any meld are taken, not only those that give gin
_ONE_SPARED = 0.25  # one of them is left

_NEARLY_FINISHED = 3  # Loose cards.
_LATE_TURNS, _LATE_CARDS = 16, 18  # A late round is cut within this many turns, to fewer than this many cards.
_SLIP_SPREAD, _SIBLING_SPREAD = 4.0, 2.0  # Points of noise in picking such a discard, under two-jokers.
_PLACES = 43  # Where a joker can lie in the stock.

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
def _happens(chance: float) -> bool:
    return np.random.random() < chance


@inner
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@inner
def _without_some(cards: int, number: int) -> int:
    for _ in range(number):
        cards ^= _any_card(cards)
    return cards


@inner
def _play_round(net: Net, memo: Memo, stakes: float, states: Ints) -> int:
    """Write the hands and unseen cards that are worth learning from one round, and return how many there are."""
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    unseen = _without_some(DECK, 10)
    hand = DECK ^ unseen
    unseen = _without_some(unseen, _below(21) if _happens(_THIN) else _below(2))
    greedy, starved = _happens(_GREEDY), _happens(_STARVED)
    cut_at = _below(_LATE_TURNS) if _happens(_LATE) else -1
    jokers = _below(_PLACES), _below(_PLACES)
    states[0, 0], states[0, 1] = hand, unseen
    filled = 1
    for turn in range(1 + max(jokers)):
        if turn == cut_at:
            unseen = _without_some(unseen, count(unseen) - _below(_LATE_CARDS))
        if count(unseen) < 2 or filled + 2 > len(states):
            break
        jokers_drawn = int(turn > min(jokers))
        draw = _any_card(unseen)
        unseen ^= draw
        least = value_discards(net, memo, hand | draw, unseen, kept, values)
        if least == 0:
            break
        choice = _least_deadwood(kept, least) if greedy else best_index(values, jokers_drawn)
        if _happens(_SLIP):
            choice = _stray(values, jokers_drawn, _SLIP_SPREAD * stakes)
        hand = kept[choice]
        loose = loose_cards(hand)
        if starved and count(loose) <= _NEARLY_FINISHED and _happens(_ROBBERY):
            outs = completing(hand) & unseen if _happens(_ALL_OUTS) else gin_outs(hand, loose, unseen)
            starved = outs == 0
            unseen ^= outs ^ (_any_card(outs) if _happens(_ONE_SPARED) else 0)
        states[filled, 0], states[filled, 1] = hand, unseen
        filled += 1
        knocks = knock_value(net, jokers_drawn, unseen, least) > values[2 * choice + jokers_drawn]
        if _happens(_SIBLING):
            values[2 * choice + jokers_drawn] = -np.inf
            other = _below(11) if _happens(_WILD_SIBLING) else _stray(values, jokers_drawn, _SIBLING_SPREAD * stakes)
            states[filled, 0], states[filled, 1] = kept[other], unseen
            filled += 1
        if knocks and not _happens(_STUBBORN):
            break
    return filled


@kernel
def self_play(net: Net, memo: Memo, stakes: float, seed: int, states: Ints, rows: Ints, targets: Floats) -> int:
    """Play a round. Write its positions' inputs and their values one draw ahead, and return how many there are."""
    np.random.seed(seed)
    worths = scratch(PAIRS_OF_DRAWS, np.float64)
    filled = _play_round(net, memo, stakes, states)
    for index in range(filled):
        hand, unseen = states[index, 0], states[index, 1]
        describe(net.player_needs, net.joker_needs, hand, loose_cards(hand), unseen, rows[index])
        targets[index, 0], targets[index, 1] = each_draw(net, memo, hand, unseen, worths)
    return filled


@kernel
def score_player(
    player: Net,
    player_memo: Memo,
    margin: float,
    net: Net,
    memo: Memo,
    hands: Ints,
    stocks: Ints,
    coins: Floats,
    scores: Floats,
) -> None:
    """Let one net play each deal. Write the result in another net's terms, less the deal's value and all luck."""
    for deal in range(len(hands)):
        hand, unseen, drawn, weight = hands[deal], all_of(stocks[deal]), AT_THE_DEAL, 1.0
        scores[deal] = 0.0
        for turn in range(stocks.shape[1]):
            lives, drawn = meet_jokers(net, drawn, unseen, coins[deal, turn])
            weight *= lives
            unseen ^= stocks[deal, turn]
            eleven = hand | stocks[deal, turn]
            hand, least, knocks = net_move(player, player_memo, eleven, unseen, drawn, margin)
            got = knock_value(net, drawn, unseen, least) if knocks else one_ahead(net, memo, hand, unseen)[drawn]
            scores[deal] += weight * (got - after_draw(net, memo, eleven, unseen)[drawn])
            if knocks:
                break


@kernel
def embed(weights: Floats, rows: Ints, out: Floats) -> None:
    """The first layer, for a batch."""
    for sample in range(len(rows)):
        sum_rows(INPUTS, FIRST, weights, rows[sample], out[sample])


@kernel
def spread(rows: Ints, slopes: Floats, gradient: Floats, touched: Ints) -> None:
    """Add each sample's first-layer gradient to the embedding rows that it used."""
    for sample in range(len(rows)):
        for index in range(INPUTS):
            row = rows[sample, index]
            touched[row] = row != BLANK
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
