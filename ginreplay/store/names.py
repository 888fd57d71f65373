"""The file names of saved games."""

import datetime
import re
import secrets
import unicodedata

LOG_SUFFIXES = (".txt", ".csv", ".json")
_LONGEST_STEM = 50  # Characters. At four bytes each, a name still fits every file system.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)
_NEW_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{8}-[a-z]+\.txt")  # 2026-12-31-194502-5f0c2a9e-play.txt
_GENERATED = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[-0-9a-z]+\.txt")  # Also the releases' 2026-12-31-194502-play-2.txt
_DOWNLOADED_AGAIN = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # The " (1)" of "game (1).txt".


def new_name(label: str) -> str:
    """A name that no other game has, on any device. It identifies the game, even in a downloaded copy."""
    return f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(4)}-{label}.txt"


def is_new_name(name: str) -> bool:
    """Whether `new_name` made it."""
    return bool(_NEW_NAME.fullmatch(name))


def is_generated(name: str) -> bool:
    """Whether ginreplay chose the name, and not the player."""
    return bool(_GENERATED.fullmatch(name))


def is_log_name(name: str) -> bool:
    return not name.startswith(".") and name.lower().endswith(LOG_SUFFIXES)


def original_name(name: str) -> str:
    """The name without the number that a browser adds to a second download."""
    return _DOWNLOADED_AGAIN.sub("", name)


def safe_name(name: str) -> str:
    """A log's name like this one, which every system allows."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    suffix = next((suffix for suffix in LOG_SUFFIXES if last.lower().endswith(suffix)), "")
    stem = re.sub(r"[^\w ()-]+", "-", last[: len(last) - len(suffix)])[:_LONGEST_STEM].strip(" -")
    # The review of a folder skips a readme.
    if not stem or _WINDOWS_DEVICES.fullmatch(stem) or stem.lower().startswith("readme"):
        stem = f"game-{stem}".rstrip("-")
    return stem + (suffix or ".txt")
