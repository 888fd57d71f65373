from collections.abc import Iterator
from typing import Annotated

import typer
from typer import Option

from ginreplay.analysis.review import Reviewer
from ginreplay.cli.options import ChosenEffort, ChosenThresholds, Logs, Reads, Reporting, saved
from ginreplay.logs import Problem
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.documents import match_json
from ginreplay.views.review import match_view, totals_view
from ginreplay.views.summary import Totals


def review(
    run: Reporting,
    reading: Reads,
    thresholds: ChosenThresholds,
    effort: ChosenEffort,
    logs: Logs = None,
    every_move: Annotated[bool, Option("--all", help="Show every decision, not only the flagged ones.")] = False,
    today: Annotated[bool, Option("--today", help="Review the games saved today.")] = False,
    round: Annotated[int | None, Option(metavar="R", min=1, help="Only this round of each match.")] = None,
    turn: Annotated[int | None, Option(metavar="T", min=1, help="Only this turn.")] = None,
) -> None:
    """Grade every decision in a log.

    With no log, it takes your latest saved game.

    \b
    Examples:
      ginreplay review sample_logs/first-review.txt
      ginreplay review sample_logs/full-match.txt --round 2 --turn 3 --rollouts 50
    """
    if logs and today:
        raise typer.BadParameter("it takes saved games, so name no log", param_hint="--today")
    matches = reading.matches(logs or (saved(today=True) if today else saved()[-1:]))
    totals = Totals()

    def reviews() -> Iterator[MatchReview]:
        found = False
        with run.progress("Reviewing rounds") as advance:
            for match in Reviewer(effort, thresholds, round, turn).matches(matches, reading.panel, run.report, advance):
                found = found or any(each.decisions for each in match.rounds)
                totals.add(match)
                yield match
        if (round or turn) and not found and not run.errors:
            place = ", ".join(f"{name} {number}" for name, number in (("round", round), ("turn", turn)) if number)
            run.report(Problem("ginreplay", None, f"no match has a move in {place}"))

    if run.json:
        run.matches_document(map(match_json, reviews()))
        return
    for match in reviews():
        run.show(match_view(match, every_move or turn is not None))
    if turn is None:
        run.show(totals_view(totals))
