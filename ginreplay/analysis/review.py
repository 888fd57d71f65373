"""From replayed matches to reviewed ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ginreplay.advisors.panel import Panel, Report
from ginreplay.engine import Effort, Luck, engine_for
from ginreplay.engine.workers import in_parallel
from ginreplay.game.match import Match
from ginreplay.game.moves import KNOCK
from ginreplay.game.round import Choice, Draw, Round
from ginreplay.game.rules import Rules
from ginreplay.logs import Problem
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.judge import Decision, judge
from ginreplay.verdicts.reviews import Hindsight, Ledger, LuckyDraw, MatchReview, RoundReview

if TYPE_CHECKING:
    from ginreplay.engine.engine import Study


@dataclass(frozen=True, slots=True)
class Reviewer:
    """How to review: the engine's effort, the grades, and optionally just one round of each match or one turn."""

    effort: Effort = field(default_factory=Effort)
    thresholds: Thresholds | None = None
    only_round: int | None = None
    only_turn: int | None = None
    cached: bool = False
    """Whether to read and write saved analysis."""

    def decision(self, choice: Choice, earlier: Sequence[Choice] = ()) -> Decision:
        """What a review will say of one choice."""
        evaluation = engine_for(choice.position.rules).evaluate(choice.position, self.effort, choice.move)
        return judge(choice, evaluation, earlier, self.thresholds)

    def saved_loss(self, match: Match) -> float | None:
        """The points lost in a match, if all its analysis is saved."""
        return None

    def round(self, round: Round, study: "Study | None" = None) -> RoundReview:
        """The engine's review of a round, before any advisor has commented. A `study` that played it saves time."""
        engine = engine_for(round.deal.rules)
        study, choices = study or engine.study(self.effort), round.choices
        wanted = [(index, choice) for index, choice in enumerate(choices) if self.only_turn in (None, choice.turn)]
        evaluations = study.evaluate([(choice.position, choice.move) for _, choice in wanted])
        decisions = tuple(
            judge(choice, evaluation, choices[:index], self.thresholds)
            for (index, choice), evaluation in zip(wanted, evaluations, strict=True)
        )
        draws = [event for event in round.events if isinstance(event, Draw)]
        lucks = study.luck(draws)
        if round.knocked and isinstance(round.events[-1], Draw):  # A forgotten turn is all luck, even its knock.
            [last] = study.evaluate([(round.position, KNOCK)])
            lucks[-1] = lucks[-1]._replace(card=lucks[-1].card + last.option(KNOCK).value - last.best_wait.value)
        whole = self.only_turn is None
        return RoundReview(
            round.number,
            round.line,
            round.deal,
            round.position,
            decisions,
            tuple(
                LuckyDraw(draw.turn, draw.line, draw.card, sum(luck)) for draw, luck in zip(draws, lucks, strict=True)
            ),
            round.ending,
            round.deadwood,
            round.joker_deadwood,
            round.points,
            _ledger(round, engine.mean_deal, study.deal_luck(round.deal), lucks, decisions) if whole else None,
            _hindsight(round, decisions) if whole else None,
        )

    def matches(
        self, matches: Iterable[Match], panel: Panel, report: Report, progress: Callable[[], None] = lambda: None
    ) -> Iterator[MatchReview]:
        """Review a stream of matches. Rounds are valued on every core, and advisors called here, in order."""

        def tasks() -> Iterator[tuple[Match, Round, bool]]:
            met: set[Rules] = set()
            for match in matches:
                wanted = [round for round in match.rounds if self.only_round in (None, round.number)]
                if wanted and match.rules not in met:
                    met.add(match.rules)
                    warn_of_engine(match.rules, match.source, report)
                yield from ((match, round, round is wanted[-1]) for round in wanted)

        def work(task: tuple[Match, Round, bool]) -> tuple[Match, RoundReview, bool]:
            match, round, last = task
            return match, self.round(round), last

        rounds: list[RoundReview] = []
        found = False
        for match, round, last in in_parallel(work, tasks(), self.effort.jobs):
            rounds.append(panel.comment(round, match.source))
            found = found or bool(round.decisions)
            progress()
            if last:
                yield MatchReview.of(match, rounds)
                rounds = []
        narrowed = {"round": self.only_round, "turn": self.only_turn}
        if not found and (place := ", ".join(f"{name} {number}" for name, number in narrowed.items() if number)):
            report(Problem("ginreplay", None, f"no match has a move in {place}"))


def warn_of_engine(rules: Rules, source: str, report: Report) -> None:
    """Load the engine for the rules, and say so if it was fitted to others."""
    if warning := engine_for(rules).warning:
        report(Problem(source, None, warning, "warning"))


def _ledger(
    round: Round, mean_deal: float, deal: float, lucks: Sequence[Luck], decisions: Sequence[Decision]
) -> Ledger | None:
    if round.points is None or round.deadwood is None:
        return None
    count = round.points.lead - round.position.knock_odds(round.deadwood).value if round.knocked else 0.0
    draws, jokers = sum(luck.card for luck in lucks), sum(luck.jokers for luck in lucks) + count
    explained = mean_deal, deal, draws, jokers, 0.0 - sum(decision.loss for decision in decisions)
    return Ledger(*explained, residual=round.points.lead - sum(explained))


def _hindsight(round: Round, decisions: Sequence[Decision]) -> Hindsight | None:
    chances = [
        Hindsight(decision.turn, round.deal.rules.score_knock(knock.deadwood, count)[1].lead)
        for decision in decisions
        if decision.played.action == "discard"
        and (knock := decision.evaluation.best_knock)
        and (count := round.count_in_hindsight(decision.turn)) is not None
    ]
    best = max(chances, key=lambda chance: chance.points, default=None)
    return best if best and round.points and best.points > round.points.lead else None
