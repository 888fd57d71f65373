"""The basic strategy in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.analysis.strategy import Strategy
from ginreplay.language import tr
from ginreplay.views.model.basics import hint_command
from ginreplay.views.terminal import Pasteable, indented, text

_INDENT = 3


def strategy_view(strategy: Strategy) -> Iterator[RenderableType]:
    strategy = strategy.translated()
    yield text(tr("A basic strategy for {rules}", rules=strategy.preset), "bold")
    yield text(strategy.intro)
    for number, habit in enumerate(strategy.habits, 1):
        yield from ("", text(f"{number}. {habit.title}", "bold"))
        yield indented(text(habit.text), _INDENT)
        yield indented(text(habit.price, "dim"), _INDENT)
        yield Pasteable(" " * _INDENT + hint_command(habit.example))
    yield from ("", text(strategy.summary))
