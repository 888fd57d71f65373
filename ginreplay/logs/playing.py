"""From the steps that a line names to moves, and from moves to a round that is played."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.round import Draw, Restated, Round
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Forgotten, MoveRecord
from ginreplay.logs.turns import Step, Turn

_FORGOTTEN_MEND = "write '? -' for a forgotten card that was thrown straight back"


class KeptForgottenError(LogError):
    """A forgotten card that was not thrown straight back."""

    def __init__(self) -> None:
        super().__init__("a forgotten card must be thrown straight back", mend=_FORGOTTEN_MEND, word="?")


@dataclass(slots=True)
class Context:
    """What gives a line's short forms their meaning. It follows the moves, and does not check that they are legal."""

    hand: set[Card]
    upcard: Card | Forgotten | None
    """The upcard, until the first move."""
    drawn: Card | Joker | Forgotten | None = None
    """The card just drawn, until something is discarded."""

    def moves(self, turn: Turn, line: int | None) -> Iterator[MoveRecord]:
        """The moves of a line. Raises LogError at the first step that makes no sense."""
        for step in turn.steps:
            if move := self._move(step, turn.assisted, line):
                yield move

    def restate(self, move: MoveRecord) -> None:
        if move.hand is not None and set(move.hand) != self.hand:
            self.hand, self.upcard, self.drawn = set(move.hand), None, None

    def _move(self, step: Step, assisted: bool, line: int | None) -> MoveRecord | None:
        verb, card, drawn = step.verb, step.card, self.drawn
        if verb == "bare":
            verb = "discard" if drawn and drawn != JOKER and card in self.hand else "draw"
        if drawn == FORGOTTEN and (verb != "discard" or card not in (None, FORGOTTEN)):
            raise KeptForgottenError
        if verb == "pass":
            if not self.upcard or (isinstance(self.upcard, Card) and card not in (None, self.upcard)):
                raise LogError("only the upcard can be passed, on the first turn", mend="write '8h -' to throw 8h back")
            return None
        if verb == "discard":
            self.drawn, card = None, card or drawn
            if isinstance(drawn, str) and card == drawn:
                return None  # A joker or a forgotten card leaves by itself.
            if not isinstance(card, Card):
                raise _not_held(card)
        elif verb in ("take", "draw"):
            if verb == "take" and FORGOTTEN in (card, self.upcard):
                mend = "'Upcard: ?' is for one that was declined"
                raise LogError("an upcard that is taken cannot be a forgotten card", mend=mend, word="take")
            self.drawn, self.upcard = card or self.upcard, None
            if isinstance(self.drawn, Card):
                self.hand.add(self.drawn)
        return MoveRecord(action=verb, card=card, assisted=assisted, line=line)


def moves_of(turn: Turn, round: Round) -> list[MoveRecord]:
    """The moves that a line adds to the round so far. Raises LogError, and changes nothing."""
    position = round.position
    played = [event for event in round.events if not isinstance(event, Restated) or event.skips_turns]
    upcard: Card | Forgotten | None = position.upcard
    if not (upcard or played or round.joined):
        upcard = FORGOTTEN
    drawn = played[-1].card if played and isinstance(played[-1], Draw) else position.taken
    moves = list(Context({*position.hand, *position.discards}, upcard, drawn).moves(turn, None))
    if round.ending == "gin" and [move.action for move in moves] == ["gin"]:
        return []  # "Gin!" after the knock.
    if moves and turn.note:
        moves[-1] = moves[-1].model_copy(update={"note": turn.note})
    return moves


def restatement(kind: str, value: Any, line: int | None = None) -> MoveRecord:
    """The move for a line of `Holding:`, `Gone:`, `Stock:` or `Jokers drawn:`."""
    return MoveRecord.model_validate({"action": "restate", "hand" if kind == "holding" else kind: value, "line": line})


def play_move(round: Round, move: MoveRecord, assisted: bool = False) -> None:
    """Play the move, as assisted if it is marked so or `assisted` is given. Raises IllegalMoveError."""
    action, card, line, upcard = move.action, move.card, move.line, round.position.upcard
    assisted = assisted or move.assisted
    # A knock belongs to the turn of the discard before it.
    turn = max(1, round.turn - 1) if action in ("knock", "gin") and not card else round.turn
    if action == "restate":
        round.restate(move.holding, line)
    elif action == "take" or (action == "draw" and upcard and card is upcard):
        if upcard and isinstance(card, Card) and card is not upcard:
            mend = f"write 'draw {card.code}' for a card from the stock"
            raise IllegalMoveError(f"the upcard is {upcard.code}, not {card.code}", mend, card)
        round.take(line, assisted)
    elif action == "draw":
        round.draw(None if card == FORGOTTEN else card, line, assisted)
    else:
        if isinstance(card, Card):
            round.discard(card, line, assisted)
        if action != "discard":
            round.knock(line, assisted, gin=action == "gin")
    if move.note:
        round.add_note(turn, move.note)


def _not_held(card: str | None) -> LogError:
    if card == JOKER:
        return LogError("a joker never enters the hand, so it cannot be discarded", word="joker")
    if card == FORGOTTEN:
        return LogError("the card discarded must be known", mend=_FORGOTTEN_MEND, word="?")
    return LogError("no card was just drawn, so none can be thrown back", mend="a turn is a draw, then a discard")
