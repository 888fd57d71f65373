"""Causes that lie in the draws: how many cards each hand waits for, and what those would make."""

from ginreplay.game.cards import DECK
from ginreplay.game.melds import is_set, meld_outs
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import deadwood, melds
from ginreplay.verdicts.reasons.comparison import ComparedHand, Comparison
from ginreplay.verdicts.reasons.facts import Reason, reason

_OUTWEIGHS_GROWTH = 0.75  # The share of the gap at which deadwood counts for more than a meld's room to grow.


def more_outs(hands: Comparison) -> Reason | None:
    better, worse = hands.better, hands.worse
    lead = len(better.outs) - len(worse.outs)
    if lead <= 0 or _deadwood_and_not_draws(hands):
        return None
    counts = hands.fact("more-outs", outs=better.outs, fewer=worse.outs)
    if fallback := melds.fallback(hands):
        return reason(Principle.KEEP_MELDS, fallback, counts)
    dead = hands.fact("dead-out", dead=hands.gone(worse.dead_outs)) if worse.dead_outs else None
    shared = hands.fact("shared-out", draws=worse.shared_outs) if worse.shared_outs else None
    longer = hands.fact("only-longer", draws=worse.longer) if worse.longer else None
    hidden, also = hands.hidden_out(better.outs), deadwood.if_it_matters(hands)
    if len(worse.dead_outs) + len(worse.shared_outs) < lead:
        return reason(_principle_of_more_outs(hands), counts, hidden, longer, shared, dead, also)
    if dead:
        counts = hands.fact("dead-outs", outs=better.outs, others=worse.outs, dead=dead.details["dead"])
        return reason(Principle.LIVE_CARDS, counts, longer, shared, hidden, also)
    counts = hands.fact("shared-outs", outs=better.outs, others=worse.outs, draws=worse.shared_outs)
    return reason(Principle.COUNT_ONCE, counts, hidden, also)


def longer_melds(hands: Comparison) -> Reason | None:
    """The better hand has no more outs, but gets more from them."""
    better, worse = hands.better, hands.worse
    more_fours = len(better.fours) > len(worse.fours)
    if not more_fours and len(better.longer) <= len(worse.longer):
        return None
    outnumbered = len(better.outs) + len(better.longer) < len(worse.outs)
    if _deadwood_and_not_draws(hands) or (outnumbered and hands.net_gain(hands.melding) <= 0):
        return None
    deciding = hands.draw_fact((better.fours if more_fours else better.longer)[0])
    assert deciding
    if better.fours and not worse.shape.has_long_meld:
        principle = Principle.NEED_FOUR
    elif _all_through_melds(better):
        principle = Principle.BORROW
    else:
        principle = Principle.LONE_FIRST if _keeps_lone_card(hands) else Principle.MORE_OUTS
    if principle == Principle.NEED_FOUR and more_fours and worse.fours:
        return reason(principle, hands.fact("more-fours", outs=better.fours, fewer=worse.fours), deciding)
    threes = hands.fact("only-threes", others=worse.outs) if worse.outs and more_fours and not worse.fours else None
    none = None if worse.outs or worse.longer else hands.fact("no-outs")
    return reason(principle, deciding, threes, hands.level_outs(), none, deadwood.if_it_matters(hands))


def room_to_grow(hands: Comparison) -> Reason | None:
    """Each hand waits for a meld of three, and the better one's could more easily become the four that gin needs."""
    better, worse = hands.better, hands.worse
    if not 0 < len(worse.outs) == len(better.outs) or better.fours or worse.fours or worse.shape.has_long_meld:
        return None
    (meld, draws), (shorter, fewer) = better.growth, worse.growth
    if len(draws) <= len(fewer) or deadwood.share(hands) >= _OUTWEIGHS_GROWTH:
        return None
    growth = hands.fact("room-to-grow", meld=meld, outs=draws, shorter=shorter, fewer=fewer)
    if is_set(shorter) and not is_set(meld):
        return reason(Principle.RUN_OVER_PAIR, growth, hands.level_outs())
    dead = meld_outs(shorter, hands.position.discards)
    if len(fewer) + len(dead) >= len(draws):
        return reason(Principle.LIVE_CARDS, growth, hands.fact("dead-out", dead=hands.gone(dead)))
    return reason(Principle.NEED_FOUR, growth, hands.level_outs())


def more_neighbours(hands: Comparison) -> Reason | None:
    better, worse = hands.better, hands.worse
    if better.card not in better.shape.loose or worse.card not in worse.shape.loose:
        return None
    lead = len(better.neighbours) - len(worse.neighbours)
    if lead <= 0 or len(better.outs) < len(worse.outs) or hands.net_gain([*better.neighbours, *worse.neighbours]) <= 0:
        return None
    counts = hands.fact("neighbours", neighbours=better.neighbours, fewer=worse.neighbours)
    is_dead = len(worse.dead_neighbours) - len(better.dead_neighbours) >= lead
    dead = hands.fact("dead-out", dead=hands.gone(worse.dead_neighbours)) if is_dead else None
    return reason(Principle.NEIGHBOURS, counts, hands.level_outs(), deadwood.if_it_matters(hands), dead)


def _deadwood_and_not_draws(hands: Comparison) -> bool:
    """Whether the worse hand's melding draws are worth as much as the better one's, and deadwood makes the gap."""
    return hands.net_gain(hands.melding) <= 0 and deadwood.share(hands) >= deadwood.MOST


def _all_through_melds(hand: ComparedHand) -> bool:
    return bool(hand.outs) and all(hand.melding[card].regroups for card in hand.outs)


def _keeps_lone_card(hands: Comparison) -> bool:
    """Whether the worse move keeps a card that is in no meld and no draw among all eleven."""
    eleven, card = hands.worse.shape.drawing(hands.better.card), hands.worse.card
    return not hands.worse.outs and card in eleven.loose and not eleven.outs_with(card, DECK)


def _principle_of_more_outs(hands: Comparison) -> Principle:
    worse = hands.worse
    if _all_through_melds(hands.better):
        return Principle.BORROW
    if _keeps_lone_card(hands):
        return Principle.LONE_FIRST
    live_or_dead = worse.shape.outs_with(worse.card, DECK)
    is_gap_or_edge = len(live_or_dead) == 1 and live_or_dead[0].rank != worse.card.rank
    return Principle.OPEN_ENDS if worse.outs and is_gap_or_edge else Principle.MORE_OUTS
