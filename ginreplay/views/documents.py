"""Reviews and hints as JSON."""

from typing import Any, cast

from ginreplay.analysis.estimates import Estimate
from ginreplay.engine import Evaluation
from ginreplay.game.cards import Card
from ginreplay.game.match import Match
from ginreplay.game.moves import Move, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.game.rules import ALLOWED, Rules, Score
from ginreplay.logs import Problem
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.reviews import Ledger, LuckyDraw, MatchReview, RoundReview
from ginreplay.views import schema

FORMAT = 1


def rounded(number: float) -> float:
    return round(number, 4) + 0.0  # The sum turns -0.0 into 0.0.


def rules_json(rules: Rules) -> dict[str, int | str]:
    return {setting: getattr(rules, setting) for setting in ("name", *ALLOWED)}


def estimate_json(estimate: Estimate) -> dict[str, float | None]:
    return {name: figure if figure is None else rounded(figure) for name, figure in estimate._asdict().items()}


def move_json(move: Move) -> schema.MoveJson:
    return {"action": move.action, "card": move.card.code} if move.card else {"action": move.action}


def problem_json(problem: Problem) -> schema.ProblemJson:
    return {"source": problem.source, "line": problem.line, "message": problem.message}


def position_json(position: Position) -> schema.PositionJson:
    document: schema.PositionJson = {
        "hand": [card.code for card in position.hand],
        "discards": [card.code for card in position.discards],
        "jokers_drawn": position.jokers_drawn,
        "stock": position.stock,
    }
    if position.upcard:
        document["upcard"] = position.upcard.code
    if position.taken:
        document["taken"] = position.taken.code
    if score := _score(position.score):
        document["score"] = score
    return document


def hint_json(hint: Hint) -> schema.HintJson:
    evaluation = hint.evaluation
    return {
        "best": move_json(evaluation.best.move),
        "answer": hint.answer,
        "reason": " ".join(hint.reasons),
        "basis": evaluation.basis,
        "approximate": evaluation.approximate,
        "position": position_json(hint.position),
        "options": [_option(option, evaluation, hint.position) for option in evaluation.options],
        "advice": [{"advisor": name, "moves": list(map(move_json, moves))} for name, moves in hint.advice],
    }


def match_json(match: MatchReview) -> schema.MatchJson:
    return {**_heading(match), "ledger": _ledger(match.ledger), "rounds": list(map(_round, match.rounds))}


def checked_json(match: Match) -> dict[str, Any]:
    """A match that was replayed, but not reviewed."""
    return {**_heading(match), "rounds": list(map(_result, match.rounds))}


def _score(score: Score | None) -> schema.ScoreJson | None:
    return score and {"player": score.player, "joker": score.joker}


def _heading(match: Match | MatchReview) -> schema.HeadingJson:
    return {
        "source": match.source,
        "player": match.player,
        "date": match.date.isoformat() if match.date else None,
        "rules": rules_json(match.rules),
        "score": _score(match.score),
        "winner": match.winner,
    }


def _result(round: Round | RoundReview) -> schema.ResultJson:
    return {
        "number": round.number,
        "line": round.line,
        "ending": round.ending,
        "deadwood": round.deadwood,
        "joker_deadwood": round.joker_deadwood,
        "points": _score(round.points),
    }


def _round(round: RoundReview) -> schema.RoundJson:
    return {
        **_result(round),
        "points_lost": rounded(round.lost),
        "given_for_match": rounded(round.given_for_match),
        "ledger": _ledger(round.ledger),
        "luckiest": _draw(round.luckiest),
        "unluckiest": _draw(round.unluckiest),
        "findings": list(map(_finding, round.findings)),
        "decisions": list(map(_decision, round.decisions)),
    }


def _ledger(ledger: Ledger | None) -> schema.LedgerJson | None:
    if ledger is None:
        return None
    explained = [rounded(entry) for entry in ledger[:-1]]  # The residual takes up the rounding, so they still add up.
    return cast(schema.LedgerJson, Ledger._make([*explained, rounded(sum(ledger) - sum(explained))])._asdict())


def _draw(draw: LuckyDraw | None) -> schema.DrawJson | None:
    if draw is None:
        return None
    return {
        "turn": draw.turn,
        "card": draw.card.code if isinstance(draw.card, Card) else draw.card,
        "luck": rounded(draw.luck),
    }


def _finding(finding: Finding) -> schema.FindingJson:
    return cast(schema.FindingJson, vars(finding))


def _decision(decision: Decision) -> schema.DecisionJson:
    evaluation = decision.evaluation
    return {
        "turn": decision.turn,
        "line": decision.line,
        "position": position_json(decision.position),
        "played": move_json(decision.played),
        "best": move_json(decision.best),
        "loss": rounded(decision.loss),
        "win_loss": None if decision.win_loss is None else rounded(decision.win_loss),
        "basis": evaluation.basis,
        "for_match": decision.for_match,
        "approximate": evaluation.approximate,
        "assisted": decision.assisted,
        "options": [_option(option, evaluation, decision.position) for option in evaluation.options],
        "findings": list(map(_finding, decision.findings)),
    }


def _option(option: Option, evaluation: Evaluation, position: Position) -> schema.OptionJson:
    document = cast(schema.OptionJson, move_json(option.move))
    document["value"], document["deadwood"] = rounded(option.value), option.deadwood
    if option.move.action == "knock":
        document["undercut_chance"] = position.knock_odds(option.deadwood).undercut_chance
    else:
        document["gin_outs"] = [card.code for card in option.gin_outs]
    if option.then_discard:
        document["then_discard"] = option.then_discard.code
    if option.win_chance is not None:
        document["win_chance"] = rounded(option.win_chance)
    if option.rollout:
        figures = {name: rounded(figure) for name, figure in option.rollout._asdict().items()}
        extras = {"rounds": option.rollout.rounds, "too_close": evaluation.too_close(option)}
        document["rollout"] = cast(schema.RolloutJson, figures | extras)
    return document
