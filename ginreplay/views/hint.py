"""A hint in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from ginreplay.engine import Evaluation
from ginreplay.game.cards import names
from ginreplay.game.moves import Option
from ginreplay.language import template, tr, trn
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.remarks import move_label
from ginreplay.views.model.hints import hint_shown
from ginreplay.views.model.options import figures_shown
from ginreplay.views.model.shown import DrawMapShown
from ginreplay.views.terminal import hand_words, indented, labelled, table, text

_OUTS_SHOWN = 6  # More would wrap the table at 80 columns.
_ENDINGS = {
    "gin": template("Gin"),
    "knock": template("Knock"),
    "undercut": template("Undercut"),
    "joker": template("Joker"),
}


def hint_view(hint: Hint, only_hand: bool = False) -> Iterator[RenderableType]:
    """The answer, its reasons and every move. Given `only_hand`, it starts with what it had to assume."""
    shown, evaluation = hint_shown(hint), hint.evaluation
    facts = [(tr("Hand"), hand_words(hint.position.hand))]
    if only_hand:
        assumed = tr("Assuming {facts}. If not, add --discards and --jokers-drawn.", facts=shown["assumed"])
        yield text(assumed, "yellow")
        yield ""
    else:
        facts.append((tr("Assumed"), shown["assumed"]))
    yield text(hint.answer, "bold")
    yield text(hint.reason.text)
    if shown["principle"]:
        facts.insert(0, (tr("Principle"), shown["principle"]))
    if shown["engine"]:
        facts.append((tr("Engine"), shown["engine"]))
    yield ""
    yield labelled(facts)
    yield ""
    if shown["why"]:
        yield from _why_view(shown["why"])
        yield ""
    yield options_table(evaluation, evaluation.ranked)
    if shown["advice"]:
        yield ""
        yield labelled((advice["advisor"], advice["words"]) for advice in shown["advice"])


def options_table(evaluation: Evaluation, options: Sequence[Option]) -> Table:
    """The measure that decides comes first, and the gap to the best move beside it."""
    rows = [_cells(evaluation, option) for option in options]
    headers = max(rows, key=len)
    moves = table(tr("Move"), *headers)
    for option, cells in zip(options, rows, strict=True):
        move = text(move_label(option))
        if evaluation.rolled_out and evaluation.too_close(option):
            move.append("\n  " + tr("too close to call"))
        moves.add_row(move, *map(text, cells.values()), style="bold" if option is evaluation.best else "")
    return moves


def _cells(evaluation: Evaluation, option: Option) -> dict[str, str]:
    """A row of the table, by its headers. One that was not rolled out stops short."""
    shown, rollout = figures_shown(evaluation, option), option.rollout
    behind = shown["gap"].removeprefix("-") or tr("best")
    if evaluation.basis == "match":
        figures = {tr("Match"): shown["figure"], tr("Loss"): behind, tr("Points"): shown["points"]}
    else:
        figures = {tr("Value"): shown["figure"], tr("Loss"): behind}
        if evaluation.chance_per_point:
            figures[tr("Match")] = shown["win"] or ""
    if not evaluation.rolled_out:
        figures[tr("Deadwood")] = str(option.deadwood)
    elif rollout and shown["error"]:
        figures[tr("Error", context="standard error")] = shown["error"]
        figures |= {tr(_ENDINGS[ending]): f"{chance:.0%}" for ending, chance in rollout.endings.items()}
    cells = {f">{name}": figure for name, figure in figures.items()}
    if not evaluation.rolled_out:
        outs = option.gin_outs
        cells[tr("Gin outs")] = (
            names(outs) if len(outs) <= _OUTS_SHOWN else trn("{count} card", "{count} cards", len(outs))
        )
    return cells


def _why_view(draws: DrawMapShown) -> Iterator[RenderableType]:
    yield text(draws["title"], "bold")
    if draws["key"]:
        rows = table(tr("Next card"), ">" + tr("Gain"), tr("Better to throw"), tr("What the card does"))
        for draw in draws["key"]:
            rows.add_row(*map(text, (draw["name"], draw["gain"], draw["favours"], draw["effect"])))
        yield indented(rows)
    yield indented(text(draws["summary"] or ""))
