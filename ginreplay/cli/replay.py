from ginreplay.analysis.review import Reviewer
from ginreplay.cli.options import ChosenEffort, ChosenThresholds, Logs, OnlyRound, Reads, Reporting, saved
from ginreplay.views.documents import match_json
from ginreplay.views.replay import replay_view


def replay(
    run: Reporting,
    reading: Reads,
    thresholds: ChosenThresholds,
    effort: ChosenEffort,
    logs: Logs = None,
    round: OnlyRound = None,
) -> None:
    """Show a game turn by turn, with the engine's opinion.

    With no log, it takes your latest saved game.

    \b
    Example:
      ginreplay replay sample_logs/first-review.txt
    """
    matches = reading.reviews(logs or saved()[-1:], Reviewer(effort, thresholds, round))
    if run.json:
        run.matches_document(map(match_json, matches))
        return
    for match in matches:
        run.show(replay_view(match))
