from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ginreplay.analysis.arena import Arena, rivals
from ginreplay.analysis.review import warn_of_engine
from ginreplay.cli.options import ChosenRules, Jobs, Plugins, Reporting, Seed, seat
from ginreplay.views.arena import arena_json, arena_view, save_logs


def arena(
    run: Reporting,
    plugins: Plugins,
    jobs: Jobs,
    choice: ChosenRules,
    advisors: Annotated[list[str], Argument(metavar="ADVISOR", help="Each as NAME[:KEY=VALUE,...].")],
    rounds: Annotated[int, Option(metavar="N", min=1, help="How many deals each one plays.")] = 500,
    seed: Seed = 0,
    save: Annotated[Path | None, Option(metavar="DIR", file_okay=False, help="Write the games as logs.")] = None,
) -> None:
    """Play advisors and the engine on the same deals.

    \b
    Example:
      ginreplay arena classic classic:knock_at=0 --rounds 50
    """
    seats = seat(run, plugins, advisors, "ADVISOR").seats
    for each in seats:
        if not each.does("rank_moves"):
            raise typer.BadParameter(f"'{each.label}' does not rank moves, so it cannot play", param_hint="ADVISOR")
    if save:
        save.mkdir(parents=True, exist_ok=True)  # Fail now, not after the games.
    contest = Arena(choice.apply(None), rounds, seed, jobs, keep_logs=save is not None)
    warn_of_engine(contest.rules, "ginreplay", run.report)
    with run.progress("Playing rounds", rounds * (1 + len(rivals(seats)))) as advance:
        standings = contest.run(seats, advance)
    if save:
        run.say(f"Saved {', '.join(map(str, save_logs(contest, standings, save)))}")
    if run.json:
        run.document(arena_json(contest, standings))
    else:
        run.show(arena_view(contest, standings))
