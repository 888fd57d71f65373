"""The game on one screen."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.game.rules import ALLOWED, PRESETS, Rules
from ginreplay.language import tr
from ginreplay.views.lessons import lessons
from ginreplay.views.terminal import labelled, table, text


def rules_view(rules: Rules) -> Iterator[RenderableType]:
    yield text(tr("Solo gin rummy against the Joker: {rules}", rules=rules), "bold")
    yield labelled(lessons(rules).items())
    yield ""
    settings = table("--set", *PRESETS, tr("Allowed"))
    for name, allowed in ALLOWED.items():
        if isinstance(allowed, range):
            choices = tr("{first} to {last}", first=allowed[0], last=allowed[-1])
        else:
            choices = ", ".join(allowed)
        settings.add_row(name, *(str(getattr(preset, name)) for preset in PRESETS.values()), choices)
    yield settings
    yield text(tr("Neither preset has been checked against Board Game Arena itself."), "dim")
