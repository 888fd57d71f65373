"""The game in six short lessons, for the terminal and the app."""

from ginreplay.game.rules import Rules


def lessons(rules: Rules) -> dict[str, str]:
    return {
        "Deal": f"Ten cards and an upcard. The stock has the other 41, and {rules.jokers} jokers.",
        "Turn": "Draw (or on turn 1 take the upcard), then discard. Discards are gone.",
        "Melds": "3 or 4 of a rank, or a run of 3 or more in a suit. Aces are low. "
        "Other cards are deadwood: ace 1, court cards 10.",
        "Jokers": "Set the first aside and draw again. The second ends the round, and the Joker scores your deadwood.",
        "Knock": " ".join(_knock_sentences(rules)),
        "Match": f"The first side to {rules.points_to_win} wins.",
    }


def _knock_sentences(rules: Rules) -> list[str]:
    sentences = [f"With deadwood of {rules.knock_limit} or less after a discard, you may knock."]
    if rules.scoring == "both":
        sentences.append("Then count the cards above the next joker.")
        sentences.append("You score the count, and the Joker scores your deadwood.")
    else:
        lower = "not higher" if rules.tie == "undercut" else "lower"
        sentences.append("Then count the cards above the second joker.")
        sentences.append("You score the count less your deadwood.")
        sentences.append(
            f"If the count is {lower}, you are undercut: the Joker scores the difference and {rules.undercut_bonus}."
        )
    if rules.gin_bonus:
        sentences.append(f"Gin, no deadwood at all, adds {rules.gin_bonus}.")
    return sentences
