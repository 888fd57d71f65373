"""The draw map in one line, for the screens that have no room for its grid."""

from collections.abc import Sequence

from ginreplay.engine import Evaluation
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.verdicts.judge import EQUAL
from ginreplay.verdicts.reasons.draw_map import DrawGain, draw_map

_SHOWN = 3  # Draws for each discard: what fits a line of 80 columns.


def key_draws_words(position: Position, evaluation: Evaluation, against: Move | None = None) -> str:
    """The next cards that favour the best discard, or the one it is set `against`: by default the first worse one."""
    best = evaluation.best
    worse = (option for option in evaluation.discards if evaluation.gap(option) > EQUAL)
    other = next((option for option in worse if against in (None, option.move)), None)
    if best.move.action != "discard" or not other:
        return ""
    draws = draw_map(position, evaluation, best, other)
    unit = "%" if draws.for_match else ""
    sides = {best.move.card: draws.favouring_better, other.move.card: draws.favouring_worse}
    parts = [f"throwing {card}: {_gains(favouring, unit)}" for card, favouring in sides.items() if favouring]
    return f"Draws that favour {'; '.join(parts)}" if parts else ""


def _gains(draws: Sequence[DrawGain], unit: str) -> str:
    return ", ".join(f"{draw.card} +{abs(draw.gain):.0f}{unit}" for draw in draws[:_SHOWN])
