"""The user's data and cache folders, and writes that never leave half a file."""

import hashlib
import os
import shutil
import stat
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs

_Result = TypeVar("_Result")

# Seconds to wait before each new try. A virus scanner or a sync client holds a file for well under their sum.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def data_folder() -> Path:
    """Where all that the player stores is kept."""
    return Path(os.environ.get("GINREPLAY_DATA") or platformdirs.user_data_path("ginreplay", appauthor=False))


def games_folder() -> Path:
    """Where the app, `play`, `record` and `coach` save games."""
    return data_folder() / "games"


def cache_folder() -> Path:
    """Where compiled code, saved analysis and fitted engines are kept. All of it can be rebuilt."""
    return Path(os.environ.get("GINREPLAY_CACHE") or platformdirs.user_cache_path("ginreplay", appauthor=False))


def write_atomically(path: Path, content: str | bytes, flush: bool = True) -> None:
    """Replace the file whole, or raise OSError and leave the old one as it was. `flush` waits for the disk."""
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    draft = target.with_name(_draft_name(target, uuid.uuid4().hex))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if flush:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        patiently(lambda: draft.replace(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # Name the user's file, not the draft.
    finally:
        if os.path.lexists(draft):
            draft.chmod(stat.S_IWRITE)  # Windows does not delete a read-only file.
            patiently(draft.unlink)


def patiently(change: Callable[[], _Result]) -> _Result:
    """Replace, move or delete a file. Windows refuses while another program has it open, so try again briefly."""
    for pause in _PAUSES:
        try:
            return change()
        except PermissionError:
            time.sleep(pause)
    return change()


def drafts_of(path: Path) -> list[Path]:
    """What processes that were killed while writing this file have left beside it."""
    target = Path(os.path.realpath(path))
    return list(target.parent.glob(_draft_name(target, "*")))


def _draft_name(target: Path, unique: str) -> str:
    return f".ginreplay-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]}-{unique}.tmp"
