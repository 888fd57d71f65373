import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ginreplay.analysis.review import Reviewer
from ginreplay.cli.options import ChosenEffort, ChosenThresholds, Logs, Reading, Reads, Reporting, saved
from ginreplay.logs import Problem, read_matches
from ginreplay.storage import write_atomically
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.documents import match_json
from ginreplay.views.review import match_view, totals_view
from ginreplay.views.summary import Totals
from ginreplay.views.terminal import text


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
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write the review as one web page, which works offline.")
    ] = None,
) -> None:
    """Grade every decision in a log.

    With no log, it takes your latest saved game.

    \b
    Examples:
      ginreplay review sample_logs/first-review.txt
      ginreplay review sample_logs/full-match.txt --round 2 --turn 3 --rollouts 50
      ginreplay review sample_logs/full-match.txt --html review.html
    """
    if logs and today:
        raise typer.BadParameter("it takes saved games, so name no log", param_hint="--today")
    paths: Sequence[str | Path] = logs or (saved(today=True) if today else saved()[-1:])
    matches, totals = reading.matches(paths), Totals()
    if html:
        _check_page_path(html, paths, reading)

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

    def onto_page(path: Path) -> Iterator[MatchReview]:
        from ginreplay.views.page import Page

        page = Page(one_turn=turn is not None)
        for match in reviews():
            page.add(match)
            yield match
        try:
            write_atomically(path, page.html(totals, run.problems))
            written.append(path)
        except OSError as error:  # Reported here, so that a JSON document still ends, and tells of it.
            run.report(Problem(str(path), None, f"the page cannot be written: {error.strerror}"))

    written: list[Path] = []
    reviewed = onto_page(html) if html else reviews()
    if run.json:
        run.matches_document(map(match_json, reviewed))
        return
    for match in reviewed:
        if not html:
            run.show(match_view(match, every_move or turn is not None))
    if turn is None:
        run.show(totals_view(totals))
    for path in written:
        run.out.print(text(f"The page is in {path}"), soft_wrap=True)


def _check_page_path(path: Path, logs: Sequence[str | Path], reading: Reading) -> None:
    """Refuse any log, named or not: it may lie in a named folder, or follow an --html that was given no name."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise typer.BadParameter("name a file for the page, such as review.html", param_hint="--html")
    named = any(os.path.realpath(log) == os.path.realpath(path) for log in logs)
    items = read_matches([path], readers=reading.panel.readers)
    if named or any(not isinstance(item, Problem) or (item.line and not item.no_log) for item in items):
        raise typer.BadParameter("that file is a log; name another, such as review.html", param_hint="--html")
