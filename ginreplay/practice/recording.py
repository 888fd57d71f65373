"""Writing down a game that is played elsewhere, a line at a time."""

import datetime
import re
from contextlib import ExitStack
from pathlib import Path

from ginreplay.game.cards import codes
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs import LogError, Problem, RulesChoice
from ginreplay.logs.lines import Entry, cards_in, read_line, tidy
from ginreplay.logs.words import fold
from ginreplay.practice.game import Game
from ginreplay.practice.log import Due, Log, deal_lines, latest_entries
from ginreplay.practice.saving import GameFile

_SCORE = re.compile(r"\d+\s*[-:\s]\s*\d+")
_COMMENT = re.compile(r"#(?!\d).*")


class Recording(Game):
    """Takes any line of a text log, and short answers to what is due. A slip raises LogError and changes nothing."""

    def __init__(self, file: GameFile, choice: RulesChoice, assisted: bool) -> None:
        super().__init__(file)
        self._choice, self._assisted = choice, assisted
        self._found = len(self.log.text)
        self._count_skipped = False

    @staticmethod
    def open(path: Path | None, choice: RulesChoice, assisted: bool = False) -> "Recording":
        """Continue or start the file, or with no path start one among the saved games."""
        file = GameFile(path) if path else GameFile.new("coach" if assisted else "record")
        with ExitStack() as unless_fit:
            recording = unless_fit.enter_context(Recording(file, choice, assisted))
            recording.check("mend it where 'ginreplay check' points, or name a new file")
            match = recording.log.match
            if match and not match.winner and (wanted := choice.apply(match.rules)) != match.rules:
                mend = "leave out --rules and --set, or name a new file"
                raise LogError(f"the match in {path} is under {match.rules}, not {wanted}", mend=mend)
            unless_fit.pop_all()
        return recording

    @property
    def due(self) -> Due:
        return "deal" if self._count_skipped else self.log.due

    def enter(self, line: str) -> list[Problem]:
        """Take a line and save it. Returns the warnings that it brought."""
        words = fold(line).strip()
        if words == "undo":
            self.undo()
        elif not words and self.due != "discard":
            self._count_skipped = self.log.due == "count"
            return []
        else:
            return self._add(line.strip())
        self._count_skipped = False
        return []

    def entries(self, line: str) -> tuple[Entry, ...]:
        """What the line would say in the log."""
        names = (entry.value for entry in latest_entries(self.log.text) if entry.kind == "player")
        return read_line(line, next(names, None)).entries

    def _add(self, line: str) -> list[Problem]:
        lines = self._spelt_out(line) or [line]
        kinds = {entry.kind for each in lines for entry in self.entries(each)}
        if kinds == {"turn"}:
            log = self._checked(self.log.with_lines(*lines, *["assisted"] * self._assisted))
            if not log.round or self._new_problems(log):
                raise LogError("this line is not part of a round", mend="a round starts with its ten cards")
            log = self.log.with_round(log.round, "".join(_COMMENT.findall(line)))
        else:
            for entry in self.entries(lines[0]):
                if isinstance(entry.value, LogError):
                    raise entry.value.at(None)
            mark = "assisted " * (self._assisted and "turn" in kinds)
            log = self._checked(self.log.with_lines(*self._above(kinds), mark + lines[0], *lines[1:]))
        warnings = self._new_problems(log)
        if warnings and kinds == {"score"} and lines != [line]:
            raise LogError(warnings[0].message, mend=f"if it is right all the same, type '{lines[0]}'")
        if log.text != self.log.text:
            self.advance(log)
            self._count_skipped = False
        return warnings

    def _spelt_out(self, line: str) -> list[str]:
        """The log's lines for a short answer, or none if the line is not one."""
        words, due = tidy(fold(line)), self.log.due
        cards, entries = cards_in(words) or (), self.entries(line)
        unknown = any(entry.kind == "unknown" for entry in entries)
        between_rounds = due in ("deal", "count")
        if due == "discard" and fold(line) in ("", "-"):
            return ["discard it"]
        if due == "discard" and len(cards) == 1:
            return [f"discard {codes(cards)}"]
        if due == "draw" and words == "?":
            return ["? -"]
        if due == "upcard" and words and (len(cards) == 1 or unknown):
            return [f"Upcard: {codes(cards) or words}"]
        if between_rounds and _SCORE.fullmatch(words):
            return [f"Score: {words}"]
        one_odd_word = unknown and not cards and " " not in words
        if self.log.round and between_rounds and (words.isdecimal() or (one_odd_word and self.due == "count")):
            return [f"Joker deadwood: {words}"]
        if len(cards) == HAND_SIZE + 1:
            return deal_lines(cards[:-1], cards[-1])
        if len(cards) >= HAND_SIZE or (between_rounds and (len(cards) > 2 or unknown)):
            return [f"Hand: {codes(cards) or words}"]
        return []

    def _above(self, kinds: set[str]) -> list[str]:
        """What a line needs above it: a gap before a new round, and the headers that nobody has typed."""
        last = next((entry.kind for entry in latest_entries(self.log.text)), "")
        gap = [""] * (bool(kinds & {"hand", "round"}) and last in ("turn", "joker_deadwood", "score"))
        if "hand" not in kinds or not (upcoming := self.log.upcoming):
            return gap
        match, rules = self.log.match, self._choice.apply(upcoming.rules)
        typed = {entry.kind for entry in latest_entries(self.log.text[self._found if match else 0 :])}
        dated = typed & {"date", "hand"} or (match and not match.winner)
        named = rules == upcoming.rules and (match or "rules" in typed)
        return [*gap, *[f"Date: {datetime.date.today()}"] * (not dated), *[f"Rules: {rules}"] * (not named)]

    def _new_problems(self, log: Log) -> list[Problem]:
        known = {(problem.line, problem.message) for problem in self.log.problems}
        return [problem for problem in log.problems if (problem.line, problem.message) not in known]

    def _checked(self, log: Log) -> Log:
        for error in log.errors:
            if error.text and error.text not in log.text[len(self.log.text) :]:
                raise LogError(f"'{error.text}' is in the way: {error.message}", mend="'undo' takes a line back")
            raise LogError(error.message, mend=error.mend)
        return log
