"""Commands that are printed for the user to paste."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def command_line(words: Iterable[str]) -> str:
    """The words as one line that this system's shell splits into the same words again."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(map(quote, words))


def _quote_for_windows(word: str) -> str:
    """Double quotes are the only kind that cmd.exe and PowerShell both understand."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes before a quote would escape it, so they are doubled.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
