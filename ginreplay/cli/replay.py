from dataclasses import replace

from ginreplay.cli.options import ChosenInput, ChosenReviewer, Logs, OnlyRound, RunWithJson, latest_played
from ginreplay.views.model.matches import match_json
from ginreplay.views.replay import replay_view


def replay(
    run: RunWithJson, log_input: ChosenInput, reviewer: ChosenReviewer, logs: Logs = None, round: OnlyRound = None
) -> None:
    """Show a game turn by turn, with the engine's opinion.

    With no log, it takes your latest saved game.

    \b
    Example:
      ginreplay replay sample_logs/first-review.txt
    """
    matches = log_input.reviews(log_input.matches(logs or [latest_played()]), replace(reviewer, only_round=round))
    if run.json:
        run.matches_document(map(match_json, matches))
        return
    for match in matches:
        run.show(replay_view(match))
