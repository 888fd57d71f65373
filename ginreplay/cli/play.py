from dataclasses import replace
from typing import Annotated

from typer import Option

from ginreplay.cli.options import ChosenPanel, ChosenReviewer, ChosenRules, RunWithoutJson
from ginreplay.cli.screen import need_terminal, needs_ascii, run_table
from ginreplay.views.summary import score_words


def play(
    run: RunWithoutJson,
    panel: ChosenPanel,
    reviewer: ChosenReviewer,
    rules: ChosenRules,
    seed: Annotated[
        int | None, Option(metavar="N", min=0, max=2**64, help="The same seed gives the same deals.")
    ] = None,
    tutor: Annotated[bool, Option("--tutor", help="Warn before a costly move.")] = False,
    new: Annotated[bool, Option("--new", help="Start a match, even if one is unfinished.")] = False,
) -> None:
    """Play a match against the Joker.

    Every move is saved, and an unfinished match goes on where you left it. Each round ends with its review.

    \b
    Examples:
      ginreplay play
      ginreplay play --new --seed 7 --tutor
    """
    need_terminal("play", "'ginreplay record' and 'ginreplay coach' take piped lines")
    from ginreplay.practice.play import Play
    from ginreplay.practice.saved import resume_play
    from ginreplay.views.table.play import PlayTable

    unfinished = None if new else resume_play(rules, seed)
    with unfinished or Play.start(rules.apply(None), seed) as game:
        game.tutor = reviewer if tutor else None

        def farewell() -> str:
            then = "'ginreplay review' grades it." if game.match.winner else "'ginreplay play' goes on with it."
            return f"{score_words(replace(game.match, score=game.score))}. {then}\nSaved in {game.path}"

        run_table(PlayTable(game, reviewer, panel, needs_ascii(run)), run, farewell)
