"""An evaluation that can give its reasons. It is what scripts and plugins know as `Evaluation`."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reasons import Reason, why_best, why_worse
from ginreplay.verdicts.reasons.any_stock import at_any_stock


class ExplainedEvaluation(Evaluation):
    """The engine's view of a position: every legal move in `options`, the `best` one, and the `reason` for each."""

    position: Position
    earlier: Sequence[Choice]
    """The round's earlier choices, which tell when each card went."""
    known_reasons: dict[Move, Reason]
    """A cache: reasons are slow, so each is worked out only when asked for."""

    @classmethod
    def of(cls, position: Position, evaluation: Evaluation, earlier: Sequence[Choice] = ()) -> "ExplainedEvaluation":
        explained = cls._make(evaluation)
        explained.position, explained.earlier, explained.known_reasons = position, earlier, {}
        return explained

    def reason(self, move: Move | None = None) -> Reason:
        """Why the best move is best, or what it has that another legal `move` lacks."""
        move = move or self.best.move
        if move not in self.known_reasons:
            if not self.priced:
                self.known_reasons[move] = at_any_stock(self.position, self.best, self.option(move))
            elif move == self.best.move:
                self.known_reasons[move] = why_best(self.position, self, self.earlier)
            else:
                self.known_reasons[move] = why_worse(self.position, self, self.option(move), self.earlier)
        return self.known_reasons[move]

    def leak(self, move: Move) -> Leak | None:
        """The habit that playing this legal move would show. None for the best move."""
        return None if move == self.best.move else self.reason(move).leak
