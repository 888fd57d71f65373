from ginreplay.cli.options import ChosenInput, Logs, RunWithJson, saved
from ginreplay.views.check import check_view, checked_view
from ginreplay.views.model.matches import checked_json


def check(run: RunWithJson, log_input: ChosenInput, logs: Logs = None) -> None:
    """Say whether a log is legal, and what the score is.

    With no log, it takes your latest saved game.

    \b
    Example:
      ginreplay check sample_logs
    """
    matches = log_input.matches(logs or saved()[-1:])
    if run.json:
        run.matches_document(map(checked_json, matches))
        return
    for match in matches:
        run.show(check_view(match))
    run.show(checked_view(len(run.errors)))
