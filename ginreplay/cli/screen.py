"""Handing the terminal to a full-screen table, and taking it back."""

import io
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from ginreplay.cli.run import Run
from ginreplay.logs import LogError

if TYPE_CHECKING:
    from ginreplay.views.table.table import TableApp


class NoTerminalError(LogError):
    """A full-screen command whose input or output is redirected."""


def need_terminal(command: str, instead: str) -> None:
    # Textual draws on standard error, but on Windows on standard output, where it would fill a file.
    streams = sys.stdin, sys.stdout, sys.stderr
    if not all(stream and stream.isatty() for stream in streams) or os.environ.get("TERM") == "dumb":
        raise NoTerminalError(f"'{command}' fills the screen, so it needs a terminal", mend=instead)


def needs_ascii(run: Run) -> bool:
    return run.ascii or run.err.options.ascii_only


def run_table(table: "TableApp", run: Run, farewell: Callable[[], str]) -> None:
    """Messages wait until the table has left the screen."""
    stream, held = run.err.file, io.StringIO()
    run.err.file = held
    try:
        table.run()
    finally:
        run.err.file = stream
        stream.write(held.getvalue())
    run.say(farewell())
    if table.busy:
        os._exit(table.return_code or run.status)  # All is saved, and a thread that is compiling cannot be stopped.
    if table.return_code:
        raise typer.Exit(table.return_code)
