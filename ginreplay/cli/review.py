from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ginreplay.analysis.review import Reviewer
from ginreplay.cli.options import (
    ChosenInput,
    ChosenReviewer,
    LogInput,
    Logs,
    OnlyRound,
    RunWithJson,
    latest_played,
    played_today,
)
from ginreplay.cli.run import Run
from ginreplay.language import tr
from ginreplay.logs import Problem
from ginreplay.storage import write_atomically
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.model.matches import match_json
from ginreplay.views.model.totals import Totals
from ginreplay.views.review import COSTLIEST, match_view, totals_view


def review(
    run: RunWithJson,
    log_input: ChosenInput,
    reviewer: ChosenReviewer,
    logs: Logs = None,
    every_move: Annotated[bool, Option("--all", help="Show every decision, not only the flagged ones.")] = False,
    today: Annotated[bool, Option("--today", help="Review the games saved today.")] = False,
    round: OnlyRound = None,
    turn: Annotated[int | None, Option(metavar="T", min=1, help="Only this turn.")] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write the review as one web page, which works offline.")
    ] = None,
) -> None:
    """Grade every decision in a log.

    With no log, it takes your latest saved game that has a move.

    \b
    Examples:
      ginreplay review sample_logs/first-review.txt
      ginreplay review sample_logs/full-match.txt --html review.html
      ginreplay review sample_logs/first-review.txt --turn 4 --rollouts 50
    """
    if logs and today:
        raise typer.BadParameter("it takes saved games, so name no log", param_hint="--today")
    paths: Sequence[str | Path] = logs or (played_today() if today else [latest_played()])
    if html:
        _check_page_path(html, paths, log_input)
    totals, one_turn = Totals(keep=COSTLIEST), turn is not None
    reviewer = replace(reviewer, only_round=round, only_turn=turn, rivals=True)
    matches: Iterator[MatchReview] = map(totals.add, log_input.reviews(log_input.matches(paths), reviewer))
    if html:
        matches = _onto_page(matches, html, reviewer, run)
    if run.json:
        run.matches_document(map(match_json, matches))
        return
    for match in matches:
        if not html:
            run.show(match_view(match, every_move or one_turn))
    if not one_turn:
        run.show(totals_view(totals))


def _onto_page(matches: Iterator[MatchReview], path: Path, reviewer: Reviewer, run: Run) -> Iterator[MatchReview]:
    """Pass the matches on, and write their page after the last."""
    from ginreplay.views.page import Page

    page = Page(one_turn=reviewer.only_turn is not None, cached=reviewer.cached)
    for match in matches:
        page.add(match)
        yield match
    try:
        write_atomically(path, page.html(run.problems))
        run.say(tr("The page is in {path}", path=path))
    except OSError as error:  # Reported here, so that a JSON document still ends, and tells of it.
        run.report(Problem(str(path), None, tr("the page cannot be written: {cause}", cause=error.strerror)))


def _check_page_path(path: Path, logs: Sequence[str | Path], log_input: LogInput) -> None:
    """Never overwrite a log. It may be in a folder under review, or be meant as LOG after a bare --html."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise typer.BadParameter("name a file for the page, such as review.html", param_hint="--html")
    named = any(Path(log).resolve() == path.resolve() for log in logs)
    if named or log_input.holds_a_log(path):
        raise typer.BadParameter("that file is a log; name another, such as review.html", param_hint="--html")
