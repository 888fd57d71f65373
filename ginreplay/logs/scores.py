"""Keeping a match's score, and what written scores reveal: a count that was left out, and the rules really played."""

import copy
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.game.rules import ALLOWED, PRESETS, Rules, Score
from ginreplay.language import tr
from ginreplay.logs.problems import LogError, clauses

START = Score(0, 0)

# Any target above a score fits a match that went on, so only the usual ones are tried.
USUAL_TARGETS = (100, 101, 50, 150, 200, 250, 300, 500, 1000)


class Stretch(NamedTuple):
    """The rounds between two known scores."""

    before: Score
    rounds: list[Round]
    after: Score


class ScoreKeeper:
    """Keeps a match's score, and compares it with the scores that are written."""

    def __init__(self, start: Score | None) -> None:
        self.last_known: Score | None = None
        self._since, self._rounds = start, list[Round]()
        self._stretches: list[Stretch] = []
        self._mismatches: list[LogError] = []

    def copy(self) -> Self:
        other = copy.copy(self)
        other._rounds, other._stretches = list(self._rounds), list(self._stretches)
        other._mismatches = list(self._mismatches)
        return other

    def add(self, round: Round | None, match: Match) -> None:
        """Score a round. None is a round with an error."""
        before = match.score
        match.score = before.plus(round.points) if before and round and round.points else None
        self.last_known = match.score or before or self.last_known
        if round and before and round.over:
            self._rounds.append(round)
        else:
            self._since, self._rounds = None, []

    def compare(self, written: Score, line: int | None, match: Match) -> bool:
        """Go on from a written score, and say whether it disagrees with the rounds."""
        message = ""
        if match.score not in (None, written):
            message = tr(
                "the score is written as {written}, but the rounds give {score}", written=written, score=match.score
            )
        elif self._rounds and (round := self._rounds[-1]).points is None and (before := round.deal.score):
            if (count := derive_count(round, before, written, match.rules)) is None:
                message = tr(
                    "no Joker's deadwood takes the score from {before} to {written}", before=before, written=written
                )
            else:
                round.count(count)
                self._since = None  # A count that was made to fit says nothing about the rules.
        if message:
            mend = tr("play goes on from the written score")
            self._mismatches.append(LogError(message, line, mend=mend, word=str(written), level="warning"))
        if self._since and self._rounds:
            self._stretches.append(Stretch(self._since, self._rounds, written))
        match.score = self._since = self.last_known = written
        self._rounds = []
        return bool(message)

    def warnings(self, rules: Rules) -> list[LogError]:
        """One for each score that disagreed."""
        fitting = rules_that_fit(rules, self._stretches) if self._mismatches and self._stretches else None
        warnings = [mismatch.at(mismatch.line) for mismatch in self._mismatches]
        for warning in warnings if fitting else ():
            if fitting in PRESETS:
                fit, option = tr("the written scores fit the rules {name}", name=fitting), "--rules"
            else:
                fit, option = tr("the written scores fit the setting {setting}", setting=fitting), "--set"
            warning.message = clauses(warning.message, fit)
            warning.command_tip = tr("try {option}", option=f"{option} {fitting}")
        return warnings


def already_won(score: Score, rules: Rules) -> LogError:
    message = tr(
        "no round starts at {score}: the match is already won, since it ends at {target} points",
        score=score,
        target=rules.points_to_win,
    )
    mend = tr("give the score before the round, the player's points first, or change the setting points_to_win")
    return LogError(message, mend=mend, word=str(score))


def derive_count(round: Round, before: Score, after: Score, rules: Rules) -> int | None:
    """The Joker's deadwood that takes the score from `before` to `after`, if there is one."""
    left = round.deadwood or 0
    return next((n for n in round.possible_counts if before.plus(rules.score_knock(left, n)[1]) == after), None)


def rules_that_fit(rules: Rules, stretches: list[Stretch]) -> str | None:
    """The preset's name, or the one `setting=value`, under which every written score is right."""
    return next((name for name, other in _alternatives(rules) if all(_fits(each, other) for each in stretches)), None)


@lru_cache(maxsize=16)
def _alternatives(rules: Rules) -> list[tuple[str, Rules]]:
    settings = [(f"{name}={value}", rules.changed({name: value})) for name, value in _settings()]
    return [(name, other) for name, other in [*PRESETS.items(), *settings] if other != rules]


def _settings() -> Iterator[tuple[str, int | str]]:
    for name in ("tie", "scoring", "gin_bonus", "undercut_bonus"):
        yield from ((name, value) for value in ALLOWED[name])
    yield from (("points_to_win", target) for target in USUAL_TARGETS)


def _fits(stretch: Stretch, rules: Rules) -> bool:
    score = stretch.before
    for round in stretch.rounds:
        if rules.winner(score):
            score = START
        if round.joker_deadwood is not None:
            score = score.plus(rules.score_knock(round.deadwood or 0, round.joker_deadwood)[1])
        elif round.points is not None:
            score = score.plus(round.points)
        else:
            return derive_count(round, score, stretch.after, rules) is not None
    return score == stretch.after
