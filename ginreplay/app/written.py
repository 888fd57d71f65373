"""A followed round as it was written down, for the row of turns and its editors."""

from ginreplay.app.messages import Reply
from ginreplay.game.cards import JOKER, Card, code_of
from ginreplay.game.round import Restated, Round
from ginreplay.language import listed, tr
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.turn import THROWN_BACK, Turn
from ginreplay.practice.game import Game
from ginreplay.views.model.basics import card_codes


class Written(Reply):
    number: int
    turn: Turn
    words: str
    held: list[str]
    """The ten cards before it."""


class WrittenCatchUp(Reply):
    number: int
    after_turn: int
    joins: bool
    """Whether the round starts with it."""
    hand: list[str]
    gone: list[str]
    gone_before: list[str]
    stock: int | None
    jokers_drawn: int


class WrittenRound(Reply):
    index: int
    number: int
    hand: list[str]
    upcard: str | None
    """None in a round that was joined late."""
    turns: list[Written]
    catch_ups: list[WrittenCatchUp]
    count: int | None
    counts: list[int]
    """What the Joker's deadwood can be. There are none unless the round ended in a knock."""


def written_round(game: Game, round: Round, index: int) -> WrittenRound:
    held = {event.turn: event.position.hand for event in round.events if not event.position.must_discard}
    turns = [
        Written(
            number=number,
            turn=turn,
            words=_turn_words(turn, round.deal.upcard),
            held=card_codes(sorted(held.get(number, ()))),
        )
        for number, turn in game.turns(index).items()
    ]
    return WrittenRound(
        index=index,
        number=round.number,
        hand=card_codes(round.deal.hand),
        upcard=None if round.joined else code_of(round.deal.upcard or FORGOTTEN),
        turns=turns,
        catch_ups=[_catch_up(number, event, round) for number, event in catch_ups_in(round).items()],
        count=round.joker_deadwood,
        counts=round.possible_counts if round.knocked else [],
    )


def catch_ups_in(round: Round) -> dict[int, Restated]:
    """By their numbers. To join a round late is its first."""
    return dict(enumerate((event for event in round.events if isinstance(event, Restated)), 1))


def _catch_up(number: int, event: Restated, round: Round) -> WrittenCatchUp:
    joins = round.joined and number == 1
    return WrittenCatchUp(
        number=number,
        after_turn=event.turn - 1,
        joins=joins,
        hand=card_codes(event.after.hand),
        gone=card_codes(event.holding.gone),
        gone_before=[] if joins else card_codes(event.position.discards),
        stock=event.holding.stock,
        jokers_drawn=event.after.jokers_drawn,
    )


def _turn_words(turn: Turn, upcard: Card | None) -> str:
    moves = [tr("drew a joker")] * (turn.joker_first + (turn.drawn == JOKER))
    if turn.drawn == FORGOTTEN:
        moves.append(tr("threw back a forgotten card"))
    elif isinstance(turn.drawn, Card):
        moves.append(tr("took {card}", card=upcard) if turn.drawn is upcard else tr("drew {card}", card=turn.drawn))
    if turn.thrown:
        moves.append(tr("threw it back") if turn.discard == THROWN_BACK else tr("threw {card}", card=turn.thrown))
    if turn.knock:
        moves.append(tr("knocked"))
    return listed(moves)
