"""Facts about the cards kept: what they wait for, and what is no longer there."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations

from ginreplay.game.cards import Card
from ginreplay.game.melds import best_melds, deadwood, gin_outs, is_set, meld_outs
from ginreplay.game.position import Position

MELDS_IN_GIN = 3


class Shape:
    """A hand at its least deadwood, in a position that tells which cards are live."""

    def __init__(self, position: Position, cards: tuple[Card, ...]) -> None:
        self.position, self.cards = position, cards
        self.melds, self.loose, self.deadwood = best_melds(cards)
        self.melded = len(cards) - len(self.loose)

    def drawing(self, card: Card) -> "Shape":
        return Shape(self.position, (*self.cards, card))

    def without(self, card: Card) -> "Shape":
        return Shape(self.position, tuple(held for held in self.cards if held is not card))

    def own_card(self, other: "Shape") -> Card:
        """The one card that the other hand lacks."""
        return next(card for card in self.cards if card not in other.cards)

    def meld_of(self, card: Card) -> tuple[Card, ...]:
        return next((meld for meld in self.melds if card in meld), ())

    def possible_meld_of(self, card: Card) -> tuple[Card, ...]:
        """A meld of three that the card makes with any two others, whatever meld they are in now."""
        pairs = combinations((other for other in self.cards if other is not card), 2)
        return next((tuple(sorted((card, *pair))) for pair in pairs if meld_outs(pair, (card,))), ())

    def longest_meld_of(self, card: Card) -> tuple[Card, ...]:
        """The card's meld with every card that could join it, as a player sees it before sharing cards out."""
        meld = self.meld_of(card)
        while meld and (joining := meld_outs(meld, self.cards)):
            meld = tuple(sorted((*meld, *joining)))
        return meld

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        return self.position.unseen

    @cached_property
    def gin_outs(self) -> tuple[Card, ...]:
        return gin_outs(self.cards, self.unseen)

    @cached_property
    def dead_gin_outs(self) -> tuple[Card, ...]:
        return gin_outs(self.cards, self.position.discards)

    @cached_property
    def meld_outs(self) -> tuple[Card, ...]:
        """The live cards that would put a loose card in a meld."""
        return tuple(sorted({out for card in self.loose for out in self.outs_with(card, self.unseen)}))

    @cached_property
    def improving(self) -> tuple[Card, ...]:
        """The live cards that would put more cards in melds."""
        return tuple(card for card in meld_outs(self.cards, self.unseen) if self.gain(card) > 0)

    def gain(self, card: Card) -> int:
        """How many more cards could be melded with this one. The least deadwood does not always meld the most."""
        extends = card in self.gin_outs or any(meld_outs(meld, (card,)) for meld in self.melds)
        return max(self.drawing(card).melded - self.melded, int(extends))

    def outs_with(self, card: Card, among: Iterable[Card]) -> tuple[Card, ...]:
        """The cards `among` these that would make a meld with this loose card and one that is free to join it."""
        if card not in self.loose:
            return ()
        wanted = tuple(among)
        partners = [other for other in self._free if other is not card and _near(card, other)]
        return tuple(sorted({out for other in partners for out in meld_outs((card, other), wanted)}))

    def neighbours(self, card: Card, among: Iterable[Card]) -> tuple[Card, ...]:
        """The cards `among` these that would make a draw with this one that has two ways to meld."""
        near, usable = [other for other in among if _near(card, other)], (*self.unseen, *self.cards)
        return tuple(other for other in near if len(meld_outs((card, other), usable)) > 1)

    def least_after(self, card: Card) -> int:
        """The least deadwood that drawing the card, and then discarding, could leave."""
        eleven = (*self.cards, card)
        return min(deadwood(held for held in eleven if held is not throw) for throw in eleven)

    def can_reach(self, most: int, card: Card) -> bool:
        """Whether drawing the card, and then discarding, could leave at most this much deadwood."""
        eleven = self.drawing(card)
        # A discard lowers deadwood by its own pips at the most.
        throws = [held for held in (*eleven.loose, *eleven.cards) if eleven.deadwood - held.pips <= most]
        return any(deadwood(held for held in eleven.cards if held is not throw) <= most for throw in throws)

    @cached_property
    def draws(self) -> tuple[tuple[Card, Card], ...]:
        """The most live draws that the loose cards make, with no card in two of them."""
        pairs = [pair for pair in combinations(self.loose, 2) if _near(*pair) and meld_outs(pair, self.unseen)]
        return _most_apart(pairs)

    @property
    def has_long_meld(self) -> bool:
        return any(len(meld) > 3 for meld in self.melds)

    @property
    def can_grow(self) -> bool:
        """Whether a meld already has the four cards that gin needs, or a live card would give it them."""
        return self.has_long_meld or any(meld_outs(meld, self.unseen) for meld in self.melds)

    @cached_property
    def _free(self) -> tuple[Card, ...]:
        """The loose cards, and those that a long meld can lend."""
        free = list(self.loose)
        for meld in self.melds:
            if len(meld) > 3:
                free += meld if is_set(meld) else (meld[0], meld[-1])
        return tuple(free)


def _near(card: Card, other: Card) -> bool:
    """Whether the two could be in one meld of three."""
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) <= 2)


def _most_apart(pairs: list[tuple[Card, Card]]) -> tuple[tuple[Card, Card], ...]:
    """The most of these pairs that share no card."""
    if not pairs:
        return ()
    first, *rest = pairs
    with_first = (first, *_most_apart([pair for pair in rest if {*pair}.isdisjoint(first)]))
    return max(with_first, _most_apart(rest), key=len)
