"""Running the finder's nets. Each is a plain stack of convolutions, which `card_training/` describes and trains."""

from functools import cache
from itertools import count, takewhile
from pathlib import Path

import numpy as np

from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.video.finder.pixels import LANES, PLACES, convolve

WEIGHTS = Path(__file__).with_name("weights.npz")


class _Convolution:
    def __init__(self, weights: Floats, biases: Floats, stride: int, spacing: int, margin: int) -> None:
        """The weights are in the order: row, column, channel in, channel out."""
        self._rows, self._columns, _, self._channels = weights.shape
        self._stride, self._spacing, self._margin = stride, spacing, margin
        spare = -self._channels % LANES
        flat = np.pad(weights.reshape(-1, self._channels), ((0, 0), (0, spare))).astype(np.float32)
        self._weights = np.stack([group.ravel() for group in np.hsplit(flat, flat.shape[1] // LANES)])
        self._biases = np.pad(biases, (0, spare)).astype(np.float32)

    def __call__(self, pictures: Floats) -> Floats:
        margin = (self._margin, self._margin)
        pictures = np.pad(pictures, ((0, 0), margin, margin, (0, 0)))
        places: Ints = np.arange(0, pictures.size, pictures.shape[3], dtype=np.int64).reshape(pictures.shape[:3])
        height, width = (self._rows - 1) * self._spacing, (self._columns - 1) * self._spacing
        taps = places[0, : height + 1 : self._spacing, : width + 1 : self._spacing]
        starts = places[:, : places.shape[1] - height : self._stride, : places.shape[2] - width : self._stride]
        whole_blocks = np.pad(starts.ravel(), (0, -starts.size % PLACES))
        out = np.empty((len(whole_blocks), len(self._biases)), np.float32)
        convolve(pictures.ravel(), whole_blocks, taps.flatten(), self._weights, self._biases, out)
        return out[: starts.size, : self._channels].reshape(*starts.shape, -1)


def run_net(name: str, pictures: Floats) -> Floats:
    """Pictures in and out are in the order: picture, row, column, channel."""
    *hidden, last = _layers(name)
    for layer in hidden:
        pictures = layer(pictures)
        np.maximum(pictures, 0, out=pictures)
    return last(pictures)


@cache
def _layers(name: str) -> list[_Convolution]:
    with np.load(WEIGHTS) as file:
        layers = takewhile(lambda layer: f"{layer}.weights" in file, (f"{name}.{number}" for number in count()))
        return [
            _Convolution(file[f"{layer}.weights"], file[f"{layer}.biases"], *file[f"{layer}.steps"].tolist())
            for layer in layers
        ]
