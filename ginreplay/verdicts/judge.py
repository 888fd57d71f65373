"""The one judge of a move. `review`, the tutor, `coach` and `drill` all ask it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from ginreplay.engine import Evaluation
from ginreplay.game.cards import Card
from ginreplay.game.moves import Move, Option
from ginreplay.game.odds import count_chances
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.findings import MATCH_THRESHOLDS, SEVERITIES, Fault, Finding, Grade, Severity, Thresholds
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reasons import Reason, explain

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
    evaluation: Evaluation
    loss: float
    """The highest value minus the played move's, in points."""
    severity: Severity
    fault: Fault | None = None
    """The kind of error, if the move is flagged."""
    explain: Callable[[], Reason] | None = field(default=None, compare=False, repr=False)
    """Gives the reason for a flag. That takes time, so it waits until someone asks."""
    win_loss: float | None = None
    """Percentage points of the chance to win the match, where that set the severity."""
    for_match: bool = False
    """Whether the loss was rightly given up for the match."""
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
        return self.explain() if self.explain else None

    @property
    def leak(self) -> Leak | None:
        """The habit that a flagged move shows."""
        return self.reason.leak if self.reason else None

    @property
    def grade(self) -> Grade:
        if self.severity != "info":
            return self.severity
        return "best" if self.played == self.best or self.loss < EQUAL else "fine"

    @property
    def passed_knock(self) -> Option | None:
        """The knock that the player could have made, unless passing it up is flagged."""
        if self.played.action == "knock" or self.fault in ("missed-gin", "missed-knock"):
            return None
        return self.evaluation.best_knock

    @property
    def drawn(self) -> Card | None:
        """The card that came into the hand on this turn."""
        return self.position.hand[-1] if self.position.must_discard else None

    @property
    def lost(self) -> float:
        """The loss as it counts against the player's skill."""
        return 0.0 if self.for_match or self.assisted else self.loss

    @property
    def cost(self) -> tuple[int, float]:
        """Sorts errors by severity, then by points."""
        return SEVERITIES.index(self.severity), self.win_loss or self.loss


def judge(
    choice: Choice, evaluation: Evaluation, earlier: Sequence[Choice] = (), thresholds: Thresholds | None = None
) -> Decision:
    position, played, best = choice.position, evaluation.option(choice.move), evaluation.best
    loss = evaluation.options[0].value - played.value
    thresholds = thresholds or Thresholds.usual(position.rules)
    knocked = played.move.action == "knock"
    win_loss, for_match, compared = None, False, played

    if evaluation.basis == "match" and (knocked or best.move.action == "knock"):
        # All ways of playing on share the winning chance of the best of them.
        compared = played if knocked else evaluation.best_wait
        win_loss = 100 * ((best.win_chance or 0) - (compared.win_chance or 0))
        severity = MATCH_THRESHOLDS.grade(win_loss)
        for_match = severity == "info" and loss > 0
    elif knocked and _probably_wins(position, played.deadwood):
        severity, for_match = "info", loss > 0
    elif evaluation.early_knocks_pay and not knocked and played.deadwood < best.deadwood:
        severity, for_match = "info", True
    else:
        # Where the match says to play on, the discard is still graded in points, against the best discard.
        severity = "info" if evaluation.too_close(played) else thresholds.grade(best.value - played.value)
        for_match = severity == "info" and best is not evaluation.options[0]

    flagged = severity != "info"
    return Decision(
        choice.turn,
        choice.line,
        position,
        choice.move,
        tuple(earlier),
        evaluation,
        loss,
        severity,
        _fault(position, played, best) if flagged else None,
        cache(lambda: explain(position, best, compared, earlier, for_match=win_loss is not None)) if flagged else None,
        win_loss,
        for_match,
        choice.assisted,
    )


def _fault(position: Position, played: Option, best: Option) -> Fault:
    if position.upcard:
        return "upcard"
    knocked = played.move.action == "knock"
    if best.move.action != "knock":
        return "early-knock" if knocked else "discard"
    return "missed-gin" if best.deadwood == 0 else "discard" if knocked else "missed-knock"


def _probably_wins(position: Position, deadwood: int) -> bool:
    """Whether a knock is more likely than not to end the match as a win."""
    score, rules = position.score, position.rules
    if score is None:
        return False
    counts = count_chances(rules, position.cards_left, position.jokers_drawn)
    after = ((score.plus(rules.score_knock(deadwood, count)[1]), chance) for count, chance in counts)
    return sum(chance for total, chance in after if rules.winner(total) == "player") > 0.5
