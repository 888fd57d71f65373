"""The command line. Each command has a module, which only parses its options and calls."""

import gc
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from ginreplay.cli import (
    arena,
    check,
    coach,
    convert,
    drill,
    export,
    hint,
    import_,
    play,
    plugins,
    record,
    replay,
    review,
    rules,
    stats,
    strategy,
    streams,
    train,
)
from ginreplay.cli.app import app as serve_app
from ginreplay.cli.command import as_command
from ginreplay.cli.run import INTERRUPTED

_WELCOME = """\
ginreplay reviews games of solo gin rummy. Try one of these first:

  ginreplay app          follow, play and review games in your browser
  ginreplay rules        learn the game on one screen
  ginreplay play         play a match here; it is saved as you go
  ginreplay record       write down a game that you play elsewhere
  ginreplay review       grade your latest saved game, or name a log
  ginreplay hint As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d

'ginreplay --help' lists every command."""

_ONLY_IN_ENGLISH = ("play", "record", "coach", "drill", "arena", "train")

app = typer.Typer(
    name="ginreplay",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def ginreplay(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Review games of solo gin rummy: verdicts priced in points, and explained.

    \b
    Example:
      ginreplay review sample_logs/first-review.txt
    """
    if show_version:
        typer.echo(f"ginreplay {version('ginreplay')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(_WELCOME)


for _command in (
    serve_app,
    review.review,
    hint.hint,
    replay.replay,
    check.check,
    convert.convert,
    export.export,
    import_.import_,
    stats.stats,
    play.play,
    record.record,
    coach.coach,
    drill.drill,
    arena.arena,
    rules.rules,
    strategy.strategy,
    train.train,
):
    _name = _command.__name__.removesuffix("_")  # Python reserves `import`.
    app.command(_name, cls=hint.HintCommand if _command is hint.hint else None)(
        as_command(_command, translated=_name not in _ONLY_IN_ENGLISH)
    )
app.add_typer(plugins.app, name="plugins")


def main() -> None:
    # The engine runs its own threads, and BLAS's would only fight with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # That switch is for debugging other programs. The kernels cannot run as plain Python.
    os.environ.pop("NUMBA_DISABLE_JIT", None)
    # A thread back from a kernel should not wait 5 ms for the GIL while its core stands idle.
    sys.setswitchinterval(0.0002)
    # A review makes millions of small objects and hardly a cycle, so frequent collections are a tenth of its time.
    gc.set_threshold(100_000)
    # What has been imported lasts until the exit, where collecting it is a seventh of a hint's time.
    gc.freeze()
    streams.open_closed()
    try:
        app(prog_name="ginreplay")
    except SystemExit as exit:
        if exit.code == INTERRUPTED:
            raise KeyboardInterrupt from None
        raise
    except OSError as error:  # Commands report their own. This is from printing the help or the version.
        if not streams.reader_has_gone(error):
            sys.exit(f"ginreplay: {error.strerror}")
    finally:
        streams.finish()
