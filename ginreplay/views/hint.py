"""A hint in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from ginreplay.engine import Evaluation
from ginreplay.game.cards import names
from ginreplay.game.moves import Move, Option
from ginreplay.game.position import Position
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.words import move_words, plural
from ginreplay.views.terminal import hand_words, labelled, table, text

_ADVICE_SHOWN = 3  # Moves of each other advisor.
_OUTS_SHOWN = 6  # More would wrap the table at 80 columns.


def hint_view(hint: Hint, only_hand: bool = False, most: int | None = None) -> Iterator[RenderableType]:
    """The answer, its reasons and the first `most` moves. Given `only_hand`, it starts with what it had to assume."""
    position, evaluation = hint.position, hint.evaluation
    if only_hand:
        yield text(f"Assuming {assumed_words(position)}. If not, add --discards and --jokers-drawn.", "yellow")
        yield ""
    yield text(hint.answer, "bold")
    yield text(" ".join(hint.reasons))
    yield ""
    yield labelled([("Hand", hand_words(position.hand)), *[("Assumed", assumed_words(position))] * (not only_hand)])
    yield ""
    yield options_table(evaluation, evaluation.options[:most])
    if hint.advice:
        yield ""
        yield labelled((name, _ranking_words(moves, evaluation)) for name, moves in hint.advice)


def _ranking_words(moves: Sequence[Move], evaluation: Evaluation) -> str:
    shown = enumerate(moves[:_ADVICE_SHOWN], 1)
    return "  ".join(f"{rank}. {move_words(evaluation.option(move))}" for rank, move in shown)


def assumed_words(position: Position) -> str:
    gone = plural(len(position.discards), "card")
    unknown = f" and {position.forgotten} unknown, so the values are approximate" if position.forgotten else ""
    score = f", at {position.score}" if position.score else ""
    return (
        f"a stock of {position.stock} with {plural(position.jokers_left, 'joker')} in it, {gone} gone{unknown}{score}"
    )


def options_table(evaluation: Evaluation, options: Sequence[Option]) -> Table:
    for_match = any(option.win_chance is not None for option in options)
    last = [">Error", ">Gin", ">Knock", ">Undercut", ">Joker"] if evaluation.rolled_out else [">Deadwood", "Gin outs"]
    moves = table("Move", ">Value", ">Loss", *[">Match"] * for_match, *last)
    for option in options:
        loss = evaluation.options[0].value - option.value
        cells = [f"{option.value:+.1f}", "best" if option is evaluation.best else f"{loss:.1f}"]
        cells += ["" if option.win_chance is None else f"{option.win_chance:.1%}"] * for_match
        if not evaluation.rolled_out:
            outs = option.gin_outs
            cells += [str(option.deadwood), names(outs) if len(outs) <= _OUTS_SHOWN else plural(len(outs), "card")]
        elif rollout := option.rollout:
            cells[:1] = [f"{option.value:+.2f}"]
            cells += [f"±{rollout.standard_error:.2f}", *(f"{chance:.0%}" for chance in rollout.endings.values())]
        close = "\n  too close to call" * (evaluation.rolled_out and evaluation.too_close(option))
        moves.add_row(
            text(move_words(option)).append(close), *map(text, cells), style="bold" if option is evaluation.best else ""
        )
    return moves
