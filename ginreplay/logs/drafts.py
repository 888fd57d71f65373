"""A round while its lines are still being read."""

from dataclasses import dataclass, field
from typing import Any

from ginreplay.game.cards import DECK, JOKER, Card, Joker
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.position import Position
from ginreplay.logs.lines import Entry
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Forgotten, Heading, MoveRecord, RoundRecord
from ginreplay.logs.turns import Step, Turn

MOST_MOVES = 200  # Twice what the stock allows, so the replay stops at an illegal move well before this.

_NAMES = {"hand": "hand", "upcard": "upcard", "joker_deadwood": "Joker's deadwood"}
_FORGOTTEN_MEND = "write '? -' for a forgotten card that was thrown straight back"


@dataclass
class Draft:
    """`heading` holds the entries above the round's first move. After an `error`, no more moves are kept."""

    line: int
    heading: list[Entry]
    fields: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    moves: list[MoveRecord] = field(default_factory=list)
    error: LogError | None = None
    played: bool = False
    _jokers: int = 0
    _drawn: Card | Joker | Forgotten | None = None
    """The card just drawn, until something is discarded."""

    @property
    def knocked(self) -> bool:
        return bool(self.moves) and self.moves[-1].action in ("knock", "gin")

    @property
    def over(self) -> bool:
        return self.knocked or self._jokers > 1 or "joker_deadwood" in self.lines

    def fail(self, error: LogError) -> None:
        self.error = self.error or error

    def put(self, entry: Entry) -> None:
        """Note the hand, the upcard or the Joker's deadwood."""
        kind, value, line = entry
        if isinstance(value, LogError):
            self.fail(value.at(line))
        elif kind in self.fields and self.fields[kind] != value:
            self.fail(LogError(f"the {_NAMES[kind]} was already given on line {self.lines[kind]}", line))
        elif not self.error:
            self.fields[kind] = value
        self.lines.setdefault(kind, line)

    def play(self, turn: Turn, line: int) -> None:
        if not self.played:
            self.played = True
            self._check_deal(line)
        if self.error or len(self.moves) > MOST_MOVES:
            return
        try:
            for step in turn.steps:
                self._step(step, turn.assisted, line)
        except LogError as error:
            self.fail(error.at(error.line or line))
        if turn.assisted and self.moves and not self.moves[-1].assisted:
            self.moves[-1] = self.moves[-1].model_copy(update={"assisted": True})

    def finish(self, last: bool) -> RoundRecord | LogError:
        """The round, or its first error with as much of the round as came before it."""
        if not self.played:
            self._check_deal(self.line)
            if last and self.error and self.error.field == "upcard":  # A log that is being written may stop here.
                return self.error.at(self.line, level="warning")
        if self._drawn == FORGOTTEN:
            self.fail(self._kept_forgotten())
        line = self.lines.get("hand", self.line)
        if self.fields.keys() >= {"hand", "upcard"}:
            record = RoundRecord(**self.fields, moves=tuple(self.moves), line=line, lines=self.lines)
            if not self.error:
                return record
            self.error.partial = record
        else:
            assert self.error
            headers = {name: value for name, value in self.fields.items() if name not in _NAMES}
            self.error.partial = Heading(**headers, line=line, lines=self.lines)
        return self.error

    def _check_deal(self, line: int) -> None:
        if "hand" not in self.lines:
            mend = "give the ten cards first, after 'Hand:' or in the hand column"
            self.fail(LogError("this round has no hand", self.line, mend=mend))
        elif "upcard" not in self.lines and not self.error:
            hand = self.fields["hand"]
            try:
                Position(hand, upcard=next((card for card in DECK if card not in hand), DECK[0]))
            except IllegalMoveError as error:
                self.fail(LogError(str(error), self.lines["hand"], mend=error.mend, word=error.card or ""))
            mend = "name it before the first turn, after 'Upcard:' or in the upcard column"
            self.fail(LogError("the upcard is missing", line, mend=mend, field="upcard"))

    def _step(self, step: Step, assisted: bool, line: int) -> None:
        verb, card = step
        drawn = self._drawn
        if verb == "bare":
            verb = "discard" if drawn and drawn != JOKER and self._has_held(card) else "draw"
        if drawn == FORGOTTEN and (verb != "discard" or card not in (None, FORGOTTEN)):
            raise self._kept_forgotten()
        if verb == "pass":
            if self.moves or card not in (None, self.fields["upcard"]):
                raise LogError("only the upcard can be passed, on the first turn", mend="write '8h -' to throw 8h back")
            return
        if verb == "discard":
            self._drawn, card = None, card or drawn
            if isinstance(drawn, str) and card == drawn:
                return  # A joker or a forgotten card leaves by itself.
            if not isinstance(card, Card):
                raise _not_held(card)
        elif verb in ("take", "draw"):
            if verb == "take" and card == FORGOTTEN:
                raise LogError("the upcard cannot be a forgotten card", mend=_FORGOTTEN_MEND, word="?")
            self._drawn = card or self.fields["upcard"]
            self._jokers += card == JOKER
        elif self.knocked and verb == "gin":  # "Gin!" on a line of its own, after the knock.
            self.moves.pop()
        self.moves.append(MoveRecord(action=verb, card=card, assisted=assisted, line=line))

    def _has_held(self, card: object) -> bool:
        return card in (*self.fields["hand"], self._drawn) or any(move.card is card for move in self.moves)

    def _kept_forgotten(self) -> LogError:
        self._drawn = None
        line = self.moves.pop().line
        return LogError("a forgotten card must be thrown straight back", line, mend=_FORGOTTEN_MEND, word="?")


def _not_held(card: str | None) -> LogError:
    if card == JOKER:
        return LogError("a joker never enters the hand, so it cannot be discarded", word="joker")
    if card == FORGOTTEN:
        return LogError("the card discarded must be known", mend=_FORGOTTEN_MEND, word="?")
    return LogError("no card was just drawn, so none can be thrown back", mend="a turn is a draw, then a discard")
