"""What a game holds that its log cannot yet: a half-entered deal, or advice seen before a move. It is not exported."""

import json
import os
from pathlib import Path
from typing import Any

from ginreplay.storage import data_folder, games_folder, patiently, write_atomically
from ginreplay.store.info import fingerprint

_FORMAT = 1


def read_pending(log: Path) -> dict[str, Any]:
    """The log may be anywhere, and need not exist."""
    try:
        stored = json.loads(_path(log).read_bytes())
        return dict(stored["pending"]) if stored["format"] == _FORMAT else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def write_pending(log: Path, pending: dict[str, Any]) -> None:
    if pending:
        write_atomically(_path(log), json.dumps({"format": _FORMAT, "pending": pending}), flush=False)
    elif _path(log).exists():
        patiently(_path(log).unlink)


def _path(log: Path) -> Path:
    name = log.name if log.parent == games_folder() else os.path.realpath(log)
    return data_folder() / "pending" / f"{fingerprint(os.fsencode(name))}.json"
