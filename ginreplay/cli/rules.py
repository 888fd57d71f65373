from ginreplay.cli.options import ChosenRules, RunWithJson
from ginreplay.game.rules import PRESETS
from ginreplay.views.lessons import lessons_json
from ginreplay.views.model.basics import rules_json
from ginreplay.views.rules import rules_view


def rules(run: RunWithJson, choice: ChosenRules) -> None:
    """Teach the game on one screen, with its presets.

    \b
    Example:
      ginreplay rules --rules three-jokers
    """
    chosen = choice.apply(None)
    if run.json:
        presets = {name: rules_json(preset) for name, preset in PRESETS.items()}
        run.document({"rules": rules_json(chosen), "presets": presets, "lessons": lessons_json(chosen)})
    else:
        run.show(rules_view(chosen))
