"""Review games of solo gin rummy. The names in `__all__`, and those in `ginreplay.testing`, are the public API."""

# ruff: noqa: F405
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from ginreplay._public import *  # noqa: F403
else:
    # The names are imported on first use, so that importing one part of the package does not load all of it.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ginreplay import _public

        globals()[name] = getattr(_public, name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
