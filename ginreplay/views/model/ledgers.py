"""Where the points came from, or at a close score the winning chance: was I unlucky, or bad?"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, cast

from ginreplay.language import sentences, tr
from ginreplay.verdicts.reviews import Ledger, RoundReview
from ginreplay.verdicts.words import chance_figure
from ginreplay.views.model.basics import rounded
from ginreplay.views.model.shapes import LedgerJson
from ginreplay.views.model.shown import LedgerRowShown, LedgerShown


def ledger_json(ledger: Ledger | None) -> LedgerJson | None:
    if ledger is None:
        return None
    others = list(map(rounded, ledger[:-1]))
    residual = rounded(sum(ledger) - sum(others))  # It absorbs the rounding of the others, so that they still add up.
    return cast(LedgerJson, Ledger._make([*others, residual])._asdict())


def ledger_shown(rounds: Sequence[RoundReview]) -> LedgerShown | None:
    """Of those rounds that have one, in the measure that graded them. The engine's error counts as luck."""
    covered = [round for round in rounds if round.ledger]
    if not covered:
        return None
    in_a_row = all(first.score_after == second.deal.score for first, second in pairwise(covered))
    return _in_chance(covered) if in_a_row and all(round.close for round in covered) else _in_points(covered)


def full_ledger_words(ledger: Ledger) -> str:
    """The six parts as the JSON has them: in points at any score, and with the engine's error apart."""
    return tr(
        "{total} = {expected} expected, {deal} deal, {draws} draws, {jokers} jokers, {choices} choices, "
        "{residual} engine's error",
        total=f"{round(sum(ledger)):+}",
        **{name: f"{points:+z.1f}" for name, points in ledger._asdict().items()},
    )


def _in_points(rounds: Sequence[RoundReview]) -> LedgerShown:
    ledger = Ledger.total(each.ledger for each in rounds)
    assert ledger
    total, given = round(sum(ledger)), sum(each.given_for_match for each in rounds)
    lost = sum(each.lost for each in rounds)
    parts = ledger.expected, ledger.deal, ledger.jokers, lost, given, -ledger.choices - lost - given
    expected, deal, jokers, lost, given, advised = (round(part, 1) for part in parts)
    luck = total - expected + lost + given + advised  # What is left, so that the figures add up as printed.
    rows = [
        _row(tr("Expected"), "plain", tr("What good play makes of an average deal"), expected),
        _row(tr("Luck: deal"), "luck", tr("How much better or worse than average the deal was"), deal),
        _row(tr("Luck: draws"), "luck", tr("Which cards came off the stock"), luck - deal - jokers),
        _row(tr("Luck: jokers"), "luck", tr("When the jokers came, and the count after a knock"), jokers),
        _row(tr("Choices"), "choices", tr("What the moves played gave up against the best ones"), -lost),
    ]
    line = tr(
        "{total} = {expected} expected, {luck} luck (deal {deal}, draws {draws}, jokers {jokers}), {choices} choices",
        total=f"{total:+}",
        luck=f"{luck:+z.1f}",
        **_figures(rows, "expected", "deal", "draws", "jokers", "choices"),
    )
    if given:
        rows.append(_row(tr("For the match"), "plain", tr("Points rightly given up to win the match"), -given))
        line = tr("{ledger}, {points} rightly given up for the match", ledger=line, points=rows[-1]["figure"])
    if advised:
        rows.append(_advised_row(advised))
        line = _with_advised(line, rows[-1])
    figures = {"lost": f"{lost:.1f}", "luck": f"{abs(luck):.1f}"}
    if luck < 0:
        verdict = tr("Your choices cost {lost} points, and bad luck cost {luck}.", **figures)
    else:
        verdict = tr("Your choices cost {lost} points, and good luck gained you {luck}.", **figures)
    if advised:
        verdict = sentences(verdict, _advised_words(f"{advised:.1f}"))
    if chance := round(sum(each.win_lost or 0.0 for each in rounds), 1):
        close = tr("At a close score, your choices cost {lost} in winning chance.", lost=f"{chance:.1f}%")
        verdict = sentences(verdict, close)
    return {"rows": rows, "total": total, "figure": f"{total:+}", "verdict": verdict, "line": line}


def _in_chance(rounds: Sequence[RoundReview]) -> LedgerShown:
    first, last = rounds[0].win_chances, rounds[-1].win_chances
    assert first and last and last.after is not None
    lost = sum(each.win_lost or 0.0 for each in rounds)
    by_all_moves = sum(decision.win_loss or 0.0 for each in rounds for decision in each.decisions)
    parts = 100 * first.before, 100 * last.after, lost, by_all_moves - lost
    before, after, lost, advised = (round(part, 1) for part in parts)
    luck = after - before + lost + advised
    rows = [
        _row(tr("At the start"), "plain", tr("Your chance to win the match, with good play"), before),
        _row(tr("Luck"), "luck", tr("The deal, the draws and the jokers"), luck, "%"),
        _row(tr("Choices"), "choices", tr("What the moves played gave up against the best ones"), -lost, "%"),
    ]
    rows[0]["figure"], total = chance_figure(first.before), chance_figure(last.after)
    line = tr(
        "{total} to win = {before} at the start, {luck} luck, {choices} choices",
        total=total,
        **_figures(rows, "before", "luck", "choices"),
    )
    if advised:
        rows.append(_advised_row(advised, "%"))
        line = _with_advised(line, rows[-1])
    figures = {"lost": f"{lost:.1f}%", "luck": f"{abs(luck):.1f}%"}
    if luck < 0:
        verdict = tr("Your choices cost {lost} in winning chance, and bad luck cost {luck}.", **figures)
    else:
        verdict = tr("Your choices cost {lost} in winning chance, and good luck gained you {luck}.", **figures)
    if advised:
        verdict = sentences(verdict, _advised_words(f"{advised:.1f}%"))
    return {"rows": rows, "total": after, "figure": total, "verdict": verdict, "line": line}


def _figures(rows: list[LedgerRowShown], *names: str) -> dict[str, str]:
    return {name: row["figure"] for name, row in zip(names, rows, strict=True)}


def _advised_row(lost: float, unit: str = "") -> LedgerRowShown:
    meaning = tr("What your moves gave up on turns where you saw advice")
    return _row(tr("Choices: assisted"), "plain", meaning, -lost, unit)


def _advised_words(lost: str) -> str:
    return tr("On turns where you saw advice, your moves cost another {lost}, which is not counted.", lost=lost)


def _with_advised(line: str, row: LedgerRowShown) -> str:
    return tr("{ledger}, {points} choices on assisted turns", ledger=line, points=row["figure"])


def _row(
    name: str, kind: Literal["plain", "luck", "choices"], meaning: str, points: float, unit: str = ""
) -> LedgerRowShown:
    figure = f"{points:+z.1f}{unit}"
    return {"name": name, "kind": kind, "meaning": meaning, "points": rounded(points), "figure": figure}
