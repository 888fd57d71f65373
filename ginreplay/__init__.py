"""Review games of solo gin rummy. The names in `__all__`, and those in `ginreplay.testing`, are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ginreplay.advisors.hooks import Advisor, hookimpl
    from ginreplay.analysis.scripting import evaluate, read_log, review
    from ginreplay.analysis.simulation import Deal, arena
    from ginreplay.engine import Evaluation
    from ginreplay.game.cards import DECK, Card
    from ginreplay.game.match import Match
    from ginreplay.game.melds import best_melds, deadwood, gin_outs, meld_outs
    from ginreplay.game.moves import IllegalMoveError, Move, Option
    from ginreplay.game.position import Position
    from ginreplay.game.rules import Rules, Score
    from ginreplay.logs import LogError, MoveRecord, Reader, RoundRecord, parse_cards
    from ginreplay.verdicts.findings import Finding
    from ginreplay.verdicts.judge import Decision
    from ginreplay.verdicts.reviews import MatchReview, RoundReview

__all__ = [
    "DECK",
    "Advisor",
    "Card",
    "Deal",
    "Decision",
    "Evaluation",
    "Finding",
    "IllegalMoveError",
    "LogError",
    "Match",
    "MatchReview",
    "Move",
    "MoveRecord",
    "Option",
    "Position",
    "Reader",
    "RoundRecord",
    "RoundReview",
    "Rules",
    "Score",
    "arena",
    "best_melds",
    "deadwood",
    "evaluate",
    "gin_outs",
    "hookimpl",
    "meld_outs",
    "parse_cards",
    "read_log",
    "review",
]

# A name is imported on first use, so that importing any part of the package does not load all of it.
_MODULES = {
    "advisors.hooks": ("Advisor", "hookimpl"),
    "analysis.scripting": ("evaluate", "read_log", "review"),
    "analysis.simulation": ("Deal", "arena"),
    "engine": ("Evaluation",),
    "game.cards": ("DECK", "Card"),
    "game.match": ("Match",),
    "game.melds": ("best_melds", "deadwood", "gin_outs", "meld_outs"),
    "game.moves": ("IllegalMoveError", "Move", "Option"),
    "game.position": ("Position",),
    "game.rules": ("Rules", "Score"),
    "logs": ("LogError", "MoveRecord", "Reader", "RoundRecord", "parse_cards"),
    "verdicts.findings": ("Finding",),
    "verdicts.judge": ("Decision",),
    "verdicts.reviews": ("MatchReview", "RoundReview"),
}

if not TYPE_CHECKING:  # Or a type checker would accept every misspelt name.

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
