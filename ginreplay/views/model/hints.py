"""A hint."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation, engine_info
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.language import tr, trn
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.remarks import move_label
from ginreplay.views.model.basics import engine_json, move_json, position_json, position_model
from ginreplay.views.model.draws import draw_map_shown, why_json
from ginreplay.views.model.options import Detail, measure_shown, options_json, options_model, order_shown
from ginreplay.views.model.shapes import HintJson
from ginreplay.views.model.shown import HintShown

_ADVICE_SHOWN = 3  # Moves of each other advisor.


def hint_json(hint: Hint) -> HintJson:
    evaluation = hint.evaluation
    model: HintJson = {
        "best": move_json(evaluation.best.move),
        "answer": hint.answer,
        "reason": hint.reason.text,
        "knock_reason": against.text if (against := hint.knock_reason) else None,
        "basis": evaluation.basis,
        "approximate": evaluation.approximate,
        "engine": engine_json(hint.position.rules),
        "position": position_json(hint.position),
        "options": options_json(hint.position, evaluation),
        "advice": [{"advisor": name, "moves": list(map(move_json, moves))} for name, moves in hint.advice],
    }
    if hint.draw_map:
        model["why"] = why_json(hint.draw_map)
    return model


def hint_shown(hint: Hint) -> HintShown:
    evaluation, principle = hint.evaluation, hint.reason.principle
    return {
        "best": evaluation.options.index(evaluation.best),
        "order": order_shown(evaluation),
        "engine": engine_info(hint.position.rules).note,
        "why": draw_map_shown(hint.draw_map) if hint.draw_map else None,
        "assumed": _assumed_words(hint.position),
        "measure": measure_shown(evaluation),
        "principle": principle.text if principle else None,
        "advice": [{"advisor": name, "words": _ranking_words(moves, evaluation)} for name, moves in hint.advice],
    }


def hint_model(hint: Hint, brief: bool = False) -> HintJson:
    """A `brief` one explains only the best move, which is quicker."""
    model = hint_json(hint)
    model["position"] = position_model(hint.position)
    model["options"] = options_model(hint.explained, Detail(explained=[hint.evaluation.best.move] if brief else None))
    model["shown"] = hint_shown(hint)
    return model


def _ranking_words(moves: Sequence[Move], evaluation: Evaluation) -> str:
    shown = enumerate(moves[:_ADVICE_SHOWN], 1)
    return "  ".join(f"{rank}. {move_label(evaluation.option(move))}" for rank, move in shown)


def _assumed_words(position: Position) -> str:
    stock = trn(
        "a stock of {stock} with {count} joker in it",
        "a stock of {stock} with {count} jokers in it",
        position.jokers_left,
        stock=position.stock,
    )
    gone = trn("{count} card gone", "{count} cards gone", len(position.discards))
    if position.forgotten:
        gone = trn(
            "{count} card gone and {unknown} unknown, so the values are approximate",
            "{count} cards gone and {unknown} unknown, so the values are approximate",
            len(position.discards),
            unknown=position.forgotten,
        )
    if position.score:
        return tr("a score of {score}, {stock}, {gone}", score=position.score, stock=stock, gone=gone)
    return tr("{stock}, {gone}", stock=stock, gone=gone)
