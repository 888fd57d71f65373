"""Keeping an outside plugin's side effects away from the command that called it."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, Protocol, TypeVar

from ginreplay.advisors.guard import guarded
from ginreplay.advisors.neighbours import PluginFolder

_Result = TypeVar("_Result")
_STDOUT, _STDERR = 1, 2

# The streams, the current folder and the imports belong to the whole process, so one plugin runs at a time.
_one_at_a_time = threading.RLock()


class Guard(Protocol):
    """Runs a plugin's code: `guarded` for the built-in advisors, and `isolated` for any other."""

    def __call__(self, call: Callable[[], _Result]) -> _Result: ...


def isolated(call: Callable[[], _Result], folder: PluginFolder | None = None) -> _Result:
    """Like `guarded`. All that the code prints goes to standard error, and the current folder is put back."""
    with _one_at_a_time, _output_to_stderr(), _folder_kept():
        if folder:
            folder.make_importable()
        return guarded(call)


@contextmanager
def _folder_kept() -> Iterator[None]:
    try:
        before = os.getcwd()  # noqa: PTH109 - Making a Path is slower than the rest of the guard.
    except OSError:  # The folder has been deleted.
        before = None
    try:
        yield
    finally:
        if before:
            with suppress(OSError):
                os.chdir(before)


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Child processes and C libraries write to the descriptor, so that is moved along with Python's stream."""
    stdout, stderr = sys.stdout, _Unclosable(sys.stderr)
    with ExitStack() as stack:
        if stdout and sys.platform != "emscripten":
            stdout.flush()
            with suppress(OSError):  # A descriptor is closed.
                saved = os.dup(_STDOUT)
                stack.callback(os.close, saved)
                os.dup2(_STDERR, _STDOUT)
                stack.callback(os.dup2, saved, _STDOUT)
                stack.callback(stdout.flush)  # What the plugin wrote to sys.__stdout__.
        stack.enter_context(redirect_stdout(stderr))
        stack.enter_context(redirect_stderr(stderr))
        yield


class _Unclosable:
    """A stream that a plugin cannot close, as `sys.stdout = TextIOWrapper(sys.stdout.buffer)` would."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    @property
    def buffer(self) -> "_Unclosable":
        return _Unclosable(self._stream.buffer)

    def detach(self) -> "_Unclosable":
        return self.buffer

    def close(self) -> None:
        self.flush()

    def flush(self) -> None:
        self._stream.flush()

    def write(self, text: str) -> int:
        written: int = self._stream.write(text)
        return written

    def __enter__(self) -> "_Unclosable":
        return self

    def __exit__(self, *error: object) -> None:
        self.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
