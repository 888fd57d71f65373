"""The stock as it lies turned over. Its places are counted, and not its marks, since tight rows hide some."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ginreplay.video.finder import Mark
from ginreplay.video.scenes import Scene, rows_of

_FEW_HOLES, _SHARE_OF_HOLES = 3, 0.3  # Cards with more empty places among them than both do not lie in even rows.
_BESIDE = 2.3  # Steps of a row. A joker that is this near a card lies in the rows too.
_ALONE = 15  # Sizes of a mark. One that is this far from all the others is no part of the stock.


class Spread(NamedTuple):
    cards: int
    holes: list[int]
    """The places before the last card that show none, from the top left. Each hides a joker or a missed card."""


def spread_of(turned: Sequence[Mark], scene: Scene, drawn_jokers: Sequence[Mark]) -> Spread:
    """`turned` are the marks that name cards of the stock. A joker drawn in play may lie at the head of their rows."""
    turned = [mark for mark in turned if len(turned) <= 2 or not _lies_alone(mark, turned)]
    rows = [[turned[number] for number in row] for row in rows_of(turned)]
    gaps = [right.x - left.x for row in rows for left, right in pairwise(row)]
    if not gaps or not (step := sorted(gaps)[len(gaps) // 3]):
        return Spread(len(turned), [])
    step = fmean(gap for gap in gaps if round(gap / step) == 1)  # A small error in it adds up along a row.
    jokers = [each.mark for each in scene.jokers]
    beside = [each for each in jokers if any(math.dist(each[:2], card[:2]) < _BESIDE * step for card in turned)]
    left, *_, right = sorted(each.x for each in (*beside, *turned))
    across = round((right - left) / step) + 1

    def places(marks: Sequence[Mark]) -> set[int]:
        return {
            number * across + column
            for mark in marks
            for number, row in enumerate(rows)
            if abs(min(row, key=lambda each: abs(each.x - mark.x)).y - mark.y) < mark.size
            and 0 <= (column := round((mark.x - left) / step)) < across
        }

    start, end = int(0 in places(drawn_jokers)), max(places(turned)) + 1
    if end + 1 in places(jokers):  # The last joker lies on the one before it.
        end += 1
    # A card that is misread as one already played still fills its place.
    filled = places([each.mark for each in scene.cards])
    holes = [place - start for place in range(start, end) if place not in filled]
    if len(holes) > max(_FEW_HOLES, _SHARE_OF_HOLES * end):
        return Spread(len(turned), [])
    return Spread(end - start - len(holes), holes)


def _lies_alone(mark: Mark, marks: Sequence[Mark]) -> bool:
    return all(other is mark or math.dist(mark[:2], other[:2]) > _ALONE * mark.size for other in marks)
