from ginreplay.analysis.hints import hint_in
from ginreplay.analysis.review import warn_of_engine
from ginreplay.cli.options import ChosenEffort, ChosenPanel, ChosenRules, Running
from ginreplay.cli.record import Save
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules


def coach(run: Running, panel: ChosenPanel, effort: ChosenEffort, rules: ChosenRules, save: Save = None) -> None:
    """Write down a game, with advice before each choice.

    It takes the same lines as 'record'. The moves are marked as assisted, and left out of your skill figures.

    \b
    Examples:
      ginreplay coach
      ginreplay coach --save tonight.txt
    """
    from ginreplay.cli.prompt import Prompt
    from ginreplay.practice.recording import Recording
    from ginreplay.views.prompt import advice_view

    met: set[Rules] = set()

    def advise(round: Round) -> None:
        if round.deal.rules not in met:
            met.add(round.deal.rules)
            warn_of_engine(round.deal.rules, "ginreplay", run.report)
        hint = hint_in(round, effort, panel)
        if len(hint.evaluation.options) > 1:
            run.show(advice_view(hint))

    with Recording.open(save, rules, assisted=True) as recording:
        Prompt(run, recording, "coach", advise).converse()
