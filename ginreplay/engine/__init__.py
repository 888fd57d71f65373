"""Positions in, valued moves out. numba is imported only when an engine is first asked for."""

import threading
from array import array
from functools import lru_cache
from typing import TYPE_CHECKING

from ginreplay.engine.evaluation import Effort, Evaluation, Luck, match_endings, probably_wins, throws
from ginreplay.engine.files import EngineInfo, engine_info
from ginreplay.game.cards import Card
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules

if TYPE_CHECKING:
    from ginreplay.engine.engine import Engine

__all__ = [
    "Effort",
    "Evaluation",
    "Luck",
    "engine_for",
    "engine_info",
    "match_endings",
    "next_chances",
    "next_worths",
    "probably_wins",
]

_loading = threading.Lock()


def engine_for(rules: Rules) -> "Engine":
    with _loading:
        return _load(engine_info(rules))


@lru_cache(maxsize=8)
def _load(info: EngineInfo) -> "Engine":
    from ginreplay.engine.engine import Engine

    return Engine(info)


def next_worths(position: Position, evaluation: Evaluation) -> dict[Card | None, list[float]]:
    """What each hand is worth after each unseen card, and then after a joker, by the card that it leaves out.

    That is None for ten cards and no upcard. Worths are in points, or percentage points at a close score.
    """
    stored = evaluation.draw_values or engine_for(position.rules).evaluate(position, Effort(depth=1)).draw_values
    worths, draws = array("f", stored).tolist(), position.unseen_bits.bit_count() + 1
    return {card: worths[row * draws : (row + 1) * draws] for row, card in enumerate(throws(position))}


def next_chances(position: Position) -> tuple[float, ...]:
    """The chance that each unseen card comes next, and then that a joker does."""
    unseen = position.unseen_bits.bit_count()
    each = position.cards_left / position.stock / max(unseen, 1)
    return (*[each] * unseen, position.jokers_left / position.stock)
