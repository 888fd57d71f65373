from ginreplay.analysis.strategy import strategy_for, strategy_json
from ginreplay.cli.options import ChosenRules, RunWithJson
from ginreplay.language import tr
from ginreplay.logs import Problem
from ginreplay.views.strategy import strategy_view


def strategy(run: RunWithJson, choice: ChosenRules) -> None:
    """Teach a few rules of good play, with what ignoring each costs.

    \b
    Example:
      ginreplay strategy --rules three-jokers
    """
    rules = choice.apply(None)
    chosen = strategy_for(rules)
    if str(rules) != chosen.preset:
        message = tr("this was measured under {preset}, not {rules}", preset=chosen.preset, rules=rules)
        run.report(Problem("ginreplay", None, message, "warning"))
    if run.json:
        run.document(strategy_json(chosen))
    else:
        run.show(strategy_view(chosen))
