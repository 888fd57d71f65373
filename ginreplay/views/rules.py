"""The game on one screen."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.game.rules import ALLOWED, PRESETS, Rules
from ginreplay.views.lessons import lessons
from ginreplay.views.terminal import labelled, table, text


def rules_view(rules: Rules) -> Iterator[RenderableType]:
    yield text(f"Solo gin rummy against the Joker: {rules}", "bold")
    yield labelled(lessons(rules).items())
    yield ""
    settings = table("--set", *PRESETS, "Allowed")
    for name, allowed in ALLOWED.items():
        choices = f"{allowed[0]} to {allowed[-1]}" if isinstance(allowed, range) else ", ".join(allowed)
        settings.add_row(name, *(str(getattr(preset, name)) for preset in PRESETS.values()), choices)
    yield settings
    yield text("Neither preset has been checked against Board Game Arena itself.", "dim")
