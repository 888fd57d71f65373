"""Moved to `views.model`."""

from ginreplay.views.model import (
    FORMAT,
    checked_json,
    estimate_json,
    match_json,
    move_json,
    problem_json,
    rounded,
    rules_json,
)

__all__ = [
    "FORMAT",
    "checked_json",
    "estimate_json",
    "match_json",
    "move_json",
    "problem_json",
    "rounded",
    "rules_json",
]
