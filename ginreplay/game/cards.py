"""The 52 cards."""

from collections.abc import Iterable
from functools import cache, total_ordering
from typing import Final, Literal, NoReturn

RANKS: Final = "A23456789TJQK"
SUITS: Final = "shdc"
SUIT_SYMBOLS: Final = "♠♥♦♣"
JOKER: Final = "joker"
Joker = Literal["joker"]


@total_ordering
class Card:
    """A playing card, made from its code: `Card("Td")`. It prints as people write it: 10♦."""

    __slots__ = ("_name", "bit", "code", "pips", "rank", "suit")

    rank: int
    """1 for an ace, up to 13 for a king."""
    suit: str
    """One of s, h, d and c."""
    code: str
    """The spelling in logs and JSON."""
    pips: int
    """What the card counts as deadwood."""
    bit: int
    """The card in a bit set: 16 bits a suit, with two left free below the ace so that runs never cross suits."""
    _name: str

    def __new__(cls, code: str) -> "Card":
        # There is one object for each card, so comparing and hashing cost nothing.
        try:
            return _BY_CODE[code]
        except KeyError:
            raise ValueError(f"{code!r} is not a card code such as 'As' or 'Td'") from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self.code,)

    def __lt__(self, other: "Card") -> bool:
        return self.bit < other.bit

    def __str__(self) -> str:
        return self._name

    def __format__(self, spec: str) -> str:
        return format(self._name, spec)

    def __repr__(self) -> str:
        return f"Card({self.code!r})"


def _make(rank: int, suit: int) -> Card:
    card = object.__new__(Card)
    letter = RANKS[rank - 1]
    facts = {
        "rank": rank,
        "suit": SUITS[suit],
        "code": letter + SUITS[suit],
        "pips": min(rank, 10),
        "bit": 1 << (16 * suit + rank + 1),
        "_name": letter.replace("T", "10") + SUIT_SYMBOLS[suit],
    }
    for name, value in facts.items():
        object.__setattr__(card, name, value)
    return card


DECK: Final = tuple(_make(rank, suit) for suit in range(4) for rank in range(1, 14))
DECK_BITS: Final = sum(card.bit for card in DECK)
_BY_CODE: Final = {card.code: card for card in DECK}
_SUIT_BITS: Final = tuple(sum(card.bit for card in DECK if card.suit == suit) for suit in SUITS)


def card_of(rank: int, suit: str) -> Card:
    return Card(RANKS[rank - 1] + suit)


def to_bits(cards: Iterable[Card]) -> int:
    bits = 0
    for card in cards:
        try:
            bits |= card.bit
        except AttributeError:
            raise TypeError(f"{card!r} is not a Card: read text with parse_cards") from None
    return bits


def from_bits(bits: int) -> tuple[Card, ...]:
    """The cards of a bit set, by suit and then by rank."""
    spades, hearts, diamonds, clubs = _SUIT_BITS
    return _of_suit(bits & spades) + _of_suit(bits & hearts) + _of_suit(bits & diamonds) + _of_suit(bits & clubs)


@cache
def _of_suit(bits: int) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card.bit & bits)


def code_of(card: Card | str | None) -> str:
    """As a log writes it. A joker or a forgotten card is a word already, and no card is no text."""
    return card.code if isinstance(card, Card) else card or ""


def codes(cards: Iterable[Card]) -> str:
    """Cards as a log writes them: `As Td`."""
    return " ".join(card.code for card in cards)


def names(cards: Iterable[Card]) -> str:
    """Cards as people see them: `A♠ 10♦`."""
    return " ".join(map(str, cards))
