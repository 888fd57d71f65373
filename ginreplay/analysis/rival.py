"""The rival: the engine on a player's own deal. What a player throws never changes the order of the stock."""

from collections.abc import Callable, Sequence
from itertools import repeat, takewhile
from typing import NamedTuple

from ginreplay.engine import Effort, engine_for
from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import DRAW, TAKE, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Draw, Event, Restated, Round
from ginreplay.verdicts.reviews import Rival

# The rival is the same whatever a review's effort, so that everyone meets the same one on the same cards.
_EFFORT = Effort(depth=1)

_Stock = Sequence[Card | Joker | None]
"""The top of the stock. None is a card that nobody saw."""


class RivalPlay(NamedTuple):
    """The engine's moves and their value. This is saved, and `rival_of` rebuilds the round from it."""

    moves: list[Move]
    value: float


def engine_play(round: Round, dealer: Dealer | None = None) -> RivalPlay:
    """Let the engine play a round that has an upcard, on the cards that the round showed, or on the dealer's."""
    evaluator, moves = engine_for(round.deal.rules).evaluator(_EFFORT), []

    def choose(position: Position) -> Move:
        moves.append(evaluator.quick([(position, None)])[0].best)
        return moves[-1]

    played = _play(round, dealer, choose)
    if played.points:
        return RivalPlay(moves, played.points.lead)
    if played.deadwood is not None:
        return RivalPlay(moves, played.position.knock_odds(played.deadwood).value)
    [evaluation] = evaluator.evaluate([(played.position, None)])
    waits_for_a_card = moves and not played.position.must_discard
    return RivalPlay(moves, (evaluation.option(DRAW) if waits_for_a_card else evaluation.best).value)


def rival_of(round: Round, play: RivalPlay, dealer: Dealer | None = None) -> Rival:
    """The rival's round, from its moves. This needs no engine."""
    moves = iter(play.moves)
    played = _play(round, dealer, lambda _: next(moves))
    differ = (own.turn for own, move in zip(_written(round), play.moves, strict=False) if own.move != move)
    return Rival(played, play.value, next(differ, None))


def rival_on(dealer: Dealer, round: Round) -> Rival:
    """The rival on a round of this dealer's. It always plays to the end, since the whole stock is known."""
    return rival_of(round, engine_play(round, dealer), dealer)


def _play(round: Round, dealer: Dealer | None, choose: Callable[[Position], Move]) -> Round:
    """Play the round's deal until it ends, or needs a card that is not known."""
    deal, stock = round.deal, dealer.stock if dealer else _known_stock(round)
    played = Round(deal.hand, deal.upcard, deal.rules, deal.score)
    played.number = round.number
    while not played.over:
        if not dealer and _gives_away(played.position, round):
            break
        move = choose(played.position)
        if move == TAKE:
            played.take()
        elif move.card:
            played.discard(move.card)
        if move.action == "knock":
            _knock(played, stock)
        while not played.over and not played.position.must_discard:
            card = next(iter(_rest(stock, played)), None)
            if card is None:
                return played
            played.draw(card)
    return played


def _gives_away(position: Position, round: Round) -> bool:
    """Whether the player has yet to choose at this very card, and so must not be shown the engine's choice."""
    own = round.position
    if own.upcard:
        return True
    return own.must_discard and position.must_discard and position.stock == own.stock


def _knock(played: Round, stock: _Stock) -> None:
    played.knock()
    jokers = [above for above, card in enumerate(_rest(stock, played)) if card == JOKER]
    counted = played.deal.rules.counted_joker(played.position.jokers_drawn)
    if len(jokers) >= counted:
        played.count(jokers[counted - 1])


def _rest(stock: _Stock, played: Round) -> _Stock:
    return stock[played.deal.stock - played.position.stock :]


def _written(round: Round) -> list[Choice]:
    """The player's choices, as far as the first turn that was not written down."""
    return [event for event in _before_any_gap(round) if isinstance(event, Choice)]


def _before_any_gap(round: Round) -> list[Event]:
    return list(takewhile(lambda event: not (isinstance(event, Restated) and event.skips_turns), round.events))


def _known_stock(round: Round) -> _Stock:
    """The cards drawn, and then what the count after a knock tells of the jokers."""
    stock: list[Card | Joker | None] = [event.card for event in _before_any_gap(round) if isinstance(event, Draw)]
    if round.joker_deadwood is None or round.partial:
        return stock
    # A first joker that lies among the counted cards goes last. The rival stops at the first unseen card, so it
    # draws that joker only where there is no other place for it.
    jokers = round.deal.rules.counted_joker(round.position.jokers_drawn)
    stock += [None] * (round.joker_deadwood + 1 - jokers)
    stock += repeat(JOKER, jokers)
    return stock
