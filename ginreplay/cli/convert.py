from typing import Annotated, Literal

from typer import Argument, Option

from ginreplay.cli.options import Reads, Running
from ginreplay.logs import convert as convert_log


def convert(
    run: Running,
    reading: Reads,
    log: Annotated[str, Argument(metavar="LOG", help="A file, or - for standard input.")],
    to: Annotated[Literal["text", "json", "csv"], Option(help="The format to write.")],
) -> None:
    """Write a log in another format, to standard output.

    \b
    Example:
      ginreplay convert sample_logs/first-review.txt --to csv
    """
    converted, problems = convert_log(log, to, reading.rules, reading.panel.readers)
    for problem in problems:
        run.report(problem)
    run.write_file([converted])
