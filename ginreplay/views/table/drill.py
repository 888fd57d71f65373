"""The table with a drill on it."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from rich.text import Text

from ginreplay.analysis.review import Reviewer
from ginreplay.game.moves import Move
from ginreplay.game.rules import Score
from ginreplay.practice.drill import Drill, Question
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import cost_words
from ginreplay.verdicts.words import move_words, plural
from ginreplay.views.table.table import Key, Table
from ginreplay.views.terminal import GRADE_STYLES, text


class DrillTable(Table):
    def __init__(self, drill: Drill, reviewer: Reviewer, ascii: bool = False) -> None:
        super().__init__(drill.queue[0].position, ascii)
        self.drill, self._reviewer = drill, reviewer
        self.question = drill.queue[0]
        self.answer: Decision | None = None

    def on_mount(self) -> None:
        self._ask()
        self.redraw()

    def heading(self) -> tuple[str, Score | None, str]:
        turn, left = self.question.mistake.decision.turn, len(self.drill.queue)
        return f"Drill · turn {turn}", self.position.score, f"{self.position.rules.name} · {left} to go"

    def keys(self) -> list[Key]:
        if not self.answer:
            return self.move_keys()
        return [Key("n", "Next", self._ask) if self.drill.queue else Key("n", "Finish", self.exit)]

    def pick(self, move: Move) -> None:
        self.think("Thinking...", partial(self.question.judge, move, self._reviewer), self._tell)
        self.waiting = True

    def _ask(self) -> None:
        self.question, self.answer = self.drill.queue[0], None
        position = self.question.position
        if position.upcard:
            asked = f"Do you take the upcard {position.upcard}, or draw from the stock?"
        else:
            asked = f"You {'took' if position.taken else 'drew'} {position.hand[-1]}. What is your move?"
        self.lay(
            position, text(asked), text("Choose a card by the key under it, or a click." * position.must_discard, "dim")
        )

    def _tell(self, answer: Decision) -> None:
        self.answer = answer
        self.drill.settle(answer)
        self.say(*_answer_view(self.question, answer))


def tally_words(drill: Drill) -> str:
    if not drill.asked:
        return f"You answered none of {plural(drill.total, 'position')}."
    left = f"{len(drill.queue):,} still to get right" if drill.queue else "all right in the end"
    return f"{drill.right_at_once:,} of {plural(drill.asked, 'position')} right at the first try; {left}."


def _answer_view(question: Question, answer: Decision) -> Iterator[Text]:
    def shown(words: str, style: str = "") -> Text:
        return text(question.in_shown_suits(words), style)

    source, round, then = question.mistake
    hint = Hint(answer.position, answer.evaluation, answer.earlier)
    if answer.reason:
        words = f"{answer.severity.upper()}: to {_move(answer)} costs {cost_words(answer)}. It will come back."
        yield shown(words, f"bold {GRADE_STYLES[answer.severity]}")
        yield shown(f"Best: {hint.answer} {answer.reason.text}")
    else:
        best = answer.played == answer.best
        yield shown("RIGHT." if best else f"RIGHT: to {_move(answer)} is good enough.", "bold green")
        yield shown(f"Best: {hint.answer} {then.reason.text if then.reason else ''}")
    yield shown(f"In the game you chose to {_move(then)}, which cost {cost_words(then)}.", "dim")
    yield text(f"{PurePath(source).name}, round {round}, turn {then.turn}, in other suits.", "dim")


def _move(decision: Decision) -> str:
    return move_words(decision.evaluation.option(decision.played))
