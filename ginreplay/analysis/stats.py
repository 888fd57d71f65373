"""Trends and leaks over many games."""

import datetime
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.repeats import Repeats
from ginreplay.game.match import Match
from ginreplay.game.rules import Ending, Rules
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.principles import Principle, advice
from ginreplay.verdicts.reviews import Costly, Counts, MatchReview, RoundReview

ENOUGH_ROUNDS = 20
"""A few blunders make most of a player's losses, so with fewer rounds than this one of them decides everything."""
_EXAMPLES = 5  # The positions kept for each leak.


class Filter(NamedTuple):
    player: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None

    def admits(self, match: Match) -> bool:
        if self.player is not None and self.player.casefold() != (match.player or "").casefold():
            return False
        if match.date is None:
            return not (self.since or self.until)
        return (self.since or match.date) <= match.date <= (self.until or match.date)


class Trend(NamedTuple):
    """Points lost a round in the earlier half of the rounds, and in the later."""

    earlier: Estimate
    later: Estimate

    @property
    def direction(self) -> Literal["improving", "worsening", "unclear"]:
        change = self.later.mean - self.earlier.mean
        if abs(change) <= math.hypot(self.earlier.margin or 0, self.later.margin or 0):
            return "unclear"
        return "improving" if change < 0 else "worsening"


@dataclass(slots=True)
class LeakCost:
    """The flagged `moves` that show one `leak`, and their cost in `points`."""

    leak: Leak
    rules: Rules
    moves: int = 0
    points: float = 0.0
    examples: list[Costly] = field(default_factory=list)
    """The few that cost most, worst first."""
    _by_principle: dict[Principle, float] = field(default_factory=dict)

    def add(self, example: Costly, principle: Principle | None) -> None:
        cost = example.decision.cost
        self.moves += 1
        self.points += cost
        self.examples = sorted([*self.examples, example], key=lambda each: -each.decision.cost)[:_EXAMPLES]
        if principle:
            self._by_principle[principle] = self._by_principle.get(principle, 0.0) + cost

    @property
    def worst(self) -> Costly:
        return self.examples[0]

    @property
    def advice(self) -> str:
        """The principle that these moves lost most by going against."""
        if not self._by_principle:
            return advice(self.leak, self.rules)
        return max(self._by_principle, key=self._by_principle.__getitem__).text


class RoundLoss(NamedTuple):
    date: datetime.date | None
    player: str | None
    lost: float


@dataclass(slots=True)
class Stats:
    """The games under one set of rules. Assisted moves are left out, and so is the result of a round that had one."""

    rules: Rules
    matches: int = 0
    assisted: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    results: list[float] = field(default_factory=list)
    adjusted: list[float] = field(default_factory=list)
    counts: Counts = field(default_factory=Counts)
    _rounds: list[RoundLoss] = field(default_factory=list)
    _leaks: dict[Leak, LeakCost] = field(default_factory=dict)

    def add(self, match: MatchReview) -> None:
        self.matches += 1
        self.counts = self.counts.plus(match.counts)
        for round in match.rounds:
            self.endings[round.ending] += 1
            assisted = sum(decision.assisted for decision in round.decisions)
            self.assisted += assisted
            if assisted < len(round.decisions):
                self._rounds.append(RoundLoss(match.date, match.player, round.lost))
            if round.points and round.ledger and not assisted:
                self.results.append(round.points.lead)
                self.adjusted.append(round.points.lead - round.ledger.luck)
            self._add_leaks(match.source, round)

    @property
    def rounds_by_date(self) -> list[RoundLoss]:
        """Undated rounds come first. Within a date, they are as the logs came."""
        return sorted(self._rounds, key=lambda round: round.date or datetime.date.min)

    @property
    def losses(self) -> list[float]:
        return [round.lost for round in self.rounds_by_date]

    @property
    def too_few(self) -> bool:
        return len(self._rounds) < ENOUGH_ROUNDS

    @property
    def trend(self) -> Trend | None:
        losses, half = self.losses, len(self._rounds) // 2
        return None if self.too_few else Trend(Estimate.of(losses[:half]), Estimate.of(losses[half:]))

    @property
    def leaks(self) -> list[LeakCost]:
        """Costliest first."""
        return sorted(self._leaks.values(), key=lambda leak: -leak.points)

    @property
    def players(self) -> dict[str | None, list[float]]:
        """Points lost in each round, by player."""
        players: dict[str | None, list[float]] = {}
        for round in self._rounds:
            players.setdefault(round.player, []).append(round.lost)
        return players

    def _add_leaks(self, source: str, round: RoundReview) -> None:
        for decision in round.decisions:
            if not decision.assisted and (reason := decision.reason):
                leak = self._leaks.setdefault(reason.leak, LeakCost(reason.leak, self.rules))
                leak.add(Costly(source, round.number, decision), reason.principle)


def gather(matches: Iterable[MatchReview], repeats: Repeats | None = None) -> list[Stats]:
    """One set of figures for each set of rules. Given the `repeats` that were skipped, a copied match counts once."""
    by_rules: dict[Rules, Stats] = {}
    for match in matches:
        by_rules.setdefault(match.rules, Stats(match.rules)).add(match)
    if repeats:
        for stats in by_rules.values():
            stats.matches -= repeats.continued[stats.rules]
    return list(by_rules.values())
