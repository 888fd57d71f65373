"""Finding cards in a picture, by their corner marks.

One net spots what may be a mark, and how large it is. Two more look at each spot, closely and with its whole card
in view, and a last one says from both which card it is, or that it is only text.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ginreplay.engine.kernels.jit import Floats
from ginreplay.video.finder.nets import run_net
from ginreplay.video.finder.pixels import resample

Image = NDArray[np.uint8]

JOKER = 52
"""The joker's place among the `chances`."""
WORKING_SIZE = 12.0
"""The picture is scaled until ranks are about this many pixels tall. The spotter knows 7 to 20."""
CELL = 4
"""The spotter answers for each square of this many pixels."""
_SMALLEST = 7.0  # Pixels. No smaller rank can be read.
_SIZES_IN_LENGTH = 240  # Nor does any table show ranks smaller than the screen's longer side over this.
_SIZES_IN_BREADTH = 6  # Or larger than its shorter side over this.
_SIZE_STEP = 2.2  # Between the sizes that are tried, so that the spotter's ranges overlap.
_WORTH_A_LOOK = -3.2  # The spotter's log-odds. This is generous, since the closer look is what decides.
_MOST_SPOTS = 200  # Twice a whole deck with marks in both corners. It bounds the work on a page of text.
_WORTH_TELLING = 0.1  # A spot that is less likely a card is dropped.
_SURE = 0.9  # Marks that are likelier cards than this tell the usual size.
_SIZE_COST = 0.1  # What a mark's chance loses for each unit of log size away from the usual.
_SAME_PLACE = 0.7  # Two marks that are closer than this many sizes are one.


class Mark(NamedTuple):
    x: float
    y: float
    size: float
    """The rank's height. `x` and `y` are its centre."""
    card: float
    """The chance that this is a card, and not text."""
    chances: Floats
    """Of each card, at suit * 13 + rank, with the suits as ♠ ♥ ♦ ♣ and the ace 0. Then the joker's."""
    look: Floats
    """A unit vector of what the close net saw. Two marks of one card in a deck have a product of about 0.9."""


class Spot(NamedTuple):
    x: float
    y: float
    size: float


class View(NamedTuple):
    """What a net is shown of a spot. The left, top and width are in sizes of the rank, from its centre."""

    left: float
    top: float
    width: float
    columns: int
    rows: int

    def of(self, image: Image, spot: Spot) -> Floats:
        out = np.empty((self.rows, self.columns, 3), np.float32)
        left, top = spot.x + self.left * spot.size, spot.y + self.top * spot.size
        resample(image, left, top, self.width * spot.size / self.columns, out)
        return out


CLOSE = View(-1.0, -0.85, 2.8, 40, 48)
WIDE = View(-3.0, -2.0, 10.0, 40, 48)


def find_marks(image: Image, size: float | None = None) -> list[Mark]:
    """The upright corner marks in an RGB picture. Given their `size`, it finds those of 0.6 to 1.7 times that."""
    image = np.require(image, requirements=["C", "W"])
    spots = [spot for each in ([size] if size else _sizes(image)) for spot in find_spots(image, each)]
    marks: list[Mark] = []
    for mark in _likeliest_first(list(_read(image, spots))) if spots else ():
        taken = any(math.dist(mark[:2], other[:2]) < _SAME_PLACE * max(mark.size, other.size) for other in marks)
        if mark.card >= _WORTH_TELLING and not taken:
            marks.append(mark)
    return marks


def _likeliest_first(marks: list[Mark]) -> list[Mark]:
    """Seen at twice its size, a court card looks like a joker. So of two sure marks, the usual size goes first."""
    usual = np.median([mark.size for mark in marks if mark.card > _SURE] or [1])
    return sorted(marks, key=lambda mark: _SIZE_COST * abs(math.log(mark.size / usual)) - mark.card)


def _sizes(image: Image) -> Iterator[float]:
    breadth, length = sorted(image.shape[:2])
    size = max(_SMALLEST, length / _SIZES_IN_LENGTH) * WORKING_SIZE / _SMALLEST
    yield size
    while (size := size * _SIZE_STEP) < breadth / _SIZES_IN_BREADTH:
        yield size


def find_spots(image: Image, size: float) -> list[Spot]:
    step = size / WORKING_SIZE
    picture = np.empty((1, math.ceil(image.shape[0] / step), math.ceil(image.shape[1] / step), 3), np.float32)
    resample(image, 0.0, 0.0, step, picture[0])
    # Each answer is for two by two cells: the log-odds of a mark, its place from the cell's centre, and its log size.
    [answers] = run_net("spotter", picture)
    cells = answers.reshape(*answers.shape[:2], 2, 2, 4).swapaxes(1, 2).reshape(2 * len(answers), -1, 4)
    odds = cells[..., 0]
    rows, columns = np.nonzero(odds > _WORTH_A_LOOK)
    around = sliding_window_view(np.pad(odds, 1, "edge"), (3, 3))[rows, columns].max((1, 2))
    peaks = [place for place, best in zip(zip(rows, columns, strict=True), around, strict=True) if odds[place] == best]
    spots = []
    for row, column in sorted(peaks, key=lambda place: -odds[place])[:_MOST_SPOTS]:
        _, across, down, log_size = cells[row, column].tolist()
        x, y = (int(column) + 0.5 + across) * CELL, (int(row) + 0.5 + down) * CELL
        spots.append(Spot(x * step, y * step, size * math.exp(log_size)))
    return spots


def _read(image: Image, spots: list[Spot]) -> Iterator[Mark]:
    close = run_net("close", np.stack([CLOSE.of(image, spot) for spot in spots]))
    wide = run_net("wide", np.stack([WIDE.of(image, spot) for spot in spots]))
    answers = run_net("namer", np.maximum(np.concatenate([close, wide], 3), 0))
    # The log-odds of a card, then of 13 ranks and the joker, then of 4 suits.
    for spot, answer, look in zip(spots, answers[:, 0, 0], close[:, 0, 0], strict=True):
        card, ranks, suits = _chances(np.array([answer[0], 0]))[0], _chances(answer[1:15]), _chances(answer[15:])
        chances = np.append(np.outer(suits, ranks[:-1]), ranks[-1])
        yield Mark(*spot, float(card), chances, look / np.linalg.norm(look))


def _chances(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max())
    chances: Floats = odds / odds.sum()
    return chances
