"""Statistics in the terminal, as JSON and as CSV."""

import codecs
import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.progress import Period, PlayerProgress, Trend, progress, rounds_figure
from ginreplay.analysis.stats import LeakCost, Stats, lost_a_round, whole_rounds
from ginreplay.game.cards import codes
from ginreplay.game.moves import Move
from ginreplay.game.rules import ENDINGS
from ginreplay.language import commas, template, tr, trn
from ginreplay.logs.spreadsheets import csv_text
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import better_words, cost_words, played_words
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.model.basics import estimate_json, hint_command, move_json, rounded, rules_json
from ginreplay.views.summary import chances_lost_words, estimate_words, rounds_words
from ginreplay.views.terminal import BARS, hand_words, indented, labelled, table, text

_BAR_WIDTH = 24
_ENDINGS = {
    "gin": template("gin {share}"),
    "knock": template("knock {share}"),
    "undercut": template("undercut {share}"),
    "joker": template("joker {share}"),
    "unfinished": template("unfinished {share}"),
}


def stats_view(stats: Stats) -> Iterator[RenderableType]:
    found = progress(stats)
    rounds, matches = rounds_words(stats.endings.total()), trn("{count} match", "{count} matches", stats.matches)
    yield text(tr("{rules}: {rounds} in {matches}", rules=stats.rules, rounds=rounds, matches=matches), "bold")
    yield text(found.headline, "yellow" if found.too_few else "")
    yield labelled(_figures(found))
    if found.periods:
        yield from ("", _periods_table(found.periods))
    if len(found.players) > 1:
        players = table(tr("Player"), ">" + tr("Rounds"), ">" + tr("Points lost a round"))
        for player, own in found.players.items():
            name = text(player or tr("(no name)"))
            players.add_row(name, rounds_figure(whole_rounds(own)), estimate_words(lost_a_round(own)))
        yield from ("", players)
    if found.leaks:
        yield from ("", _leaks_table(found.leaks))
    if found.gain_words:
        yield text(found.gain_words)
    for leak in found.leaks:
        yield from _leak_view(leak)
    yield ""


def _figures(found: PlayerProgress) -> list[tuple[str, str]]:
    stats, rows, estimates = found.stats, [], []
    if found.lost:
        estimates.append(found.lost)
        rows.append((tr("Points lost"), tr("{points} a round", points=estimate_words(found.lost))))
        if level := found.level:
            rows.append((tr("Level"), level.words))
        if stats.chances_lost:
            rows.append((tr("Chance lost"), chances_lost_words(stats)))
        rows.append((tr("Errors"), str(stats.counts)))
    if stats.results:
        estimates.append(Estimate.of(stats.results))
        raw, adjusted = (estimate_words(Estimate.of(points), "+.1f") for points in (stats.results, stats.adjusted))
        rows.append(
            (tr("Result"), tr("{raw} a round; with the luck taken out, {adjusted}", raw=raw, adjusted=adjusted))
        )
    rounds = stats.endings.total()
    endings = [ending for ending in ENDINGS if stats.endings[ending]]
    shares = [tr(_ENDINGS[ending], share=f"{stats.endings[ending] / rounds:.0%}") for ending in endings]
    rows.append((tr("Endings"), commas(shares)))
    if stats.assisted:
        rows.append((tr("Assisted"), trn("{count} move, left out", "{count} moves, left out", stats.assisted)))
    if any(estimate.margin is not None for estimate in estimates):
        rows.append(("", tr("Each ± is a 95% confidence interval.")))
    return rows


def _periods_table(periods: Sequence[Period]) -> RenderableType:
    chart = table(">" + tr("Rounds"), tr("From", context="date"), ">" + tr("Lost a round"), "")
    most = max(period.lost.mean for period in periods)
    for period in periods:
        rounds, start = f"{period.first_round}-{period.last_round}", str(period.first_date or "")
        chart.add_row(rounds, start, estimate_words(period.lost), _bar(period.lost.mean, most))
    return chart


def _leaks_table(leaks: Sequence[LeakCost]) -> RenderableType:
    ranking = table(tr("Leak"), ">" + tr("Moves"), ">" + tr("Points"), "")
    for leak in leaks:
        bar = _bar(leak.points, leaks[0].points)
        ranking.add_row(leak.leak.label, str(leak.moves), f"{leak.points:.1f}", bar)
    return ranking


def _bar(amount: float, most: float) -> RenderableType:
    return text(BARS[-1] * round(_BAR_WIDTH * amount / most) if most else "", "cyan")


def _leak_view(leak: LeakCost) -> Iterator[RenderableType]:
    source, number, decision = leak.worst
    assert decision.reason
    yield from ("", text(f"{leak.leak.label} (ginreplay drill --leak {leak.leak})", "bold"))
    place: dict[str, Any] = {"source": source, "round": number, "turn": decision.turn}
    example = [
        (tr("Advice"), leak.advice),
        (tr("Worst"), tr("{source}, round {round}, turn {turn}: {cost}", cost=cost_words(decision), **place)),
        ("", hand_words(decision.position.hand)),
        ("", tr("Played: {played}. Better: {better}.", played=played_words(decision), better=better_words(decision))),
        (tr("Why"), decision.reason.text),
    ]
    yield indented(labelled(example))


def stats_json(stats: Stats) -> dict[str, Any]:
    found = progress(stats)
    level = found.level
    return {
        "rules": rules_json(stats.rules),
        "matches": stats.matches,
        "rounds": stats.endings.total(),
        "whole_rounds": rounded(found.rounds),
        "too_few": found.too_few,
        "assisted_moves": stats.assisted,
        "points_lost": estimate_json(found.lost) if found.lost else None,
        "level": {"name": level.band.name, "from": level.best.name, "to": level.worst.name} if level else None,
        "counts": stats.counts._asdict(),
        "trend": _trend_json(found.trend) if found.trend else None,
        "periods": list(map(_period_json, found.periods)),
        "raw": _mean_json(stats.results),
        "luck_adjusted": _mean_json(stats.adjusted),
        "endings": {ending: stats.endings[ending] for ending in ENDINGS},
        "players": [
            {"name": name, "rounds": len(own), "points_lost": estimate_json(lost_a_round(own))}
            for name, own in found.players.items()
        ],
        "leaks": [_leak_json(leak) for leak in stats.leaks],
    }


def _mean_json(samples: Sequence[float]) -> dict[str, float | None] | None:
    return estimate_json(Estimate.of(samples)) if samples else None


def _trend_json(trend: Trend) -> dict[str, Any]:
    return {"direction": trend.direction, "earlier": estimate_json(trend.earlier), "later": estimate_json(trend.later)}


def _period_json(period: Period) -> dict[str, Any]:
    return {
        "first_round": period.first_round,
        "last_round": period.last_round,
        "first_date": _date_json(period.first_date),
        "last_date": _date_json(period.last_date),
        "points_lost": estimate_json(period.lost),
    }


def _date_json(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None


def _leak_json(leak: LeakCost) -> dict[str, Any]:
    source, number, decision = leak.worst
    return {
        "leak": leak.leak.value,
        "label": leak.leak.label,
        "advice": leak.advice,
        "moves": leak.moves,
        "points": rounded(leak.points),
        "worst": {
            "source": source,
            "round": number,
            "turn": decision.turn,
            "line": decision.line,
            "loss": rounded(decision.loss),
            "played": move_json(decision.played),
            "best": move_json(decision.best),
            "command": hint_command(decision.position),
        },
    }


CSV_COLUMNS = (
    *("source", "player", "date", "rules", "match", "round", "turn", "line", "hand", "played", "played_card"),
    *("best", "best_card", "loss", "severity", "kind", "leak", "assisted", "for_match", "approximate"),
    "win_loss",
)


def decisions_csv(matches: Iterable[MatchReview]) -> Iterator[str]:
    """A row for each decision, a match at a time."""
    yield csv_text([CSV_COLUMNS])
    for number, match in enumerate(matches, 1):
        heading = match.source, match.player, match.date, match.rules, number
        yield csv_text(
            (*heading, round.number, *_decision_cells(decision))
            for round in match.rounds
            for decision in round.decisions
        )


def is_decisions_csv(data: bytes) -> bool:
    return data.removeprefix(codecs.BOM_UTF8).startswith(",".join(CSV_COLUMNS[:5]).encode())


def _decision_cells(decision: Decision) -> tuple[object, ...]:
    leak, win_loss = decision.leak, decision.win_loss
    return (
        *(decision.turn, decision.line, codes(decision.position.hand)),
        *_move_cells(decision.played),
        *_move_cells(decision.best),
        *(rounded(decision.loss), decision.severity, decision.fault, leak),
        *(decision.assisted, decision.for_match, decision.evaluation.approximate),
        None if win_loss is None else rounded(win_loss),
    )


def _move_cells(move: Move) -> tuple[str, str | None]:
    return move.action, move.card.code if move.card else None
