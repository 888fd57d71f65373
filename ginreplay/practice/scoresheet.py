"""What has been written down of a game: the lines of its log, their records, and the match that these give."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ginreplay.game import moves
from ginreplay.game.cards import Card
from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.language import tr
from ginreplay.logs import LogError, RulesChoice
from ginreplay.logs.editor import appended, edited, lines_of
from ginreplay.logs.labels import Entry
from ginreplay.logs.lines import NOT_UNDERSTOOD, read_line
from ginreplay.logs.pointing import Source
from ginreplay.logs.problems import LAST_LINE
from ginreplay.logs.records import MoveRecord, NextRound, RoundRecord
from ginreplay.logs.replay import Replay, Upcoming
from ginreplay.logs.scores import already_won
from ginreplay.logs.text_log import read_on
from ginreplay.logs.text_writer import FORMAT_LINE, move_lines, statements
from ginreplay.practice.errors import ClashError, IllegalActionError, NotHeldError

Due = Literal["deal", "upcard", "draw", "discard", "count"]
Rounds = tuple[RoundRecord, ...]


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """An edit gives another sheet, or raises IllegalActionError.

    It is checked by the rules, written by the editor and read back by the reader of files, so that a sheet is always
    what its text says. Rounds well above the edit are not read or replayed again.
    """

    lines: Sequence[str] = ()
    rounds: Rounds = ()
    """Each round that has been dealt, in all the file's matches."""
    heading: NextRound = field(default_factory=NextRound)
    replays: tuple[Replay, ...] = field(default_factory=lambda: (Replay(Source(""), RulesChoice()),))
    """As it stood before each round, and after the last."""
    warnings: tuple[LogError, ...] = ()
    """Those of the last edit."""

    @staticmethod
    def of(text: str) -> "Scoresheet":
        """Raises LogError unless this is a text log with no error, or the start of one."""
        lines = lines_of(text)
        rounds, heading, warnings = read_on(lines, ())
        # Among rounds, prose is only skipped. With no round, this is some other file, named by mistake.
        if not (rounds or heading.hand) and (prose := next((each for each in warnings if not each.field), None)):
            raise LogError(tr("this line is not part of a round"), prose.line)
        return replace(Scoresheet()._replayed(rounds, 0), lines=lines, heading=heading, warnings=())

    @property
    def text(self) -> str:
        return "".join(self.lines)

    @property
    def has_remarks(self) -> bool:
        """Whether there is any comment or prose, which no record could bring back."""
        lines = (read_line(line.rstrip("\r\n")) for line in self.lines)
        return any(line.note or any(entry.kind in NOT_UNDERSTOOD for entry in line.entries) for line in lines)

    @property
    def match(self) -> Match | None:
        return self.replays[-1].match

    @property
    def round(self) -> Round | None:
        """The last round that was dealt."""
        return self.match.rounds[-1] if self.match else None

    @property
    def upcoming(self) -> Upcoming:
        return self.replays[-1].upcoming(self.heading)

    @property
    def waiting_hand(self) -> tuple[Card, ...]:
        return self.heading.hand or ()

    @property
    def due(self) -> Due:
        """What the player should tell next."""
        round = self.round
        if self.heading.hand:
            return "upcard"
        if not round or self.heading.lines or self.rounds[-1].score is not None:
            return "deal"
        if round.over:
            return "count" if round.points is None else "deal"
        return "discard" if round.position.must_discard else "draw"

    def with_heading(self, **fields: object) -> "Scoresheet":
        """Say something of the next round, in place of what was said before. None takes it back."""
        return self.rewritten(len(self.rounds), (), self.heading.changed(**fields))

    def with_round(self, index: int, **fields: object) -> "Scoresheet":
        """Change any fields of a round's record, such as its moves. A move that names a line takes that line."""
        return self.rewritten(index, (self.rounds[index].changed(**fields), *self.rounds[index + 1 :]), self.heading)

    def with_comment(self, comment: str) -> "Scoresheet":
        return replace(self, lines=appended(self.lines or [f"{FORMAT_LINE}\n"], f"# {comment}".strip()))

    def with_entries(self, entries: Sequence[Entry], assisted: bool = False) -> "Scoresheet":
        """Read these as the next line of the log, and write down what they add, in the usual words."""
        index = max(0, len(self.rounds) - 2)  # A score may speak of the round before the last.
        more = [entry._replace(line=LAST_LINE) for entry in entries]
        try:
            rounds, heading, warnings = read_on(self.lines, self.rounds[:index], more)
        except LogError as error:
            raise refusal(error) from None
        if assisted and rounds:
            marked = [with_advice(move) if move.line == LAST_LINE else move for move in rounds[-1].moves]
            rounds = (*rounds[:-1], rounds[-1].changed(moves=tuple(marked)))
        sheet = self.rewritten(index, rounds, heading)
        return replace(sheet, warnings=(*(each for each in warnings if each.line == LAST_LINE), *sheet.warnings))

    def rewritten(self, index: int, rounds: Rounds, heading: NextRound) -> "Scoresheet":
        """With these in place of all the rounds from `index` on, and of the heading."""
        wanted = self._replayed(rounds, index)
        rules = wanted.replays[-1].upcoming(heading).rules
        if (
            heading.start_score
            and heading.start_score != self.heading.start_score
            and rules.winner(heading.start_score)
        ):
            raise refusal(already_won(heading.start_score, rules))
        lines = self.lines or [f"{FORMAT_LINE}\n"]
        starts_round = not self.heading.lines and (len(wanted.rounds) > len(self.rounds) or statements(heading))
        if self.rounds and starts_round and lines[-1].strip():
            lines = appended(lines, "")
        try:
            player = self.replays[index].upcoming((*self.rounds, self.heading)[index]).player
            lines = edited(lines, [*self.rounds[index:], self.heading], [*rounds, heading], player)
        except LogError as error:
            raise refusal(error) from None
        sheet = self._read_again(lines, max(0, index - 1))
        # In a log that someone typed, one line can change the meaning of another.
        if not sheet or list(map(_outline, sheet.rounds[index:])) != list(map(_outline, rounds)):
            message = tr("the lines around this one depend on its spelling")
            raise IllegalActionError(message, mend=tr("change the log in an editor"))
        return sheet

    def _read_again(self, lines: Sequence[str], index: int) -> "Scoresheet | None":
        try:
            rounds, heading, _ = read_on(lines, self.rounds[:index])
            return replace(self._replayed(rounds, index), lines=lines, heading=heading)
        except LogError:
            return None

    def _replayed(self, rounds: Rounds, index: int) -> "Scoresheet":
        """With these as the rounds from `index` on. The replay starts at the first that differs."""
        while rounds and self.rounds[index : index + 1] == rounds[:1]:
            rounds, index = rounds[1:], index + 1
        replays, warnings = list(self.replays[: index + 1]), []
        for record in rounds:
            replays.append(replays[-1].copy())
            for problem in replays[-1].add(record):
                if problem.level == "error":
                    raise refusal(problem.__cause__ or problem, problem.line)
                warnings.append(problem)
        return replace(self, rounds=self.rounds[:index] + rounds, replays=tuple(replays), warnings=tuple(warnings))


def with_advice(move: MoveRecord) -> MoveRecord:
    return move if move.action == "restate" else move.changed(assisted=True)


def refusal(error: BaseException, line: int | None = None) -> IllegalActionError:
    """An illegal move as the game reports it."""
    mend = getattr(error, "mend", "")
    refused = IllegalActionError(str(error), mend=mend)
    if isinstance(error, moves.ClashError):
        if error.earlier.how in ("drawn", "discarded"):
            refused = ClashError(str(error), mend, error.card, error.earlier.turn)
        elif error.earlier.how in ("dealt", "upcard", "taken", "declined"):
            refused = ClashError(str(error), mend, error.card, turn=0)
    elif isinstance(error, moves.NotHeldError) and error.card:
        refused = NotHeldError(str(error), mend, error.card)
    refused.line, refused.__cause__ = line, error
    return refused


def _outline(round: RoundRecord) -> object:
    return round.hand, round.upcard, move_lines(round.moves, round.upcard), round.joker_deadwood
