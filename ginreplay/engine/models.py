"""Engines on disk. One is two files: the net for points with its measurements, and the net for the match."""

import io
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginreplay.engine.kernels.layout import ENDINGS, FIRST, ROWS, TO_SECOND, WEIGHTS
from ginreplay.storage import write_atomically

FORMAT = 2
"""Raise this whenever the net's inputs or layers, or what is measured of it, change."""
MOST_NEEDED = 1000
PLAYER_NEEDS = (1, 3, 6, 11, 20, 35, 60, 101, 250, MOST_NEEDED)
"""What playing for the match gains is measured where the player needs these points, and the Joker those below."""
JOKER_NEEDS = (*range(1, 13), 14, 17, 21, 26, 34, 48, 68, 101, 250, MOST_NEEDED)
"""These are finer, because a point more or less decides which deadwoods lose the match."""
GAINS = (len(PLAYER_NEEDS), len(JOKER_NEEDS))

_CACHE_LINE = 64
_LARGEST_BYTE = 127
_Array = NDArray[Any]


class Model(NamedTuple):
    """The net for points, and what was measured by playing with the engine."""

    weights: _Array
    mean_deal: float
    """The bare net's mean value of a deal, which a deal's luck is measured from."""
    endings: _Array
    """How often a round that is played for points ends in each way."""
    gains: _Array
    """What playing a round for the match adds to the winning chance, as a share of its spread, by measured needs."""


class Fitted(NamedTuple):
    """A whole engine, as `train` makes it."""

    model: Model
    match_weights: _Array


class UnusableEngineError(ValueError):
    """A file that is damaged, or that holds another version's engine."""


def new_weights() -> _Array:
    """Zeros that start on a cache line, because aligned rows load twice as fast."""
    room = np.zeros(WEIGHTS + _CACHE_LINE, np.float32)
    skip = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[skip : skip + WEIGHTS]


def as_stored(weights: _Array) -> _Array:
    """The weights as they will be after saving and loading."""
    return _unpack(_pack(weights))


def match_path(path: Path) -> Path:
    """The file of the net for the match. It is separate so that it is read only when a score needs it."""
    return path.with_stem(f"{path.stem}-match")


def save(fitted: Fitted, path: Path) -> None:
    model = fitted.model
    _write(match_path(path), _pack(fitted.match_weights))
    measured = {"mean_deal": model.mean_deal, "endings": model.endings.astype(np.float32), "gains": model.gains}
    _write(path, _pack(model.weights) | measured)


def load(path: Path) -> Model:
    arrays = read_arrays(path)
    weights = _unpack(arrays)
    endings = _checked(arrays, "endings", ENDINGS)
    if endings.min() < 0 or not endings.any():
        raise UnusableEngineError("its endings are not chances")
    gains = _checked(arrays, "gains", GAINS)
    return Model(weights, float(_checked(arrays, "mean_deal", ())), endings, gains)


def load_match_weights(path: Path) -> _Array:
    return _unpack(read_arrays(match_path(path)))


def read_arrays(path: Path) -> dict[str, _Array]:
    content = path.read_bytes()
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as file:
            return dict(file)
    except Exception as error:  # What a damaged archive raises depends on which byte is wrong.
        raise UnusableEngineError("it is damaged") from error


def _write(path: Path, arrays: dict[str, Any]) -> None:
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    write_atomically(path, file.getvalue())


def _pack(weights: _Array) -> dict[str, Any]:
    """The embedding table is nearly all of a net, so it is kept as a byte a weight, with a step for each row."""
    table = weights[:TO_SECOND].reshape(ROWS, FIRST)
    steps = np.abs(table).max(axis=1, keepdims=True) / np.float32(_LARGEST_BYTE)
    in_steps = np.rint(table / np.where(steps > 0, steps, 1)).astype(np.int8)
    return {"format": np.array(FORMAT), "table": in_steps, "steps": steps, "dense": weights[TO_SECOND:]}


def _unpack(arrays: dict[str, _Array]) -> _Array:
    if _checked(arrays, "format", ()) != FORMAT:
        raise UnusableEngineError("another version made it")
    weights = new_weights()
    table = weights[:TO_SECOND].reshape(ROWS, FIRST)
    np.multiply(_checked(arrays, "table", table.shape), _checked(arrays, "steps", (ROWS, 1)), out=table)
    weights[TO_SECOND:] = _checked(arrays, "dense", (WEIGHTS - TO_SECOND,))
    return weights


def _checked(arrays: dict[str, _Array], name: str, shape: tuple[int, ...]) -> _Array:
    array = arrays.get(name)
    if not isinstance(array, np.ndarray) or array.shape != shape or array.dtype.kind not in "if":
        raise UnusableEngineError(f"it has no {name} of the right shape")
    if not np.isfinite(array).all():
        raise UnusableEngineError(f"its {name} are not all numbers")
    return array
