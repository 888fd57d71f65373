"""Progress: points lost per round over time, the level that they show, and the leaks that they went through."""

import math

from pydantic import BaseModel

from ginreplay.analysis.levels import Band, Level, bands
from ginreplay.analysis.progress import ENOUGH_ROUNDS, Period, PlayerProgress, progress
from ginreplay.analysis.stats import LeakCost
from ginreplay.app.history import Gathering, History, Place, history_soon
from ginreplay.app.library import Library
from ginreplay.app.messages import Reply, Request
from ginreplay.language import sentences, tr, trn
from ginreplay.verdicts.remarks import better_words, played_words, verdict_words
from ginreplay.verdicts.reviews import Costly
from ginreplay.views.model.basics import counts_shown
from ginreplay.views.model.shown import CountsShown
from ginreplay.views.summary import chances_lost_words, estimate_words, rounds_words, rules_label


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


class BandShown(BaseModel):
    """A level, from `low` points lost a round up to `high`. The last has no end."""

    label: str
    low: float
    high: float | None
    figure: str
    possible: bool
    """Whether it is within the player's range."""


class LevelShown(BaseModel):
    words: str
    note: str
    bands: list[BandShown]


class ProgressShown(BaseModel):
    """The games under one set of rules."""

    rules: str
    """What its address calls it."""
    label: str
    rounds: str
    title: str
    facts: list[str]
    counts: CountsShown
    level: LevelShown | None
    gain: str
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
        played = sorted(
            filter(lambda each: each.lost, map(progress, history.stats.values())), key=lambda each: -each.rounds
        )
        notices = list(history.notices)
        if not played and any(stats.assisted for stats in history.stats.values()):
            notices.append(tr("All your moves so far were made with advice, and those are not counted."))
        return Overview(groups=[_progress_shown(each, history) for each in played], notices=notices)


def _progress_shown(found: PlayerProgress, history: History) -> ProgressShown:
    assert found.lost
    stats, facts = found.stats, [found.headline]
    if stats.chances_lost:
        facts.append(chances_lost_words(stats))
    if stats.assisted:
        facts.append(trn("Left out as assisted: {count} move.", "Left out as assisted: {count} moves.", stats.assisted))
    most = max((leak.points for leak in found.leaks), default=0.0)
    return ProgressShown(
        rules=str(stats.rules),
        label=rules_label(stats.rules),
        rounds=rounds_words(found.rounds),
        title=tr("{points} points lost a round", points=estimate_words(found.lost)),
        facts=facts,
        counts=counts_shown(stats.counts),
        level=_level_shown(found),
        gain=found.gain_words,
        periods=list(map(_period_shown, found.periods)),
        leaks_caveat=_leaks_caveat(found),
        leaks=[_leak_shown(leak, found.rounds, most, history) for leak in found.leaks],
    )


def _level_shown(found: PlayerProgress) -> LevelShown | None:
    if not (level := found.level):
        return None
    return LevelShown(
        words=tr("Your level: {level}", level=level.words),
        note="" if level.best == level.worst else tr("More rounds will narrow it down."),
        bands=[_band_shown(band, level) for band in bands(found.stats.rules)],
    )


def _band_shown(band: Band, level: Level) -> BandShown:
    high = band.high if math.isfinite(band.high) else None
    return BandShown(
        label=band.label,
        low=band.low,
        high=high,
        figure=tr("under {points}", points=f"{high:g}") if high else tr("{points} or more", points=f"{band.low:g}"),
        possible=level.best.low <= band.low <= level.worst.low,
    )


def _leaks_caveat(found: PlayerProgress) -> str:
    few, close = "", ""
    if found.too_few and len(found.leaks) > 1:
        few = tr("With fewer than {enough} rounds, one blunder can decide this order.", enough=ENOUGH_ROUNDS)
    if any(example.decision.win_loss is not None for leak in found.leaks for example in leak.examples):
        close = tr("At a close score, a move costs the winning chance that it lost, scaled to points.")
    return sentences(few, close)


def _period_shown(period: Period) -> PeriodShown:
    lost, margin = period.lost, period.lost.margin or 0.0
    first, last = period.first_date, period.last_date
    return PeriodShown(
        rounds=f"{period.first_round}-{period.last_round}",
        dates=str(first or "") if first == last else tr("{first} to {last}", first=first, last=last),
        figure=estimate_words(lost),
        mean=lost.mean,
        low=max(0.0, lost.mean - margin),  # Nobody loses less than nothing.
        high=lost.mean + margin,
    )


def _leak_shown(leak: LeakCost, rounds: float, most: float, history: History) -> LeakShown:
    return LeakShown(
        name=leak.leak.value,
        label=leak.leak.label,
        figure=tr("{points} points", points=f"{leak.points:.1f}"),
        facts=trn(
            "{count} move · {points} points a round",
            "{count} moves · {points} points a round",
            leak.moves,
            points=f"{leak.points / rounds:.1f}",
        ),
        share=leak.points / most if most else 0.0,
        advice=leak.advice,
        examples=[_example_shown(example, history) for example in leak.examples],
    )


def _example_shown(example: Costly, history: History) -> ExampleShown:
    decision = example.decision
    return ExampleShown(
        place=history.place_of(example),
        name=tr("Round {round}, turn {turn}", round=example.round, turn=decision.turn),
        grade=decision.grade,
        verdict=verdict_words(decision),
        moves=tr("Played: {played}. Better: {better}.", played=played_words(decision), better=better_words(decision)),
    )


REQUESTS = {"show": ShowProgress}
