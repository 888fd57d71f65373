"""Reasons to throw one card and not another: the first cause that accounts for the gap, and the draws that matter."""

from collections.abc import Sequence

from ginreplay.game.cards import JOKER
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import deadwood, melds, outs
from ginreplay.verdicts.reasons.comparison import Comparison
from ginreplay.verdicts.reasons.draw_map import DrawGain
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact

_PLAIN_BLUNDER = 5.0  # Points. A broken meld that costs this much needs no list of draws.
_MUST_BE_NAMED = 2.7  # Points from the usual gain. A reason names such a draw, or else one nearly as large.
_NEARLY_AS_LARGE = 0.9

# Weightiest first. Each gives a reason only where it is what separates the two hands.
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
    outs.more_neighbours,
    deadwood.all_that_is_left,
    melds.spare_end,
)


def discard_reason(hands: Comparison) -> Reason:
    reasons = (cause(hands) for cause in _CAUSES)
    reason = next(filter(None, reasons), None) or _from_the_map_alone(hands)
    if reason.principle == Principle.KEEP_MELDS and hands.gap >= _PLAIN_BLUNDER:
        return reason
    return reason._replace(facts=(*reason.facts, *_left_out(hands, reason)))


def _from_the_map_alone(hands: Comparison) -> Reason:
    facts, better = hands.outs_facts(), hands.better
    others = [draw for draw in better.draws if draw.card not in hands.melding]
    if not others or better.effect(others[0]).kind == "helps":
        return Reason((*facts, fact("other-small-chances" if facts else "small-chances")))
    deciding = better.draws_fact("deciding-draws" if facts else "best-draws", others)
    if better.effect(others[0]).kind in ("knock", "saves-match"):
        return Reason((*facts, deciding), Principle.THROW_HIGH)
    return Reason((*facts, deciding), Principle.NEIGHBOURS)


def _left_out(hands: Comparison, reason: Reason) -> list[Fact]:
    """The draws that matter most to each hand, where the reason has not named them."""
    named = {card for each in reason.facts for card in each.cards}
    missing = []
    better, worse = hands.better, hands.worse
    leading = _leading(hands, better.draws)
    if leading and named.isdisjoint(draw.card for draw in leading):
        # Winning chances are noisier than points, so there a draw that does nothing plain may do nothing at all.
        is_noise = hands.map.for_match and better.effect(leading[0]).kind == "helps"
        if not is_noise:
            missing.append(better.draws_fact("best-draws", leading))
    leading = _leading(hands, worse.draws)
    if leading and named.isdisjoint(draw.card for draw in leading) and worse.effect(leading[0]).is_plain:
        missing.append(worse.draws_fact("other-draws", leading))
    joker_leads = [draw.card for draw in _leading(hands, hands.map.favouring_better)] == [JOKER]
    saving_told = JOKER in named or (hands.map.for_match and reason.principle == Principle.THROW_HIGH)
    if joker_leads and not saving_told and hands.pips_saved > 0:
        missing.append(deadwood.also(hands))
    return missing


def _leading(hands: Comparison, draws: Sequence[DrawGain]) -> list[DrawGain]:
    """The largest of these draws and those nearly as large, if it is one that must be named."""
    sizes = [abs(draw.gain - hands.map.usual) for draw in draws]
    a_point = hands.map.scale / hands.position.rules.stakes
    if not draws or sizes[0] < _MUST_BE_NAMED * a_point:
        return []
    return [draw for draw, size in zip(draws, sizes, strict=True) if size >= _NEARLY_AS_LARGE * sizes[0]]
