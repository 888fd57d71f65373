from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from ginreplay.cli.options import ChosenInput, RunWithoutJson, recorded_log
from ginreplay.language import tr
from ginreplay.logs import convert as convert_log
from ginreplay.logs.files import is_recording
from ginreplay.logs.matches import source_name
from ginreplay.logs.writers import Format, convert_text
from ginreplay.storage import write_atomically

_FORMATS: dict[str, Format] = {".txt": "text", ".json": "json", ".csv": "csv"}


def convert(
    run: RunWithoutJson,
    log_input: ChosenInput,
    log: Annotated[
        str, Argument(metavar="LOG", help="A log, a screen recording or a screenshot, or - for standard input.")
    ],
    to: Annotated[
        Literal["text", "json", "csv"] | None, Option(help="The format to write. Default: by the name of --output.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="Write to FILE. Excel opens such a CSV file rightly.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Let --output replace another log.")] = False,
) -> None:
    """Write a log in another format, to standard output or to a file.

    \b
    Example:
      ginreplay convert sample_logs/first-review.txt --to csv
    """
    if output and str(output) == "-":
        output = None
    to = to or (_FORMATS.get(output.suffix.lower()) if output else None)
    if not to:
        raise BadParameter("name the format to write: text, json or csv", param_hint="--to")
    if output and _is_same_file(log, output):
        raise BadParameter("this is the log itself, which would lose its comments", param_hint="--output")
    if not is_recording(log):
        converted, problems = convert_log(log, to, log_input.rules, log_input.panel.readers)
    elif text := recorded_log(log, log_input.rules, run):
        converted, problems = convert_text(text, source_name(log), to)
    else:
        return
    data = converted.encode("utf-8-sig" if to == "csv" else "utf-8", "replace")  # Excel needs the byte-order mark.
    if output and not force and output.is_file() and output.read_bytes() != data and log_input.holds_a_log(output):
        raise BadParameter("that file is another log; --force replaces it", param_hint="--output")
    for problem in problems:
        run.report(problem)
    if not output:
        run.write_file([converted])
    elif converted:
        write_atomically(output, data)
        run.say(tr("Wrote {path}", path=output))


def _is_same_file(log: str, output: Path) -> bool:
    try:
        return output.samefile(log)
    except (OSError, ValueError):
        return False
