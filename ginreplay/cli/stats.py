from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ginreplay.analysis.repeats import Repeats
from ginreplay.analysis.stats import Filter, gather
from ginreplay.cli.options import ChosenInput, ChosenReviewer, LogInput, Logs, RunWithJson, parsed, saved
from ginreplay.language import tr
from ginreplay.logs import parse_date
from ginreplay.logs.spreadsheets import save_csv
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.stats import decisions_csv, is_decisions_csv, stats_json, stats_view


def stats(
    run: RunWithJson,
    log_input: ChosenInput,
    reviewer: ChosenReviewer,
    logs: Logs = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's games.")] = None,
    since: Annotated[str | None, Option(metavar="DATE", help="Only games dated on or after this day.")] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="Only games dated on or before this day.")] = None,
    csv: Annotated[bool, Option("--csv", help="Print a row for each decision.")] = False,
    output: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="With --csv, write a file that Excel opens rightly.")
    ] = None,
) -> None:
    """Show trends and recurring leaks over many games.

    With no log, it takes all your saved games. A game that is in two logs counts once.

    \b
    Example:
      ginreplay stats sample_logs --since 2026-12-01
    """
    if csv and run.json:
        raise typer.BadParameter("choose either --csv or --json")
    if output and not csv:
        raise typer.BadParameter("it goes with --csv", param_hint="--output")
    first_day = parsed("--since", parse_date, since) if since else None
    last_day = parsed("--until", parse_date, until) if until else None
    wanted, repeats, sources = Filter(player, first_day, last_day), Repeats(), logs or saved(second_tries=False)

    def reviews() -> Iterator[MatchReview]:
        matches = repeats.once(filter(wanted.admits, log_input.matches(sources)))
        yield from log_input.reviews(matches, reviewer)
        for warning in repeats.warnings:
            run.report(warning)

    if output:
        _check_output(output, log_input)
        heading, *rows = decisions_csv(reviews())
        if rows or not run.errors:  # A mistyped log must not empty last week's file.
            save_csv(output, "".join([heading, *rows]))
            run.say(tr("Wrote {path}", path=output))
    elif csv:
        run.write_file(decisions_csv(reviews()))
    elif run.json:
        groups = [stats_json(group) for group in gather(reviews(), repeats)]
        run.document({"groups": groups, "repeated_rounds": repeats.rounds.total()})
    else:
        run.show([part for group in gather(reviews(), repeats) for part in stats_view(group)] or [tr("No game fits.")])


def _check_output(path: Path, log_input: LogInput) -> None:
    """A log can be CSV too, and a mistyped option must not overwrite it."""
    if str(path) == "-":
        raise typer.BadParameter("name a file, or leave the option out", param_hint="--output")
    if not path.is_file() or is_decisions_csv(path.read_bytes()):
        return
    if log_input.holds_a_log(path):
        raise typer.BadParameter("that file is a log; name another, such as decisions.csv", param_hint="--output")
