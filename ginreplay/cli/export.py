from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter

from ginreplay.cli.options import RunWithoutJson
from ginreplay.language import trn
from ginreplay.logs import Problem, harmless
from ginreplay.storage import write_atomically


def export(
    run: RunWithoutJson, file: Annotated[Path, Argument(metavar="FILE", dir_okay=False, help="The zip file to write.")]
) -> None:
    """Write all your saved games and the drill history to one zip file.

    It is a backup, and 'import' brings it in on another device. It holds the deleted games that can still be restored.

    \b
    Example:
      ginreplay export backup.zip
    """
    from ginreplay.practice import archive

    if str(file) == "-" or (file.is_file() and file.stat().st_size and not archive.is_export(file)):
        raise BadParameter("name a new file or an earlier export, such as backup.zip", param_hint="FILE")
    exported = archive.export()
    write_atomically(file, exported.data)
    archive.mark_backed_up(exported.states)
    for warning in exported.warnings:
        run.report(Problem(str(file), None, warning, "warning"))
    message = trn("Wrote {count} game to {file}", "Wrote {count} games to {file}", len(exported.states), file=file)
    run.show([harmless(message)])
