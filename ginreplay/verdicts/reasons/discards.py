"""Reasons to throw one card and not another: the first cause that accounts for the gap, and the draw that matters."""

from ginreplay.game.cards import Card
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import deadwood, melds, outs
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.facts import Fact, Reason, reason

_PLAIN_BLUNDER = 5.0  # Points. A broken meld that costs this much needs no draw named.
_MUST_BE_NAMED = 2.7  # Points from the usual gain. A reason names such a draw, or else one nearly as large.
_NEARLY_AS_LARGE = 0.85

# Most important first. Each gives a reason only where it is what separates the two hands.
_CAUSES = (
    deadwood.loses_the_match,
    melds.more_gin_outs,
    melds.broken_meld,
    deadwood.counts_for_the_match,
    melds.spare_card,
    melds.cannot_grow,
    outs.more_outs,
    outs.longer_melds,
    melds.shorter_meld,
    outs.room_to_grow,
    deadwood.most_of_the_gap,
    melds.second_way,
    outs.more_neighbours,
    deadwood.all_that_is_left,
    melds.spare_end,
)


def discard_reason(hands: Comparison) -> Reason:
    found = next(filter(None, (cause(hands) for cause in _CAUSES)), None) or _from_the_map_alone(hands)
    if found.principle == Principle.KEEP_MELDS and hands.gap >= _PLAIN_BLUNDER:
        return found
    deciding, *supporting = found.facts
    for second in (melds.regrouping(hands), *supporting):
        if second and not _unnamed_draw(hands, deciding, second):
            return reason(found.principle, deciding, second)
    return reason(found.principle, deciding, _unnamed_draw(hands, deciding))


def _from_the_map_alone(hands: Comparison) -> Reason:
    """No habit explains the gap, so name the best draw that is not just an out."""
    better = hands.better
    others = [card for card in better.draws if card not in better.outs]
    deciding = next(filter(None, map(hands.draw_fact, others)), None)
    if not deciding:
        deciding = hands.best_draw()
        return reason(None, deciding or hands.fact("small-chances"), deadwood.if_it_matters(hands))
    principle = {
        "draw-knock": Principle.THROW_HIGH,
        "draw-saves-match": Principle.THROW_HIGH,
        "draw-nearer-gin": Principle.GIN_OUTS,
    }.get(deciding.kind, Principle.NEIGHBOURS)
    return reason(principle, deciding, hands.level_outs())


def _unnamed_draw(hands: Comparison, *said: Fact) -> Fact | None:
    """A fact about the draw that matters most to the better hand, unless these facts name it."""
    draws, usual = hands.map.favouring_better, hands.map.usual
    if not draws or draws[0].gain - usual < _MUST_BE_NAMED * hands.map.scale / hands.position.rules.stakes:
        return None
    leading = [draw.card for draw in draws if draw.gain - usual >= _NEARLY_AS_LARGE * (draws[0].gain - usual)]
    cards = [card for card in leading if isinstance(card, Card)]
    if any(card in each.cards for each in said for card in cards):
        return None
    if len(cards) < len(leading) and hands.pips_saved > 0:  # The joker is among them.
        return None if any("more" in each.details for each in said) else deadwood.also(hands)
    return next(filter(None, map(hands.draw_fact, cards)), None)
