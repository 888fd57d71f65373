"""What written scores tell: a Joker's deadwood that was left out, and which rules were really played."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ginreplay.game.round import Round
from ginreplay.game.rules import ALLOWED, PRESETS, Rules, Score

# Any target above a score fits a match that went on, so only the usual ones are tried.
USUAL_TARGETS = (100, 101, 50, 150, 200, 250, 300, 500, 1000)


class Stretch(NamedTuple):
    """The rounds between two known scores."""

    before: Score
    rounds: list[Round]
    after: Score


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
            score = Score(0, 0)
        if round.joker_deadwood is not None:
            score = score.plus(rules.score_knock(round.deadwood or 0, round.joker_deadwood)[1])
        elif round.points is not None:
            score = score.plus(round.points)
        else:
            return derive_count(round, score, stretch.after, rules) is not None
    return score == stretch.after
