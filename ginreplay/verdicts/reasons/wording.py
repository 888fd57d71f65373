"""The one place where reasons are put into words. Each kind of fact is one whole sentence."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ginreplay.game.cards import Card, names
from ginreplay.language import commas, either, listed, template, tr, trn
from ginreplay.verdicts.reasons.effects import Effect
from ginreplay.verdicts.words import chance_figure, percent

# The better move keeps {card} and throws {other}. `_FIELDS` says how the other fields read.
_SENTENCES = {
    # Moves that need no reason.
    "best": template("The best move."),
    "as-good": template("Nearly as good as the best move."),
    "either-card": template("Throwing {draws} comes to much the same."),
    "any-card": template("Every discard comes to much the same here, so any will do."),
    "all-else-melded": template("Any discard but {draws} takes a card out of a meld."),
    "either-pile": template("Taking the upcard and leaving it come to much the same, so either will do."),
    "knock-or-not": template("Knocking and playing on come to much the same, so either will do."),
    "no-knock": template("No knock is allowed here."),
    # A stock of unknown size.
    "stock-unknown": template("What each move is worth depends on the size of the stock."),
    "worse-at-any-stock": template("This move is worse however many cards the stock held."),
    "lower-at-any-stock": template(
        "Throwing {other} leaves deadwood {less}, not {more}, and is better at any size of stock."
    ),
    # Outs.
    "more-outs": template("Keeping {card} adds {outs}, and keeping {other} adds {fewer}."),
    "dead-outs": template("With {dead} gone, keeping {other} adds {others}, against {outs} if you keep {card}."),
    "shared-outs": template(
        "You can meld {draws} without {other}, so keeping it adds {others}, against {outs} if you keep {card}."
    ),
    "dead-out": template("You can no longer draw {dead} to go with {other}."),
    "shared-out": template("You do not need {other} to meld {draws}."),
    "no-outs": template("Keeping {other} adds no out."),
    "as-many-outs": template(
        "The outs are level: keeping {card} adds {cards}, and keeping {other} adds {other_cards}."
    ),
    "neither-adds-outs": template("Neither {card} nor {other} adds an out."),
    "spare-outs": template("You give up {others}, but gin takes only three melds, and you can still draw to {melds}."),
    "only-longer": template("With {draws}, {other} only adds to a meld that you would make anyway."),
    "outweighed-outs": template("{other} adds {others}, which is too little for the extra deadwood."),
    "outweighed-lead": template("{other} adds {others} against {outs}, which is too little for the extra deadwood."),
    "more-fours": template(
        "Keeping {card} adds {outs} for the meld of four that gin needs, and keeping {other} adds {fewer}."
    ),
    "only-threes": template("Keeping {other} adds {others}, but only for a meld of three."),
    "room-to-grow": template(
        "Keeping {card} draws to {meld}, which has {outs} to grow to the four that gin needs, "
        "while {shorter} would have {fewer}."
    ),
    "more-gin-outs": template("Keeping {card} leaves {outs} for gin, and keeping {other} leaves {fewer}."),
    "dead-gin-outs": template(
        "With {dead} gone, keeping {other} leaves {others} for gin, against {outs} if you keep {card}."
    ),
    "neighbours": template("{card} has {neighbours} that would give it a two-way draw, and {other} has {fewer}."),
    "small-chances": template(
        "No one draw stands out for keeping {card} rather than {other}: the gap is a sum of small chances."
    ),
    # What one draw does.
    "draw-gin": template("If you keep {card}, drawing {draws} gives you gin."),
    "draw-melds": template("If you keep {card}, drawing {drawn} makes {melds}."),
    "draw-longer-meld": template(
        "Drawing {drawn} makes {meld} if you keep {card}, but only {shorter} if you throw it."
    ),
    "draw-more-melded": template(
        "If you keep {card}, drawing {drawn} makes {melds}, so that {more} cards are melded, not just {less}."
    ),
    "draw-knock": template("If you keep {card} rather than {other}, drawing {draws} lets you knock."),
    "draw-saves-match": template(
        "If you keep {card}, drawing {draws} brings your deadwood under the {more} that would lose the match."
    ),
    "draw-nearer-gin": template(
        "Drawing {draws} would leave you more outs for gin if you keep {card}: {more}, against {less} with {other}."
    ),
    "draw-choice-of-melds": template("If you keep {card}, drawing {draws} gives you a second way to meld your hand."),
    "draw-pair": template("If you keep {card}, drawing {draws} gives you a pair to build on."),
    "draw-run-draw": template("If you keep {card}, drawing {draws} starts a run with it."),
    # Melds, and the shape of gin.
    "breaks-meld": template("Throwing {card} breaks the meld {meld}, and leaves {loose}, not {less}."),
    "shortens-meld": template("Throwing {card} shortens the meld {meld}, and leaves {loose}, not {less}."),
    "shortens-only-four": template("Throwing {card} shortens {meld}, and gin needs a meld of four or more."),
    "second-way": template("{card} is not as loose as it looks: it gives you {meld} as a second way to meld."),
    "meld-instead": template("{other} is free to go, because you can meld {meld} instead."),
    "falls-back": template("Throwing {card} breaks the meld {meld}, and leaves you to fall back on {shorter}."),
    "spare-in-run": template("{other} is spare: {meld} is long enough for gin without it."),
    "spare-fourth": template("{other} is spare: gin needs only one meld of four, and you have {meld}."),
    "melds-cannot-grow": template(
        "No live card extends any of your three melds to the four that gin needs, so throw {other} and rebuild one."
    ),
    # Deadwood.
    "deadwood-at-joker": template(
        "Throwing {other} rather than {card} leaves deadwood {less}, not {more}, "
        "and that is what the second joker would cost you."
    ),
    "deadwood-always-counts": template(
        "Throwing {other} rather than {card} leaves deadwood {less}, not {more}, "
        "and the Joker scores your deadwood however the round ends."
    ),
    "also-deadwood": template(
        "Throwing {other} also leaves deadwood {less}, not {more}, should a joker end the round."
    ),
    # The upcard.
    "upcard-gives-gin": template("{card} gives you gin at once."),
    "upcard-allows-knock": template(
        "Taking {card} lets you throw {other} and knock at once, with deadwood {deadwood}."
    ),
    "upcard-melds": template("{card} makes the meld {meld}, and costs you only {other}."),
    "free-swap": template("{card} is a better card for you than {other}, and swapping them uses up no draw."),
    "poor-swap": template("To take {other} you would give up {card}, which is the better card for you."),
    # Knocks.
    "gin": template("You have gin, and each further draw only risks a joker and shortens the count."),
    "gin-thrown-away": template("Throwing {other} is gin, and throwing {card} gives that up."),
    "gin-instead": template("Throwing {other} is gin, where this knock leaves deadwood {more}."),
    "lower-knock": template("Knocking on {other} leaves deadwood {less}, not {more}."),
    "knock-thrown-away": template("Throwing {card} leaves deadwood {more}, where you could have knocked with {less}."),
    "mostly-the-card": template("Knocking is best, but most of the loss lies in the card: to play on, throw {other}."),
    "no-gin": template("No one card gives you gin, so there is little to wait for."),
    "dead-gin": template("With {dead} gone, no card is left that gives you gin."),
    "slim-gin-chance": template("Gin needs {draws}, and the second joker comes first {chance} of the time."),
    "gin-chance": template("If you play on, {draws} brings gin before the second joker {chance} of the time."),
    "gin-outs-unseen": template("If you play on, {draws} gives you gin, as far as you know."),
    "outs-to-improve": template("If you play on, you have {live} to meld, which would bring gin nearer."),
    "time-to-rebuild": template("With {count} cards still to come, there is time to build another meld."),
    "gin-in-two": template("If you play on, {drawn} and then {draws} would still give you gin."),
    "knock-worth": template(
        "A knock with deadwood {deadwood} is worth {value}, even with an undercut {chance} of the time."
    ),
    "safe-knock": template("A knock with deadwood {deadwood} is worth {value}, and cannot be undercut."),
    "knock-costs-bonus": template("A knock with deadwood {deadwood} gives up the {bonus}-point gin bonus."),
    "knock-costs-bonus-and-risk": template(
        "A knock with deadwood {deadwood} gives up the {bonus}-point gin bonus, and is undercut {chance} of the time."
    ),
    "knock-costs-deadwood": template("A knock with deadwood {deadwood} scores that much less than gin."),
    "likely-undercut": template("A knock with deadwood {deadwood} is undercut {chance} of the time."),
    "joker-costs-less": template("If you play on, the second joker costs only your deadwood, {deadwood}."),
    "knock-scores": template("A knock now scores about {count} for you, and gives the Joker just {deadwood}."),
    "gin-gains-little": template("A knock now scores about {count} for you, and even gin would save only {deadwood}."),
    "draw-risks-count": template("Each draw shortens your count, and the next one loses it all {chance} of the time."),
    "draw-shortens-count": template("Each card that you draw shortens your count."),
    "cards-lower-deadwood": template("If you play on, you have {live} to bring your deadwood below {deadwood}."),
    "free-draw": template(
        "Before the first joker a draw is nearly free: that joker ends nothing, and the count then runs to the next."
    ),
    "draw-pays": template(
        "On average a draw sheds {saved} deadwood, and takes only {cost} off your count, the joker's risk included."
    ),
    "small-risk": template("The next draw ends the round only {chance} of the time."),
    # A close score.
    "joker-loses-match": template(
        "At {score}, the second joker would lose you the match with deadwood {more}, "
        "but not with the {less} that throwing {other} leaves."
    ),
    "deadwood-at-close-score": template(
        "At {score} low deadwood counts for more than usual, and throwing {other} rather than {card} "
        "leaves {less}, not {more}."
    ),
    "more-knocks": template("Keeping {card} gives you {live} to knock with next turn, against {less} with {other}."),
    "knock-wins-match": template("At {score}, this knock wins the match at once {chance} of the time."),
    "waiting-loses-match": template(
        "If you play on, the second joker loses you the match, since the Joker would score your deadwood of {deadwood}."
    ),
    "knock-loses-match": template(
        "At {score}, a knock with deadwood {deadwood} loses the match at once {chance} of the time."
    ),
    "knock-may-not-win": template(
        "At {score}, a knock with deadwood {deadwood} wins the match at once only {chance} of the time."
    ),
    "match-chances": template("In all, knocking wins the match {knock} of the time, and playing on {wait}."),
}

# What a card does, for the draw map's table. {card} is the one that only the favoured hand holds.
_EFFECTS = {
    "gin": template("gives gin"),
    "melds": template("makes {melds}"),
    "knock": template("lets you knock"),
    "saves-match": template("brings your deadwood under the {more} that would lose the match"),
    "nearer-gin": template("leaves more outs for gin: {more} against {less}"),
    "melds-in-both": template("melds, and leaves this hand better placed than the other"),
    "choice-of-melds": template("gives you the choice of a meld with {card}"),
    "pair": template("makes a pair with {card}"),
    "run-draw": template("starts a run with {card}"),
    "first-joker": template("brings the end nearer, with deadwood {more} and not {less}"),
    "second-joker": template("ends the round with deadwood {more} and not {less}"),
}


def word(kind: str, details: Mapping[str, Any]) -> str:
    """A fact as a sentence."""
    return _filled(_SENTENCES[kind], details)


def word_effect(effect: Effect, card: Card) -> str:
    """What a card does: `makes 5♠ 6♠ 7♠`."""
    return _filled(_EFFECTS[effect.kind], {"card": card, "melds": effect.melds, "figures": effect.figures})


def _filled(message: str, details: Mapping[str, Any]) -> str:
    fields = {name: _FIELDS.get(name, str)(value) for name, value in details.items() if f"{{{name}}}" in message}
    return tr(message, **fields, **dict(zip(("more", "less"), details.get("figures", ()), strict=False)))


def _outs(cards: Sequence[Card]) -> str:
    if not cards:
        return tr("no outs")
    return trn("one out ({cards})", "{count} outs ({cards})", len(cards), cards=commas(cards))


def _fewer(cards: Sequence[Card]) -> str:
    if not cards:
        return tr("none")
    return trn("only one ({cards})", "only {count} ({cards})", len(cards), cards=commas(cards))


def _gone(card: Card, turn: int | None) -> str:
    return tr("{card} (turn {turn})", card=card, turn=turn) if turn else str(card)


_FIELDS: Mapping[str, Callable[[Any], str]] = {
    "outs": _outs,
    "others": _outs,
    "fewer": _fewer,
    "neighbours": lambda cards: trn(
        "one live neighbour ({cards})", "{count} live neighbours ({cards})", len(cards), cards=commas(cards)
    ),
    "draws": either,
    "cards": listed,
    "other_cards": listed,
    "dead": lambda cards: listed(_gone(*each) for each in cards),
    "meld": names,
    "shorter": names,
    "melds": lambda melds: listed(map(names, melds)),
    "live": lambda count: trn("one live card", "{count} live cards", count),
    "loose": lambda count: trn("{count} loose card", "{count} loose cards", count),
    "score": lambda score: f"{score[0]}-{score[1]}",
    "value": "{:+z.1f}".format,
    "saved": "{:.1f}".format,
    "cost": "{:.1f}".format,
    "chance": percent,
    "knock": chance_figure,
    "wait": chance_figure,
}
