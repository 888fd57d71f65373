"""A move that was played, with its verdict."""

from ginreplay.game.cards import JOKER
from ginreplay.game.moves import Move
from ginreplay.language import tr
from ginreplay.logs import harmless
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import better_words, is_right_for_match, played_words, verdict_words
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.views.model.basics import (
    comments_shown,
    findings_json,
    move_json,
    position_json,
    position_model,
    rounded,
)
from ginreplay.views.model.options import Detail, measure_shown, options_json, options_model, order_shown
from ginreplay.views.model.shapes import DecisionJson, OptionJson, PositionJson
from ginreplay.views.model.shown import DecisionShown, MarkShown

_LEADING = 4  # The other discards are mostly cards out of melds.


def decision_json(decision: Decision) -> DecisionJson:
    position = decision.position
    return _decision(decision, position_json(position), options_json(position, decision.evaluation))


def decision_model(decision: Decision) -> DecisionJson:
    """A decision on its own, with every move explained."""
    return decision_in_round(decision, None, options_model(decision.evaluation, Detail(flagged=_flagged(decision))))


def decision_in_round(decision: Decision, round: RoundReview | None, options: list[OptionJson]) -> DecisionJson:
    model = _decision(decision, position_model(decision.position), options)
    model["shown"] = decision_shown(decision, round)
    return model


def brief_options(decision: Decision, depth: int | None) -> list[OptionJson]:
    """A turn's options in a whole review. At a low depth fewer are explained, or that would take most of the time."""
    if depth not in (0, 1):
        detail = Detail(_flagged(decision), explained={decision.best, decision.played})
    elif decision.fault:
        detail = Detail(decision.played, explained={decision.played})
    else:
        detail = Detail(explained=(), mapped=_LEADING if depth == 1 else 0)
    return options_model(decision.evaluation, detail)


def decision_shown(decision: Decision, round: RoundReview | None = None) -> DecisionShown:
    """Its `round` adds luck and notes."""
    moves, reason = [option.move for option in decision.options], decision.reason
    priced = decision.evaluation.priced
    as_good = decision.grade == "best" or is_right_for_match(decision) or not (priced or decision.fault)
    shown: DecisionShown = {
        "name": turn_name(decision),
        "played": moves.index(decision.played),
        "best": moves.index(decision.best),
        "order": order_shown(decision.evaluation),
        "drawn": decision.drawn.code if decision.drawn else None,
        "did": played_words(decision),
        "grade": decision.grade,
        "verdict": verdict_words(decision),
        "better": None if as_good else better_words(decision),
        "leak": reason.leak.label if reason and reason.principle else None,
        "principle": reason.principle.text if reason and reason.principle else None,
        "measure": measure_shown(decision.evaluation),
        "marks": _marks(decision),
        "comments": comments_shown(decision.findings),
        "luck": None,
        "joker": False,
        "notes": [],
        "before": None,
    }
    if round and decision.position.must_discard:
        if draws := [draw for draw in round.draws if draw.turn == decision.turn]:
            shown["luck"] = None if round.close or not priced else f"{sum(draw.luck for draw in draws):+z.1f}"
            shown["joker"] = any(draw.card == JOKER for draw in draws)
        if decision.turn in round.notes:
            shown["notes"] = [harmless(round.notes[decision.turn])]
        if decision.turn in round.resumed:
            shown["before"] = tr("The turns before this one were not written down, and are not graded.")
    return shown


def turn_name(decision: Decision) -> str:
    if decision.position.upcard:
        return tr("Turn {turn}, the upcard", turn=decision.turn)
    return tr("Turn {turn}", turn=decision.turn)


def _flagged(decision: Decision) -> Move | None:
    return decision.played if decision.fault else None


def _decision(decision: Decision, position: PositionJson, options: list[OptionJson]) -> DecisionJson:
    evaluation, reason = decision.evaluation, decision.reason
    return {
        "turn": decision.turn,
        "line": decision.line,
        "position": position,
        "played": move_json(decision.played),
        "best": move_json(decision.best),
        "loss": rounded(decision.loss),
        "win_loss": None if decision.win_loss is None else rounded(decision.win_loss),
        "cost": rounded(decision.cost),
        "severity": decision.severity,
        "fault": decision.fault,
        "reason": reason.text if reason else None,
        "leak": reason.leak.value if reason else None,
        "principle": reason.principle.text if reason and reason.principle else None,
        "basis": evaluation.basis,
        "for_match": decision.for_match,
        "approximate": evaluation.approximate,
        "assisted": decision.assisted,
        "options": options,
        "findings": findings_json(decision.findings),
    }


def _marks(decision: Decision) -> list[MarkShown]:
    evaluation = decision.evaluation
    marks: list[MarkShown] = []
    if not evaluation.priced:
        marks.append({"name": tr("stock unknown"), "meaning": tr("Only an error at any size of stock is flagged.")})
    elif evaluation.approximate:
        marks.append({"name": tr("approximate"), "meaning": tr("Forgotten cards make the values less exact.")})
    if decision.assisted:
        marks.append({"name": tr("assisted"), "meaning": tr("You saw advice on this turn, so none of it is counted.")})
    if evaluation.basis == "match" or decision.for_match:
        meaning = tr("Judged by the chance to win the match, not by points.")
        marks.append({"name": tr("match score"), "meaning": meaning})
    return marks
