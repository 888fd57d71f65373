"""A game turn by turn, with the engine's opinion beside each move."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ginreplay.game.cards import JOKER, Card
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import better_words
from ginreplay.verdicts.reviews import LuckyDraw, MatchReview, RoundReview
from ginreplay.views import summary
from ginreplay.views.review import finding_notes, round_title, verdict_text
from ginreplay.views.terminal import hand_words, indented, table, text


def replay_view(match: MatchReview) -> Iterator[RenderableType]:
    yield text(summary.heading_words(match), "bold")
    for round in match.rounds:
        yield ""
        yield round_title(round)
        turns = table(">Turn", "Hand and move", "Engine")
        for step in _steps(round):
            turns.add_row(
                str(step.turn), *(_decision_cells(step) if isinstance(step, Decision) else _draw_cells(step, round))
            )
        yield indented(turns)
        yield from (indented(text(f"{finding.message} [{finding.advisor}]")) for finding in round.findings)
    yield ""
    yield text(f"{summary.score_words(match)}.", "bold")


def _steps(round: RoundReview) -> list[Decision | LuckyDraw]:
    """The decisions, and between them the jokers and forgotten cards."""
    steps: list[Decision | LuckyDraw] = [*round.decisions, *(d for d in round.draws if not isinstance(d.card, Card))]
    return sorted(
        steps, key=lambda step: (step.turn, 1 if isinstance(step, LuckyDraw) else 2 * step.position.must_discard)
    )


def _decision_cells(decision: Decision) -> tuple[RenderableType, RenderableType]:
    best = decision.evaluation.best
    opinion: list[Text] = [verdict_text(decision)]
    if decision.fault:
        opinion.append(text(f"better: {better_words(decision)} ({best.value:+.1f})"))
    if (knock := decision.evaluation.best_knock) and knock is not best and decision.played.action != "knock":
        opinion.append(text(f"could knock ({knock.value:+.1f})", "dim"))
    opinion += [text(words) for _, words in finding_notes(decision)]
    return Group(text(hand_words(decision.position.hand)), text(summary.played_words(decision), "dim")), Group(*opinion)


def _draw_cells(draw: LuckyDraw, round: RoundReview) -> tuple[RenderableType, RenderableType]:
    if draw.card != JOKER:
        return text("threw back a forgotten card", "dim"), text("not graded", "dim")
    which = "second" if round.ending == "joker" and draw is round.draws[-1] else "first"
    return text(f"drew the {which} joker"), text(f"luck {draw.luck:+.1f}", "dim")
