"""Review games of solo gin rummy. The names in `__all__`, and those in `ginreplay.testing`, are the public API."""

from ginreplay.advisors.hooks import Advisor, hookimpl
from ginreplay.analysis.scripting import evaluate, read_log, review
from ginreplay.engine import Evaluation
from ginreplay.game.cards import Card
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
    "Advisor",
    "Card",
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
