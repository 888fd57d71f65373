"""The position in a round, when some of its turns were not written down."""

from dataclasses import replace
from typing import NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.moves import IllegalMoveError, wrong_hand_size
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules, Score
from ginreplay.language import tr


class Holding(NamedTuple):
    """What the player sees before a draw. Any part may be left out."""

    hand: tuple[Card, ...] | None = None
    gone: tuple[Card, ...] = ()
    """More cards that are known to be out of play."""
    stock: int | None = None
    """The pile as the table shows it, jokers included."""
    jokers_drawn: int | None = None

    def plus(self, later: "Holding") -> "Holding":
        """Both statements as one. Where they differ, the later one holds."""
        return Holding(
            self.hand if later.hand is None else later.hand,
            tuple(dict.fromkeys(self.gone + later.gone)),
            self.stock if later.stock is None else later.stock,
            self.jokers_drawn if later.jokers_drawn is None else later.jokers_drawn,
        )


def joined_at(holding: Holding, rules: Rules, score: Score | None) -> Position:
    """The first known position of a round that is joined late."""
    position = _held(holding.hand or (), holding.gone, holding.jokers_drawn or 0, rules, score)
    # With nothing known to be gone, one card still is: the upcard, or the card thrown for it.
    most = position.stock if position.discards else position.stock - 1
    return _with_stock(position, holding.stock, most)


def caught_up(before: Position, holding: Holding) -> Position:
    """The position after the turns that nobody wrote down. It is `before` itself if the holding only confirms it."""
    hand = before.hand if holding.hand is None else holding.hand
    jokers_drawn = before.jokers_drawn if holding.jokers_drawn is None else holding.jokers_drawn
    newly_gone = [card for card in holding.gone if card not in before.discards]
    same_cards = sorted(hand) == sorted(before.hand) and not newly_gone
    same_stock = holding.stock is None or (before.stock_known and holding.stock == before.stock)
    if same_cards and same_stock and jokers_drawn == before.jokers_drawn:
        return before
    if jokers_drawn < before.jokers_drawn:
        raise IllegalMoveError(tr("a joker has already been drawn in this round"))
    if holding.hand is None and before.must_discard:
        raise IllegalMoveError(tr("a discard is due first"), tr("or give the ten cards that are now held"))

    within_reach = (*before.hand, before.upcard) if before.upcard else before.hand
    left_unseen = [card for card in within_reach if card not in hand]
    gone = tuple(dict.fromkeys([*before.discards, *left_unseen, *newly_gone]))
    position = _held(hand, gone, jokers_drawn, before.rules, before.score)

    # A card that is newly named as gone may be one that was forgotten, but a card in the hand cannot be.
    drawn = sum(card not in within_reach for card in hand) + jokers_drawn - before.jokers_drawn
    most = min(position.stock, before.stock - drawn)
    if most < position.jokers_left:
        raise IllegalMoveError(tr("the stock held too few cards for this hand"))
    if holding.stock is not None or holding.hand is not None or not before.stock_known:
        return _with_stock(position, holding.stock, most)
    # The hand is as it was, so only the cards that are named have left the stock.
    return position.with_stock(max(position.stock - before.forgotten, position.jokers_left))


def _held(
    hand: tuple[Card, ...], gone: tuple[Card, ...], jokers_drawn: int, rules: Rules, score: Score | None
) -> Position:
    if len(hand) != HAND_SIZE:
        raise wrong_hand_size(len(hand), tr("give the ten cards held before a draw"))
    if jokers_drawn not in (0, 1):
        raise IllegalMoveError(tr("jokers drawn must be 0 or 1: the second joker ends the round"))
    return Position(hand, discards=gone, jokers_drawn=jokers_drawn, rules=rules, score=score)


def _with_stock(position: Position, stock: int | None, most: int) -> Position:
    if stock is None:
        return replace(position, forgotten=position.stock - most, stock_known=False)
    if not position.jokers_left <= stock <= most:
        one_joker_more = stock == most + 1 and position.rules.jokers == 2
        raise IllegalMoveError(
            tr(
                "the stock must hold from {least} to {most} cards here, jokers included",
                least=position.jokers_left,
                most=most,
            ),
            tr("under the rules three-jokers, the stock has one card more") if one_joker_more else "",
        )
    return replace(position, forgotten=position.stock - stock)
