"""A game turn by turn, with the engine's opinion and the player's notes beside each move."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table

from ginreplay.game.cards import JOKER, Card
from ginreplay.language import tr
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import better_words, played_words, verdict_words, with_figure
from ginreplay.verdicts.reviews import LuckyDraw, MatchReview, RoundReview
from ginreplay.views.model.basics import comments_shown
from ginreplay.views.model.rounds import round_title
from ginreplay.views.review import comment_row, verdict_text
from ginreplay.views.summary import heading_words, score_words
from ginreplay.views.terminal import hand_words, indented, table, text

_Step = Decision | LuckyDraw


def replay_view(match: MatchReview) -> Iterator[RenderableType]:
    yield text(heading_words(match), "bold")
    for round in match.rounds:
        yield ""
        yield text(round_title(round), "bold")
        yield indented(_turns_table(round))
        yield from (indented(text(f"{finding.message} [{finding.advisor}]")) for finding in round.findings)
    yield ""
    yield text(tr("{label}.", label=score_words(match)), "bold")


def _turns_table(round: RoundReview) -> Table:
    rows = table(">" + tr("Turn"), tr("Hand and move"), tr("Engine"))
    steps = {turn: list(group) for turn, group in groupby(_steps(round), lambda step: step.turn)}
    for turn in sorted({*steps, *round.notes, *round.resumed}):
        if turn in round.resumed:
            rows.add_row("", text(tr("Turns that were not written down"), "dim"), text(tr("Not graded"), "dim"))
        for step in steps.get(turn, []):
            cells = _decision_cells(step) if isinstance(step, Decision) else _draw_cells(step, round)
            rows.add_row(str(turn), *cells)
        if turn in round.notes:
            note = text(tr("Note: {note}", note=round.notes[turn]), "italic")
            rows.add_row("" if turn in steps else str(turn), note, "")
    return rows


def _steps(round: RoundReview) -> list[_Step]:
    """The decisions, and between them the jokers and forgotten cards."""
    draws = [draw for draw in round.draws if not isinstance(draw.card, Card)]
    return sorted([*round.decisions, *draws], key=_order)


def _order(step: _Step) -> tuple[int, int]:
    """Within a turn, the choice of the upcard comes first, then a joker, then the discard."""
    if isinstance(step, LuckyDraw):
        return step.turn, 1
    return step.turn, 2 if step.position.must_discard else 0


def _decision_cells(decision: Decision) -> tuple[RenderableType, RenderableType]:
    evaluation = decision.evaluation
    opinion = [verdict_text(decision, verdict_words(decision))]
    if decision.fault:
        better = with_figure(better_words(decision), evaluation, evaluation.best)
        opinion.append(text(tr("Better: {move}", move=better)))
    knock = evaluation.best_knock
    if knock and knock is not evaluation.best and decision.played.action != "knock":
        opinion.append(text(with_figure(tr("Could knock"), evaluation, knock), "dim"))
    opinion += [text(words) for _, words in map(comment_row, comments_shown(decision.findings))]
    return Group(text(hand_words(decision.position.hand)), text(played_words(decision), "dim")), Group(*opinion)


def _draw_cells(draw: LuckyDraw, round: RoundReview) -> tuple[RenderableType, RenderableType]:
    if draw.card != JOKER:
        return text(tr("Threw back a forgotten card"), "dim"), text(tr("Not graded"), "dim")
    ends_round = round.ending == "joker" and draw is round.draws[-1]
    words = tr("Drew the second joker") if ends_round else tr("Drew the first joker")
    luck = "" if round.close or not draw.luck else tr("Luck {points}", points=f"{draw.luck:+.1f}")
    return text(words), text(luck, "dim")
