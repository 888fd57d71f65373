"""The finder's compiled code. NumPy in a browser has no fast product of matrices, so this has its own."""

import math

import numpy as np
from numpy.typing import NDArray

from ginreplay.engine.kernels.jit import Floats, Ints, kernel
from ginreplay.engine.kernels.machine import scratch
from ginreplay.video.finder.vectors import add_block

# A block of pixels and channels that is summed at once. It about fills the vector registers of a phone.
PLACES, LANES = 4, 16
_BLOCK = PLACES * LANES


@kernel
def convolve(source: Floats, starts: Ints, taps: Ints, weights: Floats, biases: Floats, out: Floats) -> None:
    """Row n of `out` is the biases, plus the weights times the stretches of `source` at starts[n] + taps."""
    depth = weights.shape[1] // (LANES * len(taps))
    sums = scratch(_BLOCK, np.float32)
    for first in range(0, len(starts), PLACES):
        for group in range(len(weights)):
            for place in range(PLACES):
                for lane in range(LANES):
                    sums[place * LANES + lane] = biases[group * LANES + lane]
            add_block(PLACES, LANES, source, starts[first:], taps, depth, weights[group], sums)
            for place in range(PLACES):
                for lane in range(LANES):
                    out[first + place, group * LANES + lane] = sums[place * LANES + lane]


@kernel
def resample(image: NDArray[np.uint8], left: float, top: float, step: float, out: Floats) -> None:
    """Fill `out` from the image, `step` pixels to one, with levels from -1 to 1. Beyond the image is mid grey."""
    reach = max(step, 1.0) / 2  # A pixel is the mean of a square, which blends its neighbours when enlarging.
    for row in range(out.shape[0]):
        y = top + (row + 0.5) * step
        for column in range(out.shape[1]):
            x = left + (column + 0.5) * step
            red = green = blue = 0.0
            for down in range(max(0, math.floor(y - reach)), min(image.shape[0], math.ceil(y + reach))):
                tall = min(down + 1.0, y + reach) - max(float(down), y - reach)
                for across in range(max(0, math.floor(x - reach)), min(image.shape[1], math.ceil(x + reach))):
                    area = tall * (min(across + 1.0, x + reach) - max(float(across), x - reach))
                    red += area * (image[down, across, 0] - 128.0)
                    green += area * (image[down, across, 1] - 128.0)
                    blue += area * (image[down, across, 2] - 128.0)
            share = 1 / (128 * 4 * reach * reach)
            out[row, column, 0], out[row, column, 1], out[row, column, 2] = red * share, green * share, blue * share
