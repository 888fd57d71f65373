from typing import Annotated

from typer import Argument

from ginreplay.cli.options import Reads, Reporting
from ginreplay.views.check import check_view, checked_view
from ginreplay.views.documents import checked_json


def check(
    run: Reporting,
    reading: Reads,
    logs: Annotated[list[str], Argument(metavar="LOG", help="Files, folders, or - for standard input.")],
) -> None:
    """Say whether a log is legal, and what the score is.

    \b
    Example:
      ginreplay check sample_logs
    """
    if run.json:
        run.matches_document(map(checked_json, reading.matches(logs)))
        return
    for match in reading.matches(logs):
        run.show(check_view(match))
    run.show(checked_view(len(run.errors)))
