"""Playing records through the rules of the game, and splitting them into matches."""

import datetime
from collections.abc import Iterable, Iterator, Sequence

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.match import Match
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules, Score
from ginreplay.logs.assembly import no_round
from ginreplay.logs.pointing import Source
from ginreplay.logs.problems import LogError, Problem
from ginreplay.logs.records import FORGOTTEN, Heading, MoveRecord, RoundRecord
from ginreplay.logs.scores import Stretch, derive_count, rules_that_fit
from ginreplay.logs.settings import RulesChoice

_START = Score(0, 0)


class Replay:
    """The replay of one log. Each match is yielded once it is complete, after its problems."""

    def __init__(self, source: Source, choice: RulesChoice) -> None:
        self._source, self._choice = source, choice
        self._player: str | None = None
        self._date: datetime.date | None = None
        self._written: Rules | None = Rules()  # None after a Rules line that cannot be read.
        self._match: Match | None = None
        self._lost = ""  # The field of an error between matches, which leaves the next one's start unknown.
        self._problems: list[LogError] = []
        self._checks, self._number = _Checks(_START), 0

    def run(self, records: Iterable[RoundRecord | LogError]) -> Iterator[Match | Problem]:
        found = False
        for item in records:
            found = found or not isinstance(item, LogError) or item.level == "error"
            if not isinstance(item, LogError):
                yield from self._round(item, None)
            elif item.partial:
                yield from self._round(item.partial, item)
            else:
                self._note(item)
        yield from self._close()
        if not found:
            yield self._source.problem(no_round())

    def _note(self, error: LogError) -> None:
        """Take in a problem that comes with no round."""
        if error.field == "date":
            self._date = None
            if self._problems and self._problems[-1].message == error.message:
                return  # A spreadsheet repeats its date in every round.
        elif error.field == "rules" and self._choice.rules:
            error = error.at(error.line, level="warning")
        elif error.field == "rules":
            self._written = None
            error.mend = "; ".join(filter(None, [error.mend, "until then, the rounds under it are not replayed"]))
        elif error.level == "error":
            if error.field == "start_score" or not self._match or self._match.winner:
                self._lost = error.field or "round"
            else:
                self._match.score = None
        self._problems.append(error)

    def _round(self, record: Heading, error: LogError | None) -> Iterator[Match | Problem]:
        written, player = record.rules or self._written, record.player or self._player
        goes_on = self._match and record.number and record.start_score == self._match.score
        marked = record.number == 1 or (record.start_score is not None and not goes_on) or self._lost == "start_score"
        marked = marked or (written, player) != (self._written, self._player)
        self._written, self._player, self._date = written, player, record.date or self._date
        if written is None:
            self._problems += [error] if error else []
            yield from self._close()
            return
        if not self._match or self._match.winner or marked:
            ended = self._match.score if self._match and not marked else None
            yield from self._close()
            unknown = self._lost == "start_score" or (self._lost == "round" and not marked)
            start = record.start_score or (None if unknown else _START)
            self._match = Match(self._choice.apply(written), self._source.name, player, self._date, start)
            self._checks, self._number = _Checks(ended or start), 0
        match, self._lost = self._match, ""
        self._number = max(record.number or 0, self._number + 1)  # A round that is lost to an error keeps its number.
        match.date = match.date or self._date
        round, illegal = _play(record, match) if isinstance(record, RoundRecord) else (None, None)
        if error := illegal or error:
            self._problems.append(error)
        if round:
            round.number = self._number
            match.rounds.append(round)
        self._checks.add(None if error else round, match)
        if record.score == _START and self._checks.last_known != _START:
            yield from self._close()
        elif record.score is not None:
            self._checks.compare(record.score, record.line_of("score"), match)

    def _close(self) -> Iterator[Match | Problem]:
        match, self._match = self._match, None
        problems, self._problems = self._problems, []
        if match:
            problems += self._checks.warnings(match.rules)
        yield from map(self._source.problem, sorted(problems, key=lambda error: error.line or 0))
        if match and match.rounds:
            yield match


class _Checks:
    """Keeps a match's score, and holds it against the scores that are written."""

    def __init__(self, start: Score | None) -> None:
        self.last_known: Score | None = None
        self._since, self._rounds = start, list[Round]()
        self._stretches: list[Stretch] = []
        self._mismatches: list[LogError] = []

    def add(self, round: Round | None, match: Match) -> None:
        """Score a round. None is a round with an error."""
        before = match.score
        match.score = before.plus(round.points) if before and round and round.points else None
        self.last_known = match.score or before or self.last_known
        if round and before and round.over:
            self._rounds.append(round)
        else:
            self._since, self._rounds = None, []

    def compare(self, written: Score, line: int | None, match: Match) -> None:
        message = ""
        if match.score not in (None, written):
            message = f"the score is written as {written}, but the rounds give {match.score}"
        elif self._rounds and (round := self._rounds[-1]).points is None and (before := round.deal.score):
            if (count := derive_count(round, before, written, match.rules)) is None:
                message = f"no Joker's deadwood takes the score from {before} to {written}"
            else:
                round.count(count)
                self._since = None  # A count that was made to fit says nothing about the rules.
        if message:
            self._mismatches.append(LogError(message, line, word=str(written), level="warning"))
        if self._since and self._rounds:
            self._stretches.append(Stretch(self._since, self._rounds, written))
        match.score = self._since = self.last_known = written
        self._rounds = []

    def warnings(self, rules: Rules) -> list[LogError]:
        advice = rules_that_fit(rules, self._stretches) if self._mismatches and self._stretches else ""
        for warning in self._mismatches:
            warning.message += f"; {advice}" if advice else ""
            warning.mend = "play goes on from the written score"
        return self._mismatches


def _play(record: RoundRecord, match: Match) -> tuple[Round | None, LogError | None]:
    """The round as far as it is legal, and what stopped it."""
    try:
        round = Round(record.hand, record.upcard, match.rules, match.score, record.line)
    except IllegalMoveError as error:
        line = record.line_of("upcard") if error.card is record.upcard else record.line
        return None, _illegal(error, line, "", last=True)
    for move, assisted in zip(record.moves, _assisted(record.moves), strict=True):
        try:
            _move(round, move, assisted)
        except IllegalMoveError as error:
            return round, _illegal(error, move.line or record.line, move.action, last=move.action == "discard")
    if record.joker_deadwood is not None:
        try:
            round.count(record.joker_deadwood)
        except IllegalMoveError as error:
            return round, _illegal(error, record.line_of("joker_deadwood"), str(record.joker_deadwood), last=True)
    return round, None


def _move(round: Round, move: MoveRecord, assisted: bool) -> None:
    action, card, line, upcard = move.action, move.card, move.line, round.position.upcard
    if action == "take" or (action == "draw" and upcard and card is upcard):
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


def _assisted(moves: Sequence[MoveRecord]) -> list[bool]:
    """For each move, whether any move of its turn is marked."""
    if not any(move.assisted for move in moves):
        return [False] * len(moves)
    turns, turn, drawn = [], 0, None
    for move in moves:
        if move.action in ("take", "draw"):
            turn += drawn != JOKER
            drawn = move.card
        turns.append(turn)
    marked = {turn for turn, move in zip(turns, moves, strict=True) if move.assisted}
    return [turn in marked for turn in turns]


def _illegal(error: IllegalMoveError, line: int | None, word: str, last: bool) -> LogError:
    return LogError(str(error), line, mend=error.mend, word=error.card or word, column=-last)
