"""Watching a recording: which parts of which frames to look at, and the marks that they show. No frame is kept."""

import math
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginreplay.language import tr, trn
from ginreplay.logs.problems import LogError
from ginreplay.video.finder import JOKER, Image, Mark, find_marks

SAMPLES_A_SECOND = 10
LONGEST_HOURS = 3

_SMALL = 320  # The longer side of a frame's grey copy. One card's mark still differs from another's.
_TILE = 4  # Changes are kept for squares of this many of its pixels.
_CHANGE = 14  # Grey levels. A codec's noise stays below this.
_MEMORY = 0.95  # How much of a tile's past motion counts at the next sample: it fades over about two seconds.
_RESTLESS = 0.2  # A tile that moves for more of the time than this is an advert or a clock, and is not waited for.
_RESTLESS_CARD = 0.6  # The same where a card lies, since quick play moves cards much of the time.
_PATIENCE = 1.0  # Seconds. After this, what has come to rest is read though something else still moves.
_IDLE = 0.5  # Seconds between looks while no hand is in view, as in another app.
_RESIZE = 3.0  # Seconds between tries of every size, which are slow, while no hand is in view.
_A_HAND = 8  # So many clear marks are a hand, and tell the size of the cards.
_REACH = 2.0  # A change this many sizes from a mark can change its reading.
_CONTEXT = 3.0  # The finder is shown this many sizes more on every side.
_CARD_REACH = 4.0  # About half a card. A joker may be known only by its picture, so a change so far away counts.

Tiles = NDArray[np.bool_]


class Box(NamedTuple):
    """A part of a frame, in its pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, mark: Mark) -> bool:
        return self.left <= mark.x < self.right and self.top <= mark.y < self.bottom


class Still(NamedTuple):
    """All the marks on the screen at a moment of rest. A mark that has not changed is the same object as before."""

    time: float
    marks: tuple[Mark, ...]


class Watcher:
    """Give `sample` the frame on show at each tick, and then give `look` each part of it that is asked for.

    Sample the last frame twice, so that it is at rest. A screenshot is only that.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stills: list[Still] = []
        self._tile = _TILE * max(1.0, max(width, height) / _SMALL)
        shape = math.ceil(height / self._tile), math.ceil(width / self._tile)
        self.small = shape[1] * _TILE, shape[0] * _TILE
        """The width and height to which the whole frame is shrunk for `sample`."""
        self._last = self._read = np.full(self.small[::-1], -_CHANGE - 1, np.int16)
        self._motion, self._restless_at = np.zeros(shape), np.full(shape, _RESTLESS)
        self._marks: list[Mark] = []
        self._asked: dict[Box, Box] = {}  # Each part to look at, and the part of it whose marks are replaced.
        self._size: float | None = None
        self._any_size = False
        self._time = self._settled = 0.0
        self._looked = self._resized = -math.inf

    def sample(self, time: float, grey: Image) -> list[Box]:
        """Take a small grey copy of the frame, and return the parts that are wanted in full."""
        now = grey.astype(np.int16)
        moving, changed = _differing(now, self._last), _differing(now, self._read)
        self._motion = _MEMORY * self._motion + (1 - _MEMORY) * moving
        self._last, self._time = now, time
        steady = ~_grown(self._motion > self._restless_at, 2)
        if not (changed & steady).any():
            self._settled = time
            if time - self._looked < 2 * _PATIENCE:
                return []
        if (moving & steady).any() and time - self._settled < _PATIENCE:
            return []
        due, lost = changed & ~(_grown(moving, 1) & steady), len(_clear(self._marks)) < _A_HAND
        if not due.any() or (lost and time - self._looked < _IDLE):
            return []
        self._any_size = not self._size or (lost and time - self._resized >= _RESIZE and due.mean() > 0.1)
        self._read = np.where(due.repeat(_TILE, 0).repeat(_TILE, 1), now, self._read)
        self._looked = self._settled = time
        self._resized = time if self._any_size else self._resized
        self._asked = dict(self._parts(due))
        return list(self._asked)

    def look(self, box: Box, pixels: Image) -> None:
        """Take one of those parts, in RGB."""
        inner = self._asked.pop(box)
        found = find_marks(pixels, None if self._any_size else self._size)
        found = [mark._replace(x=mark.x + box.left, y=mark.y + box.top) for mark in found]
        before, self._marks = self._marks, [mark for mark in self._marks if not inner.holds(mark)]
        for mark in filter(inner.holds, found):
            if not any(_same_place(mark, other) for other in self._marks):
                self._marks.append(next((old for old in before if _unchanged(old, mark)), mark))
        if self._asked:
            return
        if len(clear := _clear(self._marks)) >= _A_HAND:
            self._size = median(mark.size for mark in clear)
            for mark in clear:
                self._restless_at[self._tiles_around(mark, _CARD_REACH * mark.size)] = _RESTLESS_CARD
        if not self.stills or set(map(id, self._marks)) != set(map(id, self.stills[-1].marks)):
            self.stills.append(Still(self._time, tuple(self._marks)))

    def _parts(self, due: Tiles) -> Iterator[tuple[Box, Box]]:
        size = self._size or max(self.width, self.height) / 50
        for mark in self._marks:
            if mark.chances[JOKER] > 0.5:
                whole = self._tiles_around(mark, _CARD_REACH * size)
                due[whole] = due[whole].any()
        down, across = self.height / due.shape[0], self.width / due.shape[1]
        near, context = _grown(due, math.ceil(_REACH * size / self._tile)), _CONTEXT * size
        for top, bottom in _runs(near.sum(1) > 0):
            for left, right in _runs(near[top:bottom].sum(0) > 0):
                inner = Box(round(left * across), round(top * down), round(right * across), round(bottom * down))
                corner = max(0, int(inner.left - context)), max(0, int(inner.top - context))
                far = min(self.width, int(inner.right + context)), min(self.height, int(inner.bottom + context))
                yield Box(*corner, *far), inner

    def _tiles_around(self, mark: Mark, reach: float) -> tuple[slice, ...]:
        return tuple(
            slice(max(0, int((at - reach) / self._tile)), int((at + reach) / self._tile)) for at in mark[1::-1]
        )


def check_length(seconds: float) -> None:
    if seconds > LONGEST_HOURS * 3600:
        message = trn(
            "it is longer than the limit of {count} hour", "it is longer than the limit of {count} hours", LONGEST_HOURS
        )
        raise LogError(message, mend=tr("cut it into shorter recordings"))


def _differing(one: NDArray[np.int16], other: NDArray[np.int16]) -> Tiles:
    pixels = abs(one - other) > _CHANGE
    return np.asarray(
        pixels.reshape(len(pixels) // _TILE, _TILE, -1).any(1).reshape(len(pixels) // _TILE, -1, _TILE).any(2)
    )


def _grown(tiles: Tiles, reach: int) -> Tiles:
    grown = tiles.copy()
    for _ in range(reach):
        for lines in grown, grown.T:
            lines[1:] |= lines[:-1].copy()
            lines[:-1] |= lines[1:].copy()
    return grown


def _runs(line: Tiles) -> list[list[int]]:
    """The start and the end of each stretch that is true."""
    return list(np.flatnonzero(np.diff(line, prepend=False, append=False)).reshape(-1, 2).tolist())


def _clear(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.card * mark.chances[:JOKER].max() > 0.7]


def _same_place(one: Mark, other: Mark) -> bool:
    return math.dist(one[:2], other[:2]) < 0.4 * one.size


def _unchanged(old: Mark, new: Mark) -> bool:
    return _same_place(old, new) and abs(old.chances * old.card - new.chances * new.card).sum() < 0.2
