"""A round while its lines are still being read."""

from dataclasses import dataclass, field
from typing import Any

from ginreplay.game.cards import DECK, JOKER
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.position import Position
from ginreplay.logs.lines import Entry
from ginreplay.logs.playing import Context, KeptForgottenError, restatement
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Heading, MoveRecord, RoundRecord
from ginreplay.logs.turns import Turn

MOST_MOVES = 1000  # Far more than the stock allows, even with every turn restated. It bounds the work on one round.

_NAMES = {"hand": "hand", "upcard": "upcard", "joker_deadwood": "Joker's deadwood"}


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
    _context: Context | None = None
    _early_note: str = ""
    """A note on a line that only declines the upcard. It goes to the first move."""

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
        elif kind == "upcard" and self.fields.get("joined"):
            self.fail(LogError("a round that is joined late has no upcard", line, mend="name the card after 'Gone:'"))
        elif kind in self.fields and self.fields[kind] != value:
            self.fail(LogError(f"the {_NAMES[kind]} was already given on line {self.lines[kind]}", line))
        elif not self.error:
            self.fields[kind] = value
        self.lines.setdefault(kind, line)

    def join(self, holding: Entry) -> None:
        """Start the round from a hand that was held in the middle of it."""
        self.put(holding._replace(kind="hand"))
        self.put(Entry("upcard", FORGOTTEN, holding.line))
        self.fields["joined"] = True

    def restate(self, entry: Entry) -> None:
        """Take a line of `Holding:`, `Gone:`, `Stock:` or `Jokers drawn:`."""
        kind, value, line = entry
        if not (context := self._begin(line)):
            return
        if isinstance(value, LogError):
            self.fail(value.at(line))
        elif context.drawn == FORGOTTEN:
            self._fail_on_forgotten()
        else:
            move = restatement(kind, value, line)
            context.restate(move)
            self._jokers = max(self._jokers, min(move.jokers_drawn or 0, 1))
            self.moves.append(move)

    def play(self, turn: Turn, line: int) -> None:
        self.played = True
        if not (context := self._begin(line)):
            return
        try:
            for move in context.moves(turn, line):
                if move.action == "gin" and self.knocked:  # "Gin!" after the knock.
                    self.moves[-1] = self.moves[-1].model_copy(update={"action": "gin", "line": line})
                else:
                    self.moves.append(move)
                if move.card == JOKER:
                    self._jokers += 1
        except KeptForgottenError:
            self._fail_on_forgotten()
        except LogError as error:
            self.fail(error.at(line))
        if turn.assisted or turn.note or self._early_note:
            self._mark(turn)

    def finish(self, last: bool) -> RoundRecord | LogError:
        """The round, or its first error with as much of the round as came before it."""
        if not self._context:
            self._check_deal(self.line)
            if last and not self.played and self.error and self.error.field == "upcard":
                return self.error.at(self.line, level="warning")  # A log that is being written may stop here.
        elif self._context.drawn == FORGOTTEN and not self.error:
            self._fail_on_forgotten()
        line = self.lines.get("hand", self.line)
        if self.fields.keys() >= {"hand", "upcard"}:
            record = RoundRecord(**self.fields, moves=tuple(self.moves), line=line, lines=self.lines)
            if not self.error:
                return record
            self.error.partial = record
        else:
            assert self.error
            headers = {name: value for name, value in self.fields.items() if name in Heading.model_fields}
            self.error.partial = Heading(**headers, line=line, lines=self.lines)
        return self.error

    def _begin(self, line: int) -> Context | None:
        """The context of the next move, or None if no more moves are kept."""
        if not self._context and not self.error:
            self._check_deal(line)
            if not self.error:
                upcard = None if self.fields.get("joined") else self.fields["upcard"]
                self._context = Context(set(self.fields["hand"]), upcard)
        if len(self.moves) > MOST_MOVES:
            self.fail(LogError(f"a round cannot have more than {MOST_MOVES} moves", line))
        return None if self.error else self._context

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

    def _mark(self, turn: Turn) -> None:
        """Put a line's `assisted` and its note on the last move."""
        note = "; ".join(filter(None, [self._early_note, turn.note]))
        self._early_note = note
        for index in reversed(range(len(self.moves))):
            move = self.moves[index]
            if move.action != "restate":
                marks = {"assisted": move.assisted or turn.assisted, "note": "; ".join(filter(None, [move.note, note]))}
                self.moves[index] = MoveRecord(action=move.action, card=move.card, line=move.line, **marks)
                self._early_note = ""
                return

    def _fail_on_forgotten(self) -> None:
        self.fail(KeptForgottenError().at(self.moves.pop().line))
