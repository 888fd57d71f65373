"""How a player's losses have gone over time, for the terminal and the app alike."""

import datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.stats import ENOUGH_ROUNDS, LeakCost, RoundLoss, Stats
from ginreplay.game.rules import Rules
from ginreplay.verdicts.reviews import Counts

Direction = Literal["improving", "worsening", "unclear", "too-few"]

_ROUNDS_A_PERIOD = 10  # About as few as show a drift, and not single blunders.
_MOST_PERIODS = 12

_HEADLINES = {
    "too-few": "Cannot tell yet. Too few rounds to tell a trend from luck: it takes {enough}, and you have {rounds}.",
    "improving": "You are improving: from {earlier:.1f} points lost a round in your first half to {later:.1f} since.",
    "worsening": "You are slipping: from {earlier:.1f} points lost a round in your first half to {later:.1f} since.",
    "unclear": "No clear change: {earlier:.1f} points lost a round in your first half, and {later:.1f} since.",
}


class Period(NamedTuple):
    """Some rounds in a row, numbered from 1 over all the games, and the points `lost` in each."""

    first_round: int
    last_round: int
    first_date: datetime.date | None
    last_date: datetime.date | None
    lost: Estimate


class Progress(NamedTuple):
    rules: Rules
    matches: int
    rounds: int
    """Those with a move that the player made unaided."""
    lost: Estimate | None
    """Points lost a round."""
    periods: tuple[Period, ...]
    """Oldest first. There are none until there are rounds enough for a chart."""
    direction: Direction
    headline: str
    counts: Counts
    leaks: tuple[LeakCost, ...]
    """Costliest first."""


def progress(stats: Stats) -> Progress:
    rounds, trend = stats.rounds_by_date, stats.trend
    direction: Direction = trend.direction if trend else "too-few"
    halves = {"earlier": trend.earlier.mean, "later": trend.later.mean} if trend else {}
    return Progress(
        rules=stats.rules,
        matches=stats.matches,
        rounds=len(rounds),
        lost=Estimate.of(stats.losses) if rounds else None,
        periods=_periods(rounds),
        direction=direction,
        headline=_HEADLINES[direction].format(enough=ENOUGH_ROUNDS, rounds=len(rounds), **halves),
        counts=stats.counts,
        leaks=tuple(stats.leaks),
    )


def _periods(rounds: list[RoundLoss]) -> tuple[Period, ...]:
    if len(rounds) < _ROUNDS_A_PERIOD:
        return ()
    count = min(max(len(rounds) // _ROUNDS_A_PERIOD, 2), _MOST_PERIODS)
    periods = []
    for start, end in pairwise(len(rounds) * place // count for place in range(count + 1)):
        some = rounds[start:end]
        dates = [round.date for round in some if round.date]
        lost = Estimate.of([round.lost for round in some])
        periods.append(Period(start + 1, end, min(dates, default=None), max(dates, default=None), lost))
    return tuple(periods)
