"""The drill: a player's own mistakes, asked again when they are due, with fresh puzzles for the same leaks."""

import datetime
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ginreplay.analysis.review import Reviewer
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs import LogError
from ginreplay.logs.positions import parse_position
from ginreplay.practice.disguise import DISGUISES, Disguise
from ginreplay.practice.history import (
    Attempt,
    by_position,
    comes_back,
    due_on,
    key_of,
    practice_day,
    read_history,
    remember,
)
from ginreplay.practice.puzzles import COMMON_LEAKS, deal_puzzle, trap_in
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reviews import Costly, MatchReview

COMES_BACK_AFTER = 3  # Other positions: enough to forget the answer, and few enough for a short sitting.
LONGEST_SITTING = 20  # Positions from earlier sittings and games: about ten minutes. The rest wait for the next.
MOST_NEW = 8  # Mistakes that are asked for the first time. Each comes back several times in the next two weeks.
SHORTEST_SITTING = 10  # Fresh puzzles make up this number,
FEWEST_FRESH = 3  # and every sitting has this many.


class StaleQuestionError(LogError):
    """An answer to a question that is no longer the one being asked, as when two tabs share a sitting."""


class Plan(NamedTuple):
    """What a sitting holds: positions that are `due` again, `new` mistakes, and `fresh` puzzles."""

    due: int
    new: int
    fresh: int

    @property
    def total(self) -> int:
        return self.due + self.new + self.fresh


class Tally(NamedTuple):
    total: int
    asked: int
    right_at_once: int
    left: int


class DrillQuestion(NamedTuple):
    id: str
    position: Position
    """In other suits."""
    fresh: bool
    """Whether it is a puzzle that is dealt for this sitting."""
    again: bool
    """Whether it has been missed in this sitting."""


class Answer(NamedTuple):
    """The verdict and the moves are in the suits shown."""

    decision: Decision
    trap: Move
    """The tempting move: the one played in the game, or the one that the puzzle was dealt for."""
    origin: Costly | None
    """The mistake in its real suits, unless this was a puzzle."""
    days_until_due: int | None
    """0 if it comes back in this sitting. None for a puzzle that was solved at once, and is done with."""

    @property
    def right(self) -> bool:
        return not self.decision.fault


@dataclass(frozen=True)
class _Item:
    """A place in a sitting. A fresh puzzle has no `key` until it has been answered."""

    key: str = ""
    origin: Costly | None = None
    leak: Leak | None = None
    """A puzzle's."""
    seed: str = ""
    """A fresh puzzle's."""
    misses: int = 0


def mistakes(matches: Iterable[MatchReview]) -> list[Costly]:
    """The flagged moves that the player made unaided, the costliest first, and each position once."""
    found = [
        Costly(match.source, round.number, decision)
        for match in matches
        for round in match.rounds
        for decision in round.decisions
        if decision.fault and not decision.assisted and decision.position.stock_known
    ]
    costliest: dict[str, Costly] = {}
    for mistake in sorted(found, key=lambda mistake: mistake.decision.cost, reverse=True):
        costliest.setdefault(key_of(mistake.decision.position), mistake)
    return list(costliest.values())


def now() -> datetime.datetime:
    return datetime.datetime.now().astimezone()


class Drill:
    """One sitting, which ends when each of its positions has been answered rightly.

    The history is its only state, so a Drill that is made again with the same `started` goes on with the same sitting.
    """

    def __init__(
        self,
        mistakes: Sequence[Costly],
        reviewer: Reviewer,
        leak: Leak | None = None,
        started: datetime.datetime | None = None,
        rules: Rules | None = None,
        *,
        fresh: int | None = None,
        clock: Callable[[], datetime.datetime] = now,
    ) -> None:
        self._reviewer, self._leak, self._rules, self._clock = reviewer, leak, rules, clock
        self.started = started or clock()
        self._mistakes = {
            key_of(mistake.decision.position): mistake for mistake in mistakes if self._wants(mistake.decision)
        }
        history = read_history()
        # Answers that other sittings have given since, or with a clock that was ahead, are left for later sittings.
        self._history = [attempt for attempt in history if attempt.at < self.started]
        self._puzzles: dict[str, Position] = {}

        earlier = by_position(self._history)
        due = [item for day, item in self._schedule(earlier) if day <= practice_day(self.started)][:LONGEST_SITTING]
        new = [_Item(key, mistake) for key, mistake in self._mistakes.items() if key not in earlier]
        new = new[: min(MOST_NEW, LONGEST_SITTING - len(due))]
        if fresh is None:
            fresh = max(FEWEST_FRESH, SHORTEST_SITTING - len(due) - len(new))
        self.plan = Plan(len(due), len(new), fresh)
        puzzles = [_Item(seed=f"{self.started.timestamp()}/{number}") for number in range(fresh)]
        self._queue = _mixed([*due, *new], puzzles)
        self._answers = self._asked = self._right_at_once = 0
        for attempt in history:
            if attempt.sitting == self.started:
                self._settle(attempt)

    @property
    def tally(self) -> Tally:
        return Tally(self.plan.total, self._asked, self._right_at_once, len(self._queue))

    def coming(self) -> tuple[int, int] | None:
        """In how many days the next positions are due, and how many they are."""
        today = practice_day(self._time())
        waits = [max(0, (day - today).days) for day, _ in self._schedule(by_position(self._history))]
        return (waits[0], waits.count(waits[0])) if waits else None

    def question(self) -> DrillQuestion | None:
        """The same until it is answered, and None when the sitting is over. Dealing a fresh puzzle asks the engine."""
        if not self._queue:
            return None
        item = self._queue[0]
        position = self._position(item)
        key = item.key or key_of(position)
        shown = self._disguise(key, item).position(position)
        return DrillQuestion(f"{self._answers}/{key}", shown, fresh=bool(item.seed), again=item.misses > 0)

    def answer(self, question_id: str, move: Move) -> Answer:
        """Judge a move in the suits shown, and save the answer."""
        answers_before, _, key = question_id.partition("/")
        item = self._queue[0] if self._queue else None
        if not item or answers_before != str(self._answers) or item.key not in ("", key):
            raise StaleQuestionError(tr("This position has been answered already."), mend=tr("Go on to the next."))
        disguise, origin = self._disguise(key, item), item.origin
        position = disguise.position(origin.decision.position if origin else parse_position(key))
        position.check(move)
        if origin:
            then = origin.decision
            choice = Choice(then.turn, then.line, position, move)
            decision = self._reviewer.decision(choice, [disguise.choice(earlier) for earlier in then.earlier])
            trap, puzzle = disguise.move(then.played), None
        else:
            decision = self._reviewer.decision(Choice(len(position.discards) or 1, None, position, move), ())
            leak = item.leak or self._puzzle_for(item)[0]
            trap = trap_in(decision.evaluation, leak) or decision.evaluation.ranked[1].move
            puzzle = (decision.evaluation.leak(trap) or leak).value

        attempt = Attempt(at=self._time(), position=key, right=not decision.fault, puzzle=puzzle, sitting=self.started)
        remember([attempt])
        self._settle(attempt)
        attempts = by_position(self._history)[key]
        if not origin and all(each.right for each in attempts):
            return Answer(decision, trap, origin, None)
        days = (due_on(attempts) - practice_day(attempt.at)).days
        return Answer(decision, trap, origin, days)

    def _time(self) -> datetime.datetime:
        """It runs on within a sitting even if the clock is put back, so that the answers keep their order."""
        soonest = [attempt.at + datetime.timedelta(microseconds=1) for attempt in self._history[-1:]]
        return max(self._clock(), self.started, *soonest).astimezone(self.started.tzinfo)

    def _wants(self, mistake: Decision) -> bool:
        return self._leak in (None, mistake.leak or Leak.OTHER)

    def _schedule(self, history: dict[str, list[Attempt]]) -> list[tuple[datetime.date, _Item]]:
        """Each position that comes back, with its day, the earliest first."""
        items = []
        for key, attempts in history.items():
            if key in self._mistakes:
                items.append((due_on(attempts), _Item(key, self._mistakes[key])))
            elif attempts[0].puzzle and comes_back(attempts):
                leak = _leak_named(attempts[0].puzzle)
                if self._leak in (None, leak):
                    items.append((due_on(attempts), _Item(key, leak=leak)))
        return sorted(items, key=lambda pair: pair[0])

    def _settle(self, attempt: Attempt) -> None:
        """Finish with the position that was answered, or if it was missed put it back further down."""
        self._history.append(attempt)
        answered = [item for item in self._queue if item.key == attempt.position]
        if not answered and attempt.puzzle:
            answered = [item for item in self._queue if not item.key]
        if not answered:
            return  # Its game has been corrected or deleted since.
        item = answered[0]
        self._queue.remove(item)
        self._answers += 1
        if item.misses == 0:
            self._asked += 1
            if attempt.right:
                self._right_at_once += 1
        if not attempt.right:
            leak = _leak_named(attempt.puzzle) if attempt.puzzle else None
            again = replace(item, key=attempt.position, leak=leak, misses=item.misses + 1)
            self._queue.insert(COMES_BACK_AFTER, again)

    def _position(self, item: _Item) -> Position:
        if item.origin:
            return item.origin.decision.position
        if item.key:
            return parse_position(item.key)
        if item.seed not in self._puzzles:
            self._puzzles[item.seed] = deal_puzzle(*self._puzzle_for(item), item.seed).position
        return self._puzzles[item.seed]

    def _puzzle_for(self, item: _Item) -> tuple[Leak, Rules]:
        """The leak and the rules of a fresh puzzle: those of a mistake, drawn by its cost."""
        chance = random.Random(item.seed)
        decisions = [each.decision for each in self._mistakes.values() if each.decision.leak != Leak.OTHER]
        if not decisions:
            return self._leak or chance.choice(COMMON_LEAKS), self._rules or Rules()
        [drawn] = chance.choices(decisions, [decision.cost for decision in decisions])
        return drawn.leak or Leak.OTHER, self._rules or drawn.position.rules

    def _disguise(self, key: str, item: _Item) -> Disguise:
        first = random.Random(f"{self.started.timestamp()}/{key}").randrange(len(DISGUISES))
        return DISGUISES[(first + item.misses) % len(DISGUISES)]


def _leak_named(name: str) -> Leak:
    """A history may come from a later ginreplay, which knows more leaks."""
    return Leak(name) if name in set(Leak) else Leak.OTHER


def _mixed(own: list[_Item], puzzles: list[_Item]) -> list[_Item]:
    """Both in their own order, with the puzzles spread evenly, and one of the player's own first."""
    places = [(index / len(own), item) for index, item in enumerate(own)]
    places += [((index + 0.5) / len(puzzles), item) for index, item in enumerate(puzzles)]
    return [item for _, item in sorted(places, key=lambda place: place[0])]
