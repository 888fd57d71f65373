"""A review as one web page that needs nothing beside it."""

import base64
import gzip
import json
from collections.abc import Iterable
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from ginreplay.logs import Problem
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.page.data import Data, match_data, problem_data
from ginreplay.views.summary import Totals

_STYLES = ("base", "frame", "cards", "turn", "figures", "summary")
_SCRIPTS = ("dom", "review", "cards", "chart", "deck", "ledger", "table", "verdict", "turn", "summary", "app")


class Page:
    """Gathers matches as they are reviewed. With `one_turn`, the rest of each round was not looked at."""

    def __init__(self, one_turn: bool = False) -> None:
        self._one_turn = one_turn
        self._matches: list[Data] = []

    def add(self, match: MatchReview) -> None:
        self._matches.append(match_data(match))

    def html(self, totals: Totals, problems: Iterable[Problem]) -> str:
        review = {
            "matches": self._matches,
            "oneTurn": self._one_turn,
            "totals": [] if self._one_turn else totals.lost_words(),
            "problems": list(map(problem_data, problems)),
        }
        template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_source("page.html.jinja"))
        return template.render(
            review=_packed(review),
            styles="\n".join(_source(f"styles/{name}.css") for name in _STYLES),
            scripts="\n".join(_source(f"scripts/{name}.js") for name in _SCRIPTS),
        )


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _packed(review: Data) -> str:
    """Every option has a reason, and reasons repeat their words, so they shrink well. Base64 can hold no markup."""
    return base64.b64encode(gzip.compress(json.dumps(review, separators=(",", ":")).encode(), mtime=0)).decode()
