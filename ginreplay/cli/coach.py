from ginreplay.analysis.hints import hint_in
from ginreplay.analysis.review import warn_of_engine
from ginreplay.cli.options import ChosenEffort, ChosenPanel, ChosenRules, RunWithoutJson
from ginreplay.cli.record import Save
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules
from ginreplay.verdicts.hints import Hint


def coach(run: RunWithoutJson, panel: ChosenPanel, effort: ChosenEffort, rules: ChosenRules, save: Save = None) -> None:
    """Write down a game, with advice before each choice.

    It takes the same lines as 'record', and 'y' plays the move advised. Before a draw it lists the cards worth
    keeping. The moves are marked as assisted, and left out of your skill figures.

    \b
    Examples:
      ginreplay coach
      ginreplay coach --save tonight.txt
    """
    from ginreplay.cli.prompt import Prompt

    met: set[Rules] = set()

    def adviser(round: Round) -> Hint:
        if round.deal.rules not in met:
            met.add(round.deal.rules)
            warn_of_engine(round.deal.rules, "ginreplay", run.report)
        return hint_in(round, effort, panel)

    Prompt(run, rules, adviser).converse(save)
