"""Deadwood and outs on bit sets."""

import numpy as np

from ginreplay.engine.kernels.jit import Ints, inner, kernel
from ginreplay.engine.kernels.machine import count, lowest_place

SUIT = 0x7FFC
"""The 13 cards of the first suit."""
EVERY_SUIT = 0x0001_0001_0001_0001
"""Multiplying by this copies ranks from the first suit into all four."""
DECK = SUIT * EVERY_SUIT

_RANKS_HELD = np.arange(1 << 13)[:, None] >> np.arange(13) & 1
_PIPS = (_RANKS_HELD * np.minimum(np.arange(1, 14), 10)).sum(axis=1).astype(np.uint8)


@inner
def pips(cards: int) -> int:
    total = 0
    for suit in range(4):
        total += _PIPS[cards >> (16 * suit + 2) & 0x1FFF]
    return total


@inner
def ranks_held(cards: int) -> tuple[int, int, int, int]:
    """The ranks held at least once, twice, three times and four times, as bits of the first suit."""
    return at_least(cards & SUIT, cards >> 16 & SUIT, cards >> 32 & SUIT, cards >> 48 & SUIT)


@inner
def at_least(a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    """The bits that are set in at least one, two, three and all four of the arguments."""
    return a | b | c | d, (a & b) | (c & d) | ((a | b) & (c | d)), (a & b & (c | d)) | (c & d & (a | b)), a & b & c & d


@inner
def _in_runs(cards: int) -> int:
    starts = cards & cards >> 1 & cards >> 2
    return starts | starts << 1 | starts << 2


@inner
def _in_sets(cards: int) -> int:
    return cards & ranks_held(cards)[2] * EVERY_SUIT


@inner
def _ways(same_rank: int) -> int:
    return 1 if same_rank == 0 else 2 if count(same_rank) == 3 else 6


@inner
def _way(same_rank: int, way: int) -> int:
    """A way to use three or four cards of a rank: no set, the set, or a set of four less one suit."""
    return 0 if way == 0 else same_rank if way == 1 else same_rank & ~(SUIT << 16 * (way - 2))


@inner
def loose_cards(hand: int) -> int:
    """The unmelded cards at the least deadwood, for up to 11 cards."""
    runs, sets = _in_runs(hand), _in_sets(hand)
    if runs & sets == 0:
        return hand & ~(runs | sets)
    first = sets & EVERY_SUIT << (lowest_place(sets) & 15)
    second = (sets ^ first) & EVERY_SUIT << (lowest_place(sets ^ first) & 15)
    third = sets ^ first ^ second
    best, least = hand, 1 << 30
    for a in range(_ways(first)):
        for b in range(_ways(second)):
            for c in range(_ways(third)):
                rest = hand & ~(_way(first, a) | _way(second, b) | _way(third, c))
                loose = rest & ~_in_runs(rest)
                cost = 16 * pips(loose) + count(loose)
                if cost < least:
                    best, least = loose, cost
    return best


@inner
def completing(cards: int) -> int:
    """The cards that would make a meld with two or more of these."""
    in_runs = (cards << 1 & cards << 2) | (cards << 1 & cards >> 1) | (cards >> 1 & cards >> 2)
    return (in_runs | ranks_held(cards)[1] * EVERY_SUIT) & DECK


@inner
def gin_outs(hand: int, loose: int, unseen: int) -> int:
    """The unseen cards whose draw would allow gin."""
    if loose == 0:
        return unseen
    outs = 0
    # A draw melds at most four more cards, and one is thrown.
    draws = completing(hand) & unseen if count(hand & ~(_in_runs(hand) | _in_sets(hand))) <= 5 else 0
    while draws:
        draw = draws & -draws
        draws ^= draw
        eleven = hand | draw
        hopeless = eleven & ~(_in_runs(eleven) | _in_sets(eleven))
        throws = hand if hopeless == 0 else hopeless if count(hopeless) == 1 else 0
        while throws and not outs & draw:
            if loose_cards(eleven ^ (throws & -throws)) == 0:
                outs |= draw
            throws &= throws - 1
    return outs


@kernel
def deadwoods(hands: Ints, out: Ints) -> None:
    for index in range(len(hands)):
        out[index] = pips(loose_cards(hands[index]))
