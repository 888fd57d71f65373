from pathlib import Path
from typing import Annotated

from typer import Argument

from ginreplay.cli.options import ChosenPanel, RunWithoutJson, recorded_log
from ginreplay.game.match import Match
from ginreplay.logs import LogError, Problem, RulesChoice, harmless, replay_bytes
from ginreplay.logs.files import STANDARD_INPUT, is_recording, read_bytes
from ginreplay.logs.matches import source_name
from ginreplay.store import Store
from ginreplay.store.merging import Merger

_NEEDS_A_LOOK = ("both kept", "earlier set aside", "deleted", "changed but deleted")


def import_(
    run: RunWithoutJson,
    panel: ChosenPanel,
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Exports, logs or recordings, or - for standard input.")
    ],
) -> None:
    """Bring exports, logs or screen recordings in among your saved games.

    The later state of a game replaces the earlier. Where both were changed, both are kept.

    \b
    Example:
      ginreplay import sample_logs/first-review.txt
    """
    from ginreplay.practice.archive import ImportReport, import_export, is_export

    logs, reports = [], []
    for file in files:
        try:
            if is_export(Path(file)) or (file.lower().endswith(".zip") and Path(file).is_file()):
                with Path(file).open("rb") as zip_file:
                    reports.append((source_name(file), import_export(zip_file)))
                continue
            if not is_recording(file):
                data = read_bytes(file)
            elif not (data := recorded_log(file, RulesChoice(), run).encode()):
                continue
        except LogError as error:
            run.report(Problem(source_name(file), None, error.message, mend=error.mend))
            continue
        items = list(replay_bytes(data, source_name(file), readers=panel.readers))
        for problem in (item for item in items if isinstance(item, Problem)):
            run.report(problem)
        if any(isinstance(item, Match) for item in items):
            logs.append((file, data))
    with Store.open() as store:
        merger = Merger(store)
        for file, data in logs:
            try:
                if file == STANDARD_INPUT:
                    merged = merger.opened("", data)
                else:
                    merged = merger.opened(source_name(Path(file).name), data, Path(file).stat().st_mtime)
                reports.append((source_name(file), ImportReport([merged])))
            except (LogError, PermissionError) as error:  # Its saved game is open in a terminal, or read-only.
                run.report(Problem(source_name(file), None, str(error), mend=getattr(error, "mend", "")))

    for name, report in reports:
        for failure in report.failures:
            run.report(Problem(name, None, failure))
        for warning in report.warnings:
            run.report(Problem(name, None, warning, "warning"))
        paths = [f"  {source_name(game.path)}" for game, outcome in report.games if outcome in _NEEDS_A_LOOK]
        run.show(map(harmless, [f"{name}: {report.summary()}", *paths]))
