"""The net's inputs and layers. Each input picks one row of an embedding table, by up to three counts."""

from itertools import accumulate
from math import prod
from typing import NamedTuple


class Input(NamedTuple):
    """Where an input's rows start, and how many values each of its counts can take. Larger ones share the last."""

    start: int
    first: int
    second: int = 1
    third: int = 1


_sizes: list[int] = []


def _input(**counts: int) -> Input:
    start = sum(_sizes)
    _sizes.append(prod(counts.values()))
    return Input(start, *counts.values())


RUN_SHAPES = 162
"""Each of a card's four neighbours in its suit is held, unseen or gone, and the card is loose or not."""
SET_SHAPES = 20
"""How many of the other three cards of its rank are melded, loose and unseen."""
NEED_STEPS = (*range(1, 13), 14, 17, 20, 24, 29, 35, 43, 53, 66, 83, 102, 160, 300)
"""The points that a side needs to win, in steps that start at these numbers."""
_STEPS = len(NEED_STEPS)

# For each of the ten cards.
WINDOW = _input(held_and_free_neighbours=1024)
RANK_AND_RUN = _input(rank=13, run=RUN_SHAPES)
SET_AND_RUN = _input(set=SET_SHAPES, run=RUN_SHAPES)
RANK_AND_SET = _input(rank=13, set=SET_SHAPES, is_loose=2)
CARD_INPUTS = len(_sizes)

# For the hand.
DEADWOOD = _input(deadwood=64)
STOCK = _input(stock=42, loose=8)
HIGHEST_LOOSE = _input(pips=11, loose=8)
OUTS = _input(outs=16, loose=8)
KINDS_OF_OUTS = _input(to_new_melds=8, to_longer_melds=6, loose=8)
GIN_OUTS_AND_STOCK = _input(gin_outs=10, stock=42)
GIN_OUTS_AND_SHAPE = _input(gin_outs=10, has_four=2, loose=8)
GIN_OUTS_AND_DEADWOOD = _input(gin_outs=10, deadwood=24)
FOURS_LACKING_ONE = _input(fours=8, has_four=2, loose=8)
FOURS_LACKING_TWO = _input(fours=12, has_four=2, loose=8)
FOURS_LACKING_MORE = _input(fours_by_threes=16, loose=8)
STOCK_AND_DEADWOOD = _input(stock_by_threes=14, deadwood_by_threes=16)
FOURS_FROM_LOOSE = _input(with_one=9, with_two=4, loose=8)
HAND_INPUTS = len(_sizes) - CARD_INPUTS

# For the score. A net that plays for points takes the blank row for each, which stays at zero.
BLANK = _input(only=1).start
PLAYER_NEED_AND_STOCK = _input(need=_STEPS, stock_by_twos=21)
JOKER_NEED_AND_LOOSE = _input(need=_STEPS, loose=11)
BOTH_NEEDS = _input(player=_STEPS, joker=_STEPS)
PLAYER_NEED_AND_DEADWOOD = _input(need=_STEPS, deadwood=16)
JOKER_NEED_AND_DEADWOOD = _input(need=_STEPS, deadwood_by_threes=24)
DEADWOOD_OVER_NEED = _input(margin=49)
SCORE_INPUTS = 6

ROWS = sum(_sizes)
INPUTS = 10 * CARD_INPUTS + HAND_INPUTS + SCORE_INPUTS

# Units in the three hidden layers. At these sizes an evaluation takes under half of one OpenSpiel deadwood call.
FIRST, SECOND, THIRD = 128, 64, 32
# The weights lie in one flat array. A dense layer has a row for each input, and then one for its biases.
SHAPES = ((ROWS, FIRST), (FIRST + 1, SECOND), (SECOND + 1, THIRD), (THIRD + 1, 2))
TO_SECOND, TO_THIRD, TO_OUTPUT, WEIGHTS = accumulate(rows * width for rows, width in SHAPES)
POINTS_PER_UNIT = 10.0
"""Scales the outputs, so that the weights stay near 1."""

STOCKS = 43
"""The stock holds fewer cards than this, beside its jokers."""
DEADWOODS = 101
"""A hand's deadwood is below this."""
COUNTS = 44
"""The Joker's deadwood is below this."""
SECOND_JOKER = 2
"""A round's ending is three numbers: this or the jokers drawn at a knock, then the cards left, then the deadwood."""
ENDINGS = (3, STOCKS, DEADWOODS)
