"""The smallest parts of the model: numbers, rules, moves, positions, findings and problems."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Final, Literal, cast

from ginreplay.analysis.estimates import Estimate
from ginreplay.engine import engine_info
from ginreplay.game.cards import Card
from ginreplay.game.melds import is_set
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.rules import ALLOWED, Rules, Score
from ginreplay.language import tr
from ginreplay.logs import Problem, harmless
from ginreplay.shell import command_line
from ginreplay.verdicts.findings import Finding, comments_among
from ginreplay.verdicts.reviews import Counts
from ginreplay.views.model.shapes import FindingJson, MoveJson, PositionJson, ProblemJson, ScoreJson
from ginreplay.views.model.shown import CommentShown, CountsShown, MeldShown, ProblemShown

FORMAT: Final = 1
DIGITS: Final = 4
_CARD_CODE = re.compile(r"(?<![\w'])[2-9TJQKA][shdc](?![\w'])", re.ASCII)  # Td, but not the player's own 'Td'.


def rounded(number: float, digits: int = DIGITS) -> float:
    return round(number, digits) + 0.0  # The sum turns -0.0 into 0.0.


def card_codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def rules_json(rules: Rules) -> dict[str, int | str]:
    return {setting: getattr(rules, setting) for setting in ("name", *ALLOWED)}


def engine_json(rules: Rules) -> Literal["shipped", "fitted"]:
    return "fitted" if engine_info(rules).fitted else "shipped"


def score_json(score: Score | None) -> ScoreJson | None:
    return None if score is None else {"player": score.player, "joker": score.joker}


def score_shown(score: Score | None) -> str | None:
    return None if score is None else str(score)


def estimate_json(estimate: Estimate) -> dict[str, float | None]:
    return {name: figure if figure is None else rounded(figure) for name, figure in estimate._asdict().items()}


def move_json(move: Move) -> MoveJson:
    return {"action": move.action, "card": move.card.code} if move.card else {"action": move.action}


def hint_command(position: Position | str) -> str:
    return command_line(["ginreplay", "hint", *str(position).split()])


def position_json(position: Position) -> PositionJson:
    model: PositionJson = {
        "hand": card_codes(position.hand),
        "discards": card_codes(position.discards),
        "jokers_drawn": position.jokers_drawn,
        "stock": position.stock if position.stock_known else None,
    }
    if position.upcard:
        model["upcard"] = position.upcard.code
    if position.taken:
        model["taken"] = position.taken.code
    if score := score_json(position.score):
        model["score"] = score
    return model


def position_model(position: Position) -> PositionJson:
    melds, loose, deadwood = position.melds
    model = position_json(position)
    model["shown"] = {
        "melds": [meld_shown(meld) for meld in melds],
        "loose": card_codes(loose),
        "deadwood": deadwood,
        "jokers_left": position.jokers_left,
        "forgotten": position.forgotten if position.stock_known else 0,
        "gone": len(position.discards) + (position.forgotten if position.stock_known else 0),
        "score": score_shown(position.score),
        "command": str(position),
    }
    return model


def meld_shown(meld: tuple[Card, ...]) -> MeldShown:
    return {"name": tr("Set") if is_set(meld) else tr("Run"), "cards": card_codes(meld)}


def findings_json(findings: Iterable[Finding]) -> list[FindingJson]:
    return [cast(FindingJson, dict(finding)) for finding in findings]


def comments_shown(findings: Iterable[Finding]) -> list[CommentShown]:
    return [
        {
            "advisor": harmless(finding.advisor),
            "kind": harmless(finding.kind),
            "severity": finding.severity,
            "message": harmless(finding.message),
        }
        for finding in comments_among(findings)
    ]


def counts_shown(counts: Counts) -> CountsShown:
    return {"blunder": counts.blunder, "mistake": counts.mistake, "inaccuracy": counts.inaccuracy, "words": str(counts)}


def problem_json(problem: Problem) -> ProblemJson:
    return {"source": problem.source, "line": problem.line, "message": problem.message}


def problem_shown(problem: Problem) -> ProblemShown:
    """Without a source, as in the app, a problem names only its line, and cards as the screen does."""
    general = problem.level == "warning" and problem.line is None
    cause, _, details = replace(problem, level="error").describe().partition("\n")  # The level is shown apart.
    if not problem.source:
        cause = harmless(_CARD_CODE.sub(lambda code: str(Card(code[0])), problem.message))
        cause = tr("Line {line}: {cause}", line=problem.line, cause=cause) if problem.line else cause
    return {"level": problem.level, "cause": cause, "details": details, "general": general}
