"""Perfect play once the stock is nearly gone, by working back over every hand that could come about."""

from collections.abc import Sequence

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.odds import knock_odds
from ginreplay.game.position import Position

SOLVABLE = 6
"""Up to this many unseen cards, solving costs about as much as looking two draws ahead. Each more is five times it."""


def solve(position: Position, hands: Sequence[int]) -> list[float]:
    """The exact value of playing on with each of these hands, which are ten of the position's cards."""
    rules, unseen = position.rules, len(position.unseen)
    # Sets of cards are numbered by their places in this list, so the stock's subsets are the numbers below 2**unseen.
    cards = (*position.unseen, *position.hand)
    members = np.arange(1 << len(cards))[:, None] >> np.arange(len(cards)) & 1
    tens, elevens = (np.flatnonzero(members.sum(axis=1) == size) for size in (HAND_SIZE, HAND_SIZE + 1))
    after_discard = np.searchsorted(tens, elevens[:, None] ^ 1 << np.nonzero(members[elevens])[1].reshape(-1, 11))
    # A hand that already holds the card cannot draw it. It gets some other hand's place, which nothing then reads.
    after_draw = [np.searchsorted(elevens, tens | 1 << card).clip(max=len(elevens) - 1) for card in range(unseen)]
    bits: Ints = members[tens] @ [card.bit for card in cards]
    deadwoods(bits, deadwood := np.empty_like(bits))

    best_discard: list[Floats] = []  # By stock, then by jokers drawn and hand of eleven.
    for stock in range(1 << unseen):
        left, jokers = stock.bit_count(), rules.jokers
        draws = [best_discard[stock ^ 1 << card][:, after_draw[card]] for card in range(unseen) if stock >> card & 1]
        total = sum(draws, np.zeros((2, len(tens))))
        one_drawn = (total[1] - (jokers - 1) * deadwood) / (left + jokers - 1)
        playing_on = np.stack([(total[0] + jokers * one_drawn) / (left + jokers), one_drawn])
        knocks = np.full((2, deadwood.max() + rules.knock_limit + 1), -np.inf)
        for drawn, own in np.ndindex(2, rules.knock_limit + 1):
            knocks[drawn, own] = knock_odds(rules, left, drawn, own).value
        best_discard.append(np.take(np.maximum(playing_on, knocks[:, deadwood]), after_discard.T, axis=1).max(axis=1))
    return [float(playing_on[position.jokers_drawn, bits == hand][0]) for hand in hands]
