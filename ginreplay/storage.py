"""The user's data and cache folders, and writes that never leave half a file."""

import hashlib
import os
import shutil
import uuid
from pathlib import Path

import platformdirs


def games_folder() -> Path:
    """Where `play`, `record` and `coach` save games."""
    return Path(os.environ.get("GINREPLAY_DATA") or platformdirs.user_data_path("ginreplay", appauthor=False)) / "games"


def saved_games() -> list[Path]:
    """The saved games, from the one last played longest ago to the latest."""
    return sorted(games_folder().glob("*.txt"), key=lambda path: (path.stat().st_mtime_ns, path))


def cache_folder() -> Path:
    """Where compiled code and fitted engines are kept. All of it can be rebuilt."""
    return Path(os.environ.get("GINREPLAY_CACHE") or platformdirs.user_cache_path("ginreplay", appauthor=False))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file whole, or raise OSError and leave the old one as it was."""
    target = path.resolve()  # Write through a link, not over it.
    draft = target.with_name(_draft_name(target, uuid.uuid4().hex))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # Name the user's file, not the draft.
    finally:
        if draft.exists():
            draft.unlink()


def drafts_of(path: Path) -> list[Path]:
    """What processes that were killed while writing this file have left beside it."""
    target = path.resolve()
    return list(target.parent.glob(_draft_name(target, "*")))


def _draft_name(target: Path, unique: str) -> str:
    return f".ginreplay-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]}-{unique}.tmp"
