"""What a card off the stock does for one hand that it does not do for another."""

from typing import NamedTuple

from ginreplay.game.cards import Card, Joker
from ginreplay.game.melds import meld_outs
from ginreplay.verdicts.reasons.shapes import Shape

# With more loose cards than this among eleven, no discard leaves a hand that is one card from gin.
_MOST_LOOSE_NEAR_GIN = 5


class Effect(NamedTuple):
    """`kind` is its key in `wording._EFFECTS`."""

    kind: str
    figures: tuple[int, ...] = ()
    """For this hand, and then for the other."""
    melds: tuple[tuple[Card, ...], ...] = ()
    """The hand's new melds, first the one that has the card."""
    regroups: bool = False
    """Whether they take a card from a meld that the hand had."""


def effect_of(card: Card | Joker, hand: Shape, other: Shape, knocks_count: bool) -> Effect | None:
    """The most important thing that the card does for `hand` and not for `other`, which differs by one card."""
    if not isinstance(card, Card):
        return _joker_effect(hand, other)
    if card in hand.gin_outs and card not in other.gin_outs:
        return Effect("gin")
    if effect := meld_effect(card, hand, other):
        return effect
    limit = hand.position.rules.knock_limit
    if knocks_count and hand.can_reach(limit, card) and not other.can_reach(limit, card):
        return Effect("knock")
    if knocks_count and (score := hand.position.score):
        fatal = hand.position.rules.points_to_win - score.joker
        if hand.can_reach(fatal - 1, card) and not other.can_reach(fatal - 1, card):
            return Effect("saves-match", (fatal,))
    outs, other_outs = _most_gin_outs(hand.drawing(card)), _most_gin_outs(other.drawing(card))
    if outs > other_outs:
        return Effect("nearer-gin", (outs, other_outs))
    if card in hand.improving:
        return Effect("melds-in-both")
    own = hand.own_card(other)
    if meld_outs(hand.cards, (card,)) and not meld_outs(other.cards, (card,)):
        return Effect("choice-of-melds")
    if meld_outs((card, own), hand.unseen):
        return Effect("pair" if card.rank == own.rank else "run-draw")
    return None


def meld_effect(card: Card, hand: Shape, other: Shape) -> Effect | None:
    """The melds that the card makes in `hand`, unless it does as much in `other`."""
    after, other_after = hand.drawing(card), other.drawing(card)
    meld, gain, other_gain = after.meld_of(card), after.melded - hand.melded, other.gain(card)
    if not meld or gain <= 0:
        return None
    does_as_much = gain <= other_gain and len(meld) <= len(other_after.meld_of(card))
    if does_as_much and (card in other.gin_outs or card not in hand.gin_outs):
        return None
    # What is left of a meld that the player was shown is not new.
    shown = hand.position.melds.melds
    new = [each for each in after.melds if each != meld and not any(set(each) <= set(old) for old in shown)]
    regroups = not all(any(set(old) <= set(each) for each in after.melds) for old in hand.melds)
    return Effect("melds", melds=(meld, *new), regroups=regroups)


def _joker_effect(hand: Shape, other: Shape) -> Effect | None:
    if hand.deadwood >= other.deadwood:
        return None
    return Effect("second-joker" if hand.position.jokers_drawn else "first-joker", (hand.deadwood, other.deadwood))


def _most_gin_outs(eleven: Shape) -> int:
    if len(eleven.loose) > _MOST_LOOSE_NEAR_GIN:
        return 0
    drawn = eleven.cards[-1]
    return max(sum(out is not drawn for out in eleven.without(throw).gin_outs) for throw in eleven.cards)
