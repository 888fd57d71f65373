"""What each action writes on the scoresheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from ginreplay.game.cards import DECK, Card
from ginreplay.game.holding import Holding
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import KNOCK, IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.logs.playing import restatement
from ginreplay.logs.records import Forgotten, MoveRecord, plain_note
from ginreplay.logs.scores import already_won
from ginreplay.logs.turn import labelled
from ginreplay.practice import actions
from ginreplay.practice.corrections import corrected, marked_assisted, noted
from ginreplay.practice.errors import IllegalActionError, NotHeldError
from ginreplay.practice.scoresheet import Scoresheet, find, refusal
from ginreplay.practice.transcript import MOVES, Fact


def entered(sheet: Scoresheet, action: actions.Entry, assisted: bool = False) -> Scoresheet:
    """The scoresheet after the action. With `assisted`, any move in it is marked so."""
    sheet = replace(sheet, warnings=())
    match action:
        case actions.SetRules(rules=rules):
            return sheet.with_heading("rules", rules)
        case actions.StartAt(score=score):
            if sheet.upcoming.rules.winner(score):
                raise refusal(already_won(score, sheet.upcoming.rules))
            return sheet.with_heading("start_score", score)
        case actions.SetHeader(name=name, value=value):
            return sheet.with_heading(name, sheet.upcoming.number if value is None else value)
        case actions.Deal(hand=hand, upcard=upcard):
            sheet = _with_hand(sheet, hand)
            return sheet if upcard is None else _turned_up(sheet, upcard)
        case actions.TurnUp(upcard=upcard):
            return _turned_up(sheet, upcard)
        case actions.Restate():
            return _restated(sheet, action)
        case actions.Take() | actions.Tap() | actions.Discard() | actions.Knock() | actions.AddMoves():
            moves = _moves(sheet, action)
            try:
                return sheet.added([Fact(MOVES, _marked(move) if assisted else move) for move in moves])
            except NotHeldError as error:
                error.lookalike = _lookalike_of(error.card, open_round(sheet))
                raise
        case actions.Count(count=count):
            return _with_result(sheet, Fact("joker_deadwood", count))
        case actions.ScoreIs(score=score):
            return _with_result(sheet, Fact("score", score))
        case actions.SetScore(score=score):
            over = sheet.round and sheet.round.over
            return entered(sheet, actions.ScoreIs(score=score) if over else actions.Correct(score=score))
        case actions.Correct():
            return corrected(sheet, action)
        case actions.Note():
            return replace(noted(sheet, action), warnings=())
        case actions.Comment(text=text):
            return replace(sheet, transcript=sheet.transcript.with_line(f"# {plain_note(text)}".strip()))
        case actions.MarkAssisted():
            return replace(marked_assisted(sheet), warnings=())
        case _:
            assert_never(action)


def open_round(sheet: Scoresheet) -> Round:
    """The round that takes the next move. If it is over, the move itself will say so."""
    round = sheet.round
    if sheet.due == "upcard":
        raise IllegalActionError("the upcard is due first", mend="name the card that was turned up")
    if not round:
        raise IllegalActionError("this is not part of a round", mend="a round starts with its ten cards")
    if sheet.due == "deal" and not round.over:
        raise IllegalActionError("the last round was left unfinished, and a deal is due", mend="undo goes back to it")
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


def _with_hand(sheet: Scoresheet, hand: tuple[Card, ...]) -> Scoresheet:
    try:
        Position(hand, upcard=next((card for card in DECK if card not in hand), DECK[0]))
    except IllegalMoveError as error:
        raise refusal(error) from None
    return _numbered(sheet).with_heading("hand", hand)


def _numbered(sheet: Scoresheet) -> Scoresheet:
    """A `Round` line shows where the next round starts, even if the last one was left open."""
    if sheet.rounds and not find(sheet.heading, "number"):
        return sheet.with_heading("number", sheet.upcoming.number)
    return sheet


def _turned_up(sheet: Scoresheet, upcard: Card | Forgotten) -> Scoresheet:
    if not sheet.waiting_hand:
        raise IllegalActionError("no hand is waiting for an upcard", mend="a round starts with its ten cards")
    return sheet.dealt(Fact("upcard", upcard))


def _restated(sheet: Scoresheet, action: actions.Restate) -> Scoresheet:
    hand = action.hand
    holding = Holding(hand, action.gone, action.stock, action.jokers_drawn)
    if action.new_round or sheet.due not in ("draw", "discard"):
        if hand is None:
            raise IllegalActionError("no round is open", mend="to join one late, start with the ten cards held")
        if waiting := find(sheet.heading, "hand"):
            sheet = sheet.without_heading(waiting)
        sheet = _numbered(sheet).dealt(Fact("holding", hand))
        holding = holding._replace(hand=None)
    if hand and holding.jokers_drawn == open_round(sheet).position.jokers_drawn:
        holding = holding._replace(jokers_drawn=None)
    return sheet.added([Fact(MOVES, restatement(kind, value)) for kind, value in labelled(holding).items()])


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
        case actions.AddMoves(moves=moves):
            return _in_usual_words(moves, position)


def _in_usual_words(moves: Sequence[MoveRecord], position: Position) -> list[MoveRecord]:
    """A take names its card, and a knock with no deadwood is called gin."""
    hand, usual = set(position.hand), []
    for move in moves:
        if position.upcard and move.action in ("take", "draw") and move.card in (None, position.upcard):
            move = move.model_copy(update={"action": "take", "card": position.upcard})
        if isinstance(move.card, Card):
            hand ^= {move.card}
        if move.action == "knock" and deadwood(hand) == 0:
            move = move.model_copy(update={"action": "gin"})
        usual.append(move)
    return usual


def _lookalike_of(card: Card, round: Round) -> tuple[Card, int] | None:
    """The latest card to come into the hand that differs from this one only in its suit, and the turn that it came."""
    held = [other for other in round.position.hand if other.rank == card.rank]
    seen = [(other, sighting) for other in held if (sighting := round.last_seen(other)) and sighting.how != "held"]
    turns = [(other, sighting.turn if sighting.how == "drawn" else 0) for other, sighting in seen]
    return max(turns, key=lambda pair: pair[1], default=None)


def _marked(move: MoveRecord) -> MoveRecord:
    return move if move.action == "restate" else move.model_copy(update={"assisted": True})


def _with_result(sheet: Scoresheet, fact: Fact) -> Scoresheet:
    """The last round's count or score, in place of any that was given before."""
    if not sheet.rounds:
        raise IllegalActionError("no round has been dealt", mend="a round starts with its ten cards")
    if old := find(sheet.rounds[-1], fact.field):
        return sheet.replaced(len(sheet.rounds) - 1, [([old], [fact])])
    return sheet.added([fact])
