from typing import Annotated

import typer
from typer import Option

from ginreplay.analysis.review import Reviewer
from ginreplay.analysis.stats import Filter, gather
from ginreplay.cli.options import ChosenEffort, ChosenThresholds, Logs, Reads, Reporting, parsed, saved
from ginreplay.logs import parse_date
from ginreplay.views.stats import decisions_csv, stats_json, stats_view


def stats(
    run: Reporting,
    reading: Reads,
    thresholds: ChosenThresholds,
    effort: ChosenEffort,
    logs: Logs = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's games.")] = None,
    since: Annotated[str | None, Option(metavar="DATE", help="Only games dated on or after this day.")] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="Only games dated on or before this day.")] = None,
    csv: Annotated[bool, Option("--csv", help="Print a row for each decision.")] = False,
) -> None:
    """Show trends and recurring leaks over many games.

    With no log, it takes all your saved games.

    \b
    Example:
      ginreplay stats sample_logs --since 2026-12-01
    """
    if csv and run.json:
        raise typer.BadParameter("choose either --csv or --json")
    days = (parsed(name, parse_date, day) if day else None for name, day in (("--since", since), ("--until", until)))
    matches = reading.reviews(logs or saved(), Reviewer(effort, thresholds), Filter(player, *days).admits)
    if csv:
        run.write_file(decisions_csv(matches))
    elif run.json:
        run.document({"groups": list(map(stats_json, gather(matches)))})
    else:
        run.show([part for group in gather(matches) for part in stats_view(group)] or ["No game fits."])
