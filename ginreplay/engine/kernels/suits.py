"""One order for the suits of a position, whatever their names, so that renaming them can change no value."""

from ginreplay.engine.kernels.jit import Ints, inner, kernel
from ginreplay.engine.kernels.melds import SUIT

Order = tuple[int, int, int, int]
"""For each place in the sorted position, the suit that goes there."""


@inner
def _key(hand: int, unseen: int, suit: int) -> int:
    # The unseen cards count first: a position's discards share them, and so share an order and their look-ahead.
    return (unseen >> 16 * suit & SUIT) << 18 | (hand >> 16 * suit & SUIT) << 2 | suit


@inner
def suit_order(hand: int, unseen: int) -> Order:
    a, b, c, d = _key(hand, unseen, 0), _key(hand, unseen, 1), _key(hand, unseen, 2), _key(hand, unseen, 3)
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a & 3, min(b, c) & 3, max(b, c) & 3, d & 3


@inner
def in_order(cards: int, order: Order) -> int:
    moved = 0
    for place in range(4):
        moved |= (cards >> 16 * order[place] & SUIT) << 16 * place
    return moved


@inner
def as_named(cards: int, order: Order) -> int:
    """The inverse of `in_order`."""
    moved = 0
    for place in range(4):
        moved |= (cards >> 16 * place & SUIT) << 16 * order[place]
    return moved


@kernel
def sort_suits(hand: int, unseen: int, cards: Ints) -> None:
    """Rename the suits of these sets of cards, to the order for this hand and these unseen cards."""
    order = suit_order(hand, unseen)
    for index in range(len(cards)):
        cards[index] = in_order(cards[index], order)
