"""The end of the stock, where the net is weakest and looking further ahead is cheap."""

from collections.abc import Sequence

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.search import Search
from ginreplay.game.cards import from_bits
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.position import Position

SOLVABLE = 6
"""Up to this many unseen cards, solving costs about as much as looking two draws ahead. Each more is five times it."""
SHORT_STOCK = 10
"""Up to this many unseen cards, three draws ahead cost about as much as two do with a full stock."""
_DEEPEN_WITHIN = 1.5  # Points. On the way there, a discard is followed up if one draw ahead puts it this near the best.
_DIGITS = 9  # Values are rounded to this, so that the order of a sum cannot part two equal moves.


def is_solvable(position: Position) -> bool:
    return position.cards_left <= SOLVABLE and not position.forgotten


def is_short(position: Position) -> bool:
    return position.cards_left <= SHORT_STOCK and not position.forgotten


def three_ahead(search: Search, hand: int, unseen: int, jokers_drawn: int) -> float:
    """The value of playing on with ten cards, three draws ahead."""
    net, jokers = search.net, search.net.jokers - jokers_drawn
    if jokers_drawn:
        total = jokers * net.second_joker.item(search.hands([(hand, unseen, 1, 0)], 0)[0].deadwood)
    else:
        total = jokers * three_ahead(search, hand, unseen, 1)
    for draw in from_bits(unseen):
        eleven, rest = hand | draw.bit, unseen ^ draw.bit
        states = [(eleven ^ card.bit, rest, jokers_drawn, 0) for card in from_bits(eleven)]
        valued = search.hands(states, 1)
        floor = max(kept.value for kept in valued) - _DEEPEN_WITHIN
        leading = [state for state, kept in zip(states, valued, strict=True) if kept.value >= floor]
        values = [kept.value for kept in search.hands(leading, 2)]
        least = min(kept.deadwood for kept in valued)
        if least < net.knocks.shape[2]:
            values.append(net.knocks.item(jokers_drawn, rest.bit_count(), least))
        total += max(values)
    return round(total / (unseen.bit_count() + jokers), _DIGITS)


def solve(net: Net, position: Position, hands: Sequence[int]) -> list[float]:
    """The exact value of playing on with each of these hands, by working back over every hand that could come about.

    They are ten of the position's cards. Of the net, only the endings count.
    """
    unseen = len(position.unseen)
    cards = (*position.unseen, *position.hand, *filter(None, [position.upcard]))
    # Sets of cards are numbered by their places in that list, so the stock's subsets are the numbers below 2**unseen.
    members = np.arange(1 << len(cards))[:, None] >> np.arange(len(cards)) & 1
    tens, elevens = (np.flatnonzero(members.sum(axis=1) == size) for size in (HAND_SIZE, HAND_SIZE + 1))
    places_held = np.nonzero(members[elevens])[1].reshape(-1, HAND_SIZE + 1)
    after_discard = np.searchsorted(tens, elevens[:, None] ^ 1 << places_held)
    # A hand that already holds the card cannot draw it. It gets some other hand's place, which nothing then reads.
    after_draw = [np.searchsorted(elevens, tens | 1 << card).clip(max=len(elevens) - 1) for card in range(unseen)]
    bits: Ints = members[tens] @ np.array([card.bit for card in cards], np.int64)
    deadwood = np.empty_like(bits)
    deadwoods(bits, deadwood)
    second_joker, limit = net.second_joker[deadwood], position.rules.knock_limit
    knocks = [
        np.where(deadwood <= limit, net.knocks[:, left, deadwood.clip(max=limit)], -np.inf)
        for left in range(unseen + 1)
    ]

    best_discard: list[Floats] = []  # By stock, then by jokers drawn and hand of eleven.
    for stock in range(1 << unseen):
        left, jokers = stock.bit_count(), net.jokers
        draws = [best_discard[stock ^ 1 << card][:, after_draw[card]] for card in range(unseen) if stock >> card & 1]
        total = sum(draws, np.zeros((2, len(tens))))
        one_drawn = (total[1] + (jokers - 1) * second_joker) / (left + jokers - 1)
        playing_on = np.stack([(total[0] + jokers * one_drawn) / (left + jokers), one_drawn])
        best_discard.append(np.take(np.maximum(playing_on, knocks[left]), after_discard.T, axis=1).max(axis=1))
    return [round(float(playing_on[position.jokers_drawn, bits == hand][0]), _DIGITS) for hand in hands]
