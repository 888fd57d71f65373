"""Hints: on a position, or in a round in progress."""

from collections.abc import Sequence

from ginreplay.advisors.panel import Panel
from ginreplay.engine import Effort, engine_for
from ginreplay.game.cards import JOKER, Card
from ginreplay.game.moves import DRAW, IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Draw, Round
from ginreplay.language import tr
from ginreplay.verdicts.hints import Hint


def hint_at(
    position: Position,
    effort: Effort,
    panel: Panel | None = None,
    earlier: Sequence[Choice] = (),
    why: Card | None = None,
) -> Hint:
    if not position.stock_known:
        cause = tr("the advice depends on the size of the stock, which is not known")
        raise IllegalMoveError(cause, tr("give it after the hand, as in 'Stock: 25'"))
    # Treat the card asked about as the move played, so that it gets the value that a review would give it.
    asked = Move("discard", why) if why and position.allows(Move("discard", why)) else None
    evaluation = engine_for(position.rules).evaluate(position, effort, asked)
    return Hint(position, evaluation, earlier, panel.advice(position) if panel else (), why=why)


def hint_in(round: Round, effort: Effort, panel: Panel | None = None, why: Card | None = None) -> Hint:
    """The hint for a round's next choice."""
    if round.over:
        raise IllegalMoveError(
            tr("the last round is over, so there is no move to advise on"), tr("'review' grades its moves")
        )
    if round.events and isinstance(last := round.events[-1], Draw) and last.card == JOKER:
        # The turn has begun, so it is too late to knock.
        evaluation = hint_at(round.position, effort).evaluation
        draw = evaluation.option(DRAW)
        return Hint(round.position, evaluation._replace(options=(draw,), best=draw), round.choices, why=why)
    return hint_at(round.position, effort, panel, round.choices, why)
