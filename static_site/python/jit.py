"""Takes the place of the kernels' jit.py in a browser, where there is no numba and they come already compiled."""

import ctypes
import json
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]

_LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("kernels.so")))
_SIGNATURES = json.loads(Path(__file__).with_name("kernels.json").read_bytes())
_SLOT = 8  # Bytes that each number takes in a kernel's block of arguments.
# Where a kernel writes its result, and would write an exception.
_RESULT, _EXCEPTION = ctypes.create_string_buffer(64), ctypes.create_string_buffer(_SLOT)
_FIRST_SLOTS = struct.pack("<qq", ctypes.addressof(_RESULT), ctypes.addressof(_EXCEPTION))


def inner(function: Callable[..., Any]) -> Callable[..., Any]:
    """Only kernels call these, so the Python is never run."""
    return function


inlined = inner


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    name = f"{function.__module__.rpartition('.')[2]}_{function.__name__}"
    compiled, signature = _LIBRARY[name], _SIGNATURES[name]

    def call(*arguments: Any) -> Any:
        if compiled(b"".join([_FIRST_SLOTS, *_slots(signature["arguments"], arguments)])):
            raise RuntimeError(f"the kernel {name} failed")
        return _result(signature["result"])

    return call


def _slots(kind: Any, value: Any) -> Iterator[bytes]:
    """A value as numba's compiled code takes it."""
    if isinstance(kind, str):
        yield struct.pack(f"<{kind}", value).ljust(_SLOT, b"\0")
    elif isinstance(kind, list):
        for part_kind, part in zip(kind, value, strict=True):
            yield from _slots(part_kind, part)
    else:
        fits = value.dtype.str == kind["dtype"] and value.ndim == kind["dimensions"]
        if not fits or (kind["contiguous"] and not value.flags.c_contiguous):
            raise TypeError(f"a kernel compiled for {kind} was given {value.dtype.str} in the shape {value.shape}")
        # The two zeros stand for the array's owners, which only numba's runtime reads.
        fields = (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
        yield struct.pack(f"<{len(fields)}q", *fields)


def _result(kind: Any) -> Any:
    if kind is None:
        return None
    if isinstance(kind, str):
        return struct.unpack_from(kind, _RESULT)[0]
    return struct.unpack_from("".join(kind), _RESULT)
