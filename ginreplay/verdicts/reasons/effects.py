"""What a card off the stock does for one hand that it does not do for another."""

from typing import NamedTuple

from ginreplay.game.cards import Card, Joker
from ginreplay.game.melds import meld_outs
from ginreplay.verdicts.reasons.shapes import Shape, is_set

# With more loose cards than this among eleven, no discard leaves a hand that is one card from gin.
_MOST_LOOSE_NEAR_GIN = 5


class Effect(NamedTuple):
    """Its `kind` names its wording. `meld` is the meld that the card makes, if any."""

    kind: str
    partner: Card | None = None
    """The card that it pairs up with, borrows from another meld, or frees to meld."""
    figures: tuple[int, ...] = ()
    """For this hand, and then for the other."""
    meld: tuple[Card, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether a player sees it at a glance."""
        return bool(self.meld) or self.kind in ("gin", "knock", "saves-match", "pairs-up")


def effect_of(card: Card | Joker, hand: Shape, other: Shape, knocks_count: bool) -> Effect | None:
    """The weightiest thing that the card does for `hand` and not for `other`, which differs from it by one card."""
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
            return Effect("saves-match", figures=(fatal,))
    if meld_outs(hand.cards, (card,)) and meld_outs(other.cards, (card,)):
        after = hand.drawing(card)
        outs, other_outs = _most_gin_outs(after), _most_gin_outs(other.drawing(card))
        if outs > other_outs:
            return Effect("nearer-gin", figures=(outs, other_outs))
        if after.melded > hand.melded:
            return Effect("melds-in-both")
    own = _own_card(hand, other)
    if meld_outs((card, own), hand.unseen):
        return Effect("pairs-up", own)
    if meld_outs(hand.cards, (card,)) and not meld_outs(other.cards, (card,)):
        return Effect("regroups", own)
    return None


def meld_effect(card: Card, hand: Shape, other: Shape) -> Effect | None:
    """The meld that the card makes in `hand`, unless it does as much in `other`."""
    after, other_after = hand.drawing(card), other.drawing(card)
    meld, gain, other_gain = after.meld_of(card), after.melded - hand.melded, other_after.melded - other.melded
    if not meld or gain <= 0:
        return None
    if other_gain > 0 and (len(meld), gain) <= (len(other_after.meld_of(card)), other_gain):
        return None
    kind, own = "set" if is_set(meld) else "run", _own_card(hand, other)
    if card in hand.gin_outs and card not in other.gin_outs:
        return Effect("gin", meld=meld)
    if len(meld) > 4:
        return Effect("long-run", figures=(len(meld),), meld=meld)
    if len(meld) == 4:
        return Effect(f"{kind}-of-four", meld=meld)
    for old in hand.melds:
        freed = [held for held in old if held not in meld]
        if len(old) == 3 and len(freed) == 1:
            return Effect("replaces", freed[0], meld=meld)
    if own not in meld and own in hand.loose and after.meld_of(own):
        return Effect(f"freeing-{kind}", own, meld=meld)
    borrowed = [held for held in meld if hand.meld_of(held) and held is not own]
    if len(borrowed) == 1:
        return Effect(f"borrowed-{kind}", borrowed[0], meld=meld)
    return Effect(kind, meld=meld)


def _own_card(hand: Shape, other: Shape) -> Card:
    return next(card for card in hand.cards if card not in other.cards)


def _joker_effect(hand: Shape, other: Shape) -> Effect | None:
    if hand.deadwood >= other.deadwood:
        return None
    kind = "second-joker" if hand.position.jokers_drawn else "first-joker"
    return Effect(kind, figures=(hand.deadwood, other.deadwood))


def _most_gin_outs(eleven: Shape) -> int:
    if len(eleven.loose) > _MOST_LOOSE_NEAR_GIN:
        return 0
    drawn = eleven.cards[-1]
    return max(sum(out is not drawn for out in eleven.without(throw).gin_outs) for throw in eleven.cards)
