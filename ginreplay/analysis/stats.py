"""Losses, results and leaks, added up over many games."""

import datetime
import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.repeats import Repeats
from ginreplay.analysis.shares import Losses, is_counted, shares
from ginreplay.game.match import Match
from ginreplay.game.rules import Ending, Rules
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.principles import Principle, advice
from ginreplay.verdicts.reviews import Costly, Counts, MatchReview, RoundReview

_EXAMPLES = 5  # The positions kept for each leak.
_SLACK = 1e-6  # Of a round, for the rounding of sums.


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


@dataclass(slots=True)
class LeakCost:
    """The flagged `moves` that show one `leak`, and their cost in `points`."""

    leak: Leak
    rules: Rules
    moves: int = 0
    points: float = 0.0
    lost: float = 0.0
    """Their part of the points lost, which at a close score can be less than their cost."""
    examples: list[Costly] = field(default_factory=list)
    """The few that cost most, worst first."""
    _by_principle: defaultdict[Principle, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, example: Costly, principle: Principle | None) -> None:
        cost = example.decision.cost
        self.moves += 1
        self.points += cost
        self.lost += example.decision.lost
        self.examples = sorted([*self.examples, example], key=lambda each: -each.decision.cost)[:_EXAMPLES]
        if principle:
            self._by_principle[principle] += cost

    @property
    def worst(self) -> Costly:
        return self.examples[0]

    @property
    def advice(self) -> str:
        """The principle whose neglect cost these moves the most."""
        if not self._by_principle:
            return advice(self.leak, self.rules)
        return max(self._by_principle, key=self._by_principle.__getitem__).text


class RoundLoss(NamedTuple):
    """The points `lost` in a round, and the `share` of a whole round that the player's own moves made up."""

    date: datetime.date | None
    player: str | None
    lost: float
    share: float


def lost_a_round(rounds: Sequence[RoundLoss]) -> Estimate:
    return Estimate.of([round.lost for round in rounds], [round.share for round in rounds])


def whole_rounds(rounds: Sequence[RoundLoss]) -> float:
    return math.fsum(round.share for round in rounds)


def split(rounds: Sequence[RoundLoss], parts: int) -> list[range]:
    """The places of the rounds, in stretches that hold about as many whole rounds as each other."""
    totals = list(accumulate(round.share for round in rounds))
    ends = [bisect_right(totals, totals[-1] * part / parts + _SLACK) for part in range(1, parts + 1)]
    return [range(start, end) for start, end in pairwise([0, *ends]) if end > start]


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
    chances_lost: list[Losses] = field(default_factory=list)
    """The winning chance lost in each round at a close score."""
    _rounds: list[tuple[datetime.date | None, str | None, Losses]] = field(default_factory=list)
    _leaks: dict[Leak, LeakCost] = field(default_factory=dict)

    def add(self, match: MatchReview) -> None:
        self.matches += 1
        self.counts = self.counts.plus(match.counts)
        for round in match.rounds:
            self.endings[round.ending] += 1
            assisted = sum(decision.assisted for decision in round.decisions)
            self.assisted += assisted
            if (losses := Losses.of(round)).by_turn:
                self._rounds.append((match.date, match.player, losses))
                if round.close:
                    self.chances_lost.append(Losses.of(round, in_chances=True))
            if round.points and round.ledger and not assisted:
                self.results.append(round.points.lead)
                self.adjusted.append(round.points.lead - round.ledger.luck)
            self._add_leaks(match.source, round)

    def rounds_by_date(self) -> list[RoundLoss]:
        """Those with a move that counts. Undated rounds come first. Within a date, they are as the logs came."""
        parts = shares([losses for _, _, losses in self._rounds])
        rounds = [
            RoundLoss(date, player, losses.total, share)
            for (date, player, losses), share in zip(self._rounds, parts, strict=True)
        ]
        return sorted(rounds, key=lambda round: round.date or datetime.date.min)

    @property
    def leaks(self) -> list[LeakCost]:
        """Costliest first."""
        return sorted(self._leaks.values(), key=lambda leak: -leak.points)

    def _add_leaks(self, source: str, round: RoundReview) -> None:
        for decision in round.decisions:
            if is_counted(decision) and (reason := decision.reason):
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
