"""The one judge of a move. `review`, the tutor, `coach` and `drill` all ask it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginreplay.engine import Evaluation, probably_wins
from ginreplay.game.cards import Card
from ginreplay.game.moves import Move, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.findings import Fault, Finding, Grade, Severity, Thresholds
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reasons import Reason

EQUAL = 0.05
"""A gap of fewer points would print as none."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A move `played` in a `position`, with the engine's verdict. It holds only what the player could see."""

    turn: int
    line: int | None
    position: Position
    played: Move
    earlier: tuple[Choice, ...]
    """The round's earlier decisions, each with its `turn`, `position` and `move`."""
    evaluation: ExplainedEvaluation
    loss: float
    """The highest value minus the played move's: the round's points that the move gave up, rightly or not."""
    cost: float
    """What sets the severity. It is the loss, or where the match is at stake the winning chance, scaled to points."""
    severity: Severity
    fault: Fault | None = None
    """The kind of error, if the move is flagged."""
    assisted: bool = False
    findings: tuple[Finding, ...] = ()
    """Filled in after the advisors have run, so they never see each other's."""

    @property
    def options(self) -> tuple[Option, ...]:
        """Every legal move, highest value first."""
        return self.evaluation.options

    @property
    def best(self) -> Move:
        return self.evaluation.best.move

    @property
    def reason(self) -> Reason | None:
        """Why the best move beats the one played, if that is flagged."""
        return self.evaluation.reason(self.played) if self.fault else None

    @property
    def leak(self) -> Leak | None:
        """The habit that a flagged move shows."""
        return self.evaluation.leak(self.played) if self.fault else None

    @property
    def grade(self) -> Grade:
        if self.severity != "info":
            return self.severity
        return "best" if self.cost < EQUAL and self.evaluation.priced else "fine"

    @property
    def win_loss(self) -> float | None:
        """At a close score, the cost in percentage points of the chance to win the match."""
        scale = self.evaluation.chance_per_point
        return 100 * scale * self.cost if scale and self.evaluation.basis == "match" else None

    @property
    def given_for_match(self) -> float:
        """The part of the loss that the match score justifies."""
        return max(self.loss - self.cost, 0.0)

    @property
    def lost(self) -> float:
        """The rest of the loss, which counts against the player, unless they had advice."""
        return 0.0 if self.assisted else min(self.loss, self.cost)

    @property
    def for_match(self) -> bool:
        """Whether the move is sound only because it gives up points for the match."""
        return not self.fault and self.given_for_match > 0

    @property
    def missed_knock(self) -> bool:
        """Whether the move is flagged for passing up a knock, or gin."""
        return self.fault in ("missed-gin", "missed-knock")

    @property
    def passed_knock(self) -> Option | None:
        """The knock that the player could have made, unless passing it up is flagged."""
        if self.played.action == "knock" or self.missed_knock or not self.evaluation.priced:
            return None
        return self.evaluation.best_knock

    @property
    def drawn(self) -> Card | None:
        """The card that came into the hand on this turn."""
        return self.position.hand[-1] if self.position.must_discard else None


def judge(
    choice: Choice, evaluation: Evaluation, earlier: Sequence[Choice] = (), thresholds: Thresholds | None = None
) -> Decision:
    """Grade a move by winning chance at a close score, and by points elsewhere."""
    position, played, earlier = choice.position, evaluation.option(choice.move), tuple(earlier)
    cost = evaluation.gap(played)
    if _knocks_to_win(position, evaluation, played):
        cost = min(cost, evaluation.match_gap(played))
    thresholds = thresholds or Thresholds.usual(position.rules)
    severity = "info" if evaluation.too_close(played) else thresholds.severity(cost)
    return Decision(
        turn=choice.turn,
        line=choice.line,
        position=position,
        played=choice.move,
        earlier=earlier,
        evaluation=ExplainedEvaluation.of(position, evaluation, earlier),
        loss=evaluation.options[0].value - played.value,
        cost=cost,
        severity=severity,
        fault=None if severity == "info" else _fault(position, played, evaluation.best),
        assisted=choice.assisted,
    )


def _knocks_to_win(position: Position, evaluation: Evaluation, played: Option) -> bool:
    """The one exception to grading by points: more points are of little use to a player who is about to win."""
    return (
        played.move.action == "knock"
        and evaluation.chance_per_point is not None
        and probably_wins(position, played.deadwood)
    )


def _fault(position: Position, played: Option, best: Option) -> Fault:
    if position.upcard:
        return "upcard"
    knocked = played.move.action == "knock"
    if best.move.action != "knock":
        return "early-knock" if knocked else "discard"
    if best.deadwood == 0:
        return "missed-gin"
    return "discard" if knocked else "missed-knock"
