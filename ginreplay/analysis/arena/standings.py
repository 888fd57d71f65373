"""One player's results over the arena's games."""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ginreplay.analysis.arena.games import EFFORT, ArenaGame, Graded
from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.review import Reviewer
from ginreplay.game.round import Choice
from ginreplay.game.rules import Ending
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.leaks import Leak

EXAMPLES = 3
"""How many positions are listed, wherever some are."""
_WORST_KEPT = 12  # Errors that the other advisors are asked about, to find where they differ.
_ERRORS_EXPLAINED = 500  # Finding an error's leak is slow, so a long run's leaks come from its first games.
_REVIEWER = Reviewer(EFFORT)
_LOSS = attrgetter("loss")


class LeakRate(NamedTuple):
    """A `leak`, with its flagged `moves` and the `points` that they cost, in an average game."""

    leak: Leak
    moves: float
    points: float


@dataclass
class ArenaStanding:
    """Results are points a round, or the percentage of matches won."""

    name: str
    results: list[float] = field(default_factory=list)
    by_round: list[float] = field(default_factory=list)
    """Each game's result less its luck."""
    endings: Counter[Ending] = field(default_factory=Counter)
    moves: int = 0
    unranked: int = 0
    seconds: float = 0.0
    worst: list[Graded] = field(default_factory=list)
    logs: list[str] = field(default_factory=list)
    games_explained: int = 0
    """How many games the leaks are taken from."""
    _errors: list[Choice] = field(default_factory=list, repr=False)

    def add(self, game: ArenaGame) -> None:
        self.results.append(game.result)
        self.by_round.append(game.result - game.luck)
        self.endings.update(round.ending for round in game.rounds)
        self.moves += len(game.choices)
        self.unranked += game.unranked
        self.seconds += game.seconds
        least = Thresholds.usual(game.rounds[0].deal.rules).inaccuracy
        errors = [graded for graded in game.choices if graded.loss >= least]
        if errors:  # One from each game, since an error is often repeated on the next turn.
            self.worst = heapq.nlargest(_WORST_KEPT, [*self.worst, max(errors, key=_LOSS)], key=_LOSS)
        if len(self._errors) < _ERRORS_EXPLAINED:
            self._errors += [graded.choice for graded in errors]
            self.games_explained += 1

    @property
    def raw(self) -> Estimate:
        return Estimate.of(self.results)

    @property
    def luck_adjusted(self) -> Estimate:
        return Estimate.of(self.by_round)

    def minus(self, other: "ArenaStanding") -> Estimate:
        """The luck-adjusted difference from another player, deal by deal."""
        return Estimate.of([own - theirs for own, theirs in zip(self.by_round, other.by_round, strict=True)])

    @cached_property
    def costliest(self) -> list[Decision]:
        decisions = (_REVIEWER.decision(graded.choice) for graded in self.worst)
        return [decision for decision in decisions if decision.fault][:EXAMPLES]

    @cached_property
    def leaks(self) -> list[LeakRate]:
        """Costliest first."""
        losses: dict[Leak, list[float]] = defaultdict(list)
        for decision in map(_REVIEWER.decision, self._errors):
            if decision.leak:
                losses[decision.leak].append(decision.cost)
        games = self.games_explained
        rates = [LeakRate(leak, len(each) / games, sum(each) / games) for leak, each in losses.items()]
        return sorted(rates, key=lambda rate: -rate.points)

    def __repr__(self) -> str:
        return f"<Standing of {self.name}: {self.luck_adjusted.mean:+.2f}>"
