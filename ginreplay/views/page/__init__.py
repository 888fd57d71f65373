"""A review as one web page that needs nothing beside it."""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from ginreplay.logs import Problem
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.model import MatchJson, ReviewJson, Totals, match_model, review_model
from ginreplay.views.page.inlining import modules_of, styles_of

_FIRST_MODULE = "review/report.js"
_COMPRESSION = 5  # The highest level takes several times as long, to save about a tenth.


class Page:
    """Gathers matches as they are reviewed. With `one_turn`, the rest of each round was not looked at."""

    def __init__(self, one_turn: bool = False) -> None:
        self._one_turn = one_turn
        self._matches: list[MatchJson] = []

    def add(self, match: MatchReview) -> None:
        self._matches.append(match_model(match))

    def html(self, totals: Totals, problems: Sequence[Problem]) -> str:
        review = review_model(self._matches, totals, problems, self._one_turn)
        inline = {
            "style": styles_of("styles/all.css"),
            "imports": json.dumps({"imports": modules_of(_FIRST_MODULE)}),
            "start": f'import "{_FIRST_MODULE}";',
        }
        hashes = {f"{name}_hash": _allowing(text) for name, text in inline.items()}
        template = Template(files(__name__).joinpath("page.html").read_text(encoding="utf-8"))
        return template.substitute(inline | hashes, review=_packed(review))


def _allowing(text: str) -> str:
    """How a content security policy names this one script or style sheet."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _packed(review: ReviewJson) -> str:
    """A review repeats its words, so it shrinks well. Base64 can hold no markup."""
    text = json.dumps(review, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), _COMPRESSION, mtime=0)).decode()
