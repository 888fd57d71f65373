"""A review, made small enough to send. `web/review/report.js` unpacks it."""

import base64
import gzip
import json
from collections.abc import Sequence
from typing import Any

from ginreplay.views.model import MatchJson, ReviewJson

_COMPRESSION = 6  # The highest level takes four times as long, to save a fifteenth.


def options_in_columns(match: MatchJson) -> list[Any]:
    """Take the options out of a match's decisions, and give them a round at a time.

    They are nearly all of a review. With each field's values side by side, they take a quarter less room.
    """
    rounds = []
    for round in match["rounds"]:
        options = [decision["options"] for decision in round["decisions"]]
        columns = _columns([option for of_one_turn in options for option in of_one_turn])
        rounds.append({"counts": list(map(len, options)), "columns": columns})
        for decision in round["decisions"]:
            decision["options"] = []
    return rounds


def packed(review: ReviewJson, options: list[Any]) -> str:
    """Base64 can hold no markup."""
    text = json.dumps({"review": review, "options": options}, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), _COMPRESSION, mtime=0)).decode()


def _columns(values: Sequence[Any]) -> Any:
    """Objects, among which may be Nones, as a list for each field. Other values stay as they are."""
    if not isinstance(next(filter(None, values), None), dict):
        return values
    objects = list(filter(None, values))
    names = sorted(set().union(*objects))
    return {
        "given": [value is not None for value in values],
        "fields": {name: _columns([each.get(name) for each in objects]) for name in names},
    }
