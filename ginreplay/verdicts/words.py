"""Chances and cards in words. `sentence` and `move_words` are English, for the arena and the terminal's games."""

from ginreplay.game.cards import Card, Joker
from ginreplay.game.moves import Option
from ginreplay.language import tr


def percent(chance: float) -> str:
    """Never rounds a real chance to a certainty."""
    if 0 < chance <= 0.005:
        return tr("under 1%")
    if 0.995 <= chance < 1:
        return tr("over 99%")
    return f"{chance:.0%}"


def chance_figure(chance: float) -> str:
    """`91.3%`. A match that is still open is never called won or lost."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"


def draw_name(card: Card | Joker) -> str:
    return str(card) if isinstance(card, Card) else tr("joker")


def sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def move_words(option: Option) -> str:
    """The move, with a knock that leaves no deadwood called gin."""
    move = option.move
    if move.action != "knock" or option.deadwood > 0:
        return str(move)
    return f"discard {move.card} and go gin" if move.card else "go gin"
