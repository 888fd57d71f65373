"""Causes that lie in the melds, and in the shape that gin needs."""

from ginreplay.game.melds import is_set
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.facts import Fact, Reason, reason
from ginreplay.verdicts.reasons.shapes import MELDS_IN_GIN


def more_gin_outs(hands: Comparison) -> Reason | None:
    better, worse = hands.better.shape, hands.worse.shape
    lead = len(better.gin_outs) - len(worse.gin_outs)
    if lead <= 0:
        return None
    counts = hands.fact("more-gin-outs", outs=better.gin_outs, fewer=worse.gin_outs)
    if cause := _spare(hands) or broken_meld(hands):
        return reason(cause.principle, cause.facts[0], counts)
    hidden = hands.hidden_out([card for card in better.gin_outs if card not in worse.gin_outs])
    dead = [card for card in worse.dead_gin_outs if card not in better.dead_gin_outs]
    if len(dead) >= lead:
        counts = hands.fact("dead-gin-outs", outs=better.gin_outs, others=worse.gin_outs, dead=hands.gone(dead))
        return reason(Principle.LIVE_CARDS, counts, hidden)
    cannot_make_four = not worse.gin_outs and len(worse.melds) == MELDS_IN_GIN
    return reason(Principle.NEED_FOUR if cannot_make_four else Principle.GIN_OUTS, counts, hidden)


def broken_meld(hands: Comparison) -> Reason | None:
    """The worse move breaks a meld, or shortens the only one that is long enough for gin."""
    if not _loses_melded_card(hands):
        return None
    if not _only_shortens(hands):
        return _fewer_melded("breaks-meld", hands)
    return None if hands.worse.shape.has_long_meld else _fewer_melded("shortens-only-four", hands)


def shorter_meld(hands: Comparison) -> Reason | None:
    """Even a meld that gin does not need so long holds a card that would otherwise be loose."""
    return _fewer_melded("shortens-meld", hands) if _loses_melded_card(hands) else None


def fallback(hands: Comparison) -> Fact | None:
    """Where the worse move breaks a meld of three, the one that takes its place."""
    better = hands.better.shape
    meld = better.meld_of(hands.better.card)
    others = [other for other in hands.worse.shape.melds if other not in better.melds]
    if len(meld) != 3 or len(others) != 1 or hands.worse.card in others[0]:
        return None
    return hands.fact("falls-back", meld=meld, shorter=others[0])


def regrouping(hands: Comparison) -> Fact | None:
    """Where the better move throws a card that is shown in a meld, the meld that it makes instead."""
    shown = hands.position.melds
    new = [meld for meld in hands.better.shape.melds if not any(set(meld) <= set(old) for old in shown.melds)]
    return hands.fact("meld-instead", meld=new[0]) if new and hands.worse.card not in shown.loose else None


def spare_card(hands: Comparison) -> Reason | None:
    spare = _spare(hands)
    return reason(spare.principle, spare.facts[0], hands.best_draw()) if spare else None


def spare_end(hands: Comparison) -> Reason | None:
    """Each move takes a card off the same long run, and the better one takes an end."""
    card = hands.worse.card
    run = hands.better.shape.drawing(card).meld_of(card)
    if len(run) < 5 or hands.better.card not in run or card not in (run[0], run[-1]):
        return None
    spare = hands.fact("spare-in-run", meld=tuple(held for held in run if held is not card))
    return reason(Principle.SPARE_FIFTH, spare, hands.best_draw())


def cannot_grow(hands: Comparison) -> Reason | None:
    """The worse hand is three melds of three, and none of them can become the four."""
    worse = hands.worse.shape
    if len(worse.melds) < MELDS_IN_GIN or worse.can_grow or len(hands.better.shape.melds) == MELDS_IN_GIN:
        return None
    return reason(Principle.NEED_FOUR, hands.fact("melds-cannot-grow"), hands.best_draw())


def second_way(hands: Comparison) -> Reason | None:
    """The card that the better move keeps looks loose, but could take another's place in the melds."""
    better, worse = (hand.shape.possible_meld_of(hand.card) for hand in (hands.better, hands.worse))
    if not better or worse or hands.better.card not in hands.better.shape.loose:
        return None
    return reason(Principle.BORROW, hands.fact("second-way", meld=better), hands.best_draw())


def _spare(hands: Comparison) -> Reason | None:
    """The better move throws a melded card that gin has no use for."""
    better, card = hands.better.shape, hands.worse.card
    meld = hands.worse.shape.meld_of(card)
    rest = tuple(held for held in meld if held is not card)
    if len(rest) < 3 or not better.has_long_meld or better.melded != hands.worse.shape.melded - 1:
        return None
    if not is_set(meld) and card not in (meld[0], meld[-1]):
        return None
    if len(rest) > 3:
        return reason(Principle.SPARE_FIFTH, hands.fact("spare-in-run", meld=rest))
    if rest not in better.melds:
        return None
    return reason(Principle.SPARE_FOURTH, hands.fact("spare-fourth", meld=max(better.melds, key=len)))


def _loses_melded_card(hands: Comparison) -> bool:
    better = hands.better.shape
    return hands.better.card not in better.loose and better.melded > hands.worse.shape.melded


def _only_shortens(hands: Comparison) -> bool:
    meld = set(hands.better.shape.meld_of(hands.better.card))
    return any(set(other) < meld for other in hands.worse.shape.melds)


def _fewer_melded(kind: str, hands: Comparison) -> Reason:
    better, worse = hands.better.shape, hands.worse.shape
    loss = hands.fact(kind, meld=better.meld_of(hands.better.card), loose=len(worse.loose), less=len(better.loose))
    return reason(Principle.KEEP_MELDS, loss)
