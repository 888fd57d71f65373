"""What all reasons are made of."""

from collections.abc import Mapping, Sequence

from ginreplay.game.cards import Card
from ginreplay.game.moves import DRAW
from ginreplay.game.round import Choice
from ginreplay.verdicts.words import listed

NO_SIMPLE_FACT = "No single fact separates these moves: the gap is a sum of small chances."
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

Went = Mapping[Card, int]
"""The turn on which each card left play."""


def when_gone(earlier: Sequence[Choice]) -> Went:
    given_up = ((each.position.upcard if each.move == DRAW else each.move.card, each.turn) for each in earlier)
    return {card: turn for card, turn in given_up if card}


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def live(cards: Sequence[Card], purpose: str) -> str:
    """`two live cards for gin (7♦, 10♦)`."""
    return f"{number(len(cards))} live card{'s' * (len(cards) > 1)} {purpose} ({', '.join(map(str, cards))})"


def only(cards: Sequence[Card]) -> str:
    """`only one (K♥)`, or `none`."""
    return f"only {number(len(cards))} ({', '.join(map(str, cards))})" if cards else "none"


def gone(cards: Sequence[Card], went: Went) -> str:
    """`K♥ and K♠ went on turns 2 and 5`."""
    if not all(card in went for card in cards):
        return f"{listed(cards)} {'are' if len(cards) > 1 else 'is'} gone"
    turns = sorted({went[card] for card in cards})
    return f"{listed(sorted(cards, key=went.__getitem__))} went on turn{'s' * (len(turns) > 1)} {listed(turns)}"
