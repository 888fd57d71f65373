"""How a player's losses have gone over time, and the level that they show, for the terminal and the app alike."""

import datetime
import math
from collections import defaultdict
from typing import Literal, NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.levels import Level, level_of
from ginreplay.analysis.stats import LeakCost, RoundLoss, Stats, lost_a_round, split, whole_rounds
from ginreplay.language import template, tr
from ginreplay.verdicts.leaks import Leak

ENOUGH_ROUNDS = 20
"""A few blunders make most of a player's losses, so with fewer rounds than this one of them decides everything."""
_ROUNDS_A_PERIOD = 10  # With fewer, the chart shows single blunders and not a trend.
_MOST_PERIODS = 12

_HEADLINES = {
    "improving": template("You are improving: from {earlier} points lost a round in your first half to {later} since."),
    "worsening": template("You are slipping: from {earlier} points lost a round in your first half to {later} since."),
    "unclear": template("No clear change: {earlier} points lost a round in your first half, and {later} since."),
}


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


class Period(NamedTuple):
    """Some rounds in a row, numbered from 1 over all the games, and the points `lost` in each."""

    first_round: int
    last_round: int
    first_date: datetime.date | None
    last_date: datetime.date | None
    lost: Estimate


class PlayerProgress(NamedTuple):
    stats: Stats
    rounds: float
    """How many whole rounds the player's own moves add up to."""
    lost: Estimate | None
    """Points lost a round."""
    trend: Trend | None
    """None while the rounds are too few."""
    periods: tuple[Period, ...]
    """Oldest first. There are none until there are rounds enough for a chart."""
    players: dict[str | None, list[RoundLoss]]

    @property
    def too_few(self) -> bool:
        return self.trend is None

    @property
    def headline(self) -> str:
        if self.trend is None:
            return tr(
                "Cannot tell yet. Too few rounds to tell a trend from luck: it takes {enough}, and you have {rounds}.",
                enough=ENOUGH_ROUNDS,
                rounds=rounds_figure(self.rounds),
            )
        earlier, later = (f"{half.mean:.1f}" for half in self.trend)
        return tr(_HEADLINES[self.trend.direction], earlier=earlier, later=later)

    @property
    def level(self) -> Level | None:
        return level_of(self.lost, self.stats.rules, self.too_few) if self.lost else None

    @property
    def leaks(self) -> list[LeakCost]:
        """Costliest first. Errors with no simple cause are no habit, and cannot be drilled."""
        return [leak for leak in self.stats.leaks if leak.leak != Leak.OTHER]

    @property
    def gain_words(self) -> str:
        """What fixing the top leak would do for the player."""
        if not self.lost or not self.leaks:
            return ""
        leak, rules = self.leaks[0], self.stats.rules
        without = max(self.lost.mean - leak.lost / self.rounds, 0.0)
        fields = {"leak": leak.leak.label, "then": f"{without:.1f}", "now": f"{self.lost.mean:.1f}"}
        if fields["then"] == fields["now"]:
            return ""
        level, then = self.level, level_of(Estimate(without), rules)
        if level and then and then.band != level.band:
            return tr(
                "Without your top leak ({leak}) you would lose {then} points a round, not {now}. "
                "That is the level {level}.",
                level=then.band.label,
                **fields,
            )
        return tr("Without your top leak ({leak}) you would lose {then} points a round, not {now}.", **fields)


def progress(stats: Stats) -> PlayerProgress:
    rounds = stats.rounds_by_date()
    count, trend, players = whole_rounds(rounds), None, defaultdict(list)
    if round(count, 1) >= ENOUGH_ROUNDS:
        trend = Trend(*(lost_a_round(rounds[half.start : half.stop]) for half in split(rounds, 2)))
    for each in rounds:
        players[each.player].append(each)
    return PlayerProgress(
        stats, count, lost_a_round(rounds) if rounds else None, trend, _periods(rounds), dict(players)
    )


def rounds_figure(rounds: float) -> str:
    """`12`, or with a part of a round `12.4`."""
    return f"{max(rounds, 0.1) if rounds else 0:,.1f}".removesuffix(".0")


def _periods(rounds: list[RoundLoss]) -> tuple[Period, ...]:
    full = int(round(whole_rounds(rounds), 1)) // _ROUNDS_A_PERIOD
    if not full:
        return ()
    periods = []
    for places in split(rounds, min(max(full, 2), _MOST_PERIODS)):
        some = rounds[places.start : places.stop]
        dates = [each.date for each in some if each.date]
        first, last = min(dates, default=None), max(dates, default=None)
        periods.append(Period(places.start + 1, places.stop, first, last, lost_a_round(some)))
    return tuple(periods)
