"""The engine's advice on a position, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ginreplay.engine import Evaluation
from ginreplay.game.moves import DRAW, Move, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.reasons import Reason, why_best, why_not
from ginreplay.verdicts.remarks import plan_words
from ginreplay.verdicts.words import move_words, sentence


class Advice(NamedTuple):
    advisor: str
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Hint:
    position: Position
    evaluation: Evaluation
    earlier: Sequence[Choice] = ()
    advice: tuple[Advice, ...] = ()
    """The rankings of advisors other than the engine."""

    @property
    def answer(self) -> str:
        """`Discard Q♥, and do not knock yet.`"""
        position, best = self.position, self.evaluation.best
        if best.move == DRAW and position.upcard:
            return f"Leave {position.upcard}, and draw from the stock."
        if best.move.action != "knock" and self.evaluation.best_knock:
            return f"{sentence(move_words(best))}, and do not knock yet."
        return f"{sentence(plan_words(position, best))}."

    @cached_property
    def reason(self) -> Reason:
        """Why this card or pile, and where a knock is legal, why knock or not."""
        return why_best(self.position, self.evaluation, self.earlier)

    @property
    def reasons(self) -> list[str]:
        return [self.reason.text]

    def against(self, option: Option) -> str:
        return why_not(self.position, self.evaluation, option, self.earlier).text
