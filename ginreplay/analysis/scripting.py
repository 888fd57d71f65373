"""The product's jobs as plain functions, for scripts and notebooks."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from os import PathLike, fspath

from ginreplay.advisors.guard import PluginProblem
from ginreplay.advisors.hooks import Advisor
from ginreplay.advisors.panel import Panel
from ginreplay.advisors.plugins import load_plugins
from ginreplay.analysis.review import Reviewer, warn_of_engine
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.workers import cores
from ginreplay.game.match import Match
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules
from ginreplay.logs import LogError, Problem, Reader, RulesChoice, parse_rules, read_matches, replay_text
from ginreplay.logs.files import is_recording
from ginreplay.logs.matches import source_name
from ginreplay.logs.positions import parse_position
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.reviews import MatchReview


def evaluate(position: Position | str, *, depth: int | None = None, rollouts: int = 0) -> ExplainedEvaluation:
    """The engine's values for a position, which may be written as for `ginreplay hint`."""
    position = parse_position(position) if isinstance(position, str) else position
    if not isinstance(position, Position):
        raise TypeError("evaluate takes a Position, such as Position(hand), or hint's arguments as text")
    warn_of_engine(position.rules, "ginreplay", raise_or_warn)
    evaluation = engine_for(position.rules).evaluate(position, Effort(depth, rollouts, cores()))
    return ExplainedEvaluation.of(position, evaluation)


def read_log(
    log: str | PathLike[str], *, rules: Rules | str | None = None, readers: Sequence[Reader] = ()
) -> list[Match]:
    """Replay a file, a folder, or a log's own text if it has several lines. Raises LogError at the first error."""
    choice, log = RulesChoice(parse_rules(rules) if isinstance(rules, str) else rules), fspath(log)
    if is_recording(log):
        from ginreplay.video.files import read_recording

        text, problems = read_recording(log, choice)
        return list(_matches(chain(problems, replay_text(text, source_name(log)))))
    items = replay_text(log, "<text>", choice, readers) if "\n" in log else read_matches([log], choice, readers)
    return list(_matches(items))


def review(
    log: str | PathLike[str],
    *,
    rules: Rules | str | None = None,
    depth: int | None = None,
    advisors: Sequence[Advisor] = (),
    readers: Sequence[Reader] = (),
    cache: bool = True,
) -> list[MatchReview]:
    """Review a log, given as for `read_log`, with the built-in advisors and any other `advisors`.

    Without `cache`, saved analysis is neither read nor written.
    """
    if not all(isinstance(advisor, Advisor) for advisor in advisors):
        raise TypeError("advisors are instances, such as MyAdvisor(), not names or classes")
    panel = Panel(load_plugins(built_in_only=True), (), raise_or_warn)
    for advisor in advisors:
        panel.add(advisor)
    matches = read_log(log, rules=rules, readers=readers)
    reviewer = Reviewer(Effort(depth, jobs=cores()), cached=cache, rivals=True)
    return list(reviewer.matches(matches, panel, raise_or_warn))


def _matches(items: Iterator[Match | Problem]) -> Iterator[Match]:
    for item in items:
        if isinstance(item, Problem):
            raise_or_warn(item)
        else:
            yield item


def raise_or_warn(problem: Problem) -> None:
    """How a script hears of a problem."""
    if isinstance(problem, PluginProblem):
        raise RuntimeError(f"{problem.message}\n{problem.traceback}".rstrip())
    if problem.level == "error":
        raise LogError(problem.describe(), problem.line, mend=problem.mend)
    warnings.warn(problem.describe(), stacklevel=4)
