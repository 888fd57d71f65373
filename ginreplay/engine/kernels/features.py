"""The net's inputs for a hand. None of them knows which suit is which."""

from itertools import product

import numpy as np

from ginreplay.engine.kernels import layout
from ginreplay.engine.kernels.jit import Ints, inner
from ginreplay.engine.kernels.layout import BLANK, CARD_INPUTS, HAND_INPUTS, NEED_STEPS, SCORE_INPUTS, Input
from ginreplay.engine.kernels.machine import count, free_places, lowest_place
from ginreplay.engine.kernels.melds import EVERY_SUIT, at_least, completing, gin_outs, pips, ranks_held


def _run_shapes() -> Ints:
    """A card's window is itself and two ranks on each side: five bits for "held", then five for "loose or unseen"."""
    windows, shapes = np.arange(1024, dtype=np.int64), np.zeros(1024, np.int64)
    for neighbour in (4, 3, 1, 0):
        held, free = windows >> neighbour & 1, windows >> (neighbour + 5) & 1
        shapes = shapes * 3 + np.where(held, 2, free)
    is_loose = windows >> 7 & 1
    return shapes * 2 + is_loose


_RUN_SHAPE = _run_shapes()
# By the melded, loose and unseen cards of a rank, two bits each. Only counts that add up to three or less can occur.
_SET_SHAPE = np.cumsum([sum(counts) <= 3 for counts in product(range(4), repeat=3)], dtype=np.int64) - 1
_NEED_STEP = np.searchsorted(NEED_STEPS, np.arange(NEED_STEPS[-1] + 1), side="right").astype(np.int64) - 1
_HAND = 10 * CARD_INPUTS  # Where the hand's inputs start, after those of its cards.
_SCORE = _HAND + HAND_INPUTS


@inner
def _row(of: Input, first: int, second: int = 0, third: int = 0) -> int:
    row = min(first, of.first - 1) * of.second + min(second, of.second - 1)
    return of.start + row * of.third + min(third, of.third - 1)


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
def _describe_cards(hand: int, loose: int, unseen: int, rows: Ints) -> None:
    cards = hand
    for first in range(0, _HAND, CARD_INPUTS):
        place = lowest_place(cards)
        cards &= cards - 1
        rank, others = (place & 15) - 2, EVERY_SUIT << (place & 15) ^ 1 << place
        window = (hand >> (place - 2) & 31) | ((loose | unseen) >> (place - 2) & 31) << 5
        run = _RUN_SHAPE[window]
        same_rank = _SET_SHAPE[count(others & (hand ^ loose)) * 16 + count(others & loose) * 4 + count(others & unseen)]
        rows[first] = _row(layout.WINDOW, window)
        rows[first + 1] = _row(layout.RANK_AND_RUN, rank, run)
        rows[first + 2] = _row(layout.SET_AND_RUN, same_rank, run)
        rows[first + 3] = _row(layout.RANK_AND_SET, rank, same_rank, run & 1)


@inner
def _describe_hand(hand: int, loose: int, unseen: int, rows: Ints) -> None:
    stock, deadwood, spare = count(unseen), pips(loose), count(loose)
    highest_rank = 64 - free_places(ranks_held(loose)[0] >> 2)
    to_gin = count(gin_outs(hand, loose, unseen))
    to_new_melds, to_longer_melds = count(completing(loose) & unseen), count(completing(hand ^ loose) & unseen)
    # Gin needs a meld of four or more, so the ones still possible say much about a hand's future.
    fours, with_one, with_two, with_three, made = _melds_of_four(hand, hand | unseen)
    _, with_loose, with_loose_pair, _, _ = _melds_of_four(loose, loose | unseen)

    rows[_HAND] = _row(layout.DEADWOOD, deadwood)
    rows[_HAND + 1] = _row(layout.STOCK, stock, spare)
    rows[_HAND + 2] = _row(layout.HIGHEST_LOOSE, highest_rank, spare)
    rows[_HAND + 3] = _row(layout.OUTS, count(completing(hand) & unseen), spare)
    rows[_HAND + 4] = _row(layout.KINDS_OF_OUTS, to_new_melds, to_longer_melds, spare)
    rows[_HAND + 5] = _row(layout.GIN_OUTS_AND_STOCK, to_gin, stock)
    rows[_HAND + 6] = _row(layout.GIN_OUTS_AND_SHAPE, to_gin, made, spare)
    rows[_HAND + 7] = _row(layout.GIN_OUTS_AND_DEADWOOD, to_gin, deadwood)
    rows[_HAND + 8] = _row(layout.FOURS_LACKING_ONE, with_three - made, made, spare)
    rows[_HAND + 9] = _row(layout.FOURS_LACKING_TWO, with_two - with_three, made, spare)
    rows[_HAND + 10] = _row(layout.FOURS_LACKING_MORE, (fours + with_one - 2 * with_two) // 3, spare)
    rows[_HAND + 11] = _row(layout.STOCK_AND_DEADWOOD, stock // 3, deadwood // 3)
    rows[_HAND + 12] = _row(layout.FOURS_FROM_LOOSE, with_loose - with_loose_pair, with_loose_pair, spare)


@inner
def _describe_score(player_needs: int, joker_needs: int, loose: int, unseen: int, rows: Ints) -> None:
    player = _NEED_STEP[min(player_needs, len(_NEED_STEP) - 1)]
    joker = _NEED_STEP[min(joker_needs, len(_NEED_STEP) - 1)]
    deadwood = pips(loose)
    margin = max(deadwood - joker_needs + layout.DEADWOOD_OVER_NEED.first // 2, 0)

    rows[_SCORE] = _row(layout.PLAYER_NEED_AND_STOCK, player, count(unseen) // 2)
    rows[_SCORE + 1] = _row(layout.JOKER_NEED_AND_LOOSE, joker, count(loose))
    rows[_SCORE + 2] = _row(layout.BOTH_NEEDS, player, joker)
    rows[_SCORE + 3] = _row(layout.PLAYER_NEED_AND_DEADWOOD, player, deadwood)
    rows[_SCORE + 4] = _row(layout.JOKER_NEED_AND_DEADWOOD, joker, deadwood // 3)
    rows[_SCORE + 5] = _row(layout.DEADWOOD_OVER_NEED, margin)


@inner
def describe(player_needs: int, joker_needs: int, hand: int, loose: int, unseen: int, rows: Ints) -> None:
    """Write the row numbers of ten cards kept, with these loose cards, facing the unseen cards."""
    _describe_cards(hand, loose, unseen, rows)
    _describe_hand(hand, loose, unseen, rows)
    if player_needs:
        _describe_score(player_needs, joker_needs, loose, unseen, rows)
    else:
        for index in range(SCORE_INPUTS):
            rows[_SCORE + index] = BLANK
