"""A review as one web page that needs nothing beside it."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from pathlib import PurePath
from string import Template

from ginreplay.advisors.guard import PluginProblem
from ginreplay.language import current_language, tr
from ginreplay.logs import Problem
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.model.matches import match_model, review_model
from ginreplay.views.model.rounds import round_model
from ginreplay.views.model.shapes import MatchJson
from ginreplay.views.model.totals import Totals
from ginreplay.views.page.inlining import modules_of, styles_of
from ginreplay.views.page.packing import packed, packed_options
from ginreplay.views.page.saved import saved_options

_FIRST_MODULE = "review/report.js"


class Page:
    """Gathers matches as they are reviewed. A page is made to be sent, so it names files without their folders.

    With `one_turn`, the rest of each round was not looked at. `cached` lets it read and write saved analysis.
    """

    def __init__(self, one_turn: bool = False, cached: bool = False) -> None:
        self._one_turn = one_turn
        self._options_of = saved_options if cached and not one_turn else packed_options
        self._matches: list[MatchJson] = []
        self._options: list[bytes] = []
        self._totals = Totals()
        self._names: dict[str, str] = {}

    def add(self, match: MatchReview) -> None:
        match = self._totals.add(replace(match, source=self._name(match.source)))
        self._matches.append(match_model(match, [round_model(round, with_options=False) for round in match.rounds]))
        self._options += map(self._options_of, match.rounds)

    def html(self, problems: Sequence[Problem]) -> str:
        review = review_model(self._matches, self._totals, list(map(self._to_send, problems)), self._one_turn)
        inline = {
            "style": styles_of("styles/all.css"),
            "imports": json.dumps({"imports": modules_of(_FIRST_MODULE)}),
            "start": f'import "{_FIRST_MODULE}";',
        }
        hashes = {f"{name}_hash": _allowing(text) for name, text in inline.items()}
        template = Template(files(__name__).joinpath("page.html").read_text(encoding="utf-8"))
        # Base64 cannot contain markup, so nothing needs escaping.
        parts = (base64.b64encode(part).decode() for part in (packed(review), *self._options))
        needs = escape(tr("This review needs JavaScript, and a browser from 2023 or later."))
        return template.substitute(inline | hashes, review="\n".join(parts), language=current_language(), needs=needs)

    def _to_send(self, problem: Problem) -> Problem:
        if isinstance(problem, PluginProblem):
            problem = replace(problem, message=problem.what, mend="")
        return replace(problem, source=self._name(problem.source))

    def _name(self, source: str) -> str:
        """Files of one name in different folders are numbered."""
        if source not in self._names:
            name = PurePath(source).name or "."
            namesakes = sum(PurePath(other).name == name for other in self._names)
            self._names[source] = f"{name} ({namesakes + 1})" if namesakes else name
        return self._names[source]


def _allowing(text: str) -> str:
    """How a content security policy names this one script or style sheet."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
