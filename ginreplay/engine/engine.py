"""The engine for one set of rules."""

from ginreplay.engine.evaluation import Effort, Evaluation
from ginreplay.engine.evaluator import Evaluator
from ginreplay.engine.nets import Nets
from ginreplay.game.moves import Move
from ginreplay.game.position import Position


class Engine(Nets):
    """The nets, and the search that values moves with them."""

    def evaluator(self, effort: Effort) -> Evaluator:
        return Evaluator(self, effort)

    def evaluate(self, position: Position, effort: Effort, played: Move | None = None) -> Evaluation:
        return self.evaluator(effort).evaluate([(position, played)])[0]
