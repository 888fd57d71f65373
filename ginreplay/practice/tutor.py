"""The verdict on a move before it is made, or on an answer in a drill."""

from collections.abc import Sequence

from ginreplay.analysis.review import Reviewer
from ginreplay.engine import engine_for
from ginreplay.game.round import Choice
from ginreplay.verdicts.judge import Decision, judge


def verdict(reviewer: Reviewer, choice: Choice, earlier: Sequence[Choice]) -> Decision:
    """What the reviewer will say of this choice."""
    evaluation = engine_for(choice.position.rules).evaluate(choice.position, reviewer.effort, choice.move)
    return judge(choice, evaluation, earlier, reviewer.thresholds)
