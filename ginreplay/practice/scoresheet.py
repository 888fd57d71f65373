"""What has been written down of a game: the lines of its log, their records, and the match that these give."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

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
from ginreplay.logs.records import MoveRecord, NextHeading, RoundRecord
from ginreplay.logs.replay import Replay, Upcoming
from ginreplay.logs.scores import already_won
from ginreplay.logs.text_log import read_on
from ginreplay.logs.text_writer import FORMAT_LINE, move_lines, statements
from ginreplay.practice.errors import IllegalActionError

Due = Literal["deal", "upcard", "draw", "discard", "count"]
Rounds = tuple[RoundRecord, ...]
_DRAWS = ("take", "draw")


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """An edit gives another sheet, or raises IllegalActionError.

    It is checked by the rules, written by the editor and read back by the reader of files, so that a sheet is always
    what its text says. Rounds above the edit are not read or replayed again.
    """

    lines: Sequence[str] = ()
    rounds: Rounds = ()
    """Each round that has been dealt, in all the file's matches."""
    heading: NextHeading = field(default_factory=NextHeading)
    replays: tuple[Replay, ...] = field(default_factory=lambda: (Replay(Source(""), RulesChoice()),))
    """The replay before each round, and after the last."""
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
        return replace(Scoresheet()._replayed(rounds), lines=lines, heading=heading, warnings=())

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
        """What the player should enter next."""
        round = self.round
        if self.heading.hand:
            return "upcard"
        if not round or self.heading.lines or self.rounds[-1].score is not None:
            return "deal"
        if round.over:
            return "count" if round.points is None else "deal"
        return "discard" if round.position.must_discard else "draw"

    def with_heading(self, **fields: object) -> "Scoresheet":
        """Set headers of the next round. None removes one."""
        return self.rewritten(self.rounds, self.heading.changed(**fields))

    def with_round(self, index: int, **fields: object) -> "Scoresheet":
        """Change any fields of a round's record, such as its moves. A move that names a line takes that line."""
        rounds = (*self.rounds[:index], self.rounds[index].changed(**fields), *self.rounds[index + 1 :])
        return self.rewritten(rounds, self.heading)

    def with_moves(self, moves: Sequence[MoveRecord]) -> "Scoresheet":
        """More draws, discards or a knock in the last round.

        Every tap and typed turn comes here. If the last line is a turn as ginreplay writes it, the moves are appended,
        and nothing need be read back.
        """
        record, end = self.rounds[-1], len(self.lines)
        last_turn = [move for move in record.moves if move.line == end]
        usual = [f"{line}\n" for line in move_lines(last_turn, record.upcard)] == list(self.lines[-1:])
        if not usual or last_turn[0].action not in _DRAWS or any(move.note for move in last_turn):
            return self.with_round(len(self.rounds) - 1, moves=(*record.moves, *moves))
        placed = []
        for move in moves:
            end += move.action in _DRAWS
            placed.append(move.changed(line=end))
        sheet = self._replayed((*self.rounds[:-1], record.changed(moves=(*record.moves, *placed))))
        written = [f"{line}\n" for line in move_lines([*last_turn, *moves], record.upcard)]
        return replace(sheet, lines=[*self.lines[:-1], *written])

    def with_comment(self, comment: str) -> "Scoresheet":
        return replace(self, lines=appended(self.lines or [f"{FORMAT_LINE}\n"], f"# {comment}".strip()))

    def with_entries(self, entries: Sequence[Entry], assisted: bool = False) -> "Scoresheet":
        """Read these as the next line of the log, and write down what they add, in the usual words."""
        more = [entry._replace(line=LAST_LINE) for entry in entries]
        try:
            rounds, heading, warnings = read_on(self.lines, self._known(self.lines), more)
        except LogError as error:
            raise refusal(error) from None
        if assisted and rounds:
            marked = [as_assisted(move) if move.line == LAST_LINE else move for move in rounds[-1].moves]
            rounds = (*rounds[:-1], rounds[-1].changed(moves=tuple(marked)))
        only_turns = self.due in ("draw", "discard") and all(entry.kind == "turn" for entry in entries)
        added = _added_moves(self.rounds[-1], rounds[-1]) if only_turns else ()
        sheet = self.with_moves(added) if added else self.rewritten(rounds, heading)
        # The round is replayed from its deal, whose warnings have been given.
        dealt_at = self.rounds[-1].line if self.rounds else None
        new = (each for each in sheet.warnings if not (each.line and dealt_at and each.line <= dealt_at))
        return replace(sheet, warnings=(*(each for each in warnings if each.line == LAST_LINE), *new))

    def rewritten(self, rounds: Rounds, heading: NextHeading) -> "Scoresheet":
        """With these in place of the rounds and the heading."""
        index, start = self._first_change(rounds), heading.start_score
        rules = self._replayed(rounds).replays[-1].upcoming(heading).rules
        if start and start != self.heading.start_score and rules.winner(start):
            raise refusal(already_won(start, rules))
        lines = self.lines or [f"{FORMAT_LINE}\n"]
        starts_round = not self.heading.lines and (len(rounds) > len(self.rounds) or statements(heading))
        if self.rounds and starts_round and lines[-1].strip():
            lines = appended(lines, "")
        old, new = [*self.rounds[index:], self.heading], [*rounds[index:], heading]
        try:
            lines = edited(lines, old, new, self.replays[index].upcoming(old[0]).player)
        except LogError as error:
            raise refusal(error) from None
        # In a log that someone typed, one line can change the meaning of another.
        with suppress(LogError):
            read, heading, _ = read_on(lines, known := self._known(lines))
            first = max(0, len(known) - 1)
            if list(map(_outline, read[first:])) == list(map(_outline, rounds[first:])):
                return replace(self._replayed(read), lines=lines, heading=heading)
        message = tr("the lines around this one depend on its spelling")
        raise IllegalActionError(message, mend=tr("change the log in an editor"))

    def _known(self, lines: Sequence[str]) -> Rounds:
        """The rounds that need not be read again: these lines are unchanged down to the last one's first turn."""
        for index in reversed(range(len(self.rounds))):
            line = next((move.line for move in self.rounds[index].moves if move.action != "restate"), None)
            if line and lines[:line] == self.lines[:line]:
                return self.rounds[: index + 1]
        return ()

    def _first_change(self, rounds: Rounds) -> int:
        pairs = enumerate(zip(self.rounds, rounds, strict=False))
        return next(
            (index for index, (old, new) in pairs if old is not new and old != new), min(len(self.rounds), len(rounds))
        )

    def _replayed(self, rounds: Rounds) -> "Scoresheet":
        index = self._first_change(rounds)
        replays, warnings = list(self.replays[: index + 1]), []
        for record in rounds[index:]:
            replays.append(replays[-1].copy())
            for problem in replays[-1].add(record):
                if problem.level == "error":
                    raise refusal(problem.__cause__ or problem, problem.line)
                warnings.append(problem)
        return replace(self, rounds=rounds, replays=tuple(replays), warnings=tuple(warnings))


def as_assisted(move: MoveRecord) -> MoveRecord:
    return move if move.action == "restate" else move.changed(assisted=True)


def refusal(error: BaseException, line: int | None = None) -> IllegalActionError:
    """An illegal move as the game reports it."""
    refused = IllegalActionError(str(error), mend=getattr(error, "mend", ""))
    refused.line, refused.__cause__ = line, error
    return refused


def _added_moves(old: RoundRecord, new: RoundRecord) -> tuple[MoveRecord, ...]:
    """Empty if an earlier move has changed too."""
    return new.moves[len(old.moves) :] if new.moves[: len(old.moves)] == old.moves else ()


def _outline(round: RoundRecord) -> object:
    return round.hand, round.upcard, move_lines(round.moves, round.upcard), round.joker_deadwood
