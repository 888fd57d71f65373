"""The one place where reasons become English. Each kind of fact has a whole template."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from ginreplay.game.cards import names
from ginreplay.verdicts.reasons.effects import Effect
from ginreplay.verdicts.words import chance_figure, listed, percent

# A field can name one of `_STYLES`, as in {cards:or}. A pair of templates is for one card in `cards`, and for several.
_SENTENCES: Mapping[str, str | tuple[str, str]] = {
    # Moves that need no reason.
    "best": "The best move.",
    "as-good": "Nearly as good as the best move.",
    "either-card": "Throwing {cards:or} comes to much the same, so {cards:either} will do.",
    "either-despite-deadwood": (
        "Throwing {cards[0]} leaves deadwood {less}, not {more}, but throwing {cards[1]} comes to much the same, "
        "so either will do."
    ),
    "any-card": "Every discard comes to much the same here, so any will do.",
    "all-else-melded": "Any other discard takes a card out of a meld.",
    "either-pile": "Taking the upcard and leaving it come to much the same, so either will do.",
    "knock-or-not": "Knocking and playing on come to much the same, so either will do.",
    "no-knock": "No knock is allowed here.",
    # A stock of unknown size.
    "stock-unknown": "What each move is worth depends on the size of the stock.",
    "worse-at-any-stock": "This move is worse however many cards the stock held.",
    "lower-at-any-stock": "Throwing {card} leaves deadwood {less}, not {more}, and is better at any size of stock.",
    # Outs.
    "outs": "Keeping {card} adds {count:outs}: {draws:draws}.",
    "no-outs": "Keeping {card} adds none.",
    "fewer-outs": "Keeping {card} adds only {count:number}: {draws:draws}.",
    "as-many-outs": "Keeping {card} adds as many: {draws:draws}.",
    "other-outs": "Keeping {card} adds {count:outs} of its own: {draws:draws}.",
    "neither-adds-outs": "Neither {cards[0]} nor {cards[1]} adds an out.",
    "shared-outs": (
        "{cards:and} goes with {card} too, but you can meld it without {card}.",
        "{cards:and} go with {card} too, but you can meld them without {card}.",
    ),
    "melds-anyway": (
        "{cards:and} would too, but it melds in either hand.",
        "{cards:and} would too, but they meld in either hand.",
    ),
    "offers-more": "But {card} offers more.",
    "spare-outs": (
        "You give up {count:outs} ({draws:draws}), but gin has room for only three melds, "
        "and you still hold {melds:made} and {held:held}."
    ),
    "spare-outs-no-meld": (
        "You give up {count:outs} ({draws:draws}), but gin has room for only three melds, "
        "and you still hold {held:held}."
    ),
    "outweighed-outs": "The saving is worth more than the {count:outs} that you give up: {draws:draws}.",
    "longer-meld": "With {card}, drawing {drawn} makes {meld:meld}, not just {shorter:meld}.",
    "only-merit": "All that {card} offers is that {drawn} would make {meld:meld}, not just {shorter:meld}.",
    "more-melded": "With {card}, drawing {drawn} puts {more:number} of your cards in melds, not just {less:number}.",
    "room-to-grow": "But {meld:meld} could grow to four with {cards:or}, and {other:meld} only with {fewer:or}.",
    "no-room-to-grow": "But {meld:meld} could grow to four with {cards:or}, and {other:meld} could not.",
    "gin-outs": "Keeping {card} leaves {cards:live} for gin ({cards:commas}).",
    "fewer-gin-outs": "Keeping {card} leaves only {cards:count} ({cards:commas}).",
    "no-gin-outs": "Keeping {card} leaves none.",
    "best-draws": "If you keep {card}, drawing {draws:draws}.",
    "deciding-draws": "The difference lies in other cards: if you keep {card}, drawing {draws:draws}.",
    "other-draws": "Keeping {card} has its own chances: {draws:draws}.",
    "neighbours": "{card} has {cards:live} that would give it two ways to meld ({cards:commas}).",
    "fewer-neighbours": "{card} has only {cards:count} ({cards:commas}).",
    "no-neighbours": "{card} has none.",
    "gone": ("That is because {cards:and} is gone.", "That is because {cards:and} are gone."),
    "went-on-turn": "That is because {cards:and} went on turn {turns[0]}.",
    "went-on-turns": "That is because {cards:and} went on turns {turns:and}.",
    "other-small-chances": "No one draw settles it: the rest of the gap is a sum of small chances.",
    "small-chances": "No one draw separates these moves: the gap is a sum of small chances.",
    # Melds, and the shape of gin.
    "breaks-meld": "Throwing {card} breaks the meld {meld:meld}, and leaves {more:loose}, not {less:few}.",
    "shortens-meld": "Throwing {card} shortens the meld {meld:meld}, and leaves {more:loose}, not {less:few}.",
    "meld-instead": "Meld {meld:meld} instead, and {card} is free to go.",
    "falls-back": "Throwing {card} breaks the meld {meld:meld}, and leaves you to fall back on {other:meld}.",
    "shortens-only-four": "Throwing {card} shortens the meld {meld:meld}, and gin needs a meld of four or more.",
    "spare-in-run": "{card} is spare: {meld:meld} is long enough for gin without it.",
    "spare-fourth": "{card} is spare: gin needs only one meld of four, and you have {meld:meld}.",
    "melds-cannot-grow": (
        "Gin needs a meld of four, and no live card extends {melds:melds}. Throwing {card} makes room for a new meld."
    ),
    # Deadwood.
    "deadwood": "Throwing {card} leaves deadwood {less}, not {more}.",
    "deadwood-decides": "So deadwood decides: throwing {card} leaves {less}, not {more}.",
    "also-deadwood": "Throwing {card} also leaves deadwood {less}, not {more}, should a joker end the round.",
    "both-jokers-count": "If both jokers come, that is what you lose.",
    "next-joker-counts": "If another joker comes, that is what you lose.",
    "deadwood-always-counts": "The Joker scores it however the round ends.",
    # The upcard.
    "upcard-gives-gin": "{card} gives gin at once.",
    "upcard-allows-knock": "Taking {card} lets you throw {other} and knock at once, with deadwood {deadwood}.",
    "upcard-melds": "{card} makes the meld {meld:meld}, and costs you only {other}.",
    "free-swap": "Taking {card} uses up no draw, and it is a better card than {other}.",
    "poor-swap": "Even your worst card, {other}, is better than {card}, and to leave {card} is to throw it.",
    # Knocks.
    "gin": "Gin cannot be bettered, and each further draw risks a joker and shortens the count.",
    "gin-thrown-away": "Throwing {card} is gin, and throwing {other} gives that up.",
    "gin-instead": "Throwing {card} is gin, where this knock leaves deadwood {more}.",
    "lower-knock": "Knocking on {card} leaves deadwood {less}, not {more}.",
    "knock-thrown-away": "Throwing {card} leaves deadwood {more}, where you could have knocked with {less}.",
    "mostly-the-card": "Knocking is best, but most of the loss lies in the card: to play on, throw {card}.",
    "no-gin": "No live card gives gin.",
    "gin-chance": (
        "If you play on, {cards:or} gives gin, and it comes before the second joker {chance:percent} of the time.",
        "If you play on, {cards:or} gives gin, and one comes before the second joker {chance:percent} of the time.",
    ),
    "gin-outs-unseen": "Playing on leaves {cards:or} for gin, as far as you know.",
    "outs-to-improve": "No card gives gin yet, but {cards:or} would go into a meld.",
    "time-to-rebuild": "No card gives gin yet, but with {count} cards to come there is time to build another meld.",
    "gin-in-two": "No one card gives gin, but {cards:and} together do.",
    "knock-worth": (
        "A knock with deadwood {deadwood} is worth {value:+z.1f}, "
        "allowing for an undercut {chance:percent} of the time."
    ),
    "safe-knock": "A knock with deadwood {deadwood} is worth {value:+z.1f}, and cannot be undercut.",
    "knock-costs-bonus": "A knock with deadwood {deadwood} gives up the {bonus}-point gin bonus.",
    "knock-costs-bonus-and-risk": (
        "A knock with deadwood {deadwood} gives up the {bonus}-point gin bonus, "
        "and is undercut {chance:percent} of the time."
    ),
    "knock-costs-deadwood": "A knock with deadwood {deadwood} scores that much less than gin.",
    "likely-undercut": (
        "A knock with deadwood {deadwood} is undercut {chance:percent} of the time, and averages {value:+z.1f}."
    ),
    "joker-costs-less": "The second joker would cost only your deadwood, {deadwood}.",
    "knock-scores": "A knock now scores about {count:.0f} for you, and gives the Joker just {deadwood}.",
    "gin-gains-little": "Even gin would be only {points} better.",
    "draw-risks-count": "Each draw shortens your count, and the next ends the round {chance:percent} of the time.",
    "knock-gives-joker": "A knock gives the Joker your deadwood, {deadwood}.",
    "cards-lower-deadwood": "Of the {unseen} unseen cards, {count} would lower it.",
    "free-draw": "Before the first joker a draw is nearly free: when that joker comes, your count runs on to the next.",
    "draw-pays": "On average a draw sheds {saved:.1f} and costs {cost:.1f} of your count, the joker's risk included.",
    "small-risk": "The next draw ends the round {chance:percent} of the time.",
    # A close score.
    "joker-loses-match": "At {score:score}, {deadwood:number} deadwood loses the match if the joker comes.",
    "second-joker-loses-match": "At {score:score}, {deadwood:number} deadwood loses the match if both jokers come.",
    "survives": "Throwing {card} leaves {deadwood:number}, and the match would go on.",
    "deadwood-at-close-score": (
        "At {score:score} low deadwood counts for more than usual, and throwing {card} leaves {less}, not {more}."
    ),
    "but-deadwood-at-close-score": (
        "But at {score:score} low deadwood counts for more, and throwing {card} leaves {less}, not {more}."
    ),
    "more-knocks": "With {card}, {more:cards} would let you knock, against {less:few} without it.",
    "safe-knock-wins-match": (
        "At {score:score}, this knock ends the match as a win {chance:percent} of the time, and cannot lose it at once."
    ),
    "knock-wins-match": "At {score:score}, this knock ends the match as a win {chance:percent} of the time.",
    "waiting-loses-match": "If you play on, {deadwood:number} deadwood loses the match if the joker comes.",
    "waiting-loses-match-later": "If you play on, {deadwood:number} deadwood loses the match if both jokers come.",
    "knock-loses-match": (
        "At {score:score}, a knock with deadwood {deadwood} loses the match at once {chance:percent} of the time."
    ),
    "knock-may-not-win": (
        "At {score:score}, a knock with deadwood {deadwood} wins the match at once only {chance:percent} of the time."
    ),
    "match-chances": "In all, knocking wins the match {knock:chance} of the time, and playing on {wait:chance}.",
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
    "freeing-run": "completes a run and lets {partner} meld too",
    "freeing-set": "completes a set and lets {partner} meld too",
    "replaces": "frees {partner} for another meld",
    "run-of-four": "makes a run of four",
    "set-of-four": "makes a set of four",
    "long-run": "makes a run of {figures[0]:number}",
    "knock": "lets you knock",
    "saves-match": "brings your deadwood under the {figures[0]} that would lose the match",
    "nearer-gin": "leaves {figures[0]:outs} for gin, where the other hand would have {figures[1]:few}",
    "melds-in-both": "melds, and leaves this hand better placed than the other",
    "pairs-up": "pairs up with {partner}",
    "regroups": "gives you the choice of a meld with {partner}",
    "helps": "helps this hand more",
    "first-joker": "brings the end nearer, with deadwood {figures[0]} and not {figures[1]}",
    "second-joker": "ends the round with deadwood {figures[0]} and not {figures[1]}",
}

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)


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


def _draws(groups: Any) -> str:
    """`5♠ or 8♠ completes a run, and 7♥ completes a set`."""
    clauses = []
    for cards, *effect in groups:
        clauses.append(f"{listed(cards, 'or')} {_does(Effect(*effect))}")
    *others, last = clauses
    return f"{', '.join(others)}, and {last}" if others else last


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _counted(one: str, several: str) -> Callable[[int], str]:
    return lambda count: f"{_number(count)} {one if count == 1 else several}"


_STYLES: Mapping[str, Callable[[Any], str]] = {
    "and": listed,
    "or": lambda cards: listed(cards, "or"),
    "commas": lambda cards: ", ".join(map(str, cards)),
    "count": lambda cards: _number(len(cards)),
    "live": lambda cards: _counted("live card", "live cards")(len(cards)),
    "either": lambda cards: "either" if len(cards) == 2 else "any of them",
    "meld": names,
    "melds": lambda melds: listed(map(names, melds), "or"),
    "draws": _draws,
    "score": lambda score: f"{score[0]}-{score[1]}",
    "cards": _counted("live card", "live cards"),
    "loose": _counted("loose card", "loose cards"),
    "made": _counted("meld", "melds"),
    "held": _counted("draw", "draws"),
    "number": _number,
    "few": lambda count: _number(count) if count else "none",
    "outs": _counted("out", "outs"),
    "percent": percent,
    "chance": chance_figure,
}


class _Styled(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return _STYLES[format_spec](value) if format_spec in _STYLES else format(value, format_spec)
