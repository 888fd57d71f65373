"""A match's results, without a review."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.game.match import Match
from ginreplay.language import tr, trn
from ginreplay.views.summary import heading_words, result_words, score_words
from ginreplay.views.terminal import text


def check_view(match: Match) -> Iterator[RenderableType]:
    yield text(heading_words(match), "bold")
    yield "\n".join(
        "  " + tr("Round {number} · {result}", number=round.number, result=result_words(round))
        for round in match.rounds
    )
    yield text("  " + tr("{label}.", label=score_words(match)))


def checked_view(errors: int) -> Iterator[RenderableType]:
    yield text(
        trn("Found {count} error.", "Found {count} errors.", errors) if errors else tr("Every move is legal."), "bold"
    )
