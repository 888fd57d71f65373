"""Expectimax over the draws. Values come in pairs: with no joker drawn, and with one."""

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints, inlined, inner, kernel
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import completing, gin_outs, loose_cards, pips
from ginreplay.engine.kernels.net import NEVER, estimate, knock_value, with_jokers

# Inside the search, a discard that breaks a meld is not valued: it leaves more than this many extra loose cards.
# A hand with this few loose cards and under two gin outs is stuck, though, and tries everything.
_MELD_BREAK = 2
# Nor, in a hand with this many loose cards and this many still unseen, is one that gives up this many outs of `_hope`.
# That spares a third of the work, and moves a value near the best by 0.001 on average.
_RAGGED, _EARLY, _HOPELESS = 4, 24, 1.8
_A_NEIGHBOUR, _A_PIP, _A_LOOSE_CARD = 0.3, -0.1, -1.2  # What each is worth beside an out.
# Two draws ahead, an inner discard is deepened when the bare net puts it this close to the best.
_DEEPEN_WITHIN = 0.5

# The memo holds recent estimates, since throwing a then b keeps the same hand as b then a. It fits a core's cache.
_SLOTS = 1 << 13
MEMO = np.dtype([("hand", "i8"), ("unseen", "i8"), ("none_drawn", "f8"), ("one_drawn", "f8")])
Memo = np.ndarray[tuple[int], np.dtype[np.void]]


def new_memo() -> Memo:
    return np.zeros(_SLOTS, MEMO)


@inner
def bare_value(net: Floats, memo: Memo, hand: int, loose: int, unseen: int) -> tuple[float, float]:
    mixed = hand * 0x2545_F491_4F6C_DD1D + unseen * 0x1B87_3593_CC9E_2D51  # Any large odd numbers would do.
    slot = memo[((mixed ^ mixed >> 29) * 0x2545_F491_4F6C_DD1D) >> 50 & (_SLOTS - 1)]
    if slot["hand"] != hand or slot["unseen"] != unseen:
        slot["hand"], slot["unseen"] = hand, unseen
        slot["none_drawn"], slot["one_drawn"] = estimate(net, hand, loose, unseen)
    return slot["none_drawn"], slot["one_drawn"]


@inner
def _hope(hand: int, loose: int, unseen: int) -> float:
    """A rough worth of ten cards, in outs. One that needs a melded card counts half."""
    outs = (count(completing(loose) & unseen) + count(completing(hand) & unseen)) / 2
    neighbours = count((loose << 1 | loose >> 1) & unseen)
    hope: float = outs + _A_NEIGHBOUR * neighbours + _A_PIP * pips(loose) + _A_LOOSE_CARD * count(loose)
    return hope


@inner
def value_discards(net: Floats, memo: Memo, eleven: int, unseen: int, kept: Ints, values: Floats) -> int:
    """Write each hand that a discard could keep, and its pair of bare values. Return the least deadwood."""
    loose = scratch(11, np.int64)
    cards, fewest, least = eleven, 11, 100
    for index in range(11):
        kept[index] = eleven ^ (cards & -cards)
        cards &= cards - 1
        loose[index] = loose_cards(kept[index])
        fewest, least = min(fewest, count(loose[index])), min(least, pips(loose[index]))
    stuck = fewest <= _MELD_BREAK
    for index in range(11):
        stuck = stuck and (count(loose[index]) > _MELD_BREAK or count(gin_outs(kept[index], loose[index], unseen)) < 2)
    most = 0 if fewest == 0 else 10 if stuck else fewest + _MELD_BREAK
    hopes, floor, ragged = scratch(11, np.float64), NEVER, fewest >= _RAGGED and count(unseen) >= _EARLY
    for index in range(11):
        hopes[index] = (
            NEVER if count(loose[index]) > most else _hope(kept[index], loose[index], unseen) if ragged else 0.0
        )
        floor = max(floor, hopes[index] - _HOPELESS)
    for index in range(11):
        values[2 * index] = values[2 * index + 1] = NEVER
        if hopes[index] >= floor:
            values[2 * index], values[2 * index + 1] = bare_value(net, memo, kept[index], loose[index], unseen)
    return least


@inner
def best_index(values: Floats, jokers_drawn: int) -> int:
    best = 0
    for index in range(1, 11):
        if values[2 * index + jokers_drawn] > values[2 * best + jokers_drawn]:
            best = index
    return best


@inlined
def after_draw(net: Floats, memo: Memo, eleven: int, unseen: int) -> tuple[float, float]:
    """The bare value of the best discard or knock."""
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    least = value_discards(net, memo, eleven, unseen, kept, values)
    return (
        max(values[2 * best_index(values, 0)], knock_value(net, 0, unseen, least)),
        max(values[2 * best_index(values, 1) + 1], knock_value(net, 1, unseen, least)),
    )


@inlined
def mean_draw(net: Floats, memo: Memo, hand: int, unseen: int) -> tuple[float, float]:
    """The mean of `after_draw` over the unseen cards."""
    draws, none_drawn, one_drawn = unseen, 0.0, 0.0
    while draws:
        draw = draws & -draws
        draws ^= draw
        values = after_draw(net, memo, hand | draw, unseen ^ draw)
        none_drawn, one_drawn = none_drawn + values[0], one_drawn + values[1]
    return none_drawn / max(count(unseen), 1), one_drawn / max(count(unseen), 1)


@inner
def one_ahead(net: Floats, memo: Memo, hand: int, unseen: int) -> tuple[float, float]:
    return with_jokers(net, mean_draw(net, memo, hand, unseen), unseen, pips(loose_cards(hand)))


@inlined
def two_ahead(net: Floats, memo: Memo, hand: int, unseen: int) -> tuple[float, float]:
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    draws, none_drawn, one_drawn = unseen, 0.0, 0.0
    while draws:
        draw = draws & -draws
        draws ^= draw
        least = value_discards(net, memo, hand | draw, unseen ^ draw, kept, values)
        bars = (
            values[2 * best_index(values, 0)] - _DEEPEN_WITHIN,
            values[2 * best_index(values, 1) + 1] - _DEEPEN_WITHIN,
        )
        best = knock_value(net, 0, unseen ^ draw, least), knock_value(net, 1, unseen ^ draw, least)
        for index in range(11):
            if least and (values[2 * index] >= bars[0] or values[2 * index + 1] >= bars[1]):
                deep = one_ahead(net, memo, kept[index], unseen ^ draw)
                best = max(best[0], deep[0]), max(best[1], deep[1])
        none_drawn, one_drawn = none_drawn + best[0], one_drawn + best[1]
    mean = none_drawn / max(count(unseen), 1), one_drawn / max(count(unseen), 1)
    return with_jokers(net, mean, unseen, pips(loose_cards(hand)))


@kernel
def value_hands(net: Floats, memo: Memo, states: Ints, depth: int, values: Floats, facts: Ints) -> None:
    """For each row of ten cards and unseen cards, write the pair of values of playing on, its deadwood and gin outs."""
    for index in range(len(states)):
        hand, unseen = states[index, 0], states[index, 1]
        loose = loose_cards(hand)
        facts[index, 0], facts[index, 1] = pips(loose), gin_outs(hand, loose, unseen)
        if depth == 0:
            values[index, 0], values[index, 1] = bare_value(net, memo, hand, loose, unseen)
        elif depth == 1:
            values[index, 0], values[index, 1] = one_ahead(net, memo, hand, unseen)
        else:
            values[index, 0], values[index, 1] = two_ahead(net, memo, hand, unseen)


@kernel
def value_draws(net: Floats, memo: Memo, states: Ints, values: Floats) -> None:
    """For each row of eleven cards and unseen cards, write `after_draw`: the very value that `one_ahead` averages."""
    for index in range(len(states)):
        values[index, 0], values[index, 1] = after_draw(net, memo, states[index, 0], states[index, 1])
