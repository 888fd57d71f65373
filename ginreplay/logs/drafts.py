"""A round while its lines are still being read."""

from dataclasses import dataclass, field
from typing import Any

from ginreplay.game.cards import Card
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.position import check_hand
from ginreplay.language import template, tr
from ginreplay.logs.columns import ending_in
from ginreplay.logs.grammar import ParsedTurn
from ginreplay.logs.labels import Entry
from ginreplay.logs.numbering import Numbering
from ginreplay.logs.playing import Context, KeptForgottenError, restatement
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.records import FORGOTTEN, Heading, MoveRecord, RoundRecord

MOST_MOVES = 1000  # Far more than the stock allows, even with every turn restated. It bounds the work on one round.
_MOSTLY_THE_SAME = 6  # Cards that two hands share. Two deals share as many about once in 500 rounds.

_GIVEN_TWICE = {
    "hand": template("the hand was already given on line {line}"),
    "upcard": template("the upcard was already given on line {line}"),
    "joker_deadwood": template("the Joker's deadwood was already given on line {line}"),
}


@dataclass
class RoundDraft:
    """`heading` holds the entries above the round's first move. After an `error`, no more moves are kept."""

    line: int
    heading: list[Entry]
    fields: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    moves: list[MoveRecord] = field(default_factory=list)
    error: LogError | None = None
    played: bool = False
    numbering: Numbering = field(default_factory=Numbering)
    warnings: list[LogError] = field(default_factory=list)
    held_before: frozenset[Card] = frozenset()
    """The last hand of the round before."""
    _context: Context | None = None
    _early_note: str = ""
    """A note on a line that only declines the upcard. It goes to the first move."""

    @property
    def knocked(self) -> bool:
        return bool(self.moves) and self.moves[-1].action in ("knock", "gin")

    @property
    def over(self) -> bool:
        return self.knocked or self._jokers > 1 or "joker_deadwood" in self.lines

    @property
    def held(self) -> frozenset[Card]:
        """The hand as it last stood."""
        return frozenset(self._context.hand if self._context else self.fields.get("hand", ()))

    @property
    def _jokers(self) -> int:
        return self._context.jokers if self._context else 0

    def fail(self, error: LogError) -> None:
        self.error = self.error or error

    def put(self, entry: Entry) -> None:
        """Note the hand, the upcard or the Joker's deadwood."""
        kind, value, line = entry
        if isinstance(value, LogError):
            self.fail(value.at(line))
        elif kind == "upcard" and self.fields.get("joined"):
            self.fail(
                LogError(tr("a round that is joined late has no upcard"), line, mend=tr("name the card after 'Gone:'"))
            )
        elif kind in self.fields and self.fields[kind] != value:
            self.fail(LogError(tr(_GIVEN_TWICE[kind], line=self.lines[kind]), line))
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
            self.numbering.restate()
            self.moves.append(move)

    def play(self, turn: ParsedTurn, line: int) -> None:
        self.played = True
        self.numbering.add(turn, line)
        if not (context := self._begin(line)):
            return
        try:
            for move in context.moves(turn, line):
                if move.action == "gin" and self.knocked:  # "Gin!" after the knock.
                    self.moves[-1] = self.moves[-1].changed(action="gin", line=line)
                else:
                    self.moves.append(move)
        except KeptForgottenError:
            self._fail_on_forgotten()
        except LogError as error:
            self.fail(error.at(line))
        if turn.assisted or turn.note or self._early_note:
            self.mark(turn)

    def mark(self, turn: ParsedTurn) -> None:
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

    def end(self, result: str, line: int) -> None:
        """Take a cell of a result column. It is about the round's end, in whichever row it stands."""
        step = ending_in(result)
        if self.error or not self._context:
            return
        if step and step.verb != "draw" and (step.verb == "gin" or not self.knocked):
            self.play(ParsedTurn((step,)), max(line, self.moves[-1].line or 0) if self.moves else line)
        elif not self.over or (step and step.verb == "draw" and self.knocked):
            message = tr(
                "the result {word} is not used, and the rows do not end the round that way", word=quoted(result)
            )
            mend = tr("write knock or gin, or give each joker a row")
            self.warnings.append(LogError(message, line, mend=mend, word=result, level="warning"))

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
            self.fail(LogError(tr("a round cannot have more than {limit} moves", limit=MOST_MOVES), line))
        return None if self.error else self._context

    def _check_deal(self, line: int) -> None:
        if "hand" not in self.lines:
            mend = tr("give the ten cards first, after 'Hand:' or in the hand column")
            self.fail(LogError(tr("this round has no hand"), self.line, mend=mend))
        elif "upcard" not in self.lines and not self.error:
            hand = self.fields["hand"]
            if len(self.held_before.intersection(hand)) >= _MOSTLY_THE_SAME:
                message = tr(
                    "this looks like the hand written out again; it starts a new round, and the upcard is missing"
                )
                mend = tr("inside a round, restate the ten cards with 'Holding:', or leave them out")
                self.fail(LogError(message, self.lines["hand"], mend=mend, field="upcard"))
            try:
                check_hand(hand)
            except IllegalMoveError as error:
                self.fail(LogError(str(error), self.lines["hand"], mend=error.mend, word=error.card or ""))
            mend = tr("name it before the first turn, after 'Upcard:' or in the upcard column")
            self.fail(LogError(tr("the upcard is missing"), line, mend=mend, field="upcard"))

    def _fail_on_forgotten(self) -> None:
        self.fail(KeptForgottenError().at(self.moves.pop().line))
