"""The table with a drill on it."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ginreplay.game.moves import Move
from ginreplay.game.rules import Score
from ginreplay.logs import LogError
from ginreplay.practice.drill import Answer, Drill, DrillQuestion
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.remarks import cost_words, figure
from ginreplay.verdicts.words import move_words, sentence
from ginreplay.views.drill import origin_words, plan_words, question_words, return_words
from ginreplay.views.key_draws import key_draws_words
from ginreplay.views.table.table import Key, TableApp
from ginreplay.views.terminal import SEVERITY_STYLES, text


class DrillTable(TableApp):
    def __init__(self, drill: Drill, first: DrillQuestion, ascii: bool = False) -> None:
        super().__init__(first.position, ascii)
        self.drill, self.question = drill, first
        self.answer: Answer | None = None

    def on_mount(self) -> None:
        self._ask(self.question)
        self.notes.append(text(f"This sitting: {plan_words(self.drill.plan)}.", "dim"))
        self.redraw()

    def heading(self) -> tuple[str, Score | None, str]:
        place = "Drill · fresh puzzle" if self.question.fresh else "Drill"
        return place, self.position.score, f"{self.position.rules.name} · {self.drill.tally.left} to go"

    def keys(self) -> list[Key]:
        if not self.answer:
            return self.move_keys()
        return [Key("n", "Next", self._next) if self.drill.tally.left else Key("n", "Finish", self.exit)]

    def pick(self, move: Move) -> None:
        self.think("Thinking...", partial(self._judged, move), self._show_answer)
        self.waiting, self.can_cancel = True, False  # The answer is saved as soon as it is judged.

    def _next(self) -> None:
        self.think("Dealing...", self.drill.question, self._ask)
        self.waiting = True

    def _ask(self, question: DrillQuestion | None) -> None:
        if not question:
            self.exit()
            return
        self.question, self.answer = question, None
        notes = [text(question_words(question))]
        if question.position.must_discard:
            notes.append(text("Choose a card by the key under it, or a click.", "dim"))
        self.show_position(question.position, *notes)

    def _judged(self, move: Move) -> Answer | OSError | LogError:
        try:
            return self.drill.answer(self.question.id, move)
        except (OSError, LogError) as error:
            return error

    def _show_answer(self, answer: Answer | OSError | LogError) -> None:
        if isinstance(answer, Answer):
            self.answer = answer
            self.say(*_answer_view(answer))
            return
        cause = f"{answer.filename}: {answer.strerror}" if isinstance(answer, OSError) else sentence(str(answer))
        self.say(text("Your answer could not be saved. You can try again.", "bold red"), text(cause))


def _answer_view(answer: Answer) -> Iterator[Text]:
    decision = answer.decision
    evaluation = decision.evaluation
    played = move_words(evaluation.option(decision.played))
    if not answer.right:
        verdict = f"{decision.severity.upper()}: to {played} costs {cost_words(decision)}."
        style = f"bold {SEVERITY_STYLES[decision.severity]}"
    else:
        verdict = "RIGHT." if decision.played == decision.best else f"RIGHT: to {played} is good enough."
        style = "bold green"
    yield text(f"{verdict} {return_words(answer)}".strip(), style)

    against = answer.trap if answer.right else decision.played
    reason = evaluation.reason(against)
    yield text(f"Best: {Hint(decision.position, evaluation).answer} {reason.text}")
    if reason.principle:
        yield text(reason.principle.text, "italic")
    compared = [evaluation.option(move) for move in dict.fromkeys([decision.best, decision.played, answer.trap])]
    yield text(sentence(" · ".join(f"{move_words(each)} {figure(evaluation, each)}" for each in compared)), "dim")
    if key_draws := key_draws_words(decision.position, evaluation, against):
        yield text(key_draws, "dim")
    yield text(origin_words(answer, with_file=True), "dim")
