"""Two hands that differ by one card, and what each has that the other lacks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ginreplay.game.cards import Card
from ginreplay.game.melds import meld_outs
from ginreplay.game.round import Choice
from ginreplay.verdicts.reasons.draw_map import DrawGain, DrawMap
from ginreplay.verdicts.reasons.effects import Effect, effect_of, meld_effect
from ginreplay.verdicts.reasons.facts import Fact, Gone, fact, gone
from ginreplay.verdicts.reasons.shapes import Shape

_MOST_NAMED = 4  # A longer list of draws is no longer read.
_MELD = 3  # Cards in the shortest meld.


class ComparedHand:
    """One of the two hands, with the `card` that only it holds, and the `draws` that stand out in its favour."""

    def __init__(self, shape: Shape, other: Shape, draws: Sequence[DrawGain]) -> None:
        self.card, self.shape, self._other = shape.own_card(other), shape, other
        self.draws = [draw.card for draw in draws if isinstance(draw.card, Card)]

    @cached_property
    def outs(self) -> tuple[Card, ...]:
        """The live cards that meld, make a new meld or give gin in this hand, and do not in the other."""
        return tuple(filter(self._is_out, self.melding))

    def _is_out(self, card: Card) -> bool:
        if card in self._other.gin_outs:
            return False
        gain, other_gain = self.shape.gain(card), self._other.gain(card)
        return card in self.shape.gin_outs or not other_gain or other_gain < _MELD <= gain

    @cached_property
    def longer(self) -> tuple[Card, ...]:
        """The live cards that meld in both hands, but so much more in this one that they stand out. Best first."""
        shared = (card for card in self.draws if card in self.melding and card not in self.outs)
        return tuple(card for card in shared if self.lengthens(card) or self.melds_more(card))

    @cached_property
    def melding(self) -> Mapping[Card, Effect]:
        effects = {card: meld_effect(card, self.shape, self._other) for card in self.shape.improving}
        return {card: effect for card, effect in effects.items() if effect}

    def lengthens(self, card: Card) -> bool:
        """Whether the card makes a longer meld than in the other hand, with this hand's own card."""
        meld, shorter = (shape.drawing(card).longest_meld_of(card) for shape in (self.shape, self._other))
        return len(meld) > len(shorter) > 0 and self.card in meld

    def melds_more(self, card: Card) -> bool:
        return self.shape.drawing(card).melded > self._other.drawing(card).melded

    @cached_property
    def dead_outs(self) -> tuple[Card, ...]:
        """The cards that would be among `outs`, had they not gone."""
        candidates = meld_outs(self.shape.cards, self.shape.position.discards)
        melding = [card for card in candidates if meld_effect(card, self.shape, self._other)]
        return tuple(card for card in melding if not self._other.gain(card))

    @cached_property
    def shared_outs(self) -> tuple[Card, ...]:
        """The live cards that would meld this hand's own card, but that do as much without it."""
        outs, shared = self.shape.outs_with(self.card, self.shape.unseen), self._other.improving
        return tuple(card for card in outs if card not in self.outs and card not in self.longer and card in shared)

    @cached_property
    def neighbours(self) -> tuple[Card, ...]:
        """The live cards that would start a good draw with its own card, and meld nothing."""
        idle = [card for card in self.shape.unseen if card not in self.shape.improving]
        return self.shape.neighbours(self.card, idle)

    @property
    def dead_neighbours(self) -> tuple[Card, ...]:
        return self.shape.neighbours(self.card, sorted(self.shape.position.discards))

    @cached_property
    def fours(self) -> tuple[Card, ...]:
        """The cards that would make a meld of four or more in this hand, and not in the other."""
        longer = [card for card in self.longer if len(self._other.drawing(card).longest_meld_of(card)) <= 3]
        return tuple(card for card in (*longer, *self.outs) if len(self.melding[card].melds[0]) > 3)

    @property
    def growth(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Of the melds that `outs` make, the one that most live cards would extend, and those cards."""
        melds = (self.melding[card].melds[0] for card in self.outs)
        growth = {meld: meld_outs(meld, self.shape.unseen) for meld in melds}
        meld = max(growth, key=lambda meld: len(growth[meld]))
        return meld, growth[meld]


class Comparison:
    """The `better` hand against the `worse`, with their draw map and the `gap` that graded them, in points."""

    def __init__(self, draws: DrawMap, gap: float, earlier: Sequence[Choice]) -> None:
        self.map, self.gap, self.position, self._earlier = draws, gap, draws.position, earlier
        better, worse = draws.shapes
        self.better = ComparedHand(better, worse, draws.favouring_better)
        self.worse = ComparedHand(worse, better, draws.favouring_worse)
        self.pips_saved = worse.deadwood - better.deadwood

    @property
    def melding(self) -> list[Card]:
        """The draws that meld in one hand and not in the other, or that meld more in it."""
        return [*self.better.outs, *self.better.longer, *self.worse.outs, *self.worse.longer]

    def net_gain(self, cards: Iterable[Card]) -> float:
        """What these draws add to the gap beyond the usual. Below zero, they favour the worse hand."""
        wanted = set(cards)
        return sum(draw.chance * (draw.gain - self.map.usual) for draw in self.map.draws if draw.card in wanted)

    def fact(self, kind: str, **details: Any) -> Fact:
        """A fact that can name the `card` that only the better hand keeps, and the `other` that it throws."""
        return fact(kind, card=self.better.card, other=self.worse.card, **details)

    def gone(self, cards: Sequence[Card]) -> Gone:
        return gone(cards, self._earlier)

    def level_outs(self) -> Fact | None:
        """That the hands have as many outs, so that something else must decide."""
        outs, others = self.better.outs, self.worse.outs
        return self.fact("as-many-outs", cards=outs, other_cards=others) if 0 < len(outs) == len(others) else None

    def hidden_out(self, outs: Sequence[Card]) -> Fact | None:
        """How the first of these outs works that a player may not see, because the melds must be shared out anew."""
        melding = self.better.melding
        hidden = [card for card in outs if card in self.better.outs and melding[card].regroups]
        return self.fact("draw-melds", drawn=hidden[0], melds=melding[hidden[0]].melds) if hidden else None

    def best_draw(self) -> Fact | None:
        """What the best of the draws that stand out does for the better hand, if any does something plain."""
        return next(filter(None, map(self.draw_fact, self.better.draws)), None)

    def draw_fact(self, drawn: Card) -> Fact | None:
        """What the card does for the better hand, with the other draws that stand out and do the same."""
        better, worse, effect = self.better, self.worse, self._effect(drawn)
        if not effect or effect.kind == "melds-in-both":
            return None
        if effect.kind != "melds":
            alike = [card for card in better.draws[:_MOST_NAMED] if card is not drawn and self._effect(card) == effect]
            return self.fact(f"draw-{effect.kind}", draws=tuple(sorted((drawn, *alike))), figures=effect.figures)
        after, other_after = better.shape.drawing(drawn), worse.shape.drawing(drawn)
        if drawn in better.outs:
            return self.fact("draw-melds", drawn=drawn, melds=effect.melds)
        if better.lengthens(drawn):
            meld, shorter = after.longest_meld_of(drawn), other_after.longest_meld_of(drawn)
            return self.fact("draw-longer-meld", drawn=drawn, meld=meld, shorter=shorter)
        if better.melds_more(drawn):
            figures = after.melded, other_after.melded
            return self.fact("draw-more-melded", drawn=drawn, melds=effect.melds, figures=figures)
        return self.fact("draw-melds", drawn=drawn, melds=effect.melds)

    def _effect(self, drawn: Card) -> Effect | None:
        return effect_of(drawn, self.better.shape, self.worse.shape, self.map.knocks_count)
