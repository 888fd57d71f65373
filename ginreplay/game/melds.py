"""Melds, deadwood and outs. This is the plain solver, which the engine's kernels are tested against."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ginreplay.game.cards import DECK_BITS, SUITS, Card, card_of, from_bits, to_bits

HAND_SIZE = 10
_ACES = to_bits(card_of(1, suit) for suit in SUITS)
_SUIT = 0xFFFF  # One suit's part of a bit set, once it is shifted down.
_EVERY_SUIT = 1 | 1 << 16 | 1 << 32 | 1 << 48  # Multiplying one suit's ranks by this repeats them in all four.


class Melds(NamedTuple):
    """A hand at its least deadwood: its `melds`, its `loose` cards, and their pips, the `deadwood`."""

    melds: tuple[tuple[Card, ...], ...]
    loose: tuple[Card, ...]
    deadwood: int


def best_melds(cards: Iterable[Card]) -> Melds:
    """Group the cards so that they leave the least deadwood."""
    bits = to_bits(cards)
    least, melds = _solve(bits)
    loose = sorted(from_bits(bits - sum(melds)), key=lambda card: card.rank)
    return Melds(tuple(map(from_bits, melds)), tuple(loose), least)


def deadwood(cards: Iterable[Card]) -> int:
    """The least possible sum of the unmelded cards."""
    return _solve(to_bits(cards))[0]


def gin_outs(hand: Iterable[Card], unseen: Iterable[Card]) -> tuple[Card, ...]:
    """The cards among `unseen` whose draw would let a hand of ten go gin."""
    if (bits := to_bits(hand)).bit_count() != HAND_SIZE:
        raise ValueError(f"gin outs are those of ten cards, not {bits.bit_count()}")
    # A hand that is gin already stays gin by throwing any card back.
    candidates = to_bits(unseen) & (DECK_BITS if _solve(bits)[0] == 0 else _completing(bits))
    return tuple(card for card in from_bits(candidates & ~bits) if _can_gin(bits | card.bit))


def meld_outs(cards: Iterable[Card], unseen: Iterable[Card]) -> tuple[Card, ...]:
    """The cards among `unseen` that would make a meld with two or more of `cards`."""
    return from_bits(_completing(to_bits(cards)) & to_bits(unseen))


def is_set(meld: tuple[Card, ...]) -> bool:
    return meld[0].rank == meld[1].rank


def _completing(bits: int) -> int:
    in_runs = (bits << 1 & bits << 2) | (bits << 1 & bits >> 1) | (bits >> 1 & bits >> 2)
    return (in_runs | sum(_paired_ranks(bits))) & DECK_BITS & ~bits


def _paired_ranks(bits: int) -> list[int]:
    """All four cards of each rank that is held at least twice."""
    spades, hearts, diamonds, clubs = bits & _SUIT, bits >> 16 & _SUIT, bits >> 32 & _SUIT, bits >> 48
    paired = spades & hearts | diamonds & clubs | (spades | hearts) & (diamonds | clubs)
    return [_ACES << card.rank - 1 for card in from_bits(paired)]


def _can_gin(eleven: int) -> bool:
    # Every card but one must at least be in some meld: a cheap test that spares most of the solving.
    hopeless = eleven ^ _meldable(eleven)
    return hopeless.bit_count() <= 1 and any(
        _solve(eleven - card.bit)[0] == 0 for card in from_bits(hopeless or eleven)
    )


def _all_melds(bits: int) -> list[int]:
    melds = []
    starts, length = bits & bits >> 1 & bits >> 2, 3
    while starts:
        melds += [card.bit * (2**length - 1) for card in from_bits(starts)]
        starts &= bits >> length
        length += 1
    for rank in _paired_ranks(bits):
        same = bits & rank
        if same.bit_count() >= 3:
            melds.append(same)
        if same.bit_count() == 4:
            melds += [same - card.bit for card in from_bits(same)]
    return melds


@cache
def _pips(one_suit: int) -> int:
    return sum(card.pips for card in from_bits(one_suit))


def _all_pips(bits: int) -> int:
    return _pips(bits & _SUIT) + _pips(bits >> 16 & _SUIT) + _pips(bits >> 32 & _SUIT) + _pips(bits >> 48)


def _meldable(bits: int) -> int:
    """The cards that are in at least one meld."""
    run_starts = bits & bits >> 1 & bits >> 2
    spades, hearts, diamonds, clubs = bits & _SUIT, bits >> 16 & _SUIT, bits >> 32 & _SUIT, bits >> 48
    set_ranks = spades & hearts & (diamonds | clubs) | diamonds & clubs & (spades | hearts)
    return run_starts | run_starts << 1 | run_starts << 2 | bits & set_ranks * _EVERY_SUIT


def _solve(bits: int) -> tuple[int, tuple[int, ...]]:
    """The least deadwood, and the fewest melds that reach it."""
    # Hands that differ only in cards that fit no meld share one search.
    meldable = _meldable(bits)
    least, melds = _search(meldable)
    return least + _all_pips(bits ^ meldable), melds


@lru_cache(maxsize=1 << 14)
def _search(bits: int) -> tuple[int, tuple[int, ...]]:
    def best(left: int, melds: list[int]) -> tuple[int, int, tuple[int, ...]]:
        found: tuple[int, int, tuple[int, ...]] = (_all_pips(left), 0, ())
        for index, meld in enumerate(melds):
            pips, count, rest = best(left - meld, [other for other in melds[index + 1 :] if not other & meld])
            found = min(found, (pips, count + 1, (meld, *rest)))
        return found

    least, _, melds = best(bits, _all_melds(bits))
    return least, melds
