"""The command line. Each command has a module, which only parses its options and calls."""

import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from ginreplay.cli import plugins, streams
from ginreplay.cli.command import as_command
from ginreplay.cli.hint import HintCommand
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

# In the order of the help. Each is a function in the module of the same name.
_COMMANDS = (
    *("app", "review", "hint", "replay", "check", "convert", "export", "import_", "stats"),
    *("play", "record", "coach", "drill", "arena", "rules", "strategy", "train"),
)
# This comes before `app` is defined, because importing the module of that name would replace it.
_FUNCTIONS = {name: getattr(import_module(f"{__name__}.{name}"), name) for name in _COMMANDS}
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


for _name, _function in _FUNCTIONS.items():
    _name = _name.removesuffix("_")  # Python reserves `import`.
    _command = as_command(_function, translated=_name not in _ONLY_IN_ENGLISH)
    app.command(_name, cls=HintCommand if _name == "hint" else None)(_command)
app.add_typer(plugins.app, name="plugins")


def main() -> None:
    # The engine runs its own threads, and BLAS's would only fight with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The user may have set this to debug another program, but our kernels cannot run as plain Python.
    os.environ.pop("NUMBA_DISABLE_JIT", None)
    # A thread back from a kernel should not wait 5 ms for the GIL while its core stands idle.
    sys.setswitchinterval(0.0002)
    # A review makes millions of small objects and hardly a cycle, so frequent collections are a tenth of its time.
    gc.set_threshold(100_000)
    # Imported objects live until the exit, and collecting them there would be a seventh of a hint's time.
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
