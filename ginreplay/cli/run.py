"""One run of a command: its output, its messages and its exit status."""

import json
import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TextIO

from rich.console import RenderableType

from ginreplay.advisors.guard import PluginProblem
from ginreplay.cli.streams import switch_to_utf8
from ginreplay.language import tr
from ginreplay.logs import Problem, harmless
from ginreplay.views.model.basics import FORMAT, problem_json
from ginreplay.views.terminal import Terminal

if TYPE_CHECKING:
    from rich.progress import Progress

BAD_INPUT, PLUGIN_FAILED, INTERRUPTED = 1, 3, 130
_PLAIN_PROGRESS_EVERY = 10.0  # Seconds between lines of progress, where standard error is not a terminal.


class Run:
    def __init__(self, ascii: bool) -> None:
        self.ascii, self.json, self.debug = ascii, False, False
        self.out, self.err = _terminal(sys.stdout, ascii), _terminal(sys.stderr, ascii)
        self.problems: list[Problem] = []
        self._bar: Progress | None = None
        log = logging.getLogger("ginreplay")
        log.handlers = [logging.StreamHandler(sys.stderr)]
        log.setLevel(logging.INFO)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    @property
    def status(self) -> int:
        return min((PLUGIN_FAILED if isinstance(each, PluginProblem) else BAD_INPUT for each in self.errors), default=0)

    def say(self, message: str) -> None:
        """A message for the user, apart from the command's output."""
        with suppress(OSError):  # A closed standard error must not stop the work.
            self.err.print("\n".join(map(harmless, message.split("\n"))), soft_wrap=True)

    def report(self, problem: Problem) -> None:
        self.problems.append(problem)
        if self.debug and isinstance(problem, PluginProblem) and problem.traceback:
            self.say(problem.traceback.rstrip())
        self.say(problem.describe(in_terminal=True))

    def fail(self, problem: Problem) -> None:
        """Report what stopped the command before it had any output."""
        self.report(problem)
        if self.json:
            self.document({"error": problem.message})

    def show(self, view: Iterable[RenderableType]) -> None:
        with self._bar_hidden():
            for part in view:
                self.out.print(part, crop=False)

    def write_file(self, parts: Iterable[str]) -> None:
        """Output that is meant to be saved, so it is UTF-8 whatever the console's encoding."""
        for part in parts:
            sys.stdout.buffer.write(part.encode(errors="replace"))

    def line(self, document: Mapping[str, Any]) -> None:
        print(json.dumps(document), flush=True)

    def document(self, fields: Mapping[str, Any]) -> None:
        """Print the command's one JSON document."""
        self.line({"format": FORMAT, **fields, **self._outcome()})

    def matches_document(self, matches: Iterable[Mapping[str, Any]]) -> None:
        """The same for matches, written as they come so that memory stays flat."""
        start = f'{{"format": {FORMAT}, "matches": ['
        written = False
        for match in matches:
            with self._bar_hidden():
                sys.stdout.write((",\n" if written else start) + json.dumps(match, check_circular=False))
            written = True
        print(f"{'' if written else start}], {json.dumps(self._outcome())[1:]}")

    @contextmanager
    def progress(self, doing: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        """Show how long work is going, on standard error. Call what this yields with the steps done, and any total."""
        if self.err.is_terminal:
            from rich.progress import MofNCompleteColumn, Progress

            columns = *Progress.get_default_columns(), MofNCompleteColumn()
            with Progress(*columns, console=self.err, transient=True, redirect_stdout=False) as bar:
                outer, self._bar, task = self._bar, bar, bar.add_task(doing, total=total)
                try:
                    yield lambda steps=1, total=None: bar.update(task, advance=steps, total=total)
                finally:
                    self._bar = outer
            return
        done, last_shown = 0, time.monotonic()

        def advance(steps: int = 1, total: int | None = total) -> None:
            nonlocal done, last_shown
            done += steps
            if time.monotonic() - last_shown >= _PLAIN_PROGRESS_EVERY:
                last_shown = time.monotonic()
                count = tr("{done} of {total}", done=f"{done:,}", total=f"{total:,}") if total else f"{done:,}"
                self.say(f"{doing}: {count}")

        yield advance

    @contextmanager
    def _bar_hidden(self) -> Iterator[None]:
        bar = self._bar if self.out.is_terminal else None
        if bar:
            bar.stop()
        yield
        if bar:
            sys.stdout.flush()
            bar.start()

    def _outcome(self) -> dict[str, Any]:
        warnings = [problem_json(problem) for problem in self.problems if problem.level == "warning"]
        return {"complete": not self.errors, "errors": list(map(problem_json, self.errors)), "warnings": warnings}


def _terminal(stream: TextIO, ascii: bool) -> Terminal:
    # The reader of a switched stream may still expect the old encoding, so suits are written as letters.
    return Terminal(stream, switch_to_utf8(stream) or ascii)
