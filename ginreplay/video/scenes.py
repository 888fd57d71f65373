"""From marks to what lies on the table: one sighting a card, the place that it lies in, and the rows."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise, permutations
from operator import or_
from typing import NamedTuple

import numpy as np

from ginreplay.video.finder import JOKER, Mark
from ginreplay.video.watching import Still

# Lengths are in sizes of a mark.
_PLACE = 0.7  # Marks that are closer than this lie in one place.
_AROUND = 3.0  # A new place is taken to have the use of those within this distance.
_LEVEL = 1.2  # Neighbours in a row differ in height by less than this.
_EVEN = 1.4  # In an evenly spaced row, no gap is this many times the next.
_WIDEST = 12  # No card is wider.
_FACE = 7  # A card's picture lies within this of its mark, across and down.
_NEXT_ROW = 2  # The tightest rows are further apart than this, so that they show their suits.
_JOKER_SPREAD = 4.5  # Joker marks that are closer than this, and not level, are one card's corner and picture.
_TWINS = 6  # If so many different cards show a second mark at one distance, the deck has two marks on top.
_READINGS = 4  # How many readings of a mark the rules may choose from.
_FAR_OFF = 10  # Log-odds against a reading that rule it out.
_LEFT_OUT = 0.4  # A mark that is less likely a card is left out.
_JOKER_LEFT_OUT = 0.6  # The same for a joker, since no move bears it out.
_JACK = 0.1  # In a row of cards, a mark with this chance of being a jack is no joker.
_SOON = 3  # Scenes. An upcard that is taken lies in the hand's row by then.
_ODD_SIZE = 2  # A mark that is this many times larger or smaller than the others is a logo, or a part of a picture.
_CLEAR = 0.9  # A mark is clear at this share of the scene's usual. 99 true marks in 100 are, and few false ones.
_UNCLEAR = 0.7  # A lone mark whose name is this much less sure than usual is often a part of a court card's picture.
_FAINT_ALONE, _FAINT = 0.95, 0.85  # Half of the marks below these shares are false or misread.


class Sighting(NamedTuple):
    mark: Mark
    place: int
    """One bit, the same for all that lie there at any time."""
    around: int
    """The bits of the places near it."""
    readings: tuple[tuple[int, float], ...]
    """The likeliest cards, each with the log of how much less likely it is than the first."""


class Scene(NamedTuple):
    time: float
    cards: list[Sighting]
    """The clearest first."""
    jokers: list[Sighting]
    rows: list[list[int]]
    """The cards that lie side by side and evenly spaced, by their places in `cards`. A lone card is a row too."""
    in_rows: int
    """The cards in rows of three or more. This and the next two are bit sets."""
    clear: int
    coming: int = 0
    """The cards that soon show clearly, or in a row. That bears out a faint sighting of one here."""

    def is_faint(self, number: int) -> bool:
        """Whether a sighting is too weak to bring in a new card: its mark is less sure than the scene's usual."""
        mark, usual = self.cards[number].mark, self.cards[len(self.cards) // 2].mark
        if self.coming >> self.cards[number].readings[0][0] & 1:
            return False
        if [number] not in self.rows:
            return mark.card < _FAINT * usual.card
        # A small one may be the foot of a 9, which is a 6 upside down.
        least = _FAINT_ALONE if mark.size < _FAINT * usual.size else _UNCLEAR
        return mark.card < _FAINT_ALONE * usual.card or bool(mark.chances.max() < least * usual.chances.max())


def scenes_of(stills: Sequence[Still]) -> list[Scene]:
    twin, places = _twin_distance(stills), _Places()
    scenes: list[Scene] = []
    sightings: dict[int, Sighting] = {}
    pictures: set[tuple[int, int, int]] = set()
    for still in stills:
        cards: list[Sighting] = []
        jokers: list[Sighting] = []
        marks = list(_without_pictures(_plausible(still.marks), pictures))
        seconds = _second_corners(marks, twin) if twin else set()
        jacks = _jacks(marks)
        for mark in sorted(marks, key=_clearness, reverse=True):
            if id(mark) not in sightings:
                sightings[id(mark)] = Sighting(mark, *places.of(mark), _readings(mark))
            if mark.chances[JOKER] < 0.5 or id(mark) in jacks:
                cards += [sightings[id(mark)]] * (id(mark) not in seconds)
            elif (
                _clearness(mark) >= _JOKER_LEFT_OUT
                and id(mark) not in seconds
                and not any(_one_joker(mark, other.mark) for other in jokers)
            ):
                jokers.append(sightings[id(mark)])
        rows = _even_rows([each.mark for each in cards])
        neighbours = _neighbours([each.mark for each in cards], rows)
        jokers = [each for each in jokers if not any(_between(each.mark, *pair) for pair in neighbours)]
        in_rows = [cards[number] for row in rows if len(row) > 2 for number in row]
        clear = [each for each in cards if _clearness(each.mark) >= _CLEAR]
        scenes.append(Scene(still.time, cards, jokers, rows, _bits(in_rows), _bits(clear)))
    return [scene._replace(coming=_coming(scene, scenes[at + 1 : at + 1 + _SOON])) for at, scene in enumerate(scenes)]


def _coming(scene: Scene, later: Sequence[Scene]) -> int:
    clear = later[0].clear & ~scene.clear if later else 0
    return reduce(or_, (each.in_rows & ~scene.in_rows for each in later), clear)


def _plausible(marks: Sequence[Mark]) -> list[Mark]:
    marks = [mark for mark in marks if mark.card >= _LEFT_OUT]
    usual = np.median([mark.size for mark in marks] or [1])
    return [mark for mark in marks if 1 / _ODD_SIZE < mark.size / usual < _ODD_SIZE]


def _jacks(marks: Sequence[Mark]) -> set[int]:
    """The ids of the marks that may be jacks. Some jokers have a J too, so the finder can take a jack for one."""
    in_rows = (marks[number] for row in _even_rows(marks) if len(row) > 2 for number in row)
    return {id(mark) for mark in in_rows if mark.chances[10:JOKER:13].sum() > _JACK}


def _without_pictures(marks: list[Mark], pictures: set[tuple[int, int, int]]) -> Iterator[Mark]:
    """An unclear mark on a clear card's face is a part of its picture, unless it is in line with a clear one.

    `pictures` keeps the card, and how far across and down, since that part may look clear another time.
    """
    least = _CLEAR * np.median([_clearness(mark) for mark in marks] or [0])
    clear = [mark for mark in marks if _clearness(mark) >= least]
    neighbours = _neighbours(clear, _even_rows(clear))
    for mark in marks:
        if _clearness(mark) < _UNCLEAR * least and any(_between(mark, *pair) for pair in neighbours):
            continue
        near = [(each, _across(each, mark), (mark.y - each.y) / each.size) for each in clear if each is not mark]
        if not any(
            abs(x) < _WIDEST and abs(y) < _LEVEL and 1 / _EVEN < mark.size / each.size < _EVEN for each, x, y in near
        ):
            on = {
                (int(each.chances.argmax()), round(x), round(y))
                for each, x, y in near
                if min(x, y) > -_PLACE and _LEVEL < max(x, y) < _FACE
            }
            if on and (_clearness(mark) < least or on & pictures):
                pictures |= on
                continue
        yield mark


def _clearness(mark: Mark) -> float:
    return float(mark.card * mark.chances.max())


def _bits(cards: Sequence[Sighting]) -> int:
    return sum({1 << each.readings[0][0] for each in cards})


def rows_of(marks: Sequence[Mark]) -> list[list[int]]:
    """The marks' numbers, in rows from the top down and from left to right."""
    rows: list[list[int]] = []
    for number, mark in sorted(enumerate(marks), key=lambda each: each[1].x):
        level = (row for row in rows if abs(marks[row[-1]].y - mark.y) < _LEVEL * mark.size)
        if row := min(level, key=lambda row: math.dist(marks[row[-1]][:2], mark[:2]), default=None):
            row.append(number)
        else:
            rows.append([number])
    return sorted(rows, key=lambda row: marks[row[0]].y)


def _even_rows(marks: Sequence[Mark]) -> list[list[int]]:
    even = []
    for row in rows_of(marks):
        gaps = [math.inf, *(marks[right].x - marks[left].x for left, right in pairwise(row)), math.inf]
        even.append(row[:1])
        for number, before, gap, after in zip(row[1:], gaps, gaps[1:], gaps[2:], strict=False):
            if gap < _WIDEST * marks[number].size and any(
                gap / _EVEN < other < gap * _EVEN for other in (before, after)
            ):
                even[-1].append(number)
            else:
                even.append([number])
    return even


def _neighbours(marks: Sequence[Mark], rows: list[list[int]]) -> list[tuple[Mark, Mark]]:
    return [(marks[left], marks[right]) for row in rows for left, right in pairwise(row)]


class _Places:
    def __init__(self) -> None:
        self._centres = np.empty((0, 2))

    def of(self, mark: Mark) -> tuple[int, int]:
        distances = np.hypot(*(self._centres - mark[:2]).T) / mark.size
        around = sum(1 << place for place in np.flatnonzero(distances < _AROUND).tolist())
        if distances.min(initial=math.inf) < _PLACE:
            return 1 << int(distances.argmin()), around
        self._centres = np.append(self._centres, [mark[:2]], 0)
        return 1 << len(distances), around


def _readings(mark: Mark) -> tuple[tuple[int, float], ...]:
    costs = -np.log(mark.chances[:JOKER] + 1e-9)
    costs -= costs.min()
    return tuple((card, float(costs[card])) for card in costs.argsort()[:_READINGS].tolist() if costs[card] < _FAR_OFF)


def _one_joker(one: Mark, other: Mark) -> bool:
    side_by_side = abs(one.y - other.y) < _PLACE * one.size < abs(one.x - other.x)
    return math.dist(one[:2], other[:2]) < _JOKER_SPREAD * one.size and not side_by_side


def _between(mark: Mark, left: Mark, right: Mark) -> bool:
    """An even row has no room for a card between two neighbours, so a mark there is in the left one's picture."""
    down = (mark.y - left.y) / left.size
    return min(mark.x - left.x, right.x - mark.x) > _PLACE * left.size and -_LEVEL < down < _NEXT_ROW


def _across(left: Mark, right: Mark) -> float:
    return (right.x - left.x) / left.size


def _pairs(marks: Sequence[Mark]) -> list[tuple[Mark, Mark]]:
    """The marks that could be the two top corners of one card."""
    return [
        (left, right)
        for left, right in permutations(marks, 2)
        if abs(left.y - right.y) < left.size
        and 0 < _across(left, right) < _WIDEST
        and left.chances @ right.chances > 0.02
    ]


def _second_corners(marks: Sequence[Mark], twin: float) -> set[int]:
    """The ids of the marks in a card's other top corner. One that is unclear may be read as any card."""
    alike = {id(right) for left, right in _pairs(marks) if abs(_across(left, right) / twin - 1) < 0.3}
    return alike | {
        id(right)
        for right in marks
        if _clearness(right) < _UNCLEAR
        and any(abs(left.y - right.y) < left.size and abs(_across(left, right) / twin - 1) < 0.1 for left in marks)
    }


def _twin_distance(stills: Sequence[Still]) -> float | None:
    distances = defaultdict(list)
    for still in stills[:: 1 + len(stills) // 200]:
        for left, right in _pairs(still.marks):
            if (card := left.chances.argmax()) == right.chances.argmax():
                distances[card].append(_across(left, right))
    usual = [np.median(each) for each in distances.values()]
    few = len(stills) == 1  # In a screenshot, only the last card of each row need show both corners.
    return float(np.median(usual)) if len(usual) >= (1 if few else _TWINS) else None
