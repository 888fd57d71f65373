"""The chances to knock that a player passed up without being flagged for it."""

from ginreplay.game.moves import Option
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import figure
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.verdicts.words import listed, percent
from ginreplay.views.model.options import measure_shown
from ginreplay.views.model.shown import KnockShown, KnocksShown


def knocks_shown(round: RoundReview) -> KnocksShown | None:
    chances = {place: knock for place, decision in enumerate(round.decisions) if (knock := decision.passed_knock)}
    if not chances:
        return None
    leads = {place: _lead(round.decisions[place], knock) for place, knock in chances.items()}
    closest = max(leads, key=leads.__getitem__)
    rows = [_row(place, round.decisions[place], knock, place == closest) for place, knock in chances.items()]
    evaluation = round.decisions[closest].evaluation
    as_good = sum(lead >= 0 for lead in leads.values())
    return {"summary": _summary(rows, as_good, evaluation.basis), "measure": measure_shown(evaluation), "rows": rows}


def _lead(decision: Decision, knock: Option) -> float:
    """How far knocking is ahead of playing on."""
    waiting = decision.evaluation.best_wait
    if decision.evaluation.basis == "match":
        return (knock.win_chance or 0.0) - (waiting.win_chance or 0.0)
    return knock.value - waiting.value


def _row(place: int, decision: Decision, knock: Option, closest: bool) -> KnockShown:
    evaluation = decision.evaluation
    return {
        "decision": place,
        "turn": decision.turn,
        "deadwood": knock.deadwood,
        "knock": figure(evaluation, knock),
        "wait": figure(evaluation, evaluation.best_wait),
        "undercut": percent(decision.position.knock_odds(knock.deadwood).undercut_chance),
        "closest": closest,
    }


def _summary(rows: list[KnockShown], as_good: int, basis: str) -> str:
    """`as_good` counts the turns on which knocking was no worse than playing on."""
    closest = next(row for row in rows if row["closest"])
    if basis == "match":
        values = f"won the match {closest['knock']} of the time, against {closest['wait']} for playing on"
    else:
        values = f"was worth {closest['knock']}, against {closest['wait']} for playing on"
    knock = f"a knock with deadwood {closest['deadwood']} {values}"
    if len(rows) == 1:
        return f"On turn {closest['turn']}, {knock}."
    chances = f"You could have knocked {len(rows)} times, on turns {_spans([row['turn'] for row in rows])}"
    if as_good:
        best = f"The best was turn {closest['turn']}: {knock}."
        return f"{chances}. On {as_good} of them it was at least as good as playing on. {best}"
    return f"{chances}, and playing on was always better. The closest was turn {closest['turn']}: {knock}."


def _spans(turns: list[int]) -> str:
    """`2, 3 and 7 to 24`."""
    runs: list[list[int]] = []
    for turn in turns:
        if runs and turn == runs[-1][-1] + 1:
            runs[-1].append(turn)
        else:
            runs.append([turn])
    spans: list[str] = []
    for run in runs:
        spans += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return listed(spans)
