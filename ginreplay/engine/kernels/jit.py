"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from ginreplay.storage import cache_folder

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba misses an edit to a kernel that is called from another module, so the folder is named after all of them.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
CACHE = cache_folder() / "compiled" / hashlib.sha256(_SOURCES).hexdigest()[:16]

# Kernels never allocate. Without numba's runtime they also skip its reference counts, which threads would fight over.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: _Function) -> _Function:
    """Compile a function that only kernels call."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """The same, pasted into its caller. Each level of calls above the net has LLVM optimise the net once more."""
    return cast(_Function, numba.njit(inline="always", **_OPTIONS)(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep the code for the next run."""
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder can be written, so every run compiles.
        return cast(_Function, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs
