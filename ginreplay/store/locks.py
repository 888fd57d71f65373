"""Keeping other ginreplay processes from a file."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import AcquireReturnProxy, FileLock, Timeout

from ginreplay.language import tr
from ginreplay.logs import LogError
from ginreplay.storage import cache_folder, drafts_of

_POLL = 0.005  # Seconds between tries. A save holds a lock for about this long.


class InUseError(LogError):
    """Another process holds the file."""


def held(path: Path, patience: float = 0) -> "AcquireReturnProxy[FileLock]":
    """Lock the file, for a `with` block. Raises InUseError if another process has it for `patience` seconds.

    The system drops the lock when its process dies. It is named after the file, and kept out of its folder.
    """
    real_path = os.fsencode(os.path.normcase(os.path.realpath(path)))
    name = f"ginreplay-{hashlib.sha256(real_path).hexdigest()[:32]}.lock"
    folder = cache_folder() / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        folder = Path(tempfile.gettempdir())
    try:
        return FileLock(folder / name, thread_local=False).acquire(timeout=patience, poll_interval=_POLL)
    except Timeout:
        raise InUseError(
            tr("{file} is open in another ginreplay", file=path), mend=tr("close that one first")
        ) from None


def clear_drafts(path: Path) -> None:
    """Remove what killed processes left beside a file. Only its holder may, since a draft could be in use."""
    with suppress(OSError):
        for draft in drafts_of(path):
            draft.unlink()
