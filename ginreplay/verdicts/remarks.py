"""Verdicts put into words, as findings."""

from typing import Any

from ginreplay.game.moves import Option
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.verdicts.words import move_words, percent


def fault_finding(decision: Decision) -> Finding:
    assert decision.fault and decision.reason
    data: dict[str, Any] = {"loss": round(decision.loss, 4), "leak": decision.reason.leak.value}
    data["reason"] = decision.reason.text
    if decision.win_loss is not None:
        data["win_loss"] = round(decision.win_loss, 2)
    if "knock" in decision.fault or decision.fault == "missed-gin":
        data |= _knock_figures(decision)
    message = f"Better was to {better_words(decision)}; this cost {cost_words(decision)}."
    return Finding(
        kind=decision.fault, severity=decision.severity, message=f"{message} {decision.reason.text}", data=data
    )


def better_words(decision: Decision) -> str:
    return move_words(decision.evaluation.best) + " and play on" * (
        decision.fault == "early-knock" and bool(decision.best.card)
    )


def cost_words(decision: Decision) -> str:
    about = "about " * decision.evaluation.approximate
    if decision.win_loss is None:
        return f"{about}{decision.loss:.1f} points"
    return f"{about}{decision.win_loss:.1f}% in winning chance" + f" ({decision.loss:.1f} points)" * (decision.loss > 0)


def knock_passed_finding(decision: Decision) -> Finding:
    data = _knock_figures(decision)
    message = (
        f"A knock with deadwood {data['deadwood']} was worth {data['knock_value']:+.1f} against "
        f"{data['wait_value']:+.1f} for waiting. Its undercut chance was {percent(data['undercut_chance'])}."
    )
    if decision.evaluation.basis == "match":
        waiting, knocking = data["wait_win_chance"], data["knock_win_chance"]
        message += f" Waiting wins the match {waiting:.1%} of the time, and knocking {knocking:.1%}."
    return Finding(kind="knock-passed", message=message, data=data)


def hindsight_finding(round: RoundReview) -> Finding:
    assert round.hindsight and round.points
    turn, points = round.hindsight
    decision = [decision for decision in round.decisions if decision.turn == turn][-1]
    knock, waiting = _knock_and_wait(decision)
    for_match, mistake = decision.evaluation.basis == "match", decision.fault in ("missed-gin", "missed-knock")
    if mistake and not for_match:
        waiting = decision.evaluation.option(decision.played)
    knocking, playing_on = (
        f"{option.win_chance:.1%}" if for_match else f"{option.value:+.1f}" for option in (knock, waiting)
    )
    measure = " to win the match" * for_match
    if mistake:
        verdict = f"Passing it up was a mistake: it was the better bet, {knocking} against {playing_on}{measure}."
    elif decision.best.action == "knock":
        verdict = (
            f"That was mostly bad luck: the bets were close, {knocking} for knocking and {playing_on} for waiting."
        )
    else:
        verdict = f"That is no mistake: waiting was still the better bet, {playing_on} against {knocking}{measure}."
    what = "A knock" if knock.deadwood else "Gin"
    message = f"{what} on turn {turn} would have scored {points:+}, and the round ended at {round.points.lead:+}."
    data = {"turn": turn, "points": points, "mistake": mistake}
    return Finding(kind="hindsight-knock", message=f"{message} {verdict}", data=data)


def _knock_and_wait(decision: Decision) -> tuple[Option, Option]:
    evaluation = decision.evaluation
    knock = evaluation.option(decision.played) if decision.fault == "early-knock" else evaluation.best_knock
    assert knock
    return knock, evaluation.best_wait


def _knock_figures(decision: Decision) -> dict[str, Any]:
    knock, waiting = _knock_and_wait(decision)
    figures = {
        "deadwood": knock.deadwood,
        "knock_value": round(knock.value, 4),
        "wait_value": round(waiting.value, 4),
        "undercut_chance": decision.position.knock_odds(knock.deadwood).undercut_chance,
    }
    if knock.win_chance is not None and waiting.win_chance is not None:
        figures |= {"knock_win_chance": round(knock.win_chance, 4), "wait_win_chance": round(waiting.win_chance, 4)}
    return figures
