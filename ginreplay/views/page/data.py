"""What the page's scripts draw. Verdicts and reasons are worded here, as the terminal words them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.moves import TAKE, Option
from ginreplay.game.position import Position
from ginreplay.logs import Problem, harmless
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.reasons.shapes import Shape
from ginreplay.verdicts.remarks import cost_words
from ginreplay.verdicts.reviews import MatchReview, RoundReview
from ginreplay.verdicts.words import move_words, percent, sentence
from ginreplay.views import summary
from ginreplay.views.review import fault_words, is_verdict, no_fault_words

Data = dict[str, Any]


def match_data(match: MatchReview) -> Data:
    return {
        "heading": harmless(summary.heading_words(match)),
        "result": summary.score_words(match),
        "ledger": _ledger(match),
        "rounds": list(map(_round, match.rounds)),
    }


def problem_data(problem: Problem) -> Data:
    """A `general` warning, such as that of an engine fitted to other rules, is about a whole log."""
    general = problem.level == "warning" and problem.line is None
    cause, _, details = replace(problem, level="error").describe().partition("\n")  # The page shows the level apart.
    return {"level": problem.level, "cause": cause, "details": details, "general": general}


def _round(round: RoundReview) -> Data:
    return {
        "number": round.number,
        "result": sentence(summary.result_words(round)),
        "score": round.deal.score,
        "lost": _points(round.lost),
        "ledger": _ledger(round),
        "draws": summary.draws_words(round),
        "findings": list(map(_finding, round.findings)),
        "decisions": [_decision(decision, round) for decision in round.decisions],
        "end": _position(round.end),
        "endedByJoker": round.ending == "joker",
    }


def _ledger(review: MatchReview | RoundReview) -> Data | None:
    ledger, for_match = review.ledger, review.given_for_match
    if ledger is None:
        return None
    entries = ledger._replace(choices=ledger.choices + for_match)._asdict() | {"forMatch": -for_match}
    return {"verdict": summary.luck_verdict(ledger, for_match), "total": round(sum(ledger)), **entries}


def _position(position: Position) -> Data:
    melds, loose, deadwood = position.melds
    return {
        "melds": list(map(_codes, melds)),
        "loose": _codes(loose),
        "deadwood": deadwood,
        "upcard": position.upcard and position.upcard.code,
        "gone": _codes(position.discards),
        "forgotten": position.forgotten,
        "stock": position.stock,
        "jokersLeft": position.jokers_left,
        "jokersDrawn": position.jokers_drawn,
    }


def _decision(decision: Decision, round: RoundReview) -> Data:
    position, moves = decision.position, [option.move for option in decision.options]
    hint = Hint(position, decision.evaluation, decision.earlier)
    draws = [draw for draw in round.draws if draw.turn == decision.turn and position.must_discard]
    return {
        "turn": decision.turn,
        "line": decision.line,
        "position": _position(position),
        "drawn": decision.drawn and decision.drawn.code,
        "taken": position.taken is not None,
        "luck": _points(sum(draw.luck for draw in draws)) if draws else None,
        "joker": any(draw.card == JOKER for draw in draws),
        "did": summary.played_words(decision),
        "played": moves.index(decision.played),
        "best": moves.index(decision.best),
        "options": [_option(option, decision, hint) for option in decision.options],
        "findings": [_finding(each) for each in decision.findings if not is_verdict(each, decision)],
        **_verdict(decision),
    }


def _verdict(decision: Decision) -> Data:
    evaluation = decision.evaluation
    marks = {
        "approximate": evaluation.approximate,
        "assisted": decision.assisted,
        "too close to call": evaluation.too_close(evaluation.option(decision.played)),
        "match score": evaluation.basis == "match" or decision.for_match,
    }
    verdict: Data = {"marks": [mark for mark, holds in marks.items() if holds], "assisted": decision.assisted}
    if not decision.fault:
        grade = "best" if decision.played == decision.best else "fine"
        return verdict | {"grade": grade, "verdict": sentence(no_fault_words(decision))}
    return verdict | {
        "grade": decision.severity,
        "verdict": f"{sentence(fault_words(decision))}, cost {cost_words(decision)}",
        "cost": decision.cost,
        "leak": decision.reason and decision.reason.leak.label,
    }


def _option(option: Option, decision: Decision, hint: Hint) -> Data:
    position, move = decision.position, option.move
    if move == decision.best:
        reason = " ".join(hint.reasons)
    elif move == decision.played and decision.reason:
        reason = decision.reason.text
    else:
        reason = hint.against(option)
    data: Data = {
        "action": move.action,
        "card": move.card and move.card.code,
        "words": sentence(move_words(option)) + (f", then discard {option.then_discard}" if move == TAKE else ""),
        "value": _points(option.value),
        "deadwood": option.deadwood,
        "reason": reason,
    }
    if move.action == "knock":
        if undercut := position.knock_odds(option.deadwood).undercut_chance:
            data["undercut"] = percent(undercut)
    else:
        data |= {"ginOuts": _codes(option.gin_outs), "meldOuts": _codes(_shape(option, position).meld_outs)}
    if option.then_discard:
        data["thenDiscard"] = option.then_discard.code
    if option.win_chance is not None:
        data["win"] = f"{option.win_chance:.1%}"
    if option.rollout and decision.evaluation.rolled_out:
        data["error"] = _points(option.rollout.standard_error)
    if decision.evaluation.too_close(option):
        data["tooClose"] = True
    return data


def _shape(option: Option, position: Position) -> Shape:
    """The ten cards that the move keeps."""
    hand = position.after(TAKE).hand if option.move == TAKE else position.hand
    return Shape(position, tuple(card for card in hand if card not in (option.move.card, option.then_discard)))


def _finding(finding: Finding) -> Data:
    return {name: harmless(getattr(finding, name)) for name in ("advisor", "kind", "severity", "message")}


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def _points(points: float) -> float:
    """The page shows one decimal. With four, its own rounding all but never differs from the terminal's."""
    return round(points, 4)
