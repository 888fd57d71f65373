"""A position in other suits, so that a player remembers its idea and not its cards."""

from dataclasses import replace
from itertools import permutations
from typing import Final, NamedTuple

from ginreplay.game.cards import SUITS, Card, card_of
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice


class Disguise(NamedTuple):
    suits: str
    """What is shown for spades, hearts, diamonds and clubs."""

    def card(self, card: Card) -> Card:
        return card_of(card.rank, self.suits[SUITS.index(card.suit)])

    def move(self, move: Move) -> Move:
        return Move(move.action, self.card(move.card)) if move.card else move

    def position(self, position: Position) -> Position:
        return replace(
            position,
            hand=tuple(map(self.card, position.hand)),
            discards=tuple(map(self.card, position.discards)),
            upcard=self.card(position.upcard) if position.upcard else None,
            taken=self.card(position.taken) if position.taken else None,
        )

    def choice(self, choice: Choice) -> Choice:
        return choice._replace(position=self.position(choice.position), move=self.move(choice.move))


# Every suit moves, so that no card is the one remembered.
DISGUISES: Final = tuple(
    Disguise("".join(order))
    for order in permutations(SUITS)
    if all(shown != real for shown, real in zip(order, SUITS, strict=True))
)
