"""Keeping a match's score, and what written scores tell: a count that was left out, and the rules really played."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.game.rules import ALLOWED, PRESETS, Rules, Score
from ginreplay.logs.problems import LogError

START = Score(0, 0)

# Any target above a score fits a match that went on, so only the usual ones are tried.
USUAL_TARGETS = (100, 101, 50, 150, 200, 250, 300, 500, 1000)


class Stretch(NamedTuple):
    """The rounds between two known scores."""

    before: Score
    rounds: list[Round]
    after: Score


class ScoreKeeper:
    """Keeps a match's score, and holds it against the scores that are written."""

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
            message = f"the score is written as {written}, but the rounds give {match.score}"
        elif self._rounds and (round := self._rounds[-1]).points is None and (before := round.deal.score):
            if (count := derive_count(round, before, written, match.rules)) is None:
                message = f"no Joker's deadwood takes the score from {before} to {written}"
            else:
                round.count(count)
                self._since = None  # A count that was made to fit says nothing about the rules.
        if message:
            self._mismatches.append(LogError(message, line, word=str(written)))
        if self._since and self._rounds:
            self._stretches.append(Stretch(self._since, self._rounds, written))
        match.score = self._since = self.last_known = written
        self._rounds = []
        return bool(message)

    def warnings(self, rules: Rules) -> list[LogError]:
        """One for each score that disagreed."""
        advice = rules_that_fit(rules, self._stretches) if self._mismatches and self._stretches else ""
        mend = "play goes on from the written score"
        warnings = []
        for mismatch in self._mismatches:
            message = f"{mismatch.message}; {advice}" if advice else mismatch.message
            warnings.append(LogError(message, mismatch.line, mend=mend, word=mismatch.word, level="warning"))
        return warnings


def already_won(score: Score, rules: Rules) -> LogError:
    message = f"no round starts at {score}: the match is already won, since it ends at {rules.points_to_win} points"
    mend = "give the score before the round, the player's points first, or change the setting points_to_win"
    return LogError(message, mend=mend, word=str(score))


def derive_count(round: Round, before: Score, after: Score, rules: Rules) -> int | None:
    """The Joker's deadwood that takes the score from `before` to `after`, if there is one."""
    left = round.deadwood or 0
    return next((n for n in round.possible_counts if before.plus(rules.score_knock(left, n)[1]) == after), None)


def rules_that_fit(rules: Rules, stretches: list[Stretch]) -> str:
    """Advice naming the preset or the one setting under which every written score is right, or nothing."""
    for option, other in _alternatives(rules):
        if all(_fits(stretch, other) for stretch in stretches):
            return f"the written scores fit {option}"
    return ""


@lru_cache(maxsize=16)
def _alternatives(rules: Rules) -> list[tuple[str, Rules]]:
    presets = [(f"the rules {name}: try --rules {name}", preset) for name, preset in PRESETS.items()]
    settings = [
        (f"the setting {name}={value}: try --set {name}={value}", replace(rules, **{name: value}))  # type: ignore[arg-type]
        for name, value in _settings()
    ]
    return [(option, other) for option, other in presets + settings if other != rules]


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
