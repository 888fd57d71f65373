"""Facts about ten cards kept: what they wait for, and what is no longer there."""

from functools import cached_property

from ginreplay.game.cards import SUITS, Card, card_of
from ginreplay.game.melds import best_melds, deadwood, gin_outs, meld_outs
from ginreplay.game.position import Position


class Shape:
    def __init__(self, position: Position, cards: tuple[Card, ...]) -> None:
        self.position = position
        self.cards, self.unseen, self.gone = cards, position.unseen, position.discards
        self.melds, self.loose, self.deadwood = best_melds(cards)

    @cached_property
    def gin_outs(self) -> tuple[Card, ...]:
        return gin_outs(self.cards, self.unseen)

    @cached_property
    def dead_gin_outs(self) -> tuple[Card, ...]:
        return gin_outs(self.cards, self.gone)

    @cached_property
    def meld_outs(self) -> tuple[Card, ...]:
        """The live cards that would put a loose card in a meld."""
        return tuple(sorted({out for card in self.loose for out in self.draw(card, self.unseen)[1]}))

    @cached_property
    def useful(self) -> tuple[Card, ...]:
        """Those, and the live cards that would lengthen a meld."""
        return tuple(sorted({*self.meld_outs, *(out for meld in self.melds for out in meld_outs(meld, self.unseen))}))

    @property
    def melded(self) -> int:
        return len(self.cards) - len(self.loose)

    def drawing(self, card: Card) -> "Shape":
        return Shape(self.position, (*self.cards, card))

    def without(self, card: Card) -> "Shape":
        return Shape(self.position, tuple(held for held in self.cards if held is not card))

    def can_knock_after(self, card: Card) -> bool:
        eleven, limit = self.drawing(card), self.position.rules.knock_limit
        # A discard lowers deadwood by its own pips at the most.
        throws = [held for held in eleven.cards if eleven.deadwood - held.pips <= limit]
        return any(deadwood(held for held in eleven.cards if held is not throw) <= limit for throw in throws)

    def meld_of(self, card: Card) -> tuple[Card, ...]:
        return next((meld for meld in self.melds if card in meld), ())

    def draw(self, card: Card, among: tuple[Card, ...]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """A loose card's partners in the hand, and the cards `among` that would make a meld with it and one of them."""
        pairs = {other: meld_outs((card, other), among) for other in self._free if other is not card}
        partners = tuple(sorted(other for other, outs in pairs.items() if outs))
        return (partners, tuple(sorted(set().union(*pairs.values())))) if card in self.loose else ((), ())

    def neighbours(self, card: Card) -> tuple[Card, ...]:
        """The live cards that would pair up with this one, and leave a third live card to make the meld."""
        near = (other for other in self.unseen if other.rank == card.rank or other.suit == card.suit)
        return tuple(other for other in near if meld_outs((card, other), self.unseen))

    def nearest_four(self, card: Card) -> tuple[int, tuple[Card, ...]]:
        """The meld of four with this card that is most nearly held, and how much of it. Its other cards are live."""
        lows = range(max(card.rank - 3, 1), min(card.rank, 10) + 1)
        runs = [tuple(card_of(low + step, card.suit) for step in range(4)) for low in lows]
        melds = [*runs, tuple(card_of(card.rank, suit) for suit in SUITS)]
        possible = [meld for meld in melds if set(meld) <= {*self.unseen, *self._free}]
        return max(((len(set(meld) & set(self.cards)), meld) for meld in possible), default=(0, ()))

    @property
    def has_long_meld(self) -> bool:
        return any(len(meld) > 3 for meld in self.melds)

    @property
    def can_grow(self) -> bool:
        """Whether a meld already has the four cards that gin needs, or a live card would give it them."""
        return self.has_long_meld or any(meld_outs(meld, self.unseen) for meld in self.melds)

    @cached_property
    def _free(self) -> tuple[Card, ...]:
        """The loose cards, and those that a long meld can spare."""
        long = [meld for meld in self.melds if len(meld) > 3]
        spare = [card for meld in long for card in (meld if meld[0].rank == meld[1].rank else (meld[0], meld[-1]))]
        return (*self.loose, *spare)
