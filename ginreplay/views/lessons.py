"""The game in six short lessons, for the terminal and the app."""

from ginreplay.game.rules import Rules
from ginreplay.language import sentences, tr

_KEYS = "Deal", "Turn", "Melds", "Jokers", "Knock", "Match"


def lessons_json(rules: Rules) -> dict[str, str]:
    """The keys are the same in any language."""
    return dict(zip(_KEYS, lessons(rules).values(), strict=True))


def lessons(rules: Rules) -> dict[str, str]:
    """Each by its title."""
    return {
        tr("Deal", context="lesson"): tr(
            "Ten cards and an upcard. The stock has the other 41, and {jokers} jokers.", jokers=rules.jokers
        ),
        tr("Turn", context="lesson"): tr("Draw (or on turn 1 take the upcard), then discard. Discards are gone."),
        tr("Melds", context="lesson"): tr(
            "3 or 4 of a rank, or a run of 3 or more in a suit. Aces are low. "
            "Other cards are deadwood: ace 1, court cards 10."
        ),
        tr("Jokers", context="lesson"): tr(
            "Set the first aside and draw again. The second ends the round, and the Joker scores your deadwood."
        ),
        tr("Knock", context="lesson"): _knock_lesson(rules),
        tr("Match", context="lesson"): tr("The first side to {points} wins.", points=rules.points_to_win),
    }


def _knock_lesson(rules: Rules) -> str:
    limit = tr("With deadwood of {limit} or less after a discard, you may knock.", limit=rules.knock_limit)
    gin = tr("Gin, no deadwood at all, adds {bonus}.", bonus=rules.gin_bonus) if rules.gin_bonus else ""
    if rules.scoring == "both":
        count = tr(
            "Then count the cards above the next joker. You score the count, and the Joker scores your deadwood."
        )
        return sentences(limit, count, gin)
    count = tr("Then count the cards above the second joker. You score the count less your deadwood.")
    if rules.tie == "undercut":
        undercut = tr(
            "If the count is not higher, you are undercut: the Joker scores the difference and {bonus}.",
            bonus=rules.undercut_bonus,
        )
    else:
        undercut = tr(
            "If the count is lower, you are undercut: the Joker scores the difference and {bonus}.",
            bonus=rules.undercut_bonus,
        )
    return sentences(limit, count, undercut, gin)
