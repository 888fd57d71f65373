from pathlib import Path
from typing import Annotated

from typer import Option

from ginreplay.cli.options import ChosenRules, Jobs, Reporting, Seed
from ginreplay.views.documents import rounded, rules_json
from ginreplay.views.terminal import text

_POSITIONS = 1_500_000  # Enough to adapt a shipped engine, in about three minutes on two cores.


def train(
    run: Reporting,
    jobs: Jobs,
    choice: ChosenRules,
    positions: Annotated[int, Option(metavar="N", min=1, help="How many positions to learn from.")] = _POSITIONS,
    from_scratch: Annotated[bool, Option("--from-scratch", help="Start from nothing, not the nearest engine.")] = False,
    output: Annotated[Path | None, Option(metavar="FILE", dir_okay=False, help="Save here, not in the cache.")] = None,
    seed: Seed = 0,
) -> None:
    """Fit an engine to other settings.

    It takes a few minutes. Later commands find the engine by themselves.

    \b
    Example:
      ginreplay train --set knock_limit=10
    """
    from ginreplay.engine import models, training

    rules = choice.apply(None)
    path = output or models.fitted_path(rules)
    path.parent.mkdir(parents=True, exist_ok=True)  # Fail now, not after the work.
    run.say(f"Fitting an engine to {rules}. The trainer compiles on its first use.")
    with run.progress("Positions learnt", positions) as advance:
        model = training.fit(rules, positions, from_scratch=from_scratch, seed=seed, jobs=jobs, progress=advance)
    models.save(model, path)
    if run.json:
        run.document({"rules": rules_json(rules), "path": str(path), "mean_deal": rounded(model.mean_deal)})
    else:
        run.show([text(f"The engine values an average deal at {model.mean_deal:+.2f} points. It is saved as {path}")])
