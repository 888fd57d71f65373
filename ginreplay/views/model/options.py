"""The legal moves of a position, with their values."""

from collections.abc import Collection
from typing import NamedTuple

from ginreplay.engine import Evaluation
from ginreplay.game.moves import TAKE, Move, Option
from ginreplay.game.position import Position
from ginreplay.language import tr, trn
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.reasons import Reason, why_not
from ginreplay.verdicts.reasons.shapes import Shape
from ginreplay.verdicts.remarks import (
    figure,
    gap_figure,
    move_label,
    plan_words,
    play_on_label,
    standing_words,
    win_figure,
)
from ginreplay.verdicts.words import percent
from ginreplay.views.model.basics import DIGITS, card_codes, rounded
from ginreplay.views.model.draws import draw_maps_shown
from ginreplay.views.model.shapes import OptionJson, RolloutJson
from ginreplay.views.model.shown import FiguresShown

_CHANCE_DIGITS = 6  # As many as percentage points have.


class Detail(NamedTuple):
    """How much to work out. All of it, for every turn, would take many times as long as the review."""

    flagged: Move | None = None
    """The played move, if it is flagged. It gets the full reason, however small its cost."""
    explained: Collection[Move] | None = None
    """The moves that get a reason. None is all of them, and also puts their draw maps into words."""
    mapped: int | None = None
    """How many of the leading discards get a draw map. None is all of them."""


def measure_shown(evaluation: Evaluation) -> str:
    return tr("Chance to win the match") if evaluation.basis == "match" else tr("Expected points for the round")


def options_json(position: Position, evaluation: Evaluation) -> list[OptionJson]:
    return [_option_json(option, position, evaluation) for option in evaluation.options]


def order_shown(evaluation: Evaluation) -> list[int]:
    places = {option.move: place for place, option in enumerate(evaluation.options)}
    return [places[option.move] for option in evaluation.ranked]


def options_model(evaluation: ExplainedEvaluation, detail: Detail) -> list[OptionJson]:
    position = evaluation.position
    models = options_json(position, evaluation)
    if not evaluation.priced:
        detail = Detail(detail.flagged, explained=[detail.flagged] if detail.flagged else [], mapped=0)
    maps = draw_maps_shown(position, evaluation, detail.mapped, in_words=detail.explained is None)
    for model, option, share in zip(models, evaluation.options, _shares(evaluation), strict=True):
        action, card = option.move
        explained = detail.explained is None or option.move in detail.explained
        with_outs = action != "knock" and (explained or option is evaluation.best)
        model["shown"] = {
            **figures_shown(evaluation, option),
            "words": _words(option, position),
            "share": share,
            "standing": standing_words(evaluation, option),
            "facts": _facts(option, position, evaluation),
            "reason": _reason(evaluation, option, detail).text if explained else None,
            "meld_outs": card_codes(_shape(option, position).meld_outs) if with_outs else None,
            "draws": maps.get(card) if action == "discard" else None,
        }
    return models


def figures_shown(evaluation: Evaluation, option: Option) -> FiguresShown:
    return {
        "label": move_label(option),
        "figure": figure(evaluation, option),
        "points": f"{option.value:+z.1f}" if evaluation.priced else "?",
        "win": None if option.win_chance is None else win_figure(option),
        "error": _error(evaluation, option),
        "gap": gap_figure(evaluation, option),
        "too_close": evaluation.too_close(option),
    }


def _error(evaluation: Evaluation, option: Option) -> str | None:
    if not option.rollout or not evaluation.rolled_out:
        return None
    error = option.rollout.standard_error
    return f"±{error:.2%}" if evaluation.basis == "match" else f"±{error:.2f}"


def _reason(evaluation: ExplainedEvaluation, option: Option, detail: Detail) -> Reason:
    if option.move in (evaluation.best.move, detail.flagged):
        return evaluation.reason(option.move)
    return why_not(evaluation.position, evaluation, option, evaluation.earlier)


def _option_json(option: Option, position: Position, evaluation: Evaluation) -> OptionJson:
    move = option.move
    value = rounded(option.value) if evaluation.priced else None
    model: OptionJson = {"action": move.action, "value": value, "deadwood": option.deadwood}
    if move.card:
        model["card"] = move.card.code
    if move.action != "knock":
        model["gin_outs"] = card_codes(option.gin_outs)
    elif evaluation.priced:
        model["undercut_chance"] = position.knock_odds(option.deadwood).undercut_chance
    if option.then_discard:
        model["then_discard"] = option.then_discard.code
        model["then_knock"] = option.then_knock
    if option.win_chance is not None:
        model["win_chance"] = rounded(option.win_chance, _CHANCE_DIGITS)
    if option.rollout:
        model["rollout"] = _rollout_json(option, evaluation)
    return model


def _rollout_json(option: Option, evaluation: Evaluation) -> RolloutJson:
    rollout = option.rollout
    assert rollout
    digits = _CHANCE_DIGITS if evaluation.basis == "match" else DIGITS
    return {
        "rounds": rollout.rounds,
        "standard_error": rounded(rollout.standard_error, digits),
        "gap_error": rounded(rollout.gap_error, digits),
        "gin": rounded(rollout.gin),
        "knock": rounded(rollout.knock),
        "undercut": rounded(rollout.undercut),
        "joker": rounded(rollout.joker),
        "too_close": evaluation.too_close(option),
    }


def _words(option: Option, position: Position) -> str:
    could_knock = option.move.action == "discard" and option.deadwood <= position.rules.knock_limit
    return play_on_label(option) if could_knock else plan_words(position, option)


def _shares(evaluation: Evaluation) -> list[float]:
    """Bars for points start at zero, or at the lowest value if that is less."""
    if not evaluation.priced:
        return [0.0] * len(evaluation.options)
    if evaluation.basis == "match":
        return [round(option.win_chance or 0.0, 3) for option in evaluation.options]
    values = [option.value for option in evaluation.options]
    low, high = min(0.0, *values), max(0.0, *values)
    return [round((value - low) / (high - low or 1), 3) for value in values]


def _facts(option: Option, position: Position, evaluation: Evaluation) -> list[str]:
    facts = [tr("deadwood {deadwood}", deadwood=option.deadwood)]
    if option.gin_outs:
        facts.append(trn("{count} gin out", "{count} gin outs", len(option.gin_outs)))
    if not evaluation.priced:
        return facts
    if option.move.action == "knock" and (undercut := position.knock_odds(option.deadwood).undercut_chance):
        facts.append(tr("undercut {chance}", chance=percent(undercut)))
    if evaluation.basis == "match":
        facts.append(tr("{points} points", points=f"{option.value:+z.1f}"))
    elif option.win_chance is not None:
        facts.append(tr("wins the match {chance}", chance=win_figure(option)))
    if error := _error(evaluation, option):
        facts.append(tr("error {error}", error=error))
    return facts


def _shape(option: Option, position: Position) -> Shape:
    """The ten cards that the move keeps."""
    hand = position.after(TAKE).hand if option.move == TAKE else position.hand
    return Shape(position, tuple(card for card in hand if card not in (option.move.card, option.then_discard)))
