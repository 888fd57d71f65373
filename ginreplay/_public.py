"""Where each public name comes from. `as` tells a type checker that the name is passed on."""

from ginreplay.advisors.hooks import Advisor as Advisor
from ginreplay.advisors.hooks import hookimpl as hookimpl
from ginreplay.analysis.scripting import evaluate as evaluate
from ginreplay.analysis.scripting import read_log as read_log
from ginreplay.analysis.scripting import review as review
from ginreplay.analysis.simulation import Deal as Deal
from ginreplay.analysis.simulation import arena as arena
from ginreplay.game.cards import DECK as DECK
from ginreplay.game.cards import Card as Card
from ginreplay.game.match import Match as Match
from ginreplay.game.melds import best_melds as best_melds
from ginreplay.game.melds import deadwood as deadwood
from ginreplay.game.melds import gin_outs as gin_outs
from ginreplay.game.melds import meld_outs as meld_outs
from ginreplay.game.moves import IllegalMoveError as IllegalMoveError
from ginreplay.game.moves import Move as Move
from ginreplay.game.moves import Option as Option
from ginreplay.game.position import Position as Position
from ginreplay.game.rules import Rules as Rules
from ginreplay.game.rules import Score as Score
from ginreplay.logs import LogError as LogError
from ginreplay.logs import MoveRecord as MoveRecord
from ginreplay.logs import Reader as Reader
from ginreplay.logs import RoundRecord as RoundRecord
from ginreplay.logs import parse_cards as parse_cards
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.findings import Finding as Finding
from ginreplay.verdicts.judge import Decision as Decision
from ginreplay.verdicts.reviews import MatchReview as MatchReview
from ginreplay.verdicts.reviews import RoundReview as RoundReview

Evaluation = ExplainedEvaluation
