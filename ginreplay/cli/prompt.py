"""The line prompt of `record` and `coach`, at a keyboard or at the end of a pipe."""

import io
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import cast

from ginreplay.cli.run import Run
from ginreplay.game.round import Round
from ginreplay.logs import LogError, Problem
from ginreplay.logs.words import fold
from ginreplay.practice.piped import is_prose, piped_lines
from ginreplay.practice.recording import Recording
from ginreplay.verdicts.words import sentence
from ginreplay.views.prompt import help_view, prompt_words, standing_view, standing_words
from ginreplay.views.terminal import TO_ASCII

_PIPE = "<stdin>"
_QUIT = ("quit", "exit")


class Prompt:
    def __init__(
        self, run: Run, recording: Recording, command: str, advise: Callable[[Round], None] | None = None
    ) -> None:
        self._run, self._recording, self._command, self._advise = run, recording, command, advise
        self._shown: list[str] = []

    def converse(self) -> None:
        """Take lines until they end."""
        if sys.stdin and sys.stdin.isatty():
            self._from_keyboard()
        elif sys.stdin:
            self._from_pipe()
        self._run.say(self._farewell())

    def _from_keyboard(self) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives input() line editing.
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        run, recording = self._run, self._recording
        run.say(f"{'Continuing' if recording.saved else 'Recording to'} {recording.path}")
        run.show(help_view())
        try:
            self._show()
            while (words := fold(line := input(self._prompt())).strip()) not in _QUIT:
                if words == "help":
                    run.show(help_view())
                else:
                    self._type(line)
        except (EOFError, KeyboardInterrupt):
            run.show([""])

    def _prompt(self) -> str:
        words = prompt_words(self._recording)
        return words.translate(TO_ASCII) if self._run.ascii or self._run.out.options.ascii_only else words

    def _type(self, line: str) -> None:
        try:
            for warning in self._recording.enter(line):
                self._tell(f"Warning: {warning.message}", warning.mend)
        except LogError as error:
            self._tell(f"Not recorded: {error}", error.mend)
        except OSError as error:
            self._tell(f"Not recorded: {error.filename} cannot be saved: {error.strerror}", "the file is as it was")
        self._show()

    def _tell(self, message: str, mend: str) -> None:
        self._run.say(f"{message}." + (f" {sentence(mend)}." if mend else ""))

    def _from_pipe(self) -> None:
        """A failed save ends it, since the lines after that one would make another game."""
        recording, report = self._recording, self._run.report
        self._show()
        for number, line in piped_lines(cast(io.BufferedIOBase, sys.stdin.buffer), recording):
            if fold(line).strip() in _QUIT:
                return
            if is_prose(line, recording):
                report(Problem(_PIPE, number, "skipped: this line is not part of a round", "warning", text=line))
                continue
            try:
                for warning in recording.enter(line):
                    report(replace(warning, source=_PIPE, line=number))
            except LogError as error:
                report(Problem(_PIPE, number, str(error), mend=error.mend, text=line))
            self._show()

    def _show(self) -> None:
        """Answer a line that changed the game. By now it is on disk."""
        recording = self._recording
        if (standing := standing_words(recording)) != self._shown:
            self._shown = standing
            try:
                self._run.show(standing_view(standing))
                if self._advise and recording.log.round and recording.due in ("draw", "discard"):
                    self._advise(recording.log.round)
            except BrokenPipeError:
                self._run.out.file = io.StringIO()  # Nobody is reading, but the lines to come must still be saved.

    def _farewell(self) -> str:
        recording = self._recording
        if not recording.saved:
            return "Nothing was saved, because no round was dealt."
        path = shlex.quote(str(recording.path))
        if recording.log.match and recording.log.match.winner:
            return f"Saved. To grade it: ginreplay review {path}"
        return f"Saved. To go on: ginreplay {self._command} --save {path}"
