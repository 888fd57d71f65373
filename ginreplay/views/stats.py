"""Statistics in the terminal, as JSON and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from rich.console import RenderableType

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.stats import ENOUGH_ROUNDS, LeakCost, Stats
from ginreplay.game.cards import codes
from ginreplay.game.rules import ENDINGS
from ginreplay.logs.csv_log import spreadsheet_text
from ginreplay.verdicts.remarks import better_words, cost_words
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.verdicts.words import plural
from ginreplay.views.documents import estimate_json, move_json, rounded, rules_json
from ginreplay.views.summary import estimate_words, played_words
from ginreplay.views.terminal import BARS, hand_words, indented, labelled, table, text

_CHART_WIDTH = 24
_ROUNDS_A_BAR = 2  # At the least, so that the chart shows a drift and not single blunders.
_DIRECTIONS = {"improving": "improving", "worsening": "getting worse", "unclear": "no clear change"}


def stats_view(stats: Stats) -> Iterator[RenderableType]:
    rounds, losses = stats.endings.total(), stats.losses
    yield text(f"{stats.rules}: {plural(rounds, 'round')} in {plural(stats.matches, 'match')}", "bold")
    if stats.too_few:
        yield text(f"Too few rounds to tell: a trend and your main leak take at least {ENOUGH_ROUNDS}.", "yellow")
    rows = [("Points lost", f"{estimate_words(Estimate.of(losses))} a round")] if losses else []
    if trend := stats.trend:
        change = f"{trend.earlier.mean:.1f} in the first half, {trend.later.mean:.1f} in the second"
        rows += [
            ("Trend", f"{_DIRECTIONS[trend.direction]}: {change}"),
            ("", f"{_chart(losses)} (oldest first; lower is better)"),
        ]
    if stats.results:
        raw, adjusted = (estimate_words(Estimate.of(points), "+.1f") for points in (stats.results, stats.adjusted))
        rows.append(("Result", f"{raw} a round; with the luck taken out, {adjusted}"))
    rows.append(
        ("Endings", ", ".join(f"{name} {stats.endings[name] / rounds:.0%}" for name in ENDINGS if stats.endings[name]))
    )
    rows += [("Assisted", f"{plural(stats.assisted, 'move')}, left out")] if stats.assisted else []
    yield labelled([*rows, ("", "Each ± is a 95% confidence interval.")] if "±" in str(rows) else rows)
    if len(stats.players) > 1:
        players = table("Player", ">Rounds", ">Points lost a round")
        for player, lost in stats.players.items():
            players.add_row(text(player or "(no name)"), str(len(lost)), estimate_words(Estimate.of(lost)))
        yield from ("", players)
    yield from _leaks_view(stats.leaks)
    yield ""


def _leaks_view(leaks: Sequence[LeakCost]) -> Iterator[RenderableType]:
    if not leaks:
        return
    ranking = table("Leak", ">Moves", ">Points", "")
    for leak in leaks:
        bar = BARS[-1] * round(_CHART_WIDTH * leak.points / (leaks[0].points or 1))
        ranking.add_row(leak.leak.label, str(leak.moves), f"{leak.points:.1f}", text(bar, "cyan"))
    yield from ("", ranking)
    for leak in leaks:
        source, number, decision = leak.worst
        better = better_words(decision)
        yield from ("", text(f"{leak.leak.label} (ginreplay drill --leak {leak.leak})", "bold"))
        example = [
            ("Advice", leak.leak.advice),
            ("Worst", f"{source}, round {number}, turn {decision.turn}: {cost_words(decision)}"),
            ("", hand_words(decision.position.hand)),
            ("", f"You {played_words(decision)}. Better was to {better}."),
        ]
        yield indented(labelled(example))


def _chart(losses: Sequence[float]) -> str:
    bars = min(_CHART_WIDTH, len(losses) // _ROUNDS_A_BAR)
    means = [fmean(losses[start:end]) for start, end in pairwise(len(losses) * bar // bars for bar in range(bars + 1))]
    return "".join(BARS[round((len(BARS) - 1) * mean / (max(means) or 1))] for mean in means)


def stats_json(stats: Stats) -> dict[str, Any]:
    def estimate(samples: Sequence[float]) -> dict[str, float | None] | None:
        return estimate_json(Estimate.of(samples)) if samples else None

    trend = stats.trend
    return {
        "rules": rules_json(stats.rules),
        "matches": stats.matches,
        "rounds": stats.endings.total(),
        "too_few": stats.too_few,
        "assisted_moves": stats.assisted,
        "points_lost": estimate(stats.losses),
        "trend": trend
        and {"direction": trend.direction, **{name: estimate_json(half) for name, half in trend._asdict().items()}},
        "raw": estimate(stats.results),
        "luck_adjusted": estimate(stats.adjusted),
        "endings": {ending: stats.endings[ending] for ending in ENDINGS},
        "players": [
            {"name": name, "rounds": len(lost), "points_lost": estimate(lost)} for name, lost in stats.players.items()
        ],
        "leaks": list(map(_leak_json, stats.leaks)),
    }


def _leak_json(leak: LeakCost) -> dict[str, Any]:
    source, number, decision = leak.worst
    worst = {
        "source": source,
        "round": number,
        "turn": decision.turn,
        "line": decision.line,
        "loss": rounded(decision.loss),
        "played": move_json(decision.played),
        "best": move_json(decision.best),
        "command": f"ginreplay hint {decision.position}",
    }
    names = {"leak": leak.leak.value, "label": leak.leak.label, "advice": leak.leak.advice}
    return {**names, "moves": leak.moves, "points": rounded(leak.points), "worst": worst}


CSV_COLUMNS = (
    *("source", "player", "date", "rules", "match", "round", "turn", "line", "hand", "played", "played_card"),
    *("best", "best_card", "loss", "severity", "kind", "leak", "assisted", "for_match", "approximate"),
)


def decisions_csv(matches: Iterable[MatchReview]) -> Iterator[str]:
    """A row for each decision, a match at a time."""
    yield ",".join(CSV_COLUMNS) + "\n"
    for number, match in enumerate(matches, 1):
        heading = spreadsheet_text(match.source), spreadsheet_text(match.player or ""), match.date, match.rules, number
        writer = csv.writer(rows := io.StringIO(), lineterminator="\n")
        for round in match.rounds:
            for each in round.decisions:
                moves = [
                    cell for move in (each.played, each.best) for cell in (move.action, move.card and move.card.code)
                ]
                verdict = rounded(each.loss), each.severity, each.fault, each.reason and each.reason.leak
                marks = each.assisted, each.for_match, each.evaluation.approximate
                writer.writerow(
                    [*heading, round.number, each.turn, each.line, codes(each.position.hand), *moves, *verdict, *marks]
                )
        yield rows.getvalue()
