"""The net's inputs. Each picks one row of an embedding table, and none knows which suit is which."""

from itertools import accumulate, product

import numpy as np

from ginreplay.engine.kernels.jit import Ints, inner
from ginreplay.engine.kernels.machine import count, free_places, lowest_place
from ginreplay.engine.kernels.melds import EVERY_SUIT, at_least, completing, gin_outs, pips, ranks_held

# A card's window is the two ranks on each side of it, and itself, twice: five bits for "held", five for "loose or
# unseen". Its run is the same more coarsely: each neighbour held, unseen or gone, and whether the card is loose.
_HELD, _FREE = (np.arange(1024)[:, None] >> np.array([0, 1, 3, 4]) + shift & 1 for shift in (0, 5))
_RUN = (np.where(_HELD, 2, _FREE) * 3 ** np.arange(4)).sum(axis=1) * 2 + (np.arange(1024) >> 7 & 1)
# A card's set is how many others of its rank are melded, loose and unseen, two bits each.
_SET = np.cumsum([sum(counts) <= 3 for counts in product(range(4), repeat=3)]) - 1
_RUNS, _SETS = 162, 20

_CARD_TABLES = (1024, 13 * _RUNS, _SETS * _RUNS, 13 * _SETS * 2)
_HAND_TABLES = (64, 42 * 8, 11 * 8, 16 * 8, 48 * 8, 10 * 42, 20 * 8, 10 * 24, 16 * 8, 24 * 8, 16 * 8, 14 * 16, 36 * 8)
_STARTS = tuple(accumulate(_CARD_TABLES + _HAND_TABLES, initial=0))
ROWS = _STARTS[-1]
WINDOW_ROWS = _CARD_TABLES[0]
INPUTS = 10 * len(_CARD_TABLES) + len(_HAND_TABLES)


@inner
def _melds_of_four(cards: int, available: int) -> tuple[int, int, int, int, int]:
    """How many four-card melds can still be made: in all, and with at least 1, 2, 3 and 4 of `cards` in them."""
    runs, sets = available & available >> 1 & available >> 2 & available >> 3, ranks_held(available)[3]
    in_run, in_set = at_least(cards, cards >> 1, cards >> 2, cards >> 3), ranks_held(cards)
    return (
        count(runs) + count(sets),
        count(runs & in_run[0]) + count(sets & in_set[0]),
        count(runs & in_run[1]) + count(sets & in_set[1]),
        count(runs & in_run[2]) + count(sets & in_set[2]),
        count(runs & in_run[3]) + count(sets & in_set[3]),
    )


@inner
def describe(hand: int, loose: int, unseen: int, rows: Ints) -> None:
    """Write the INPUTS row numbers of ten cards kept, with these loose cards, facing the unseen cards."""
    cards = hand
    for index in range(10):
        place = lowest_place(cards)
        cards &= cards - 1
        rank, others = (place & 15) - 2, EVERY_SUIT << (place & 15) ^ 1 << place
        window = (hand >> (place - 2) & 31) | ((loose | unseen) >> (place - 2) & 31) << 5
        run = _RUN[window]
        same = _SET[count(others & (hand ^ loose)) * 16 + count(others & loose) * 4 + count(others & unseen)]
        rows[4 * index] = window
        rows[4 * index + 1] = _STARTS[1] + rank * _RUNS + run
        rows[4 * index + 2] = _STARTS[2] + same * _RUNS + run
        rows[4 * index + 3] = _STARTS[3] + (rank * _SETS + same) * 2 + (run & 1)

    # A game never has 42 unseen cards, but a hint on ten cards with no discard named does.
    left, deadwood, spare = min(count(unseen), 41), pips(loose), min(count(loose), 7)
    highest = min(64 - free_places(ranks_held(loose)[0] >> 2), 10)
    outs = min(count(gin_outs(hand, loose, unseen)), 9)
    new_melds, longer_melds = count(completing(loose) & unseen), count(completing(hand ^ loose) & unseen)
    # Gin needs a meld of four or more, so the ones still possible say much about a hand's future.
    fours, with_one, with_two, with_three, made = _melds_of_four(hand, hand | unseen)
    _, with_loose, with_loose_pair, _, _ = _melds_of_four(loose, loose | unseen)
    has_four = min(made, 1)

    rows[40] = _STARTS[4] + min(deadwood, 63)
    rows[41] = _STARTS[5] + left * 8 + spare
    rows[42] = _STARTS[6] + highest * 8 + spare
    rows[43] = _STARTS[7] + min(count(completing(hand) & unseen), 15) * 8 + spare
    rows[44] = _STARTS[8] + (min(new_melds, 7) * 6 + min(longer_melds, 5)) * 8 + spare
    rows[45] = _STARTS[9] + outs * 42 + left
    rows[46] = _STARTS[10] + (outs * 2 + has_four) * 8 + spare
    rows[47] = _STARTS[11] + outs * 24 + min(deadwood, 23)
    rows[48] = _STARTS[12] + (min(with_three - made, 7) * 2 + has_four) * 8 + spare
    rows[49] = _STARTS[13] + (min(with_two - with_three, 11) * 2 + has_four) * 8 + spare
    rows[50] = _STARTS[14] + min((fours + with_one - 2 * with_two) // 3, 15) * 8 + spare
    rows[51] = _STARTS[15] + left // 3 * 16 + min(deadwood // 3, 15)
    rows[52] = _STARTS[16] + (min(with_loose - with_loose_pair, 8) * 4 + min(with_loose_pair, 3)) * 8 + spare
