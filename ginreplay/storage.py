"""The user's data and cache folders, and writes that never leave half a file."""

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
    draft = target.with_name(f".ginreplay-{uuid.uuid4().hex}.tmp")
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
