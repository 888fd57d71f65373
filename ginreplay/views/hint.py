"""A hint in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from ginreplay.engine import Evaluation
from ginreplay.game.cards import names
from ginreplay.game.moves import Option
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.words import move_words, plural
from ginreplay.views.model.hints import hint_shown
from ginreplay.views.model.options import figures_shown
from ginreplay.views.terminal import hand_words, labelled, table, text

_OUTS_SHOWN = 6  # More would wrap the table at 80 columns.


def hint_view(hint: Hint, only_hand: bool = False) -> Iterator[RenderableType]:
    """The answer, its reasons and every move. Given `only_hand`, it starts with what it had to assume."""
    shown, evaluation = hint_shown(hint), hint.evaluation
    facts = [("Hand", hand_words(hint.position.hand))]
    if only_hand:
        yield text(f"Assuming {shown['assumed']}. If not, add --discards and --jokers-drawn.", "yellow")
        yield ""
    else:
        facts.append(("Assumed", shown["assumed"]))
    yield text(hint.answer, "bold")
    yield text(hint.reason.text)
    yield ""
    yield labelled(facts)
    yield ""
    yield options_table(evaluation, evaluation.options)
    if shown["advice"]:
        yield ""
        yield labelled((advice["advisor"], advice["words"]) for advice in shown["advice"])


def options_table(evaluation: Evaluation, options: Sequence[Option]) -> Table:
    for_match = any(option.win_chance is not None for option in options)
    last = [">Error", ">Gin", ">Knock", ">Undercut", ">Joker"] if evaluation.rolled_out else [">Deadwood", "Gin outs"]
    moves = table("Move", ">Value", ">Loss", *[">Match"] * for_match, *last)
    for option in options:
        shown = figures_shown(evaluation, option)
        cells = [shown["points"], shown["gap"].removeprefix("-") or "best"]
        if for_match:
            cells.append(shown["win"] or "")
        if not evaluation.rolled_out:
            outs = option.gin_outs
            cells += [str(option.deadwood), names(outs) if len(outs) <= _OUTS_SHOWN else plural(len(outs), "card")]
        elif rollout := option.rollout:
            cells[0] = f"{option.value:+.2f}"
            cells += [f"±{rollout.standard_error:.2f}", *(f"{chance:.0%}" for chance in rollout.endings.values())]
        move = text(move_words(option))
        if evaluation.rolled_out and shown["too_close"]:
            move.append("\n  too close to call")
        moves.add_row(move, *map(text, cells), style="bold" if option is evaluation.best else "")
    return moves
