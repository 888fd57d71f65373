"""Reasons to take the upcard, and to leave it."""

from ginreplay.game.cards import Card, names
from ginreplay.game.moves import Option
from ginreplay.game.position import Position
from ginreplay.verdicts.reasons.phrases import NO_SIMPLE_FACT, live, only
from ginreplay.verdicts.reasons.shapes import Shape
from ginreplay.verdicts.words import listed


def take(position: Position, taking: Option) -> str:
    upcard, thrown, before, after = _exchange(position, taking)
    partners, outs = after.draw(upcard, position.unseen)
    saves = f"takes deadwood from {before.deadwood} to {after.deadwood}" if after.deadwood < before.deadwood else ""
    if meld := after.meld_of(upcard):
        return f"{upcard} makes the meld {names(meld)}{saves and f', and {saves}'}."
    if outs:
        return f"{upcard} goes with {listed(partners)}, which leaves {live(outs, 'for a meld')}."
    near, other = after.neighbours(upcard), before.neighbours(thrown)
    if len(near) > len(other) and position.rules.scoring != "both":
        return f"{upcard} has {live(near, 'to pair up with')}. {thrown}, which it would replace, has {only(other)}."
    return f"Swapping {thrown} for {upcard} {saves}." if saves else NO_SIMPLE_FACT


def leave(position: Position, taking: Option) -> str:
    upcard, _, before, after = _exchange(position, taking)
    if after.meld_of(upcard):
        return NO_SIMPLE_FACT
    if before.useful:
        return f"{upcard} would only be a loose card, while the stock has {live(before.useful, 'to go into a meld')}."
    if after.deadwood > before.deadwood:
        return f"{upcard} would be a loose card, and takes deadwood from {before.deadwood} to {after.deadwood}."
    return NO_SIMPLE_FACT


def _exchange(position: Position, taking: Option) -> tuple[Card, Card, Shape, Shape]:
    """The upcard, the card that it replaces, and the hand before and after."""
    upcard, thrown = position.upcard, taking.then_discard
    assert upcard and thrown
    kept = (*(card for card in position.hand if card is not thrown), upcard)
    return upcard, thrown, Shape(position, position.hand), Shape(position, kept)
