"""Expectimax over the draws. Values come in pairs: with no joker drawn, and with one."""

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints, inlined, inner, kernel
from ginreplay.engine.kernels.layout import STOCKS
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import DECK, completing, gin_outs, loose_cards, pips
from ginreplay.engine.kernels.net import NEVER, Net, estimate, knock_value, with_jokers
from ginreplay.engine.kernels.suits import as_named, in_order, suit_order

# The search skips a discard that breaks a meld: one that leaves more than this many extra loose cards.
_MELD_BREAK = 2
# A hand is stuck with this few loose cards and under two gin outs. Breaking a meld may then be right.
_STUCK = 2
# A hand is ragged with at least this many loose cards...
_RAGGED = 4
# ...while at least this many cards are unseen.
_EARLY = 24
# In a ragged hand, the search skips a discard whose `_hope` is this many outs below the best.
# That spares a third of the work, and moves a value near the best by 0.001 on average.
_HOPELESS = 1.8
# What each of these adds to a hand's `_hope`, in outs.
_A_NEIGHBOUR, _A_PIP, _A_LOOSE_CARD = 0.3, -0.1, -1.2
# Two draws ahead, an inner discard is deepened when the bare net puts it this close to the best.
_DEEPEN_WITHIN = 0.5
PAIRS_OF_DRAWS = 2 * STOCKS

# The memo holds recent estimates, since throwing a then b keeps the same hand as b then a. It fits a core's cache.
_SLOTS = 1 << 13
MEMO = np.dtype([("hand", "i8"), ("unseen", "i8"), ("none_drawn", "f8"), ("one_drawn", "f8")])
Memo = np.ndarray[tuple[int], np.dtype[np.void]]


def new_memo() -> Memo:
    return np.zeros(_SLOTS, MEMO)


@inner
def bare_value(net: Net, memo: Memo, hand: int, loose: int, unseen: int) -> tuple[float, float]:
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
def _is_stuck(kept: Ints, loose: Ints, unseen: int) -> bool:
    for index in range(11):
        if count(loose[index]) <= _STUCK and count(gin_outs(kept[index], loose[index], unseen)) >= 2:
            return False
    return True


@inner
def value_discards(net: Net, memo: Memo, eleven: int, unseen: int, kept: Ints, values: Floats) -> int:
    """Write each hand that a discard could keep, and its pair of bare values. Return the least deadwood."""
    loose = scratch(11, np.int64)
    cards, fewest, least = eleven, 11, 100
    for index in range(11):
        kept[index] = eleven ^ (cards & -cards)
        cards &= cards - 1
        loose[index] = loose_cards(kept[index])
        fewest, least = min(fewest, count(loose[index])), min(least, pips(loose[index]))
    most_loose = fewest + _MELD_BREAK
    if fewest == 0:
        most_loose = 0
    elif fewest <= _STUCK and _is_stuck(kept, loose, unseen):
        most_loose = 10
    ragged = fewest >= _RAGGED and count(unseen) >= _EARLY
    hopes, floor = scratch(11, np.float64), NEVER
    for index in range(11):
        hopes[index] = NEVER
        if count(loose[index]) <= most_loose:
            hopes[index] = _hope(kept[index], loose[index], unseen) if ragged else 0.0
        floor = max(floor, hopes[index] - _HOPELESS)
    for index in range(11):
        values[2 * index] = values[2 * index + 1] = NEVER
        # Near a match's end, the least deadwood may be worth more than any outs.
        if hopes[index] >= floor or (net.player_needs and pips(loose[index]) == least):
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
def after_draw(net: Net, memo: Memo, eleven: int, unseen: int) -> tuple[float, float]:
    """The bare value of the best discard or knock."""
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    least = value_discards(net, memo, eleven, unseen, kept, values)
    return (
        max(values[2 * best_index(values, 0)], knock_value(net, 0, unseen, least)),
        max(values[2 * best_index(values, 1) + 1], knock_value(net, 1, unseen, least)),
    )


@inner
def each_draw(net: Net, memo: Memo, hand: int, unseen: int, worths: Floats) -> tuple[float, float]:
    """Write the pair that `after_draw` gives for each unseen card, and return their mean."""
    draws, none_drawn, one_drawn = unseen, 0.0, 0.0
    for index in range(count(unseen)):
        draw = draws & -draws
        draws ^= draw
        worths[2 * index], worths[2 * index + 1] = after_draw(net, memo, hand | draw, unseen ^ draw)
        none_drawn, one_drawn = none_drawn + worths[2 * index], one_drawn + worths[2 * index + 1]
    return none_drawn / max(count(unseen), 1), one_drawn / max(count(unseen), 1)


@inlined
def one_ahead(net: Net, memo: Memo, hand: int, unseen: int) -> tuple[float, float]:
    mean = each_draw(net, memo, hand, unseen, scratch(PAIRS_OF_DRAWS, np.float64))
    return with_jokers(net, mean, unseen, pips(loose_cards(hand)))


@inlined
def two_ahead(net: Net, memo: Memo, hand: int, unseen: int) -> tuple[float, float]:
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
def value_hands(net: Net, memo: Memo, states: Ints, depth: int, values: Floats, facts: Ints, worths: Floats) -> None:
    """Value playing on, for each row of ten cards, unseen cards and jokers drawn.

    Its `facts` are its deadwood, gin outs and number of loose cards. At depth 1, its `worths` are its value after
    each unseen card, and then after a joker.
    """
    pairs = scratch(PAIRS_OF_DRAWS, np.float64)
    for row in range(len(states)):
        named_unseen, drawn = states[row, 1], states[row, 2]
        order = suit_order(states[row, 0], named_unseen)
        hand, unseen = in_order(states[row, 0], order), in_order(named_unseen, order)
        loose = loose_cards(hand)
        facts[row, 0] = pips(loose)
        facts[row, 1] = as_named(gin_outs(hand, loose, unseen), order)
        facts[row, 2] = count(loose)
        if depth == 0:
            values[row] = bare_value(net, memo, hand, loose, unseen)[drawn]
        elif depth == 2:
            values[row] = two_ahead(net, memo, hand, unseen)[drawn]
        else:
            pair = with_jokers(net, each_draw(net, memo, hand, unseen, pairs), unseen, pips(loose))
            values[row] = pair[drawn]
            draws = unseen
            for index in range(count(unseen)):
                card = as_named(draws & -draws, order)
                draws &= draws - 1
                worths[row, count(named_unseen & (card - 1))] = pairs[2 * index + drawn]
            worths[row, count(unseen)] = net.second_joker[pips(loose)] if drawn else pair[1]


@kernel
def value_deals(net: Net, memo: Memo, deals: Ints, values: Floats) -> None:
    """The bare value of each deal: ten cards and the upcard."""
    for row in range(len(deals)):
        eleven = in_order(deals[row], suit_order(deals[row], DECK ^ deals[row]))
        values[row] = after_draw(net, memo, eleven, DECK ^ eleven)[0]
