"""The draw map: what each next card is worth to one discard over another."""

from functools import cache
from itertools import islice

from ginreplay.engine import Evaluation
from ginreplay.game.cards import JOKER, Card, code_of
from ginreplay.game.position import Position
from ginreplay.language import template, tr
from ginreplay.verdicts.reasons import DrawMap, draw_maps
from ginreplay.verdicts.words import draw_name
from ginreplay.views.model.basics import card_codes, move_json, rounded
from ginreplay.views.model.shapes import WhyJson
from ginreplay.views.model.shown import DrawMapShown, KeyDrawShown

_WIDE = 9.95  # From this gain on, a decimal would not fit a cell of the grid.
_TITLE = template("Throwing {better} against throwing {worse}: what each next card is worth, in points")
_TITLE_FOR_MATCH = template(
    "Throwing {better} against throwing {worse}: what each next card is worth, in percentage points of winning chance"
)


def why_json(draws: DrawMap) -> WhyJson:
    """The chances are not rounded, so that they add up to 1."""
    return {
        "better": move_json(draws.better),
        "worse": move_json(draws.worse),
        "unit": "percentage points" if draws.for_match else "points",
        "draws": [
            {"card": code_of(draw.card), "chance": draw.chance, "gain": rounded(draw.gain)} for draw in draws.draws
        ],
    }


def draw_maps_shown(
    position: Position, evaluation: Evaluation, most: int | None, in_words: bool
) -> dict[Card | None, DrawMapShown]:
    """The maps of the best discards, by the card thrown."""
    if most == 0:
        return {}
    codes, leading = _next_codes(position), islice(draw_maps(position, evaluation).items(), most)
    return {card: _map_shown(draws, codes, in_words) for card, draws in leading}


def draw_map_shown(draws: DrawMap) -> DrawMapShown:
    return _map_shown(draws, _next_codes(draws.position), in_words=True)


def _next_codes(position: Position) -> list[str]:
    return [*card_codes(position.unseen), JOKER]


def _map_shown(draws: DrawMap, codes: list[str], in_words: bool) -> DrawMapShown:
    """`in_words` adds the key draws and the summary, which are far slower than the figures."""
    better, worse = draws.better.card, draws.worse.card
    assert better and worse
    return {
        "better": better.code,
        "worse": worse.code,
        "title": tr(_TITLE_FOR_MATCH if draws.for_match else _TITLE, better=better, worse=worse),
        "plus": tr("Better for throwing {card}", card=better),
        "minus": tr("Better for throwing {card}", card=worse),
        "cards": codes,
        "gains": [_tenths(round(10 * gain)) if abs(gain) < _WIDE else f"{gain:+.0f}" for gain in draws.gains],
        "levels": list(draws.levels),
        "key": _key_draws(draws) if in_words else [],
        "summary": draws.summary if in_words else None,
    }


@cache  # A page has hundreds of gains for each turn, and few different ones.
def _tenths(count: int) -> str:
    return f"{count / 10:+.1f}"


def _key_draws(draws: DrawMap) -> list[KeyDrawShown]:
    return [
        {
            "card": code_of(draw.card),
            "name": draw_name(draw.card),
            "gain": f"{draw.gain:+z.1f}",
            "favours": str((draws.better if draw.gain >= 0 else draws.worse).card),
            "effect": draws.effect(draw),
        }
        for draw in draws.key
    ]
