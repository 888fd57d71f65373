"""What each action writes on the scoresheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import assert_never

from ginreplay.game.cards import Card
from ginreplay.game.holding import Holding
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import KNOCK, IllegalMoveError, Move, NotHeldError
from ginreplay.game.position import check_hand
from ginreplay.game.round import Round
from ginreplay.language import tr
from ginreplay.logs.labels import Entry
from ginreplay.logs.records import MoveRecord, plain_note
from ginreplay.logs.turn import labelled
from ginreplay.practice import actions
from ginreplay.practice.corrections import corrected, with_note
from ginreplay.practice.errors import IllegalActionError
from ginreplay.practice.scoresheet import Scoresheet, as_assisted, refusal


def entered(sheet: Scoresheet, action: actions.Edit, assisted: bool = False) -> Scoresheet:
    """The scoresheet after the action. With `assisted`, any move in it is marked so."""
    sheet = replace(sheet, warnings=())
    if deals(sheet, action):
        sheet = _ready_for_deal(sheet)
    last = len(sheet.rounds) - 1
    match action:
        case actions.SetRules(rules=rules):
            return sheet.with_heading(rules=rules)
        case actions.StartAt(score=score):
            # Under an earlier round, only "Round 1" shows that this is not that round's score.
            return sheet.with_heading(start_score=score, number=1 if sheet.rounds else sheet.heading.number)
        case actions.NewDeal(hand=hand, upcard=upcard):
            return sheet.with_entries([Entry("hand", hand), Entry("upcard", upcard)])
        case actions.Restate():
            return _restated(sheet, action)
        case actions.Typed():
            return _with_typed(sheet, action, assisted)
        case actions.Take() | actions.Tap() | actions.Discard() | actions.Knock():
            moves = [as_assisted(move) if assisted else move for move in _moves(sheet, action)]
            with _naming_lookalike(sheet):
                return sheet.with_moves(moves)
        case actions.Count() | actions.ScoreIs() if not sheet.rounds:
            raise IllegalActionError(tr("no round has been dealt"), mend="a round starts with its ten cards")
        case actions.Count(count=count):
            return sheet.with_round(last, joker_deadwood=count)
        case actions.ScoreIs(score=score):
            return sheet.with_round(last, score=score)
        case actions.SetScore(score=score):
            over = sheet.round and sheet.round.over
            return entered(sheet, actions.ScoreIs(score=score) if over else actions.Correct(score=score))
        case actions.Correct():
            return corrected(sheet, action)
        case actions.Note():
            return replace(with_note(sheet, action), warnings=())
        case actions.Comment(text=text):
            return sheet.with_comment(plain_note(text))
        case _:
            assert_never(action)


def deals(sheet: Scoresheet, action: actions.Action) -> bool:
    """Whether the action starts a round."""
    in_round = sheet.due in ("draw", "discard")
    if isinstance(action, actions.Typed):
        return action.has("hand") or (action.has("holding") and not in_round)
    if isinstance(action, actions.Restate):
        return action.new_round or not in_round
    return isinstance(action, actions.NewDeal)


def open_round(sheet: Scoresheet) -> Round:
    """The round that takes the next move. If it is over, the move itself will say so."""
    round = sheet.round
    if sheet.due == "upcard":
        raise IllegalActionError(tr("the upcard is due first"), mend="name the card that was turned up")
    if not round:
        raise IllegalActionError(tr("this is not part of a round"), mend="a round starts with its ten cards")
    if sheet.due == "deal" and not round.over:
        raise IllegalActionError(
            tr("the last round was left unfinished, and a deal is due"), mend="undo goes back to it"
        )
    return round


def gin_in(sheet: Scoresheet) -> Move | None:
    """The move that goes gin now, if there is one. Of several, it is the one that throws the card just drawn."""
    round = sheet.round
    if round and sheet.due == "discard":
        position = round.position
        knocks = (Move("knock", card) for card in reversed(position.hand) if card is not position.taken)
        return next((knock for knock in knocks if deadwood(position.kept(knock)) == 0), None)
    if round and sheet.due == "draw" and deadwood(round.position.hand) == 0 and may_knock(round):
        return KNOCK
    return None


def may_knock(round: Round) -> bool:
    """Whether a knock is allowed now, with no more discard."""
    try:
        round.copy().knock()
    except IllegalMoveError:
        return False
    return True


def throws(round: Round, tap: actions.Tap) -> bool:
    return round.position.must_discard and tap.card in round.position.hand


def _ready_for_deal(sheet: Scoresheet) -> Scoresheet:
    """A `Round` line shows where the next round starts, even if the last one was left open."""
    number = sheet.heading.number or (sheet.upcoming.number if sheet.rounds else None)
    return sheet.with_heading(number=number, hand=None) if sheet.heading.hand or number else sheet


def _restated(sheet: Scoresheet, action: actions.Restate) -> Scoresheet:
    holding = Holding(action.hand, action.gone, action.stock, action.jokers_drawn)
    in_round = sheet.due in ("draw", "discard")
    if holding.jokers_drawn == (open_round(sheet).position.jokers_drawn if in_round else 0):
        holding = holding._replace(jokers_drawn=None)
    return sheet.with_entries([Entry(kind, value) for kind, value in labelled(holding).items()])


def _with_typed(sheet: Scoresheet, typed: actions.Typed, assisted: bool) -> Scoresheet:
    if typed.has("turn", "marks", "result") and not typed.has("hand", "upcard", "holding"):
        open_round(sheet)
    if typed.has("joker_deadwood") and sheet.rounds and sheet.rounds[-1].joker_deadwood is not None:
        sheet = sheet.with_round(len(sheet.rounds) - 1, joker_deadwood=None)
    with _naming_lookalike(sheet):
        sheet = sheet.with_entries(typed.entries, assisted)
    if hand := sheet.heading.hand:
        try:
            check_hand(hand)
        except IllegalMoveError as error:
            raise refusal(error) from None
    if typed.has("turn") and sheet.round and sheet.round.ending == "gin":
        *moves, knock = sheet.rounds[-1].moves
        return sheet.with_round(len(sheet.rounds) - 1, moves=(*moves, knock.changed(action="gin")))
    return sheet


def _moves(sheet: Scoresheet, action: actions.InRound) -> Sequence[MoveRecord]:
    round = open_round(sheet)
    position = round.position
    match action:
        case actions.Take():
            return [MoveRecord(action="take", card=position.upcard)]
        case actions.Tap(card=card):
            if throws(round, action):
                return [MoveRecord(action="discard", card=card)]
            first = _moves(sheet, actions.Discard()) if position.must_discard else []
            return [*first, MoveRecord(action="take" if card is position.upcard else "draw", card=card)]
        case actions.Discard(card=card):
            return [MoveRecord(action="discard", card=card or position.hand[-1])]
        case actions.Knock(card=card):
            if not card and position.must_discard:
                card = (gin_in(sheet) or Move("knock", position.hand[-1])).card
            first = [MoveRecord(action="discard", card=card)] if card else []
            return [*first, MoveRecord(action="knock" if deadwood(position.kept(Move("knock", card))) else "gin")]


@contextmanager
def _naming_lookalike(sheet: Scoresheet) -> Iterator[None]:
    try:
        yield
    except IllegalActionError as error:
        if isinstance(cause := error.__cause__, NotHeldError) and cause.card and sheet.round:
            error.lookalike = _lookalike_of(cause.card, sheet.round)
        raise


def _lookalike_of(card: Card, round: Round) -> tuple[Card, int] | None:
    """The latest card to come into the hand that differs from this one only in its suit, and the turn that it came."""
    held = [other for other in round.position.hand if other.rank == card.rank]
    came = [(other, seen) for other in held if (seen := round.last_seen(other)) and seen.how != "held"]
    turns = [(other, seen.turn if seen.how == "drawn" else 0) for other, seen in came]
    return max(turns, key=lambda pair: pair[1], default=None)
