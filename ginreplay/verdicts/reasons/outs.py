"""Causes that lie in the draws: how many cards each hand waits for, and what those would make."""

from ginreplay.game.cards import DECK
from ginreplay.game.melds import meld_outs
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import deadwood, melds
from ginreplay.verdicts.reasons.comparison import Comparison, Side
from ginreplay.verdicts.reasons.facts import Reason, fact
from ginreplay.verdicts.reasons.shapes import is_set

_OUTWEIGHS_GROWTH = 0.75  # The share of the gap at which deadwood counts for more than a meld's room to grow.
_THROUGH_A_MELD = ("borrowed-run", "borrowed-set", "freeing-run", "freeing-set", "replaces")


def more_outs(hands: Comparison) -> Reason | None:
    worse, lead = hands.worse, len(hands.better.outs) - len(hands.worse.outs)
    if lead <= 0 or _deadwood_and_not_draws(hands):
        return None
    notes, principle = [], _principle_of_more_outs(hands)
    if len(worse.dead_outs) + len(worse.shared_outs) >= lead:
        principle = Principle.LIVE_CARDS if worse.dead_outs else Principle.COUNT_ONCE
        if worse.dead_outs:
            notes.append(hands.gone(worse.dead_outs))
    fallback = melds.fallback(hands)
    facts = *fallback, *hands.outs_facts(*notes), *deadwood.if_it_matters(hands)
    return Reason(facts, Principle.KEEP_MELDS if fallback else principle)


def longer_melds(hands: Comparison) -> Reason | None:
    """The better hand has no more outs, but gets more from them."""
    better, worse = hands.better, hands.worse
    if better.fours <= worse.fours and len(better.longer) <= len(worse.longer):
        return None
    outnumbered = len(better.outs) + len(better.longer) < len(worse.outs)
    if _deadwood_and_not_draws(hands) or (outnumbered and hands.net_gain(hands.melding) <= 0):
        return None
    if worse.outs:
        facts = [*hands.conceded_outs(), fact("offers-more", card=better.card), *better.own_facts()]
    else:
        facts = hands.outs_facts()
    if better.fours and not worse.shape.has_long_meld:
        principle = Principle.NEED_FOUR
    elif _all_through_melds(better):
        principle = Principle.BORROW
    else:
        principle = Principle.MORE_OUTS if worse.outs else Principle.LONE_FIRST
    return Reason((*facts, *deadwood.if_it_matters(hands)), principle)


def room_to_grow(hands: Comparison) -> Reason | None:
    """Each hand waits for a meld of three, and the better one's could more easily become the four that gin needs."""
    better, worse = hands.better, hands.worse
    if not 0 < len(worse.outs) <= len(better.outs) or better.fours or worse.fours or worse.shape.has_long_meld:
        return None
    (meld, cards), (other_meld, fewer) = better.growth, worse.growth
    if len(cards) <= len(fewer) or deadwood.share(hands) >= _OUTWEIGHS_GROWTH:
        return None
    kind = "room-to-grow" if fewer else "no-room-to-grow"
    facts = *hands.outs_facts(), fact(kind, meld=meld, cards=cards, other=other_meld, fewer=fewer)
    if is_set(other_meld) and not is_set(meld):
        return Reason(facts, Principle.RUN_OVER_PAIR)
    dead = meld_outs(other_meld, hands.position.discards)
    if len(fewer) + len(dead) >= len(cards):
        return Reason((*facts, hands.gone(dead)), Principle.LIVE_CARDS)
    return Reason(facts, Principle.NEED_FOUR)


def more_neighbours(hands: Comparison) -> Reason | None:
    better, worse = hands.better, hands.worse
    if better.card not in better.shape.loose or worse.card not in worse.shape.loose:
        return None
    lead = len(better.neighbours) - len(worse.neighbours)
    if lead <= 0 or len(better.outs) < len(worse.outs) or hands.net_gain([*better.neighbours, *worse.neighbours]) <= 0:
        return None
    facts = [
        *hands.outs_facts(),
        fact("neighbours", card=better.card, cards=better.neighbours),
        fact("fewer-neighbours" if worse.neighbours else "no-neighbours", card=worse.card, cards=worse.neighbours),
    ]
    if len(worse.dead_neighbours) - len(better.dead_neighbours) >= lead:
        facts.append(hands.gone(worse.dead_neighbours))
    return Reason((*facts, *deadwood.if_it_matters(hands, slim_lead=lead == 1)), Principle.NEIGHBOURS)


def _deadwood_and_not_draws(hands: Comparison) -> bool:
    """Whether the worse hand's melding draws are worth as much as the better one's, and deadwood makes the gap."""
    return hands.net_gain(hands.melding) <= 0 and deadwood.share(hands) >= deadwood.MOST


def _all_through_melds(side: Side) -> bool:
    return bool(side.outs) and all(effect.kind in _THROUGH_A_MELD for effect in side.outs.values())


def _principle_of_more_outs(hands: Comparison) -> Principle:
    better, worse = hands.better, hands.worse
    if _all_through_melds(better):
        return Principle.BORROW
    live_or_dead = worse.shape.outs_with(worse.card, DECK)
    if not worse.outs:
        is_lone = worse.card in worse.shape.loose and not live_or_dead
        return Principle.LONE_FIRST if is_lone else Principle.MORE_OUTS
    is_gap_or_edge = len(live_or_dead) == 1 and live_or_dead[0].rank != worse.card.rank
    return Principle.OPEN_ENDS if is_gap_or_edge else Principle.MORE_OUTS
