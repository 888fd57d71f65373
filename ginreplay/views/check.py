"""A match's results, without a review."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.game.match import Match
from ginreplay.verdicts.words import plural
from ginreplay.views.summary import heading_words, result_words, score_words
from ginreplay.views.terminal import text


def check_view(match: Match) -> Iterator[RenderableType]:
    yield text(heading_words(match), "bold")
    yield "\n".join(f"  Round {round.number} · {result_words(round)}" for round in match.rounds)
    yield text(f"  {score_words(match)}.")


def checked_view(errors: int) -> Iterator[RenderableType]:
    yield text(f"Found {plural(errors, 'error')}." if errors else "Every move is legal.", "bold")
