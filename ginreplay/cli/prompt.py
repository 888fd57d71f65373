"""The line prompt of `record` and `coach`, at a keyboard or at the end of a pipe."""

import io
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import cast

from rich.console import RenderableType

from ginreplay.cli.run import Run
from ginreplay.cli.streams import reader_has_gone
from ginreplay.game.moves import DRAW
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules
from ginreplay.logs import LogError, Problem, RulesChoice
from ginreplay.logs.text_log import LineReader
from ginreplay.practice.actions import SetRules
from ginreplay.practice.advice import draws_worth_keeping
from ginreplay.practice.game import Game
from ginreplay.practice.piped import Pipe, Piped
from ginreplay.practice.recorder import NO, YES, ProseError, Recorder
from ginreplay.practice.saved import unfinished
from ginreplay.practice.scoresheet import Scoresheet
from ginreplay.practice.typed import TypedLine, plain_words
from ginreplay.shell import command_line
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.words import sentence
from ginreplay.views import prompt as view
from ginreplay.views.terminal import TO_ASCII, text

_PIPE = "<stdin>"
_QUIT = ("quit", "exit")


class Prompt:
    """One run of `record`, or with an `adviser`, of `coach`."""

    def __init__(self, run: Run, rules: RulesChoice, adviser: Callable[[Round], Hint] | None = None) -> None:
        self._run, self._rules = run, rules
        self._command = "coach" if adviser else "record"
        # Cached, so that accepting the advice plays the move that was shown, without working it out again.
        self._adviser = lru_cache(maxsize=1)(adviser) if adviser else None
        self._accept_key = "y" if adviser else ""
        self._shown: list[str] = []
        self._typed_ahead = ""  # A line of the game, given in answer to an opening question.

    def converse(self, save: Path | None) -> None:
        """Take lines until they end. With no file named, start one among the saved games, or go on with the last."""
        at_keyboard = bool(sys.stdin and sys.stdin.isatty())
        if at_keyboard:
            self._set_up_keyboard()
            try:
                save = save or self._match_to_go_on_with()
            except (EOFError, KeyboardInterrupt):
                self._run.show([""])
                return
        with Game.open(save, self._rules) if save else Game.new(self._command, self._rules) as game:
            recorder = Recorder(game, self._adviser)
            if at_keyboard:
                self._from_keyboard(recorder)
            elif sys.stdin:
                self._from_pipe(recorder)
        self._run.say(self._farewell(game))

    def _set_up_keyboard(self) -> None:
        with suppress(ImportError):
            import readline  # Importing it gives input() line editing.

            if self._adviser and "GNU" in (readline.__doc__ or "") and sys.stdout.isatty():
                readline.parse_and_bind(r'"\t": "\C-a\C-ky\n"')  # type: ignore[attr-defined, unused-ignore]
                self._accept_key = "Tab"
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def _match_to_go_on_with(self) -> Path | None:
        if not (path := unfinished("follow", free=True)):
            return None
        match = Game.open(path, read_only=True).match
        if not match or self._rules.apply(match.rules) != match.rules:
            return None
        self._run.say(view.unfinished_words(path.name, match))
        while (words := plain_words(line := self._input("Go on with it? (Y/n)> "))) not in ("", *YES, *NO):
            if words in _QUIT:
                raise EOFError
            if TypedLine.read(line, LineReader()).is_deal:
                self._typed_ahead = line
                return None
        return None if words in NO else path

    def _ask_for_rules(self, game: Game) -> None:
        """The size of the stock tells the presets apart, and a player can see it."""
        line = self._typed_ahead or self._input("After the deal, does the stock show 43 or 44? (Enter: 43)> ")
        while (words := plain_words(line)).isdecimal() and words not in ("43", "44"):
            line = self._input("43 is two jokers, and 44 is three. Which is it?> ")
        if words == "44":
            game.apply(SetRules(rules=Rules.preset("three-jokers")))
        if words in ("", "43", "44"):
            self._run.say(f"The rules are {game.upcoming.rules}.")
        else:
            self._typed_ahead = line

    def _from_keyboard(self, recorder: Recorder) -> None:
        run, game = self._run, recorder.game
        run.say(f"Continuing {game.path}" if game.saved else f"Recording to {game.path}")
        run.show(view.help_view(self._accept_key))
        try:
            if not game.can_undo and self._rules.rules is None and "jokers" not in self._rules.settings:
                self._ask_for_rules(game)
            self._show_standing(game.sheet)
            while plain_words(line := self._next_line(recorder)) not in _QUIT:
                if plain_words(line) == "help":
                    run.show(view.help_view(self._accept_key))
                else:
                    self._type(line, recorder)
        except (EOFError, KeyboardInterrupt):
            run.show([""])

    def _next_line(self, recorder: Recorder) -> str:
        line, self._typed_ahead = self._typed_ahead, ""
        return line or self._input(view.prompt_words(recorder, self._accept_key))

    def _input(self, prompt: str) -> str:
        return input(prompt.translate(TO_ASCII) if self._run.ascii or self._run.out.options.ascii_only else prompt)

    def _type(self, line: str, recorder: Recorder) -> None:
        game, asked = recorder.game, recorder.asks
        try:
            reply = recorder.enter(line)
        except LogError as error:
            self._warn(f"Not recorded: {error}", view.suggestion_words(error, game.sheet))
            return
        except OSError as error:
            self._warn(f"Not recorded: {error.filename} cannot be saved: {error.strerror}", "the file is as it was")
            return
        for warning in reply.warnings:
            self._warn(f"Warning: {warning.message}", warning.mend)
        if recorder.asks == "holding meant" and recorder.asks != asked:
            self._run.say(sentence(view.HOLDING_QUESTION))
        if reply.lists_turns:
            self._show(view.turns_view(game.sheet))
        self._show_standing(game.sheet)

    def _warn(self, message: str, suggestion: str) -> None:
        """The suggestion has a line to itself, and no full stop, since it may end in words to type."""
        self._run.say(f"{message}.\n  {sentence(suggestion)}" if suggestion else f"{message}.")

    def _from_pipe(self, recorder: Recorder) -> None:
        """Lines that arrive together are saved together, and then answered. A failed save ends it."""
        game, pipe = recorder.game, Pipe(cast(io.BufferedIOBase, sys.stdin.buffer), recorder)
        self._show_standing(game.sheet)
        last, quitting = Piped(0, ""), False
        while not quitting and pipe.wait():
            answers: list[Callable[[], None]] = []
            with game.saving_once():
                for last in pipe.arrived():
                    if quitting := plain_words(last.text) in _QUIT:
                        break
                    answers += self._answers_to(last, pipe, recorder)
            for answer in answers:
                answer()
        try:
            recorder.finish()
        except LogError as error:
            self._run.report(Problem(_PIPE, last.number, str(error), mend=error.mend))

    def _answers_to(self, line: Piped, pipe: Pipe, recorder: Recorder) -> list[Callable[[], None]]:
        """Enter a piped line, and return what to show for it once it is on disk."""
        game, asked, report = recorder.game, recorder.asks, self._run.report
        try:
            reply = recorder.enter(line.text)
        except ProseError as error:
            return [partial(report, Problem(_PIPE, line.number, f"skipped: {error}", "warning", text=line.text))]
        except LogError as error:
            pipe.stop_round(line)
            mend = "; ".join(
                filter(None, ["the rest of this round is skipped", view.suggestion_words(error, game.sheet)])
            )
            return [partial(report, Problem(_PIPE, line.number, str(error), mend=mend, text=line.text))]
        warnings = [replace(warning, source=_PIPE, line=line.number) for warning in reply.warnings]
        if recorder.asks == "holding meant" and recorder.asks != asked:
            mend = "answer y or n; an upcard also shows that it is a new deal"
            warnings.append(Problem(_PIPE, line.number, view.HOLDING_QUESTION, "warning", mend, line.text))
        answers: list[Callable[[], None]] = [partial(report, warning) for warning in warnings]
        if reply.lists_turns:
            answers.append(partial(self._show, view.turns_view(game.sheet)))
        return [*answers, partial(self._show_standing, game.sheet)]

    def _show_standing(self, sheet: Scoresheet) -> None:
        """Answer a line that changed the game. By now it is on disk."""
        standing = view.standing_words(sheet)
        if standing == self._shown:
            return
        self._shown = standing
        self._show(view.standing_view(standing))
        if self._adviser and sheet.round and sheet.due in ("draw", "discard"):
            if not sheet.round.position.stock_known:
                self._show([text("Advice depends on the size of the stock. Type it as in 'Stock: 25'.")])
                return
            hint = self._adviser(sheet.round)
            if len(hint.evaluation.options) > 1:
                self._show(view.advice_view(hint))
            if hint.evaluation.best.move == DRAW:
                self._show(view.keepers_view(draws_worth_keeping(hint.position)))

    def _show(self, parts: Iterable[RenderableType]) -> None:
        try:
            self._run.show(parts)
        except OSError as error:
            if not reader_has_gone(error):
                raise
            self._run.out.file = io.StringIO()  # Nobody is reading, but the lines to come must still be saved.

    def _farewell(self, game: Game) -> str:
        if not game.saved:
            return "Nothing was saved, because no round was dealt."
        if game.match and game.match.winner:
            return f"Saved. To grade it: {command_line(['ginreplay', 'review', str(game.path)])}"
        return f"Saved. To go on: {command_line(['ginreplay', self._command, '--save', str(game.path)])}"
