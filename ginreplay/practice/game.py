"""A game in progress. The prompt, the pipe, the full-screen table and the app all act on it through `apply`."""

import datetime
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from ginreplay.game.match import Match
from ginreplay.game.moves import Move
from ginreplay.game.round import Round
from ginreplay.language import tr
from ginreplay.logs import LogError, Problem, RulesChoice
from ginreplay.logs.readers import format_of
from ginreplay.logs.replay import Upcoming
from ginreplay.logs.settings import AS_WRITTEN
from ginreplay.logs.turn import Turn
from ginreplay.practice import actions
from ginreplay.practice.corrections import marked_assisted, stepped_back, turns_of
from ginreplay.practice.entering import deals, entered, gin_in, open_round, throws
from ginreplay.practice.errors import CannotContinueError, IllegalActionError, NothingToUndoError, PassesGinError
from ginreplay.practice.pending import Pending
from ginreplay.practice.saving import GameFile
from ginreplay.practice.scoresheet import Due, Scoresheet
from ginreplay.store.locks import clear_drafts

MOST_UNDONE = 500  # Actions kept in memory: several matches. Before them, undo goes by the steps in the file.
_KEEP_THE_DRAFT = actions.Note | actions.Comment | actions.Correct | actions.SetScore


class Game:
    """A game that is played elsewhere, and its file. A change is on disk before it is in memory."""

    _MEND = "mend it where 'ginreplay check' points, or start a new game"

    def __init__(self, file: GameFile, choice: RulesChoice = AS_WRITTEN, after: "Game | None" = None) -> None:
        """Takes the file over, and closes it if its game cannot go on.

        If the file is unchanged since the game `after`, it is not read again, and that game's undo steps are kept.
        """
        self._file, self._choice = file, choice
        self.helped = False
        """Whether advice is switched on, which makes every move assisted."""
        self._dated = False  # Whether a round has been dealt since it was opened. Only the first gets a date.
        self._saving = True
        self._earlier: deque[Scoresheet] = deque(maxlen=MOST_UNDONE)
        try:
            self.pending = Pending.beside(file.path)
            if after and (after.path, after._file.version) == (file.path, file.version):
                self._sheet: Scoresheet = after._sheet
                self._earlier = after._earlier
            else:
                self._sheet = self._read()
                if not file.read_only:
                    clear_drafts(file.path)
            self._had_rounds = bool(self._sheet.rounds)
            self._saved_progress = _progress(self._sheet)
            self._check_opened()
        except BaseException:
            file.close()
            raise

    @staticmethod
    def open(path: Path, choice: RulesChoice = AS_WRITTEN, read_only: bool = False) -> "Game":
        """Continue the file, or start it. `choice` sets the rules of every match that is dealt."""
        return Game(GameFile(path, read_only), choice)

    @staticmethod
    def new(label: str, choice: RulesChoice = AS_WRITTEN) -> "Game":
        """Among the saved games, with the label in its name."""
        return Game(GameFile.new(label), choice)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def version(self) -> str:
        """Changes whenever the log does, or what is pending beside it."""
        return self._file.version + self.pending.version

    @property
    def is_current(self) -> bool:
        """Whether nothing else has changed the game since it was last opened or saved."""
        same_log = self._file.version == GameFile(self.path, read_only=True).version
        return same_log and self.pending == Pending.beside(self.path)

    @property
    def has_file(self) -> bool:
        return self._file.exists

    @property
    def saved(self) -> bool:
        return bool(self._sheet.rounds)

    @property
    def sheet(self) -> Scoresheet:
        """The game at this moment. Later actions leave it as it is."""
        return self._sheet

    @property
    def match(self) -> Match | None:
        return self._sheet.match

    @property
    def round(self) -> Round | None:
        """The last round that was dealt."""
        return self._sheet.round

    @property
    def due(self) -> Due:
        return self._sheet.due

    @property
    def upcoming(self) -> Upcoming:
        """The rules, score and number of a round dealt now."""
        return self._sheet.upcoming

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier or self._sheet.rounds or self._sheet.heading.lines)

    @property
    def gin(self) -> Move | None:
        """The move that goes gin now, if there is one."""
        return gin_in(self._sheet)

    def turns(self, round: int | None = None) -> dict[int, Turn]:
        """The turns of the match's round with this index, by default the last."""
        return turns_of(self._sheet, round)

    def apply(self, *some: actions.Action) -> list[Problem]:
        """Do all these or none, save once, and return the warnings."""
        sheet, earlier, advice_seen = self._sheet, self._earlier.copy(), self.pending.advice_seen
        warnings: list[LogError] = []
        for action in some:
            if isinstance(action, actions.Undo):
                sheet = self._undone(sheet, earlier, action.steps)
            elif isinstance(action, actions.SeeAdvice):
                advice_seen = sheet.due == "draw"
                if sheet.due == "discard":
                    sheet = marked_assisted(sheet)
            else:
                self._guard(sheet, action)
                sheet = self._after(sheet, action, self._assisted or advice_seen)
                warnings += sheet.warnings
                advice_seen = advice_seen and isinstance(action, actions.Note | actions.Comment | actions.Correct)
        can_be_undone = not any(isinstance(action, actions.Undo) for action in some) and some != (actions.SeeAdvice(),)
        if can_be_undone and sheet.lines != self._sheet.lines:
            earlier.append(self._sheet)
        if self._saving:
            self._save(sheet)
        self._dated = self._dated or len(sheet.rounds) > len(self._sheet.rounds)
        self._sheet, self._earlier = sheet, earlier
        plays_on = not all(isinstance(action, _KEEP_THE_DRAFT) for action in some)
        with suppress(OSError):  # The log is saved, so the actions have counted.
            self.keep(
                draft=None if plays_on else self.pending.draft,
                advice_seen=sheet.due == "draw" and (advice_seen or self.helped),
            )
        return [Problem(str(self.path), None, warning.message, "warning", warning.mend) for warning in warnings]

    def keep(self, **changes: object) -> None:
        """Change and save these fields of what is pending."""
        pending = self.pending.model_copy(update=changes)
        if pending != self.pending:
            self.pending = pending
            pending.save_beside(self.path)

    @contextmanager
    def saving_once(self) -> Iterator[None]:
        """Save many actions together, at the end. Show none of them before then: if the save fails, all are undone."""
        before = self._sheet, self._earlier
        self._saving = False
        try:
            yield
            self._save(self._sheet)
        except BaseException:
            self._sheet, self._earlier = before
            raise
        finally:
            self._saving = True

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _assisted(self) -> bool:
        return self.helped

    def _read(self) -> Scoresheet:
        if (format := format_of(self._file.text)) != "text":
            message = tr("{file} is a {format} log, which cannot be continued", file=self.path, format=format.upper())
            raise CannotContinueError(message, mend=tr("'ginreplay convert LOG --to text' writes a copy that can"))
        try:
            return Scoresheet.of(self._file.text)
        except LogError as error:
            message = tr(
                "{file} cannot be continued: line {line}: {cause}", file=self.path, line=error.line, cause=error
            )
            raise CannotContinueError(message, mend=self._MEND) from None

    def _check_opened(self) -> None:
        match = self.match
        if match and not match.winner and (wanted := self._choice.apply(match.rules)) != match.rules:
            mend = "leave out --rules and --set, or name a new file"
            raise CannotContinueError(f"the match in {self.path} is under {match.rules}, not {wanted}", mend=mend)

    def _guard(self, sheet: Scoresheet, action: actions.Action) -> None:
        """Refuse a draw that passes up gin, since one stray tap could do that."""
        draws = isinstance(action, actions.Tap) and not action.insist and not throws(open_round(sheet), action)
        if draws and (gin := gin_in(sheet)):
            raise PassesGinError(gin)

    def _after(self, sheet: Scoresheet, action: actions.Action, assisted: bool) -> Scoresheet:
        if not isinstance(action, actions.Edit):
            raise IllegalActionError(tr("this game is played elsewhere, so no cards are dealt here"))
        starts_at_score = isinstance(action, actions.StartAt) or (
            isinstance(action, actions.Typed) and not sheet.rounds
        )
        if deals(sheet, action):
            sheet = self._with_rules(self._with_date(sheet))
        elif starts_at_score and self._choice != AS_WRITTEN:
            sheet = self._with_rules(sheet)
        return entered(sheet, action, assisted)

    def _with_date(self, sheet: Scoresheet) -> Scoresheet:
        if self._dated or sheet.heading.date or not sheet.upcoming.starts_match:
            return sheet
        return sheet.with_heading(date=datetime.date.today())

    def _with_rules(self, sheet: Scoresheet) -> Scoresheet:
        """A file names its rules at the top, and again wherever those that were asked for differ."""
        rules = self._choice.apply(sheet.upcoming.rules)
        if rules == sheet.upcoming.rules and (sheet.rounds or sheet.heading.rules):
            return sheet
        return sheet.with_heading(rules=rules)

    def _undone(self, sheet: Scoresheet, earlier: deque[Scoresheet], steps: int) -> Scoresheet:
        for done in range(steps):
            try:
                sheet = earlier.pop() if earlier else stepped_back(sheet)
            except NothingToUndoError:
                if done:
                    raise NothingToUndoError(f"only {done} of those {steps} can be undone") from None
                raise
        return sheet

    def _save(self, sheet: Scoresheet) -> None:
        # Until a deal is complete there is no log, and `check` and `stats` would stumble over the file.
        if sheet.rounds or (self._had_rounds and sheet.has_remarks):
            self._file.save(sheet.text, played=_progress(sheet) != self._saved_progress)
        elif self._had_rounds:
            self._file.remove()
        else:
            self._file.restore()
        self._saved_progress = _progress(sheet)


def _progress(sheet: Scoresheet) -> tuple[int, int]:
    """How far the game has got. A note or a correction leaves this alone, so it does not count as playing."""
    return len(sheet.rounds), len(sheet.round.events) if sheet.round else 0
