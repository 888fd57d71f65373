"""The engine's advice on a position, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ginreplay.engine import Evaluation
from ginreplay.game.cards import Card
from ginreplay.game.moves import DRAW, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.reasons import DrawMap, Reason, why_card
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
    why: Card | None = None
    """A card that the player asked about: why not throw this one?"""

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
    def explained(self) -> ExplainedEvaluation:
        return ExplainedEvaluation.of(self.position, self.evaluation, self.earlier)

    @cached_property
    def draw_map(self) -> DrawMap | None:
        """The answer to `why`."""
        return why_card(self.position, self.evaluation, self.why) if self.why else None

    @property
    def reason(self) -> Reason:
        """Why this card or pile, and where a knock is legal, why knock or not."""
        return self.explained.reason()
