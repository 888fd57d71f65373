"""Positions in, valued moves out. numba is imported only when an engine is first asked for."""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from ginreplay.engine.evaluation import Effort, Evaluation, Luck, NextCard, probably_wins
from ginreplay.engine.files import EngineInfo, engine_info
from ginreplay.game.cards import JOKER, to_bits
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules

if TYPE_CHECKING:
    from ginreplay.engine.engine import Engine

__all__ = [
    "Effort",
    "EngineInfo",
    "Evaluation",
    "Luck",
    "NextCard",
    "engine_for",
    "engine_info",
    "next_cards",
    "probably_wins",
]

_loading = threading.Lock()


def engine_for(rules: Rules) -> "Engine":
    with _loading:
        return _load(rules)


@lru_cache(maxsize=8)
def _load(rules: Rules) -> "Engine":
    from ginreplay.engine.engine import Engine

    return Engine(rules)


def next_cards(position: Position, evaluation: Evaluation, move: Move) -> tuple[NextCard, ...]:
    """What the hand that a move keeps is worth after each unseen card, and then after a joker."""
    thrown = evaluation.option(move).then_discard or move.card or position.upcard
    kept = to_bits(position.hand) | (position.upcard.bit if position.upcard else 0)
    *worths, after_joker = engine_for(position.rules).next_values(position, kept ^ (thrown.bit if thrown else 0))
    chance = position.cards_left / position.stock / max(len(worths), 1)
    cards = [NextCard(card, chance, worth) for card, worth in zip(position.unseen, worths, strict=True)]
    return (*cards, NextCard(JOKER, position.jokers_left / position.stock, after_joker))
