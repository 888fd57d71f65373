"""From the steps that a line names to moves, and from moves to a round that is played."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.holding import Holding
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules, Score
from ginreplay.language import template, tr
from ginreplay.logs.grammar import ParsedStep, ParsedTurn, hand_written_again
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Forgotten, MoveRecord, RoundRecord

_FORGOTTEN_MEND = template("write '? -' for a forgotten card that was thrown straight back")
_HELD_IN_A_HAND = 3  # A line that draws this many cards that are held is a list of the hand, not a typo.


class KeptForgottenError(LogError):
    """A forgotten card that was not thrown straight back."""

    def __init__(self) -> None:
        super().__init__(tr("a forgotten card must be thrown straight back"), mend=tr(_FORGOTTEN_MEND), word="?")


@dataclass(slots=True)
class Context:
    """The state of a round that short forms such as `5d -` need. It does not check that the moves are legal."""

    hand: set[Card]
    upcard: Card | Forgotten | None
    """The upcard, until the first move."""
    drawn: Card | Joker | Forgotten | None = None
    """The card just drawn, until something is discarded."""
    jokers: int = 0
    passed: bool = False
    """Whether the log has said that the upcard was declined."""
    taken: Card | None = None
    """An upcard that its own line marks as taken, until the next move."""

    def moves(self, turn: ParsedTurn, line: int | None) -> Iterator[MoveRecord]:
        """The moves of a line. Raises LogError at the first step that makes no sense."""
        if len(turn.steps) > 2 or turn.nth_joker:
            self._check_line(turn)
        for step in turn.steps:
            if resolved := self._resolved(step):
                yield MoveRecord(action=resolved.verb, card=resolved.card, assisted=turn.assisted, line=line)

    def restate(self, move: MoveRecord) -> None:
        self.jokers = max(self.jokers, min(move.jokers_drawn or 0, 1))
        if move.hand is not None and set(move.hand) != self.hand:
            self.hand, self.upcard, self.drawn = set(move.hand), None, None

    def _check_line(self, turn: ParsedTurn) -> None:
        """Refuse a line that is likelier to be something else than what its steps say."""
        drawn = [step.card for step in turn.steps if step.verb == "draw"]
        if turn.nth_joker not in (None, nth := self.jokers + drawn.count(JOKER)) and nth <= 2:
            message = (
                tr("this is the first joker that is written down, not the second")
                if turn.nth_joker == 2
                else tr("this is the second joker that is written down, not the first")
            )
            mend = tr("write each joker that is drawn, or 'Jokers drawn: 1'")
            raise LogError(message, mend=mend, word="joker")
        held = [card for card in drawn if isinstance(card, Card) and card in self.hand]
        if len(held) >= _HELD_IN_A_HAND:
            raise hand_written_again()

    def _resolved(self, step: ParsedStep) -> ParsedStep | None:
        """The step as a move, with its card. None is a step that only repeats or confirms."""
        verb, card = step
        if self.drawn == FORGOTTEN and (verb != "discard" or card not in (None, FORGOTTEN)):
            raise KeptForgottenError
        taken, self.taken = self.taken, None
        if taken and verb in ("take", "draw", "bare") and card in (None, taken):
            return None
        match verb:
            case "bare" if self.drawn not in (None, JOKER) and card in self.hand:
                return self._discard(card)
            case "bare" | "draw":
                return self._draw("draw", card)
            case "take" | "taken":
                move = self._draw("take", card)
                self.taken = self.drawn if verb == "taken" and isinstance(self.drawn, Card) else None
                return move
            case "discard":
                return self._discard(card)
            case "keep":
                return self._keep(card)
            case "pass":
                if not self.upcard or (isinstance(self.upcard, Card) and card not in (None, self.upcard)):
                    mend = tr("write '8h -' to throw 8h back")
                    raise LogError(tr("only the upcard can be passed, on the first turn"), mend=mend, word="pass")
                self.passed = True
                return None
        return step

    def _draw(self, verb: Literal["take", "draw"], card: Card | Joker | Forgotten | None) -> ParsedStep:
        if verb == "take" and FORGOTTEN in (card, self.upcard):
            mend = tr("'Upcard: ?' is for one that was declined")
            raise LogError(tr("an upcard that is taken cannot be a forgotten card"), mend=mend, word="take")
        if self.passed and isinstance(self.upcard, Card) and card in (None, self.upcard):
            raise LogError(tr("the upcard has just been declined"), mend=tr("draw from the stock"), word=self.upcard)
        self.drawn, self.upcard = card or self.upcard, None
        if isinstance(self.drawn, Card):
            self.hand.add(self.drawn)
        elif card == JOKER:
            self.jokers += 1
        return ParsedStep(verb, card)

    def _discard(self, named: Card | Joker | Forgotten | None) -> ParsedStep | None:
        drawn, self.drawn = self.drawn, None
        card = named or drawn
        if isinstance(drawn, str) and card == drawn:
            return None  # A joker or a forgotten card leaves by itself.
        if not isinstance(card, Card):
            raise _not_held(card)
        self.hand.discard(card)
        return ParsedStep("discard", card)

    def _keep(self, card: Card | Joker | Forgotten | None) -> ParsedStep | None:
        if isinstance(self.drawn, Card) and card in (None, self.drawn):
            return None
        if card and card not in self.hand and not isinstance(self.drawn, Card):
            return self._draw("draw", card)
        mend = tr("name the card thrown, as in 'draw 5d discard Qh'")
        raise LogError(tr("the card kept does not say what was played"), mend=mend, word="keep")


def restatement(kind: str, value: Any, line: int | None = None) -> MoveRecord:
    """The move for a line of `Holding:`, `Gone:`, `Stock:` or `Jokers drawn:`."""
    return MoveRecord.model_validate({"action": "restate", "hand" if kind == "holding" else kind: value, "line": line})


def dealt(record: RoundRecord, rules: Rules, score: Score | None = None) -> Round:
    """The round before its first move. Raises IllegalMoveError."""
    if record.joined:
        return Round.join(Holding(record.hand), rules, score, record.line)
    round = Round(record.hand, record.upcard if isinstance(record.upcard, Card) else None, rules, score, record.line)
    round.upcard_line = record.line_of("upcard")
    return round


def turn_numbers(moves: Iterable[MoveRecord]) -> Iterator[int]:
    """Each move's turn. Every draw starts a turn, except the one after a joker."""
    turn, drawn = 0, None
    for move in moves:
        if move.action in ("take", "draw"):
            turn += drawn != JOKER
            drawn = move.card
        yield turn


def turn_places(moves: Sequence[MoveRecord]) -> dict[int, list[int]]:
    """The indexes of each turn's moves. A restatement is in no turn, and nor is a knock straight after one."""
    places: dict[int, list[int]] = {}
    restated = False
    for place, (move, turn) in enumerate(zip(moves, turn_numbers(moves), strict=True)):
        restated = move.action == "restate" or (restated and move.action in ("knock", "gin") and not move.card)
        if not restated:
            places.setdefault(turn, []).append(place)
    return places


def noted(record: RoundRecord, places: list[int], note: str) -> RoundRecord:
    """With this note, and no other, on the turn whose moves are in these places."""
    moves = list(record.moves)
    for place in places:
        moves[place] = moves[place].changed(note=note if place == places[-1] else "")
    return record.changed(moves=tuple(moves))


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
            mend = tr("write 'draw {card}' for a card from the stock", card=card.code)
            raise IllegalMoveError(
                tr("the upcard is {upcard}, not {card}", upcard=upcard.code, card=card.code), mend, card
            )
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
        return LogError(tr("a joker never enters the hand, so it cannot be discarded"), word="joker")
    if card == FORGOTTEN:
        return LogError(tr("the card discarded must be known"), mend=tr(_FORGOTTEN_MEND), word="?")
    return LogError(
        tr("no card was just drawn, so none can be thrown back"), mend=tr("a turn is a draw, then a discard")
    )
