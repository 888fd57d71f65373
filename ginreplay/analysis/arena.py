"""Advisors playing the same seeded deals."""

import heapq
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ginreplay.advisors.built_in import EngineAdvisor
from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.panel import Seat
from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.workers import in_parallel
from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.game.rules import Ending, Rules
from ginreplay.logs import write_match
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.reviews import RoundReview

_EFFORT = Effort(depth=1)
_COSTLIEST = 3


class _Played(NamedTuple):
    round: Round
    seconds: float
    unranked: int = 0


@dataclass(slots=True)
class Standing:
    """One advisor's results, a round at a time."""

    name: str
    points: list[float] = field(default_factory=list)
    adjusted: list[float] = field(default_factory=list)
    """The points less the round's luck."""
    endings: Counter[Ending] = field(default_factory=Counter)
    moves: int = 0
    unranked: int = 0
    """Moves that the engine made, because the advisor ranked none."""
    seconds: float = 0.0
    costliest: list[Decision] = field(default_factory=list)
    logs: list[str] = field(default_factory=list)

    def behind(self, other: "Standing") -> Estimate:
        """The luck-adjusted difference from another player, deal by deal."""
        return Estimate.of([own - theirs for own, theirs in zip(self.adjusted, other.adjusted, strict=True)])


@dataclass(frozen=True, slots=True)
class Arena:
    rules: Rules
    rounds: int
    seed: int
    jobs: int
    keep_logs: bool = False

    def run(self, seats: Sequence[Seat], progress: Callable[[], None]) -> list[Standing]:
        """The engine's standing, then that of each other advisor that did not fail."""
        standings = [
            self._tally(EngineAdvisor.name, in_parallel(self._engine_plays, self._dealers(), self.jobs), progress)
        ]
        for seat in rivals(seats):
            reviewed = in_parallel(self._review, self._advisor_plays(seat), self.jobs)
            standing = self._tally(seat.label, reviewed, progress)
            if standing.moves and standing.unranked == standing.moves:
                seat.fail(
                    PluginError("it ranked no move in any position"), next(self._dealers()).deal().position, seat.plugin
                )
            standings += [] if seat.failed else [standing]
        return standings

    def _dealers(self) -> Iterator[Dealer]:
        return (Dealer(self.rules, self.seed, number) for number in range(1, self.rounds + 1))

    def _engine_plays(self, dealer: Dealer) -> tuple[_Played, RoundReview]:
        study, start = engine_for(self.rules).study(_EFFORT), time.thread_time()
        round = dealer.play_out(lambda position: study.evaluate([(position, None)])[0].best.move)
        return _Played(round, time.thread_time() - start), Reviewer(_EFFORT).round(round, study=study)

    def _advisor_plays(self, seat: Seat) -> Iterator[_Played]:
        """Plays on the caller's thread, as advisors are promised."""
        times: list[float] = []
        unranked: list[Position] = []

        def choose(position: Position) -> Move:
            start, moves = time.perf_counter(), seat.rank(position)
            times.append(time.perf_counter() - start)
            unranked.extend([] if moves else [position])
            return (moves or EngineAdvisor().rank_moves(position))[0]

        for dealer in self._dealers():
            round = dealer.play_out(choose)
            if seat.failed:
                return
            yield _Played(round, sum(times), len(unranked))
            times.clear()
            unranked.clear()

    def _review(self, played: _Played) -> tuple[_Played, RoundReview]:
        return played, Reviewer(_EFFORT).round(played.round)

    def _tally(self, name: str, games: Iterator[tuple[_Played, RoundReview]], progress: Callable[[], None]) -> Standing:
        standing = Standing(name)
        for played, review in games:
            assert review.points and review.ledger
            standing.points.append(review.points.lead)
            standing.adjusted.append(review.points.lead - review.ledger.luck)
            standing.endings[review.ending] += 1
            standing.moves += len(review.decisions)
            standing.unranked += played.unranked
            standing.seconds += played.seconds
            flagged = [*standing.costliest, *(decision for decision in review.decisions if decision.fault)]
            standing.costliest = heapq.nlargest(_COSTLIEST, flagged, key=lambda decision: decision.loss)
            if self.keep_logs:  # Each round is a match of its own, because it was played without a score.
                standing.logs.append(
                    write_match(Match(self.rules, player=name, score=review.points, rounds=[played.round]))
                )
            progress()
        return standing


def rivals(seats: Sequence[Seat]) -> list[Seat]:
    """The engine always plays, so naming it adds nobody."""
    return [seat for seat in seats if not isinstance(seat.advisor, EngineAdvisor)]
