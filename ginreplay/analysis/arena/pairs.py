"""Two players compared deal by deal: which is better, how sure that is, and where they differ."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist
from typing import Literal, NamedTuple

from ginreplay.analysis.arena.games import ArenaGame
from ginreplay.analysis.arena.standings import EXAMPLES, ArenaStanding
from ginreplay.analysis.estimates import Estimate
from ginreplay.engine import engine_for
from ginreplay.game.moves import Move
from ginreplay.game.position import Position

Outcome = Literal["first", "second", "same", "unclear"]

# A gap of this many standard errors passes the 95% test four times in five.
_DETECTABLE = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(0.8)
_TOO_MANY = 1_000_000  # Games that nobody would wait for.
_LEAST_GAP = 0.05  # Points. The engine cannot say which of two closer moves is better.


class Disagreement(NamedTuple):
    """A `position`, the moves that the `first` and the `second` choose there, and the first's `gain` in points."""

    position: Position
    first: Move
    second: Move
    gain: float

    @property
    def win_gain(self) -> float | None:
        """At a close score the points stand for winning chance. This is the gain in percentage points of it."""
        engine, score = engine_for(self.position.rules), self.position.score
        return 100 * self.gain * engine.goal(score).chance_per_point if score and engine.is_close(score) else None


@dataclass
class Pair:
    first: ArenaStanding
    second: ArenaStanding
    in_matches: bool
    games_apart: int = 0
    """The games in which the two did not make the same moves throughout."""
    disagreements: list[Disagreement] = field(default_factory=list, repr=False)
    """The few that favour the first most, and the few that favour the second most."""

    def add(self, first: ArenaGame, second: ArenaGame) -> None:
        """Note where the two games part. Up to there, both players met the same positions."""
        for ours, theirs in zip(first.choices, second.choices, strict=False):
            if ours.choice.move != theirs.choice.move:
                self.games_apart += 1
                gain = theirs.loss - ours.loss
                self.note(Disagreement(ours.choice.position, ours.choice.move, theirs.choice.move, gain))
                return

    def note(self, found: Disagreement) -> None:
        if abs(found.gain) < _LEAST_GAP or any(each.position == found.position for each in self.disagreements):
            return
        costliest = sorted([*self.disagreements, found], key=lambda each: -abs(each.gain))
        for_first = [each for each in costliest if each.gain > 0]
        for_second = [each for each in costliest if each.gain < 0]
        self.disagreements = for_first[:EXAMPLES] + for_second[:EXAMPLES]

    @cached_property
    def difference(self) -> Estimate:
        """The first's luck-adjusted result minus the second's."""
        return self.first.minus(self.second)

    @property
    def outcome(self) -> Outcome:
        _, _, low, high = self.difference
        if not self.games_apart:
            return "same"
        if low is None or high is None or low <= 0 <= high:
            return "unclear"
        return "first" if low > 0 else "second"

    @property
    def better(self) -> str | None:
        """The name of the better player, if the interval leaves out zero."""
        return {"first": self.first.name, "second": self.second.name}.get(self.outcome)

    @property
    def rounds_needed(self) -> int | None:
        """Where it is unclear, about how many games would show a gap of the size that was seen."""
        mean, error, _, _ = self.difference
        if self.outcome != "unclear" or not error or not mean:
            return None
        games = len(self.first.by_round) * (_DETECTABLE * error / mean) ** 2
        step: int = 10 ** max(int(math.log10(games)) - 1, 0)  # Round up to two significant figures.
        return math.ceil(games / step) * step

    @property
    def verdict(self) -> str:
        gap, margin = abs(self.difference.mean), self.difference.margin
        ahead, behind = self.first.name, self.second.name
        if self.difference.mean < 0:
            ahead, behind = behind, ahead
        games, unit = ("matches", "percentage points") if self.in_matches else ("rounds", "points a round")
        if self.outcome == "same":
            return f"{ahead} and {behind} made the same moves throughout, so these {games} cannot tell them apart."
        if margin is None:
            return f"Too few {games} to tell {ahead} from {behind}. Try a few hundred."
        places = 2 if margin >= 0.01 else 3
        lead = f"{gap:.{places}f} ± {margin:.{places}f} {unit}"
        if self.better:
            return f"{ahead} is better than {behind}, by {lead}."
        needed = self.rounds_needed
        if needed is None:
            return f"Cannot tell {ahead} from {behind}: they played differently, and scored the same."
        if needed > _TOO_MANY:
            advice = f"A lead so small would take over a million {games} to show."
        else:
            advice = f"If that lead is real, about {needed:,} {games} would show it."
        return f"Cannot tell {ahead} from {behind}: the former leads by {lead}. {advice}"
