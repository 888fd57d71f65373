"""Playing records through the rules of the game, and splitting them into matches."""

import copy
import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from ginreplay.game.cards import Card
from ginreplay.game.match import Match
from ginreplay.game.moves import ClashError, IllegalMoveError, RoundOverError
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules, Score
from ginreplay.language import tr
from ginreplay.logs.assembly import no_round
from ginreplay.logs.columns import ending_in
from ginreplay.logs.playing import dealt, play_move, turn_numbers
from ginreplay.logs.pointing import LAST_PLACE, Source
from ginreplay.logs.problems import LogError, Problem, clauses, quoted
from ginreplay.logs.records import Heading, MoveRecord, RoundRecord
from ginreplay.logs.scores import START, ScoreKeeper, already_won
from ginreplay.logs.settings import RulesChoice


class Upcoming(NamedTuple):
    """How the next round would be dealt."""

    rules: Rules
    score: Score | None
    number: int
    player: str | None
    starts_match: bool


class Replay:
    """The replay of one log: all at once with `run`, or a round at a time with `add`."""

    def __init__(self, source: Source, choice: RulesChoice) -> None:
        self._source, self._choice = source, choice
        self.match: Match | None = None
        """The match of the last round that was added."""
        self._open = False  # Whether that match can take more rounds.
        self._player: str | None = None
        self._date: datetime.date | None = None
        self._written: Rules | None = Rules()  # None after a Rules line that cannot be read.
        self._lost = ""  # The field of an error between matches, which leaves the next one's start unknown.
        self._problems: list[LogError] = []
        self._keeper = ScoreKeeper(START)
        self._number = 0
        self._score_written = False  # Whether the last round had a score under it.

    def copy(self) -> Self:
        """A replay that can go on without changing this one. Rounds that were added are shared, and never change."""
        other = copy.copy(self)
        other.match = self.match and replace(self.match, rounds=list(self.match.rounds))
        other._problems, other._keeper = list(self._problems), self._keeper.copy()
        return other

    def run(self, records: Iterable[RoundRecord | LogError]) -> Iterator[Match | Problem]:
        """Each match once it is complete, after its problems."""
        found = False
        for item in records:
            found = found or not isinstance(item, LogError) or item.level == "error"
            if not isinstance(item, LogError):
                yield from self._round(item, None)
            elif isinstance(item.partial, Heading):
                yield from self._round(item.partial, item)
            else:
                self._note(item)
        yield from self._close()
        if not found:
            yield self._source.problem(no_round())

    def add(self, record: RoundRecord) -> list[LogError]:
        """Play one more round, and return its error and its warnings."""
        problems = self._warnings_for(record)
        self._start_round(record, self._continues(record))
        problems += self._play_round(record, None)
        if self._resets_score(record):
            self._open = False
        elif record.score is not None and self.match:
            mismatch = self._keeper.compare(record.score, record.line_of("score"), self.match)
            if mismatch:
                problems.append(self._keeper.warnings(self.match.rules)[-1])
        return problems

    def upcoming(self, heading: Heading) -> Upcoming:
        """What a round would start from, if it were added next under this heading."""
        player = heading.player or self._player
        if self.match and self._continues(heading):
            number = max(heading.number or 0, self._number + 1)
            return Upcoming(self.match.rules, self.match.score, number, player, starts_match=False)
        rules = self._choice.apply(heading.rules or self._written)
        return Upcoming(
            rules, self._start_score(heading, rules), max(heading.number or 0, 1), player, starts_match=True
        )

    def _note(self, error: LogError) -> None:
        """Take in a problem that comes with no round."""
        if error.field == "date":
            self._date = None
            if self._problems and (self._problems[-1].field, self._problems[-1].word) == ("date", error.word):
                return  # A spreadsheet repeats its date in every round.
        elif error.field == "rules" and self._choice.rules:
            error = error.at(error.line, level="warning")
        elif error.field == "rules":
            self._written = None
            error.mend = clauses(error.mend, tr("until it is mended, the rounds under this line are not replayed"))
        elif error.level == "error":
            if self.match and self._open and not self.match.winner and error.field != "start_score":
                self.match.score = None
            else:
                self._lost = error.field or "round"
        self._problems.append(error)

    def _round(self, record: Heading, error: LogError | None) -> Iterator[Match | Problem]:
        if not (record.rules or self._written):
            self._player, self._date = record.player or self._player, record.date or self._date
            if error:
                self._problems.append(error)
            yield from self._close()
            return
        continues = self._continues(record)
        warnings, ended = self._warnings_for(record), self._ended_score(record)
        if not continues:
            yield from self._close()
        self._start_round(record, continues, ended)
        self._problems += warnings + self._play_round(record, error)
        if self._resets_score(record):
            yield from self._close()
        elif record.score is not None and self.match:
            self._keeper.compare(record.score, record.line_of("score"), self.match)

    def _marks_new_match(self, heading: Heading) -> bool:
        """Whether the heading itself starts a match, which no side need have won."""
        restates_score = self.match and self._open and heading.number and heading.start_score == self.match.score
        starts_at_score = self._lost == "start_score" or (heading.start_score is not None and not restates_score)
        return starts_at_score or heading.marks_new_match(self._player, self._written)

    def _continues(self, heading: Heading) -> bool:
        return bool(self.match and self._open and not self.match.winner and not self._marks_new_match(heading))

    def _ended_score(self, heading: Heading) -> Score | None:
        """The score of a match that only the rules have ended. Later scores may show that it went on."""
        return self.match.score if self.match and self._open and not self._marks_new_match(heading) else None

    def _start_score(self, heading: Heading, rules: Rules) -> Score | None:
        if heading.start_score:
            return None if rules.winner(heading.start_score) else heading.start_score
        unknown = self._lost == "start_score" or (self._lost == "round" and not self._marks_new_match(heading))
        return None if unknown else START

    def _warnings_for(self, record: Heading) -> list[LogError]:
        """Warnings for a round that is legal, but may not be what was meant."""
        upcoming = self.upcoming(record)
        if record.start_score and upcoming.rules.winner(record.start_score):
            won = already_won(record.start_score, upcoming.rules)
            won.mend = clauses(won.mend, tr("until it is mended, the score is unknown"))
            return [won.at(record.line_of("start_score"), level="warning")]
        if upcoming.starts_match or not self.match or not self.match.rounds:
            return []
        line, number = record.line_of("number"), record.number or self._number + 1
        if isinstance(record, RoundRecord) and _deals_same_hand(record, self.match.rounds[-1]):
            message = tr("this starts a new round, though it is the hand of the round before, written out again")
            line, mend = record.line, tr("inside a round, restate the hand with 'Holding:', or leave it out")
        elif number < self._number:
            message = tr(
                "the round numbers go backwards, from {earlier} to {number}", earlier=self._number, number=number
            )
            mend = tr("rounds are scored from top to bottom, and a new match starts at 'Round 1'")
        elif number > self._number + 1 and self.match.score and not (self._score_written or record.start_score):
            message = tr(
                "rounds are missing: the numbers skip from {earlier} to {number}", earlier=self._number, number=number
            )
            mend = tr("their points are left out, unless a 'Score:' line gives the score before this round")
        else:
            return []
        return [LogError(message, line, mend=mend, level="warning")]

    def _start_round(self, heading: Heading, continues: bool, ended: Score | None = None) -> None:
        upcoming = self.upcoming(heading)
        self._written, self._player = heading.rules or self._written, upcoming.player
        self._date, self._number, self._lost = heading.date or self._date, upcoming.number, ""
        self._score_written = heading.score is not None
        if not continues:
            self.match = Match(upcoming.rules, self._source.name, upcoming.player, self._date, upcoming.score)
            self._keeper, self._open = ScoreKeeper(ended or upcoming.score), True

    def _play_round(self, record: Heading, error: LogError | None) -> list[LogError]:
        match = self.match
        assert match
        match.date = match.date or self._date
        round, illegal = _play(record, match) if isinstance(record, RoundRecord) else (None, None)
        error = illegal or error
        if round:
            round.number = self._number  # A round that is lost to an error keeps its number.
            match.rounds.append(round)
        self._keeper.add(None if error else round, match)
        if error:
            return [error]
        return _ending_left_in_a_note(round) if round else []

    def _resets_score(self, record: Heading) -> bool:
        return record.score == START and self._keeper.last_known != START

    def _close(self) -> Iterator[Match | Problem]:
        match = self.match if self._open else None
        problems, self._problems, self._open = self._problems, [], False
        if match:
            problems += self._keeper.warnings(match.rules)
        yield from map(self._source.problem, sorted(problems, key=lambda error: error.line or 0))
        if match and match.rounds:
            yield match


def _play(record: RoundRecord, match: Match) -> tuple[Round | None, LogError | None]:
    """The round as far as it is legal, and what stopped it."""
    try:
        round = dealt(record, match.rules, match.score)
    except IllegalMoveError as error:
        line = record.line_of("upcard") if error.card is record.upcard else record.line
        return None, _illegal(error, line, "", LAST_PLACE)
    for move, assisted in zip(record.moves, _assisted(record.moves), strict=True):
        try:
            play_move(round, move, assisted)
        except IllegalMoveError as error:
            column = LAST_PLACE if move.action == "discard" else 0
            placed = _illegal(error, move.line or record.line, move.action, column)
            if error.card in round.position.hand and _throws_several_back(record.moves, move.line):
                placed.mend = tr("a line that ends in - throws back every card on it; give any other turn its own line")
            return round, placed
    if record.joker_deadwood is not None:
        line = record.line_of("joker_deadwood")
        try:
            round.count(record.joker_deadwood)
        except IllegalMoveError as error:
            return round, _illegal(error, line, str(record.joker_deadwood), LAST_PLACE)
    return round, None


def _ending_left_in_a_note(round: Round) -> list[LogError]:
    """A warning where the round stops at a note that says only `gin` or `knock`, as a Notes column often does."""
    last = round.choices[-1] if round.choices and not round.over else None
    note = round.notes.get(last.turn, "") if last else ""
    if not last or not ending_in(note):
        return []
    message = tr("{word} is only a note here, so the round is unfinished", word=quoted(note))
    mend = tr("if the round ended so, write it with the move, or in a column called knock")
    return [LogError(message, last.line, mend=mend, word=note, level="warning")]


def _throws_several_back(moves: Sequence[MoveRecord], line: int | None) -> bool:
    """Whether the line is like `Kh 8c 6s -`."""
    cards = [move.card for move in moves if move.line == line and isinstance(move.card, Card)]
    return line is not None and len(cards) > 2 and cards[::2] == cards[1::2]


def _deals_same_hand(record: RoundRecord, before: Round) -> bool:
    """Whether a new deal is the very hand at which the round before it stops."""
    stopped = before.events and not before.over and not record.joined
    return bool(stopped and record.number in (None, before.number) and set(record.hand) == set(before.position.hand))


def _assisted(moves: Sequence[MoveRecord]) -> list[bool]:
    """For each move, whether any move of its turn is marked."""
    turns = list(turn_numbers(moves))
    marked = {turn for turn, move in zip(turns, moves, strict=True) if move.assisted}
    return [turn in marked for turn in turns]


def _illegal(error: IllegalMoveError, line: int | None, word: str, column: int) -> LogError:
    """The game's error in a log's terms: with lines in place of turns."""
    cause, mend = str(error), error.mend
    if isinstance(error, ClashError) and error.earlier.line:
        cause = error.cause_by_line()
    elif isinstance(error, RoundOverError):
        cause, mend = error.cause_by_line() if error.line else cause, tr("a new round starts with 'Hand:'")
    placed = LogError(cause, line, mend=mend, word=error.card or word, column=column)
    placed.__cause__ = error
    return placed
