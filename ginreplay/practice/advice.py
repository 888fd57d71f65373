"""Advice ahead of the draw, so that a player can race through the cards that do not matter."""

from typing import NamedTuple

from ginreplay.engine import Effort, engine_for
from ginreplay.game.cards import Card
from ginreplay.game.moves import DRAW, Move
from ginreplay.game.position import Position

# Points under two-jokers. Throwing back every draw that gains less costs a small part of one inaccuracy.
WORTH_KEEPING = 0.1


class Keeper(NamedTuple):
    """A draw that should not simply be thrown back, and the best `move` after it."""

    card: Card
    move: Move
    gin: bool


def draws_worth_keeping(position: Position) -> tuple[Keeper, ...]:
    """For the next draw from the stock. With eleven cards, that is once the card just drawn is thrown back."""
    if position.taken:
        return ()
    if position.must_discard:
        position = position.after(Move("discard", position.hand[-1]))
    if position.cards_left == 0:
        return ()
    position = position.after(DRAW)
    draws = [(position.after_drawing(card), Move("discard", card)) for card in position.unseen]
    evaluations = engine_for(position.rules).evaluator(Effort(depth=1)).evaluate(draws)
    keepers = []
    for card, evaluation in zip(position.unseen, evaluations, strict=True):
        best = evaluation.best
        if evaluation.gap(evaluation.option(Move("discard", card))) > WORTH_KEEPING * position.rules.stakes:
            keepers.append(Keeper(card, best.move, gin=best.move.action == "knock" and best.deadwood == 0))
    return tuple(keepers)
