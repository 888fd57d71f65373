"""Seeded shuffles, for games that are played here."""

import hashlib
from collections.abc import Callable

from ginreplay.game.cards import DECK, JOKER, Card, Joker
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.moves import DRAW, TAKE, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules, Score


class Dealer:
    """Deals round `number` of the match with this `seed`, and plays the stock's part in it."""

    def __init__(self, rules: Rules, seed: int, number: int) -> None:
        # Saved games resume from their seed, so this order must never change. A hash is the same in every Python.
        def place(name: str) -> bytes:
            return hashlib.sha256(f"{seed}/{number}/{name}".encode()).digest()

        cards = sorted(DECK, key=lambda card: place(card.code))
        self.rules, self.number = rules, number
        self.hand, self.upcard = sorted(cards[:HAND_SIZE]), cards[HAND_SIZE]
        stock: dict[str, Card | Joker] = {card.code: card for card in cards[HAND_SIZE + 1 :]}
        stock.update({f"joker{index}": JOKER for index in range(rules.jokers)})
        self.stock = [stock[name] for name in sorted(stock, key=lambda name: place(f"stock/{name}"))]

    def deal(self, score: Score | None = None) -> Round:
        round = Round(self.hand, self.upcard, self.rules, score)
        round.number = self.number
        return round

    def play_out(self, choose: Callable[[Position], Move], score: Score | None = None) -> Round:
        """A whole round, with every move chosen by the function."""
        round = self.deal(score)
        while not round.over:
            self.play(round, choose(round.position))
        return round

    def remaining(self, round: Round) -> list[Card | Joker]:
        """The stock as it now lies, top card first."""
        drawn = len(self.stock) - round.position.stock
        return self.stock[drawn + 1 :] if round.ending == "joker" else self.stock[drawn:]

    def count(self, round: Round) -> int:
        """The Joker's deadwood after a knock."""
        jokers = [above for above, card in enumerate(self.remaining(round)) if card == JOKER]
        return jokers[self.rules.counted_joker(round.position.jokers_drawn) - 1]

    def play(self, round: Round, move: Move, assisted: bool = False) -> None:
        """Make the move, then carry on until the player has the next choice or the round is over."""
        if move == TAKE:
            round.take(assisted=assisted)
        elif move.action == "discard" and isinstance(move.card, Card):
            round.discard(move.card, assisted=assisted)
        else:
            round.position.check(move)  # A knock is two steps, and an illegal one must change nothing.
        if move.action == "knock" and move.card:
            round.discard(move.card, assisted=assisted)
        if move.action == "knock":
            round.knock(assisted=assisted)
            round.count(self.count(round))
        while not round.over and not round.position.must_discard:
            round.draw(self.remaining(round)[0], assisted=assisted and move == DRAW)
