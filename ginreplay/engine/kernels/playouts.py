"""Rounds played to their end on given shuffles.

A shuffle orders the unseen cards, without the jokers. Its last cards are the forgotten ones, which the player never
sees. The first joker's time comes from a coin, and the last one is not sampled at all: each turn is weighted by the
exact chance of living to see it.
"""

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints, inlined, inner, kernel
from ginreplay.engine.kernels.layout import SECOND_JOKER
from ginreplay.engine.kernels.machine import count, scratch
from ginreplay.engine.kernels.melds import loose_cards, pips
from ginreplay.engine.kernels.net import NEVER, Net, card_chance, cards_left, knock_value
from ginreplay.engine.kernels.search import Memo, best_index, one_ahead, value_discards

AT_THE_DEAL = -1
"""In place of the jokers drawn: the next card is the upcard, which is never a joker."""
_IN_DOUBT = 0.8  # With forgotten cards the net only guesses, so discards this near its best get a look one draw ahead.


@inner
def meet_jokers(net: Net, jokers_drawn: int, unseen: int, coin: float) -> tuple[float, int]:
    """The chance that a card is drawn before the round ends, and the jokers drawn by then."""
    if jokers_drawn == AT_THE_DEAL:
        return 1.0, 0
    no_joker = 0.0 if jokers_drawn else card_chance(net, 0, unseen)
    lives = no_joker + (1 - no_joker) * card_chance(net, 1, unseen)
    return lives, int(coin * lives >= no_joker)


@inner
def all_of(cards: Ints) -> int:
    bits = 0
    for index in range(len(cards)):
        bits |= cards[index]
    return bits


@inlined
def _play_on(net: Net, memo: Memo, hand: int, drawn: int, stock: Ints, coins: Floats, ends: Floats) -> float:
    """The round's value with the luck taken out: only what looking ahead adds to the bare net is summed."""
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    unseen, weight = all_of(stock), 1.0
    points = one_ahead(net, memo, hand, unseen)[drawn]
    for turn in range(len(stock) - net.forgotten):
        lives, drawn = meet_jokers(net, drawn, unseen, coins[turn])
        weight *= lives
        unseen ^= stock[turn]
        least = value_discards(net, memo, hand | stock[turn], unseen, kept, values)
        best, knock = best_index(values, drawn), knock_value(net, drawn, unseen, least)
        bare, hand, waiting = values[2 * best + drawn], kept[best], NEVER
        for index in range(11):
            if least and (index == best or (net.forgotten and values[2 * index + drawn] > bare - _IN_DOUBT)):
                value = one_ahead(net, memo, kept[index], unseen)[drawn]
                if value > waiting:
                    hand, waiting = kept[index], value
        points += weight * (max(waiting, knock) - max(bare, knock))
        if knock >= waiting:
            ends[drawn, cards_left(net, unseen), least] += weight
            break
    return points


@kernel
def roll_out(
    net: Net, memo: Memo, hands: Ints, drawn: int, stocks: Ints, coins: Floats, points: Floats, knocks: Floats
) -> None:
    """Play every hand on every shuffle. Write points[shuffle, hand], and add each hand's knocks to its tally."""
    for shuffle in range(len(stocks)):
        for index in range(len(hands)):
            stock, tally = stocks[shuffle], knocks[index]
            points[shuffle, index] = _play_on(net, memo, hands[index], drawn, stock, coins[shuffle], tally)


@inner
def net_move(net: Net, memo: Memo, eleven: int, unseen: int, drawn: int, margin: float) -> tuple[int, int, bool]:
    """The hand that the net would play on with, the least deadwood, and whether it would rather knock.

    It looks one draw ahead for the discards that it puts less than `margin` behind the best move.
    """
    kept, values = scratch(11, np.int64), scratch(22, np.float64)
    least = value_discards(net, memo, eleven, unseen, kept, values)
    best, knock = best_index(values, drawn), knock_value(net, drawn, unseen, least)
    waiting = values[2 * best + drawn]
    floor, looked = max(waiting, knock) - margin, False
    for index in range(11):
        if least and values[2 * index + drawn] > floor:
            value = one_ahead(net, memo, kept[index], unseen)[drawn]
            if value > waiting or not looked:
                best, waiting, looked = index, value, True
    return kept[best], least, least == 0 or knock >= waiting


@kernel
def tally_endings(net: Net, memo: Memo, hands: Ints, stocks: Ints, coins: Floats, endings: Floats) -> None:
    """Let the bare net play each deal, whose upcard tops its stock. Add up the chance of each ending."""
    for deal in range(len(hands)):
        hand, unseen, drawn, weight = hands[deal], all_of(stocks[deal]), AT_THE_DEAL, 1.0
        for turn in range(stocks.shape[1]):
            lives, drawn = meet_jokers(net, drawn, unseen, coins[deal, turn])
            endings[SECOND_JOKER, 0, pips(loose_cards(hand))] += weight * (1 - lives)
            weight *= lives
            unseen ^= stocks[deal, turn]
            hand, least, knocks = net_move(net, memo, hand | stocks[deal, turn], unseen, drawn, 0.0)
            if knocks:
                endings[drawn, count(unseen), least] += weight
                weight = 0.0
                break
        endings[SECOND_JOKER, 0, pips(loose_cards(hand))] += weight
