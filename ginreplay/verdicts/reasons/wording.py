"""The one place where reasons become English. Each kind of fact has a whole template."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from ginreplay.game.cards import names
from ginreplay.verdicts.reasons.effects import Effect
from ginreplay.verdicts.words import listed, percent

# A field can name one of `_STYLES`, as in {cards:or}. A pair of templates is for one card in `cards`, and for several.
_SENTENCES: Mapping[str, str | tuple[str, str]] = {
    "worded": "{text}",
    # The rest of a draw map.
    "other-cards-points": "On average, the other cards favour throwing {card} by {gain:.1f} points.",
    "other-cards-chance": "On average, the other cards favour throwing {card} by {gain:.1f}% in winning chance.",
    "other-cards-level": "On average, the other cards favour neither hand.",
    "no-other-cards": "No other card can come.",
    "all-cards-points": "No card stands out. On average, they favour throwing {card} by {gain:.1f} points.",
    "all-cards-chance": "No card stands out. On average, they favour throwing {card} by {gain:.1f}% in winning chance.",
    "all-cards-level": "No card stands out, and on average they favour neither hand.",
}

# What a card does. Each follows the card's name, or several names joined by "or".
_EFFECTS = {
    "gin": "gives gin",
    "run": "completes a run",
    "set": "completes a set",
    "borrowed-run": "completes a run with the melded {partner}",
    "borrowed-set": "completes a set with the melded {partner}",
    "run-of-four": "makes a run of four",
    "set-of-four": "makes a set of four",
    "long-run": "makes a run of {figures[0]:number}",
    "knock": "lets you knock",
    "nearer-gin": "melds in either hand, but then gin has {figures[0]:outs} to the other hand's {figures[1]:few}",
    "melds-in-both": "melds in either hand, but leaves this one better placed",
    "pairs-up": "pairs up with {partner}",
    "regroups": "offers a second way to meld {partner}",
    "first-joker": "brings the end nearer, with deadwood {figures[0]} and not {figures[1]}",
    "second-joker": "ends the round with deadwood {figures[0]} and not {figures[1]}",
}

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def word(kind: str, details: Mapping[str, Any]) -> str:
    """A fact as a sentence."""
    template = _SENTENCES[kind]
    if not isinstance(template, str):
        one, several = template
        template = one if len(details["cards"]) == 1 else several
    return _Styled().format(template, **details)


def word_effect(effect: Effect) -> str:
    """What a card does, with the meld that it makes: `completes a run (5♠ 6♠ 7♠)`."""
    return f"{_does(effect)} ({names(effect.meld)})" if effect.meld else _does(effect)


def _does(effect: Effect) -> str:
    return _Styled().format(_EFFECTS[effect.kind], partner=effect.partner, figures=effect.figures)


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _counted(one: str, several: str) -> Callable[[int], str]:
    return lambda count: f"{_number(count)} {one if count == 1 else several}"


_STYLES: Mapping[str, Callable[[Any], str]] = {
    "and": listed,
    "or": lambda cards: listed(cards, "or"),
    "number": _number,
    "few": lambda count: _number(count) if count else "none",
    "outs": _counted("out", "outs"),
    "percent": percent,
}


class _Styled(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return _STYLES[format_spec](value) if format_spec in _STYLES else format(value, format_spec)
