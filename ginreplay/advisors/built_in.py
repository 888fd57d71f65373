"""The engine's advisors. Each reports its part of the one verdict, and they register as any plugin does."""

from collections.abc import Iterator

from ginreplay.advisors.classic import Classic
from ginreplay.advisors.hooks import Advisor, hookimpl
from ginreplay.engine import Effort, engine_for
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import fault_finding, hindsight_finding, knock_passed_finding
from ginreplay.verdicts.reviews import RoundReview


class Discards(Advisor):
    """Flags a discard that costs points."""

    name = "discard"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        if decision.fault == "discard":
            yield fault_finding(decision)


class Knocks(Advisor):
    """Prices every chance to knock against playing on."""

    name = "knock"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        if decision.fault in ("missed-gin", "missed-knock", "early-knock"):
            yield fault_finding(decision)
        elif decision.played.action != "knock" and decision.evaluation.best_knock:
            yield knock_passed_finding(decision)

    def review_round(self, round: RoundReview) -> Iterator[Finding]:
        if round.hindsight:
            yield hindsight_finding(round)


class Upcards(Advisor):
    """Flags a wrong choice between the upcard and the stock."""

    name = "upcard"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        if decision.fault == "upcard":
            yield fault_finding(decision)


class EngineAdvisor(Advisor):
    """Ranks moves by their value one draw ahead."""

    name = "engine"

    def rank_moves(self, position: Position) -> list[Move]:
        evaluation = engine_for(position.rules).evaluate(position, Effort(depth=1))
        return sorted((option.move for option in evaluation.options), key=lambda move: move != evaluation.best.move)


@hookimpl
def ginreplay_advisors() -> list[type[Advisor]]:
    return [Discards, Knocks, Upcards, EngineAdvisor, Classic]
