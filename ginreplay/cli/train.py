from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from ginreplay.cli.options import ChosenRules, Jobs, RunWithJson, Seed
from ginreplay.cli.run import Run
from ginreplay.engine import engine_info, files
from ginreplay.game.rules import Rules
from ginreplay.logs import Problem
from ginreplay.views.model.basics import rounded, rules_json
from ginreplay.views.terminal import text

_POSITIONS = 750_000  # For each net. Enough to adapt a shipped engine, in a few minutes on two cores.


def train(
    run: RunWithJson,
    jobs: Jobs,
    choice: ChosenRules,
    positions: Annotated[
        int, Option(metavar="N", min=0, help="How many positions the net for points learns from.")
    ] = _POSITIONS,
    match_positions: Annotated[
        int | None, Option(metavar="N", min=0, help="The same for the net for close scores. By default, as many.")
    ] = None,
    from_scratch: Annotated[bool, Option("--from-scratch", help="Start from nothing, not the nearest engine.")] = False,
    start: Annotated[
        Path | None,
        Option(metavar="FILE", exists=True, dir_okay=False, help="Start from the engine in this file."),
    ] = None,
    output: Annotated[Path | None, Option(metavar="FILE", dir_okay=False, help="Save here, not in the cache.")] = None,
    forget: Annotated[bool, Option("--forget", help="Delete the fitted engine: go back to the shipped one.")] = False,
    seed: Seed = 0,
) -> None:
    """Fit an engine to other settings.

    It takes a few minutes. If the new engine plays as well as the one in use, later commands find it by themselves.

    \b
    Examples:
      ginreplay train --set knock_limit=10
      ginreplay train --set knock_limit=10 --forget
    """
    rules = choice.apply(None)
    if forget:
        _forget(run, rules)
        return
    if start and from_scratch:
        raise BadParameter("give --start or --from-scratch, not both")

    from ginreplay.engine import comparing, fitting, models

    in_use, path = engine_info(rules).path, output or files.fitted_path(rules)
    try:
        nets = None if from_scratch else fitting.StartingNets.read(start or in_use)
    except models.UnusableEngineError as error:
        raise BadParameter(f"{start or in_use} holds no engine to start from: {error}") from None
    path.parent.mkdir(parents=True, exist_ok=True)  # Fail now, not after the work.
    if match_positions is None:
        match_positions = positions
    run.say(f"Fitting an engine to {rules}.")
    with run.progress("Positions learnt", positions + match_positions) as advance:
        fitted = fitting.Fitting(rules, positions, match_positions, seed, jobs, advance).run(nets)

    shortfall = None if output else comparing.shortfall(fitted, in_use, rules)
    if shortfall:
        message = f"the new engine was not saved: {shortfall}. Nothing has changed. More --positions may help."
        run.report(Problem("ginreplay", None, message, "warning"))
    else:
        models.save(fitted, path)
    mean_deal = fitted.model.mean_deal
    if run.json:
        saved = None if shortfall else str(path)
        run.document({"rules": rules_json(rules), "path": saved, "mean_deal": rounded(mean_deal)})
    elif not shortfall:
        lines = [f"The engine values an average deal at {mean_deal:+.2f} points. It is saved as {path}"]
        if not output:
            lines.append(f"To go back to the shipped engine, run: {files.train_command(rules, '--forget')}")
        run.show(map(text, lines))


def _forget(run: Run, rules: Rules) -> None:
    deleted = files.forget(rules)
    if run.json:
        run.document({"rules": rules_json(rules), "deleted": deleted})
    elif deleted:
        run.show([text(f"The engine fitted to {rules} is deleted. The shipped one is used again.")])
    else:
        run.show([text(f"No engine has been fitted to {rules}. The shipped one is in use.")])
