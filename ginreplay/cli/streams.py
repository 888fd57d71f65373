"""The standard streams, which may be closed, full, or in an encoding that loses letters."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO


def open_closed() -> None:
    """Put the null device in place of each closed stream, or the next file opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8"))


def switch_to_utf8(stream: TextIO) -> bool:
    """Switch a redirected stream to UTF-8, unless the user chose its encoding. Return whether that changed it."""
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty() or os.environ.get("PYTHONIOENCODING"):
        return False
    if codecs.lookup(stream.encoding).name == "utf-8":
        return False
    stream.reconfigure(encoding="utf-8", errors=stream.errors)
    return True


def reader_has_gone(error: OSError) -> bool:
    """Whether the error is from writing to a closed pipe. Windows calls that an invalid argument, and names no file."""
    return isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and error.filename is None)


def finish() -> None:
    """End the output, so that neither Python's last flush nor a plugin's exit handler can add to it."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, ValueError):
            _silence(stream)
    _silence(sys.stdout)


def _silence(stream: TextIO) -> None:
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
