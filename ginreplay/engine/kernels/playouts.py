"""Rounds played to their end on given shuffles.

A shuffle orders the cards without the jokers. The first joker's time comes from a coin, and the last one is not
sampled at all: each turn is weighted by the exact chance of living to see it.
"""

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints, inlined, inner, kernel
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import loose_cards, pips
from ginreplay.engine.kernels.net import card_chance, knock_value
from ginreplay.engine.kernels.search import Memo, best_index, one_ahead, value_discards

SECOND_JOKER = 2
"""A round's end is three numbers: this or the jokers drawn at a knock, then the cards left, then the deadwood."""
AT_THE_DEAL = -1
"""In place of the jokers drawn: the next card is the upcard, which is never a joker."""
FOR_POINTS = -1
KNOCK_AT = (FOR_POINTS, 0, 1, 2, 3, 4, 5, 7, 9, 30)
"""The policies for a close match: knock when it earns most points, or as soon as the deadwood is this low."""
_POLICIES = len(KNOCK_AT)


@inner
def _meet_jokers(net: Floats, jokers_drawn: int, unseen: int, coin: float) -> tuple[float, int]:
    """The chance that a card is drawn before the round ends, and the jokers drawn by then."""
    if jokers_drawn == AT_THE_DEAL:
        return 1.0, 0
    no_joker = 0.0 if jokers_drawn else card_chance(net, 0, unseen)
    lives = no_joker + (1 - no_joker) * card_chance(net, 1, unseen)
    return lives, int(coin * lives >= no_joker)


@inner
def _all_of(cards: Ints) -> int:
    bits = 0
    for index in range(len(cards)):
        bits |= cards[index]
    return bits


@inlined
def _for_points(net: Floats, memo: Memo, hand: int, drawn: int, stock: Ints, coins: Floats, ends: Floats) -> float:
    """The round's points with the luck taken out: only what looking ahead adds to the bare net is summed."""
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    unseen, weight = _all_of(stock), 1.0
    points = one_ahead(net, memo, hand, unseen)[drawn]
    for turn in range(len(stock)):
        lives, drawn = _meet_jokers(net, drawn, unseen, coins[turn])
        weight *= lives
        unseen ^= stock[turn]
        least = value_discards(net, memo, hand | stock[turn], unseen, kept, values)
        best, knock = best_index(values, drawn), knock_value(net, drawn, unseen, least)
        hand = kept[best]
        waiting = one_ahead(net, memo, hand, unseen)[drawn] if least else knock
        points += weight * (max(waiting, knock) - max(values[2 * best + drawn], knock))
        if knock >= waiting:
            ends[drawn, count(unseen), least] += weight
            break
    return points


@kernel
def play_for_points(
    net: Floats, memo: Memo, hands: Ints, drawn: int, stocks: Ints, coins: Floats, points: Floats, knocks: Floats
) -> None:
    """Play every hand on every shuffle. Write points[shuffle, hand], and add each hand's knocks to its tally."""
    for shuffle in range(len(stocks)):
        for index in range(len(hands)):
            stock, tally = stocks[shuffle], knocks[index]
            points[shuffle, index] = _for_points(net, memo, hands[index], drawn, stock, coins[shuffle], tally)


@kernel
def play_for_match(
    net: Floats, memo: Memo, hands: Ints, jokers_drawn: int, stocks: Ints, coins: Floats, worth: Floats, won: Floats,
    ends: Floats,
) -> None:  # fmt: skip
    """Play each hand on its shuffle under every policy of KNOCK_AT. They discard alike, so one playing serves all.

    Add the `worth` of each end, negative for an illegal knock, to won[shuffle, policy]. Unless `ends` is empty,
    also tally them there by policy.
    """
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    for shuffle in range(len(stocks)):
        hand, unseen, drawn, weight = hands[shuffle], _all_of(stocks[shuffle]), jokers_drawn, 1.0
        playing = (1 << _POLICIES) - 1
        while playing:
            turn, held = stocks.shape[1] - count(unseen), pips(loose_cards(hand))
            lives, drawn = _meet_jokers(net, drawn, unseen, coins[shuffle, turn] if unseen else 0.0)
            lost, weight, least, knock, waiting = weight * (1 - lives), weight * lives, 0, 0.0, 0.0
            if unseen:
                unseen ^= stocks[shuffle, turn]
                least = value_discards(net, memo, hand | stocks[shuffle, turn], unseen, kept, values)
                best = best_index(values, drawn)
                hand, knock, waiting = kept[best], knock_value(net, drawn, unseen, least), values[2 * best + drawn]
            for policy in range(_POLICIES):
                if playing >> policy & 1:
                    wants = knock >= waiting if KNOCK_AT[policy] == FOR_POINTS else least <= KNOCK_AT[policy]
                    knocks = least == 0 or (wants and worth[drawn, count(unseen), least] >= 0)
                    won[shuffle, policy] += lost * worth[SECOND_JOKER, 0, held]
                    won[shuffle, policy] += knocks * weight * worth[drawn, count(unseen), least]
                    if len(ends):
                        ends[policy, SECOND_JOKER, 0, held] += lost
                        ends[policy, drawn, count(unseen), least] += knocks * weight
                    playing ^= int(knocks) << policy


@kernel
def fill_win_table(points: Ints, chances: Floats, target: int, table: Floats) -> None:
    """Work back from the finished scores in `table`. A round gives points[i] with chances[i, policy]."""
    won = scratch(_POLICIES, np.float64)
    for player in range(target - 1, -1, -1):
        for joker in range(target - 1, -1, -1):
            for policy in range(_POLICIES):
                won[policy] = 0
            for result in range(len(points)):
                then = table[player + points[result, 0], joker + points[result, 1]]
                for policy in range(_POLICIES):
                    won[policy] += chances[result, policy] * then
            for policy in range(_POLICIES):
                table[player, joker] = max(table[player, joker], won[policy])
