"""A hint."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.words import move_words, plural
from ginreplay.views.model.basics import move_json, position_json, position_model
from ginreplay.views.model.options import measure_shown, options_json, options_model
from ginreplay.views.model.shapes import HintJson
from ginreplay.views.model.shown import HintShown

_ADVICE_SHOWN = 3  # Moves of each other advisor.


def hint_json(hint: Hint) -> HintJson:
    evaluation = hint.evaluation
    return {
        "best": move_json(evaluation.best.move),
        "answer": hint.answer,
        "reason": hint.reason.text,
        "basis": evaluation.basis,
        "approximate": evaluation.approximate,
        "position": position_json(hint.position),
        "options": options_json(hint.position, evaluation),
        "advice": [{"advisor": name, "moves": list(map(move_json, moves))} for name, moves in hint.advice],
    }


def hint_shown(hint: Hint) -> HintShown:
    evaluation, principle = hint.evaluation, hint.reason.principle
    return {
        "best": evaluation.options.index(evaluation.best),
        "assumed": _assumed_words(hint.position),
        "measure": measure_shown(evaluation),
        "principle": principle.text if principle else None,
        "advice": [{"advisor": name, "words": _ranking_words(moves, evaluation)} for name, moves in hint.advice],
    }


def hint_model(hint: Hint, every_reason: bool = True) -> HintJson:
    """Without `every_reason`, only the best move is explained, which is quicker."""
    evaluation = hint.evaluation
    explained = evaluation.options if every_reason else [evaluation.best]
    model = hint_json(hint)
    model["position"] = position_model(hint.position)
    model["options"] = options_model(hint, [option.move for option in explained])
    model["shown"] = hint_shown(hint)
    return model


def _ranking_words(moves: Sequence[Move], evaluation: Evaluation) -> str:
    shown = enumerate(moves[:_ADVICE_SHOWN], 1)
    return "  ".join(f"{rank}. {move_words(evaluation.option(move))}" for rank, move in shown)


def _assumed_words(position: Position) -> str:
    parts = [f"a stock of {position.stock} with {plural(position.jokers_left, 'joker')} in it"]
    gone = f"{plural(len(position.discards), 'card')} gone"
    if position.forgotten:
        parts.append(f"{gone} and {position.forgotten} unknown, so the values are approximate")
    else:
        parts.append(gone)
    if position.score:
        parts.append(f"at {position.score}")
    return ", ".join(parts)
