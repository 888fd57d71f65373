"""Train: a sitting of the drill, a position at a time. Also the basic strategy."""

import datetime

from pydantic import AwareDatetime, BaseModel

from ginreplay.analysis.strategy import STRATEGIES, strategy_json
from ginreplay.app.board import MoveRequest
from ginreplay.app.history import Gathering, History, Place, history_soon, whole_history
from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import Action, Move, Option
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs import harmless
from ginreplay.logs.positions import parse_position
from ginreplay.practice.drill import Drill, DrillQuestion, mistakes, now
from ginreplay.practice.history import practice_day
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.remarks import move_label
from ginreplay.views.drill import origin_words, plan_words, question_words, return_words, tally_words
from ginreplay.views.model.basics import position_model
from ginreplay.views.model.decisions import decision_model
from ginreplay.views.model.shapes import DecisionJson, PositionJson
from ginreplay.views.summary import rules_label

_UNDER_WAY = datetime.timedelta(hours=1)  # The end of a day does not cut short a sitting that is younger than this.


class DrillSitting(BaseModel):
    """The answers so far are in the drill's history, so this is all that a screen must keep to go on."""

    leak: str = ""
    started: AwareDatetime | None = None

    def drill(self, history: History, library: Library) -> Drill:
        if self.leak and self.leak not in set(Leak):
            raise RefusedError(tr("There is no such leak."), tr("Choose one on the Progress screen."), "missing")
        leak = Leak(self.leak) if self.leak else None
        return Drill(mistakes(history.flagged), library.reviewer, leak, self.started)

    def for_today(self) -> "DrillSitting":
        """A sitting from another day is dropped, since other positions are due now, unless it has only just begun."""
        if not self.started:
            return self
        time = now().astimezone(self.started.tzinfo)
        goes_on = practice_day(self.started) == practice_day(time) or abs(time - self.started) < _UNDER_WAY
        return self if goes_on else DrillSitting(leak=self.leak)


class ChoiceShown(BaseModel):
    action: Action
    card: str | None
    label: str


class QuestionShown(BaseModel):
    """It holds nothing that tells the answer."""

    id: str
    kind: str
    words: str
    position: PositionJson
    drawn: str | None
    moves: list[ChoiceShown]


class Asked(Reply):
    started: datetime.datetime
    plan: str
    done: int
    total: int
    question: QuestionShown | None
    """None once the sitting is over."""
    tally: str
    leaks: dict[str, str]
    """The label of each leak that can be drilled, by its name."""


class AskQuestion(Request):
    """The sitting's next position."""

    thinks = True
    sitting: DrillSitting

    def answer(self, library: Library) -> Asked | Gathering:
        history = history_soon(library)
        if isinstance(history, Gathering):
            return history
        drill = self.sitting.for_today().drill(history, library)
        question, tally = drill.question(), drill.tally
        return Asked(
            started=drill.started,
            plan=plan_words(drill.plan),
            done=tally.total - tally.left,
            total=tally.total,
            question=_question_shown(question) if question else None,
            tally=tally_words(drill),
            leaks={leak.value: leak.label for leak in Leak if leak != Leak.OTHER},
        )


def _question_shown(question: DrillQuestion) -> QuestionShown:
    position = question.position
    kind = tr("A fresh puzzle") if question.fresh else tr("A position to remember")
    return QuestionShown(
        id=question.id,
        kind=tr("Once more") if question.again else kind,
        words=question_words(question),
        position=position_model(position),
        drawn=position.hand[-1].code if position.must_discard else None,
        moves=[_choice_shown(move, position) for move in position.legal_moves],
    )


def _choice_shown(move: Move, position: Position) -> ChoiceShown:
    left = deadwood(position.kept(move)) if move.action == "knock" else 0
    label = move_label(Option(move, 0.0, left))
    return ChoiceShown(action=move.action, card=move.card.code if move.card else None, label=label)


class Judged(Reply):
    right: bool
    decision: DecisionJson
    trap: int
    """The place among the decision's options of the move that tempts."""
    lines: list[str]
    origin: Place | None
    done: int


class AnswerQuestion(MoveRequest):
    """The answer is in the history before it is judged on the screen."""

    thinks = True
    sitting: DrillSitting
    question: str

    def answer(self, library: Library) -> Judged:
        history = whole_history(library)
        drill = self.sitting.drill(history, library)
        answer = drill.answer(self.question, self.move)
        decision = decision_model(answer.decision)
        if answer.right and answer.trap != answer.decision.best:  # The lesson is why the tempting move is wrong.
            lesson = answer.decision.evaluation.reason(answer.trap)
            decision["reason"] = lesson.text
            decision["shown"]["principle"] = lesson.principle.text if lesson.principle else None
        return Judged(
            right=answer.right,
            decision=decision,
            trap=[option.move for option in answer.decision.options].index(answer.trap),
            lines=[harmless(line) for line in (origin_words(answer), return_words(answer)) if line],
            origin=history.place_of(answer.origin) if answer.origin else None,
            done=drill.tally.total - drill.tally.left,
        )


class HabitShown(BaseModel):
    title: str
    text: str
    price: str
    example: str
    position: PositionJson


class StrategyShown(BaseModel):
    preset: str
    label: str
    intro: str
    summary: str
    habits: list[HabitShown]


class Strategies(Reply):
    strategies: list[StrategyShown]


class ShowStrategies(Request):
    def answer(self, library: Library) -> Strategies:
        strategies = [strategy_json(strategy) for strategy in STRATEGIES.values()]
        for strategy in strategies:
            strategy["label"] = rules_label(Rules.preset(strategy["preset"]))
            for habit in strategy["habits"]:
                habit["position"] = position_model(parse_position(habit["example"]))
        return Strategies(strategies=[StrategyShown(**strategy) for strategy in strategies])


REQUESTS = {"ask": AskQuestion, "answer": AnswerQuestion, "strategies": ShowStrategies}
