"""The game on one screen."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.game.rules import ALLOWED, PRESETS, Rules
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


def lessons(rules: Rules) -> dict[str, str]:
    bonus = f" Gin, no deadwood at all, adds {rules.gin_bonus}." if rules.gin_bonus else ""
    if rules.scoring == "both":
        count, scoring = "next", "You score the count, and the Joker scores your deadwood."
    else:
        lower = "not higher" if rules.tie == "undercut" else "lower"
        count, scoring = (
            "second",
            f"You score the count less your deadwood. If the count is {lower}, you are undercut: ",
        )
        scoring += f"the Joker scores the difference and {rules.undercut_bonus}."
    return {
        "Deal": f"Ten cards and an upcard. The stock has the other 41, and {rules.jokers} jokers.",
        "Turn": "Draw (or on turn 1 take the upcard), then discard. Discards are gone.",
        "Melds": "3 or 4 of a rank, or a run of 3 or more in a suit. Aces are low. "
        "Other cards are deadwood: ace 1, court cards 10.",
        "Jokers": "Set the first aside and draw again. The second ends the round, and the Joker scores your deadwood.",
        "Knock": f"With deadwood of {rules.knock_limit} or less after a discard, you may knock. "
        f"Then count the cards above the {count} joker. {scoring}{bonus}",
        "Match": f"The first side to {rules.points_to_win} wins.",
    }
