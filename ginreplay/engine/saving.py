"""Evaluations as lists, numbers and strings, so that they can be saved as JSON."""

from base64 import b64decode, b64encode
from typing import Any

from ginreplay.engine.evaluation import Evaluation
from ginreplay.game.cards import DECK, from_bits, to_bits
from ginreplay.game.moves import DRAW, KNOCK, TAKE, Move, Option, Rollout

_CARDS = {card.code: card for card in DECK}
MOVES = [TAKE, DRAW, KNOCK, *(Move("discard", card) for card in DECK), *(Move("knock", card) for card in DECK)]
_NUMBERS = {move: number for number, move in enumerate(MOVES)}


def to_plain(evaluation: Evaluation) -> dict[str, Any]:
    return {
        **evaluation._asdict(),
        "options": [_plain_option(option) for option in evaluation.options],
        "best": evaluation.options.index(evaluation.best),
        "draw_values": b64encode(evaluation.draw_values).decode(),
    }


def from_plain(plain: dict[str, Any]) -> Evaluation:
    """The inverse of `to_plain`. Damaged data raises ValueError, TypeError or LookupError."""
    options = tuple(_option(*fields) for fields in plain["options"])
    rebuilt = {"options": options, "best": options[plain["best"]], "draw_values": b64decode(plain["draw_values"])}
    return Evaluation(**plain | rebuilt)


def _plain_option(option: Option) -> list[Any]:
    move, value, deadwood, gin_outs, win_chance, rollout, then_discard, *rest = option
    then = then_discard.code if then_discard else None
    return [_NUMBERS[move], value, deadwood, to_bits(gin_outs), win_chance, rollout, then, *rest]


def _option(
    move: int, value: float, deadwood: int, gin_outs: int, win_chance: Any, rollout: Any, then: Any, *rest: Any
) -> Option:
    return Option(
        MOVES[move],
        value,
        deadwood,
        from_bits(gin_outs) if gin_outs else (),
        win_chance,
        Rollout(*rollout) if rollout else None,
        _CARDS[then] if then else None,
        *rest,
    )
