"""How kernels are compiled and cached."""

import contextlib
import hashlib
import logging
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching
from numpy.typing import NDArray

from ginreplay.language import tr
from ginreplay.storage import cache_folder

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba misses an edit to a kernel that is called from another module, so the folder is named after all of them.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
CACHE = cache_folder() / "compiled" / hashlib.sha256(_SOURCES).hexdigest()[:16]
KERNELS: list[Any] = []
"""Those imported so far, for the site's build."""
_ONE_WAIT = 60.0  # Seconds within which further compiling counts as the wait that was announced.

if numba.config.DISABLE_JIT:
    raise RuntimeError("ginreplay's engine cannot run uncompiled: unset NUMBA_DISABLE_JIT")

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
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = _cache_for(function)
    KERNELS.append(compiled)
    return cast(_Function, compiled)


def _cache_for(function: Callable[..., Any]) -> Any:
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
    try:
        return _Cache(caching.FunctionCache(function))
    except (RuntimeError, OSError):  # No folder can be written, so every run compiles.
        return _Cache(caching.NullCache())
    finally:
        numba.config.CACHE_DIR = theirs


class _Cache:
    """numba's cache of one kernel, but a fault in it costs only time, and the user hears of each wait."""

    def __init__(self, files: Any) -> None:
        self._files = files

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            compiled = self._files.load_overload(signature, _OnlyLoading(context))
        except Exception:  # A damaged pickle can raise anything.
            _say_once(tr("The compiled engine was damaged. Compiling it again, which takes a few seconds."))
            with contextlib.suppress(OSError):
                self._files.flush()
            return None
        if compiled is None:
            _say_once(tr("Compiling the engine. This takes a few seconds, and is kept for next time."))
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(Exception):  # A full disk, or a damaged index that could not be replaced.
            self._files.save_overload(signature, compiled)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._files, name)


class _OnlyLoading:
    """numba's context, less the imports that only compiling needs. They are a third of a hint's time.

    They also start numba's runtime, which is safe to skip because kernels never allocate.
    """

    def __init__(self, context: Any) -> None:
        self._context = context

    def refresh(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


_last_said = -math.inf


def _say_once(message: str) -> None:
    """Kernels compile one after another, and one message covers them."""
    global _last_said
    if time.monotonic() - _last_said > _ONE_WAIT:
        logging.getLogger("ginreplay").info(message)
        _last_said = time.monotonic()
