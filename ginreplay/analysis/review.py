"""From replayed matches to reviewed ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ginreplay.advisors.panel import Panel, Report
from ginreplay.analysis.rival import engine_play, rival_of
from ginreplay.analysis.rounds import Analysis, analyse, review_round
from ginreplay.analysis.saved import Reasons, SavedRound
from ginreplay.engine import Effort, engine_for, engine_info
from ginreplay.engine.workers import in_parallel
from ginreplay.game.match import Match
from ginreplay.game.round import Choice, Round
from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs import Problem
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.judge import Decision, judge
from ginreplay.verdicts.reviews import MatchReview, RoundReview

_Finish = Callable[[], RoundReview]


class _Task(NamedTuple):
    match: Match
    round: Round
    ends_match: bool


@dataclass(frozen=True, slots=True)
class Reviewer:
    """How to review: the engine's effort, the thresholds, and optionally just one round of each match or one turn."""

    effort: Effort = field(default_factory=Effort)
    thresholds: Thresholds | None = None
    only_round: int | None = None
    only_turn: int | None = None
    cached: bool = False
    """Whether to read and write saved analysis."""
    rivals: bool = False
    """Whether the engine also plays each deal. It is off unless the rival is shown."""

    def decision(self, choice: Choice, earlier: Sequence[Choice] = ()) -> Decision:
        """What a review will say of one choice."""
        evaluation = engine_for(choice.position.rules).evaluate(choice.position, self.effort, choice.move)
        return judge(choice, evaluation, earlier, self.thresholds)

    def round(self, round: Round) -> RoundReview:
        """The engine's review of a round, before any advisor has commented."""
        return self._start(round)()

    def saved_loss(self, match: Match) -> float | None:
        """The points lost in a match, if all its rounds have been analysed. It never starts the engine."""
        total = 0.0
        for round in match.rounds:
            lost = SavedRound(round, self.effort).lost() if round.choices else 0.0
            if lost is None:
                return None
            total += lost
        return total

    def matches(
        self, matches: Iterable[Match], panel: Panel, report: Report, progress: Callable[[], None] = lambda: None
    ) -> Iterator[MatchReview]:
        """Review a stream of matches. Rounds are valued on every core. Advisors run on this thread, in order."""

        def start(task: _Task) -> tuple[_Task, _Finish]:
            return task, self._start(task.round)

        rounds: list[RoundReview] = []
        any_move = False
        for task, finish in in_parallel(start, self._tasks(matches, report), self.effort.jobs):
            round = finish()
            rounds.append(panel.comment(round, task.match.source))
            any_move = any_move or bool(round.decisions)
            progress()
            if task.ends_match:
                yield MatchReview.of(task.match, rounds)
                rounds = []
        if (self.only_round or self.only_turn) and not any_move:
            report(Problem("ginreplay", None, self._no_move_words()))

    def _no_move_words(self) -> str:
        if not self.only_turn:
            return tr("no match has a move in round {round}", round=self.only_round)
        if not self.only_round:
            return tr("no match has a move in turn {turn}", turn=self.only_turn)
        return tr("no match has a move in round {round}, turn {turn}", round=self.only_round, turn=self.only_turn)

    def _start(self, round: Round) -> _Finish:
        """Run the kernels, and return a callback that finishes the review. Python runs on only one thread at a time."""
        saved = SavedRound(round, self.effort) if self.cached and not self.only_turn else None
        if saved and (found := saved.load()):
            analysis, reasons = found
            whole = self._with_rival(round, analysis)
            return partial(self._finish, round, whole, reasons, None if whole is analysis else saved)
        evaluator = engine_for(round.deal.rules).evaluator(self.effort)

        def work() -> Analysis:
            return self._with_rival(round, analyse(round, evaluator, self.only_turn))

        if self.effort.looks_harder:  # Each look depends on the last, so the kernels cannot all be run first.
            return partial(self._finish, round, work(), {}, saved)
        evaluator.prepare([choice.position for choice in round.choices if self.only_turn in (None, choice.turn)])
        return lambda: self._finish(round, work(), {}, saved)

    def _with_rival(self, round: Round, analysis: Analysis) -> Analysis:
        if self.rivals and round.deal.upcard and not self.only_turn and not analysis.rival:
            return analysis._replace(rival=engine_play(round))
        return analysis

    def _finish(self, round: Round, analysis: Analysis, reasons: Reasons, save_to: SavedRound | None) -> RoundReview:
        review = review_round(round, analysis, self.effort.depth, self.thresholds, self.only_turn)
        for place, reason in reasons.items():
            decision = review.decisions[place]
            decision.evaluation.known_reasons[decision.played] = reason
        if save_to:
            save_to.save(analysis, review)
        return replace(review, rival=rival_of(round, analysis.rival)) if self.rivals and analysis.rival else review

    def _tasks(self, matches: Iterable[Match], report: Report) -> Iterator[_Task]:
        rules_met: set[Rules] = set()
        for match in matches:
            wanted = [round for round in match.rounds if self.only_round in (None, round.number)]
            if wanted and match.rules not in rules_met:
                rules_met.add(match.rules)
                warn_of_engine(match.rules, match.source, report)
            for round in wanted:
                yield _Task(match, round, ends_match=round is wanted[-1])


def warn_of_engine(rules: Rules, source: str, report: Report) -> None:
    """Say so if the engine for these rules was fitted to others."""
    if warning := engine_info(rules).warning:
        report(Problem(source, None, warning, "warning"))
