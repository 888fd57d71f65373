"""The built-in advisors. They report the judge's verdicts as findings, and register as any plugin does."""

from collections.abc import Iterator
from typing import Any

from ginreplay.advisors.classic import Classic
from ginreplay.advisors.hooks import Advisor, hookimpl
from ginreplay.engine import Effort, engine_for
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.language import sentences, tr
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import better_words, cost_words, hindsight_decision, hindsight_words
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.verdicts.words import percent

_KNOCK_FAULTS = ("missed-gin", "missed-knock", "early-knock")


class Discards(Advisor):
    """Flags a discard that costs points."""

    name = "discard"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        if decision.fault == "discard":
            yield _fault_finding(decision)


class Knocks(Advisor):
    """Prices every chance to knock against playing on."""

    name = "knock"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        if decision.fault in _KNOCK_FAULTS:
            yield _fault_finding(decision)
        elif decision.passed_knock:
            yield _knock_passed_finding(decision)

    def review_round(self, round: RoundReview) -> Iterator[Finding]:
        if round.hindsight:
            yield _hindsight_finding(round)


class Upcards(Advisor):
    """Flags a wrong choice between the upcard and the stock."""

    name = "upcard"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        if decision.fault == "upcard":
            yield _fault_finding(decision)


class EngineAdvisor(Advisor):
    """Ranks moves by their value one draw ahead."""

    name = "engine"

    def rank_moves(self, position: Position) -> list[Move]:
        evaluation = engine_for(position.rules).evaluate(position, Effort(depth=1))
        return sorted((option.move for option in evaluation.options), key=lambda move: move != evaluation.best.move)


@hookimpl
def ginreplay_advisors() -> list[type[Advisor]]:
    return [Discards, Knocks, Upcards, EngineAdvisor, Classic]


def _fault_finding(decision: Decision) -> Finding:
    reason = decision.reason
    assert decision.fault and reason
    data: dict[str, Any] = {"loss": round(decision.loss, 4), "leak": reason.leak.value, "reason": reason.text}
    if decision.win_loss is not None:
        data["win_loss"] = round(decision.win_loss, 2)
    if decision.fault in _KNOCK_FAULTS and decision.evaluation.priced:
        data |= _knock_figures(decision)
    cost = tr("This cost {cost}. Better: {move}.", cost=cost_words(decision), move=better_words(decision))
    message = sentences(cost, reason.text)
    return Finding(kind=decision.fault, severity=decision.severity, message=message, data=data)


def _knock_passed_finding(decision: Decision) -> Finding:
    data = _knock_figures(decision)
    message = tr(
        "A knock with deadwood {deadwood} was worth {knock} against {wait} for waiting. "
        "Its undercut chance was {risk}.",
        deadwood=data["deadwood"],
        knock=f"{data['knock_value']:+.1f}",
        wait=f"{data['wait_value']:+.1f}",
        risk=percent(data["undercut_chance"]),
    )
    if decision.evaluation.basis == "match":
        chances = {"wait": f"{data['wait_win_chance']:.1%}", "knock": f"{data['knock_win_chance']:.1%}"}
        message = sentences(message, tr("Waiting wins the match {wait} of the time, and knocking {knock}.", **chances))
    return Finding(kind="knock-passed", message=message, data=data)


def _hindsight_finding(round: RoundReview) -> Finding:
    assert round.hindsight
    turn, points, _ = round.hindsight
    data: dict[str, Any] = {"turn": turn, "points": points, "mistake": hindsight_decision(round).missed_knock}
    return Finding(kind="hindsight-knock", message=hindsight_words(round), data=data)


def _knock_figures(decision: Decision) -> dict[str, Any]:
    evaluation, waiting = decision.evaluation, decision.evaluation.best_wait
    knock = evaluation.option(decision.played) if decision.fault == "early-knock" else evaluation.best_knock
    assert knock
    figures = {
        "deadwood": knock.deadwood,
        "knock_value": round(knock.value, 4),
        "wait_value": round(waiting.value, 4),
        "undercut_chance": decision.position.knock_odds(knock.deadwood).undercut_chance,
    }
    if knock.win_chance is not None and waiting.win_chance is not None:
        figures |= {"knock_win_chance": round(knock.win_chance, 4), "wait_win_chance": round(waiting.win_chance, 4)}
    return figures
