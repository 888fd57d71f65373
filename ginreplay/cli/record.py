from pathlib import Path
from typing import Annotated

from typer import Option

from ginreplay.cli.options import ChosenRules, Running

Save = Annotated[
    Path | None,
    Option(metavar="FILE", help="The text log to start or continue. Default: a new one among your saved games."),
]


def record(run: Running, rules: ChosenRules, save: Save = None) -> None:
    """Write down a game that you play elsewhere.

    Type the deal, then each card drawn. Enter throws it back, or a card names the discard. Any line of a text log
    works too, typed or piped, and 'undo' takes one back. Every line is saved at once.

    \b
    Examples:
      ginreplay record
      ginreplay record --save tonight.txt --rules three-jokers
    """
    from ginreplay.cli.prompt import Prompt
    from ginreplay.practice.recording import Recording

    with Recording.open(save, rules) as recording:
        Prompt(run, recording, "record").converse()
