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
from ginreplay.language import tr
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.reasons import DrawMap, Reason, why_card, why_not
from ginreplay.verdicts.remarks import plan_words


class Ranking(NamedTuple):
    advisor: str
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Hint:
    position: Position
    evaluation: Evaluation
    earlier: Sequence[Choice] = ()
    advice: tuple[Ranking, ...] = ()
    """The rankings of advisors other than the engine."""
    why: Card | None = None
    """A card that the player asked about: why not throw this one?"""

    @property
    def answer(self) -> str:
        """`Discard Q♥, and do not knock yet.`"""
        position, best = self.position, self.evaluation.best
        if best.move == DRAW and position.upcard:
            return tr("Leave {card}, and draw from the stock.", card=position.upcard)
        if best.move.action == "knock" or not self.evaluation.best_knock:
            return tr("{label}.", label=plan_words(position, best))
        if best.move == DRAW:
            return tr("Draw from the stock, and do not knock yet.")
        return tr("Discard {card}, and do not knock yet.", card=best.move.card)

    @cached_property
    def explained(self) -> ExplainedEvaluation:
        return ExplainedEvaluation.of(self.position, self.evaluation, self.earlier)

    @cached_property
    def draw_map(self) -> DrawMap | None:
        """The answer to `why`."""
        return why_card(self.position, self.evaluation, self.why) if self.why else None

    @cached_property
    def reason(self) -> Reason:
        """Why the best move is best, or given `why`, why not that card."""
        if self.draw_map and self.draw_map.worse.card is self.why:
            return why_not(self.position, self.evaluation, self.evaluation.option(self.draw_map.worse), self.earlier)
        return self.explained.reason()

    @property
    def knock_reason(self) -> Reason | None:
        """Why not to knock, however far behind that is."""
        knock = self.evaluation.best_knock
        if not knock or self.evaluation.best.move.action == "knock":
            return None
        return why_not(self.position, self.evaluation, knock, self.earlier)
