"""The one model of a review and of a hint, which the terminal, the JSON and the browser only render.

A `_json` function gives the part that is promised to programs, and a `_shown` function the part that is for people.
A `_model` function gives both. Nothing here needs a terminal.
"""

from ginreplay.views.model.basics import (
    FORMAT,
    estimate_json,
    move_json,
    position_json,
    position_model,
    problem_json,
    rounded,
    rules_json,
)
from ginreplay.views.model.decisions import decision_model
from ginreplay.views.model.hints import hint_json, hint_model
from ginreplay.views.model.matches import checked_json, match_json, match_model, review_model
from ginreplay.views.model.rounds import round_model, round_options
from ginreplay.views.model.shapes import DecisionJson, HintJson, MatchJson, ReviewJson, RoundJson, review_schema
from ginreplay.views.model.totals import Totals

__all__ = [
    "FORMAT",
    "DecisionJson",
    "HintJson",
    "MatchJson",
    "ReviewJson",
    "RoundJson",
    "Totals",
    "checked_json",
    "decision_model",
    "estimate_json",
    "hint_json",
    "hint_model",
    "match_json",
    "match_model",
    "move_json",
    "position_json",
    "position_model",
    "problem_json",
    "review_model",
    "review_schema",
    "round_model",
    "round_options",
    "rounded",
    "rules_json",
]
