from pathlib import Path
from typing import Annotated

from typer import Option

from ginreplay.cli.options import ChosenRules, RunWithoutJson

Save = Annotated[
    Path | None,
    Option(metavar="FILE", help="The text log to start or continue. Default: one among your saved games."),
]


def record(run: RunWithoutJson, rules: ChosenRules, save: Save = None) -> None:
    """Write down a game that you play elsewhere.

    Type the deal, then each card drawn. Enter throws it back, or a card names the discard. Any line of a text log
    works too, typed or piped. 'show' lists the turns, 'fix 1 9h -' replaces one, and 'undo' takes a line back. Every
    line is saved at once.

    \b
    Examples:
      ginreplay record
      ginreplay record --save tonight.txt --rules three-jokers
    """
    from ginreplay.cli.prompt import Prompt

    Prompt(run, rules).converse(save)
