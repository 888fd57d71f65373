import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ginreplay.cli.command import Language
from ginreplay.cli.options import Plugins, RunWithoutJson
from ginreplay.language import current_language, tr
from ginreplay.logs import LogError, read_text
from ginreplay.logs.files import STANDARD_INPUT, is_folder

_NAP = 0.5  # Seconds. Ctrl-C ends a sleep on every system, but not a wait for a thread on Windows.


def app(
    run: RunWithoutJson,
    plugins: Plugins,
    logs: Annotated[
        list[str] | None,
        Argument(metavar="LOG", help="Files or folders to list beside the saved games.", show_default=False),
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="The port to listen on. 0 picks a free one.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    lang: Language = None,
) -> None:
    """Open the app in a browser: follow a game, play, and review.

    It serves this machine alone, until Ctrl-C. The first line that it prints is its address.

    \b
    Examples:
      ginreplay app
      ginreplay app sample_logs/full-match.txt
    """
    import webbrowser

    from ginreplay.app import App
    from ginreplay.app.server import Server

    files = list(dict.fromkeys(_files(logs or ())))
    try:
        server = Server(App(files, plugins), port, current_language() if lang else None)
    except OSError as error:
        message = tr("port {port} cannot be used: {cause}", port=port, cause=error.strerror)
        raise LogError(message, mend=tr("--port 0 picks a free one")) from None
    print(server.address, flush=True)
    run.say(tr("The app is at that address. Every move is saved as it is made. Ctrl-C stops it."))
    serving = server.start()
    if not no_browser:
        webbrowser.open(server.address + ("#review=given%2F1" if len(files) == 1 else ""))
    while serving.is_alive():
        time.sleep(_NAP)


def _files(logs: Sequence[str]) -> Iterator[Path]:
    for log in logs:
        if log == STANDARD_INPUT:
            raise LogError(
                tr("the app cannot read standard input"), mend=tr("name a file, or paste the log into the app")
            )
        if is_folder(log):
            yield from _files_under(Path(log).resolve())
            continue
        try:
            read_text(log)
        except LogError as error:
            raise LogError(f"{log}: {error}", mend=error.mend) from None
        yield Path(log).resolve()


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and not path.name.lower().startswith("readme"):
            yield path
