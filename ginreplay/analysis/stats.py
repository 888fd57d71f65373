"""Trends and leaks over many games."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.game.match import Match
from ginreplay.game.rules import Ending, Rules
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reviews import Costly, MatchReview, RoundReview

ENOUGH_ROUNDS = 20
"""A few blunders make most of a player's losses, so with fewer rounds than this one of them decides everything."""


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
        if abs(change) <= ((self.earlier.margin or 0) ** 2 + (self.later.margin or 0) ** 2) ** 0.5:
            return "unclear"
        return "improving" if change < 0 else "worsening"


@dataclass(slots=True)
class LeakCost:
    leak: Leak
    worst: Costly
    moves: int = 0
    points: float = 0.0


class _Row(NamedTuple):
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
    _rows: list[_Row] = field(default_factory=list)
    _leaks: dict[Leak, LeakCost] = field(default_factory=dict)

    def add(self, match: MatchReview) -> None:
        self.matches += 1
        for round in match.rounds:
            self.endings[round.ending] += 1
            assisted = sum(decision.assisted for decision in round.decisions)
            self.assisted += assisted
            if assisted < len(round.decisions):
                self._rows.append(_Row(match.date, match.player, round.lost))
            if round.points and round.ledger and not assisted:
                self.results.append(round.points.lead)
                self.adjusted.append(round.points.lead - round.ledger.luck)
            self._add_leaks(match.source, round)

    @property
    def losses(self) -> list[float]:
        """Points lost in each round, by date, and within a date as the logs came."""
        return [row.lost for row in sorted(self._rows, key=lambda row: row.date or datetime.date.min)]

    @property
    def too_few(self) -> bool:
        return len(self._rows) < ENOUGH_ROUNDS

    @property
    def trend(self) -> Trend | None:
        losses, half = self.losses, len(self._rows) // 2
        return None if self.too_few else Trend(Estimate.of(losses[:half]), Estimate.of(losses[half:]))

    @property
    def leaks(self) -> list[LeakCost]:
        """Costliest first."""
        return sorted(self._leaks.values(), key=lambda leak: -leak.points)

    @property
    def players(self) -> dict[str | None, list[float]]:
        """Points lost in each round, by player."""
        players: dict[str | None, list[float]] = {}
        for row in self._rows:
            players.setdefault(row.player, []).append(row.lost)
        return players

    def _add_leaks(self, source: str, round: RoundReview) -> None:
        for decision in round.decisions:
            if decision.reason and not decision.assisted:
                example = Costly(source, round.number, decision)
                leak = self._leaks.setdefault(decision.reason.leak, LeakCost(decision.reason.leak, example))
                leak.moves, leak.points = leak.moves + 1, leak.points + decision.loss
                leak.worst = max(leak.worst, example, key=lambda costly: costly.decision.cost)


def gather(matches: Iterable[MatchReview]) -> list[Stats]:
    """One set of figures for each set of rules."""
    by_rules: dict[Rules, Stats] = {}
    for match in matches:
        by_rules.setdefault(match.rules, Stats(match.rules)).add(match)
    return list(by_rules.values())
