"""Progress: points lost per round over time, and the leaks that they went through."""

from pydantic import BaseModel

from ginreplay.analysis.progress import Period, progress
from ginreplay.analysis.stats import ENOUGH_ROUNDS, LeakCost, Stats
from ginreplay.app.history import Gathering, History, Place, history_soon
from ginreplay.app.library import Library
from ginreplay.app.messages import Reply, Request
from ginreplay.language import tr
from ginreplay.logs import harmless
from ginreplay.verdicts.remarks import better_words, played_words, verdict_words
from ginreplay.verdicts.reviews import Costly
from ginreplay.verdicts.words import plural
from ginreplay.views.model.basics import counts_shown
from ginreplay.views.model.shown import CountsShown
from ginreplay.views.summary import estimate_words


class PeriodShown(BaseModel):
    """A point on the chart. `low` and `high` bound its 95% interval."""

    rounds: str
    dates: str
    figure: str
    mean: float
    low: float
    high: float


class ExampleShown(BaseModel):
    place: Place
    name: str
    grade: str
    verdict: str
    moves: str


class LeakShown(BaseModel):
    name: str
    label: str
    figure: str
    facts: str
    share: float
    """Of the costliest leak's points."""
    advice: str
    examples: list[ExampleShown]


class ProgressShown(BaseModel):
    """The games under one set of rules."""

    rules: str
    rounds: str
    title: str
    headline: str
    left_out: str
    counts: CountsShown
    periods: list[PeriodShown]
    leaks_caveat: str
    leaks: list[LeakShown]


class Overview(Reply):
    groups: list[ProgressShown]
    """The rules played most come first. There are none until the player has made a move unaided."""
    notices: list[str]


class ShowProgress(Request):
    thinks = True

    def answer(self, library: Library) -> Overview | Gathering:
        history = history_soon(library)
        if isinstance(history, Gathering):
            return history
        played = sorted((stats for stats in history.stats.values() if stats.losses), key=lambda each: -len(each.losses))
        notices = list(history.notices)
        if not played and any(stats.assisted for stats in history.stats.values()):
            notices.append("all your moves so far were made with advice, and those are not counted")
        return Overview(groups=[_progress_shown(stats, history) for stats in played], notices=notices)


def _progress_shown(stats: Stats, history: History) -> ProgressShown:
    found = progress(stats)
    assert found.lost
    most = max((leak.points for leak in found.leaks), default=0.0)
    return ProgressShown(
        rules=str(found.rules),
        rounds=plural(found.rounds, "round"),
        title=f"{estimate_words(found.lost)} points lost a round",
        headline=found.headline,
        left_out=f"Left out as assisted: {plural(stats.assisted, 'move')}." if stats.assisted else "",
        counts=counts_shown(found.counts),
        periods=list(map(_period_shown, found.periods)),
        leaks_caveat=_leaks_caveat(stats),
        leaks=[_leak_shown(leak, found.rounds, most, history) for leak in found.leaks],
    )


def _leaks_caveat(stats: Stats) -> str:
    leaks, sentences = stats.leaks, []
    if stats.too_few and len(leaks) > 1:
        sentences.append(f"With fewer than {ENOUGH_ROUNDS} rounds, one blunder can decide this order.")
    if any(example.decision.win_loss is not None for leak in leaks for example in leak.examples):
        sentences.append("At a close score, a move costs the winning chance that it lost, scaled to points.")
    return " ".join(sentences)


def _period_shown(period: Period) -> PeriodShown:
    lost, margin = period.lost, period.lost.margin or 0.0
    dates = dict.fromkeys(str(date) for date in (period.first_date, period.last_date) if date)
    return PeriodShown(
        rounds=f"{period.first_round}-{period.last_round}",
        dates=" to ".join(dates),
        figure=estimate_words(lost),
        mean=lost.mean,
        low=max(0.0, lost.mean - margin),  # Nobody loses less than nothing.
        high=lost.mean + margin,
    )


def _leak_shown(leak: LeakCost, rounds: int, most: float, history: History) -> LeakShown:
    return LeakShown(
        name=leak.leak.value,
        label=leak.leak.label,
        figure=f"{leak.points:.1f} points",
        facts=f"{plural(leak.moves, 'move')} · {leak.points / rounds:.1f} points a round",
        share=leak.points / most if most else 0.0,
        advice=leak.advice,
        examples=[_example_shown(example, history) for example in leak.examples],
    )


def _example_shown(example: Costly, history: History) -> ExampleShown:
    decision = example.decision
    return ExampleShown(
        place=history.place_of(example),
        name=f"{harmless(example.source)} · round {example.round}, turn {decision.turn}",
        grade=decision.grade,
        verdict=verdict_words(decision),
        moves=tr("Played: {played}. Better: {better}.", played=played_words(decision), better=better_words(decision)),
    )


REQUESTS = {"show": ShowProgress}
