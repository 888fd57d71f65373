from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ginreplay.advisors.panel import Panel
from ginreplay.analysis.arena import Arena
from ginreplay.analysis.review import warn_of_engine
from ginreplay.cli.options import ChosenRules, Jobs, Plugins, RunWithJson, Seed, parsed
from ginreplay.logs import parse_score
from ginreplay.views.arena import arena_json, arena_view, save_logs


def arena(
    run: RunWithJson,
    plugins: Plugins,
    jobs: Jobs,
    choice: ChosenRules,
    advisors: Annotated[
        list[str],
        Argument(metavar="ADVISOR", help="Each as NAME[:KEY=VALUE,...]. A value such as 0,3,5 or 0..5 tries each."),
    ],
    rounds: Annotated[
        int, Option(metavar="N", min=1, help="How many deals each one plays. With --score, how many matches.")
    ] = 500,
    seed: Seed = 0,
    score: Annotated[
        str | None, Option(metavar="YOU-JOKER", help="Play whole matches from this score, and count the wins.")
    ] = None,
    save: Annotated[Path | None, Option(metavar="DIR", file_okay=False, help="Write the games as logs.")] = None,
) -> None:
    """Play advisors and the engine on the same deals, and say which is better.

    \b
    Examples:
      ginreplay arena classic classic:knock_at=0 --rounds 50
      ginreplay arena classic:knock_at=0,3,6 --score 90-90 --rounds 50
    """
    players = parsed("ADVISOR", lambda chosen: Panel(plugins, chosen, run.report, sweeps=True), advisors).advisors
    for each in players:
        if not each.does("rank_moves"):
            raise typer.BadParameter(f"'{each.label}' does not rank moves, so it cannot play", param_hint="ADVISOR")
    rules = choice.apply(None)
    start = None if score is None else parsed("--score", parse_score, score)
    try:
        contest = Arena(rules, rounds, seed, jobs, start, keep_logs=save is not None)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--score") from None
    if save:
        save.mkdir(parents=True, exist_ok=True)  # Fail now, not after the games.
    warn_of_engine(rules, "ginreplay", run.report)
    with run.progress("Playing matches" if start else "Playing rounds", rounds) as advance:
        results = contest.run(players, advance)
    if save:
        run.say(f"Saved {', '.join(map(str, save_logs(contest, results, save)))}")
    if run.json:
        run.document(arena_json(contest, results))
    else:
        run.show(arena_view(contest, results))
