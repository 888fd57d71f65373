"""A review, made small enough to send. `web/review/report.js` unpacks it."""

import gzip
import json
from collections.abc import Sequence
from typing import Any

from ginreplay.verdicts.reviews import RoundReview
from ginreplay.views.model.rounds import round_options

_COMPRESSION = 6  # The highest level takes four times as long, to save a fifteenth.


def packed(data: object) -> bytes:
    return gzip.compress(json.dumps(data, separators=(",", ":")).encode(), _COMPRESSION, mtime=0)


def packed_options(round: RoundReview) -> bytes:
    """The options are nearly all of a review. With each field's values side by side, they take a quarter less room."""
    options = round_options(round)
    columns = _columns([option for of_one_turn in options for option in of_one_turn])
    return packed({"counts": list(map(len, options)), "columns": columns})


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
