"""Causes that lie in the melds, and in the shape that gin needs."""

from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact
from ginreplay.verdicts.reasons.shapes import MELDS_IN_GIN, is_set


def more_gin_outs(hands: Comparison) -> Reason | None:
    better, worse = hands.better.shape, hands.worse.shape
    lead = len(better.gin_outs) - len(worse.gin_outs)
    if lead <= 0:
        return None
    counts = (
        fact("gin-outs", card=hands.better.card, cards=better.gin_outs),
        fact("fewer-gin-outs" if worse.gin_outs else "no-gin-outs", card=hands.worse.card, cards=worse.gin_outs),
    )
    if cause := _spare(hands) or broken_meld(hands):
        return cause._replace(facts=(*cause.facts, *counts))
    dead = [card for card in worse.dead_gin_outs if card not in better.dead_gin_outs]
    if len(dead) >= lead:
        return Reason((*counts, hands.gone(dead)), Principle.LIVE_CARDS)
    if not worse.gin_outs and len(worse.melds) == MELDS_IN_GIN:
        return Reason(counts, Principle.NEED_FOUR)
    return Reason(counts, Principle.GIN_OUTS)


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


def fallback(hands: Comparison) -> list[Fact]:
    """Where the worse move breaks a meld of three, the one that takes its place."""
    card, better = hands.better.card, hands.better.shape
    meld = better.meld_of(card)
    others = [other for other in hands.worse.shape.melds if other not in better.melds]
    if len(meld) != 3 or len(others) != 1 or hands.worse.card in others[0]:
        return []
    return [fact("falls-back", card=card, meld=meld, other=others[0])]


def regrouping(hands: Comparison) -> list[Fact]:
    """Where the better move throws a card that is shown in a meld, the meld that it makes instead."""
    shown, card = hands.position.melds, hands.worse.card
    new = [meld for meld in hands.better.shape.melds if not any(set(meld) <= set(old) for old in shown.melds)]
    return [fact("meld-instead", meld=new[0], card=card)] if new and card not in shown.loose else []


def spare_card(hands: Comparison) -> Reason | None:
    spare = _spare(hands)
    return spare._replace(facts=(*spare.facts, *hands.best_draws())) if spare else None


def spare_end(hands: Comparison) -> Reason | None:
    """Each move takes a card off the same long run, and the better one takes an end."""
    card = hands.worse.card
    run = hands.better.shape.drawing(card).meld_of(card)
    if len(run) < 5 or hands.better.card not in run or card not in (run[0], run[-1]):
        return None
    spare = fact("spare-in-run", card=card, meld=tuple(held for held in run if held is not card))
    return Reason((spare, *hands.best_draws()), Principle.SPARE_FIFTH)


def cannot_grow(hands: Comparison) -> Reason | None:
    """The worse hand is three melds of three, and none of them can become the four."""
    worse = hands.worse.shape
    if len(worse.melds) < MELDS_IN_GIN or worse.can_grow or len(hands.better.shape.melds) == MELDS_IN_GIN:
        return None
    stuck = fact("melds-cannot-grow", melds=worse.melds, card=hands.worse.card)
    return Reason((stuck, *hands.best_draws()), Principle.NEED_FOUR)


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
        return Reason((fact("spare-in-run", card=card, meld=rest),), Principle.SPARE_FIFTH)
    if rest not in better.melds:
        return None
    return Reason((fact("spare-fourth", card=card, meld=max(better.melds, key=len)),), Principle.SPARE_FOURTH)


def _loses_melded_card(hands: Comparison) -> bool:
    better = hands.better.shape
    return hands.better.card not in better.loose and better.melded > hands.worse.shape.melded


def _only_shortens(hands: Comparison) -> bool:
    meld = set(hands.better.shape.meld_of(hands.better.card))
    return any(set(other) < meld for other in hands.worse.shape.melds)


def _fewer_melded(kind: str, hands: Comparison) -> Reason:
    card, better, worse = hands.better.card, hands.better.shape, hands.worse.shape
    loss = fact(kind, card=card, meld=better.meld_of(card), more=len(worse.loose), less=len(better.loose))
    return Reason((loss,), Principle.KEEP_MELDS)
