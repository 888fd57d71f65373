"""Two hands that differ by one card, and what each has that the other lacks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.melds import meld_outs
from ginreplay.game.round import Choice
from ginreplay.verdicts.reasons.draw_map import DrawGain, DrawMap
from ginreplay.verdicts.reasons.effects import Effect, effect_of, meld_effect
from ginreplay.verdicts.reasons.facts import Fact, fact, gone
from ginreplay.verdicts.reasons.shapes import Shape

_MOST_NAMED, _MOST_EFFECTS = 4, 2  # A longer list of draws is no longer read.


class Side:
    """One of the two hands, with the `card` that only it holds, and the `draws` that stand out in its favour."""

    def __init__(self, card: Card, shape: Shape, rival: Shape, draws: Sequence[DrawGain], knocks_count: bool) -> None:
        self.card, self.shape, self._rival, self._knocks_count = card, shape, rival, knocks_count
        self.draws = [draw for draw in draws if draw.card != JOKER]

    @cached_property
    def outs(self) -> dict[Card, Effect]:
        """The live cards that meld in this hand and not in the other."""
        return {card: effect for card, effect in self._melding.items() if card not in self._rival.improving}

    @cached_property
    def longer(self) -> dict[Card, Effect]:
        """The live cards that meld in both hands, but so much more in this one that they stand out. Best first."""
        cards = [card for draw in self.draws for card in self._melding if card is draw.card]
        return {card: self._melding[card] for card in cards if card not in self.outs and self._longer_fact(card)}

    @cached_property
    def dead_outs(self) -> tuple[Card, ...]:
        """The cards that would be among `outs`, had they not gone."""
        candidates = meld_outs(self.shape.cards, self.shape.position.discards)
        melding = [card for card in candidates if meld_effect(card, self.shape, self._rival)]
        return tuple(card for card in melding if self._rival.drawing(card).melded <= self._rival.melded)

    @cached_property
    def shared_outs(self) -> tuple[Card, ...]:
        """The live cards that would meld this hand's own card, but that do as much without it."""
        outs, shared = self.shape.outs_with(self.card, self.shape.unseen), self._rival.improving
        return tuple(card for card in outs if card not in self.outs and card not in self.longer and card in shared)

    @cached_property
    def neighbours(self) -> tuple[Card, ...]:
        """The live cards that would start a good draw with its own card, and meld nothing."""
        idle = [card for card in self.shape.unseen if card not in self.shape.improving]
        return self.shape.neighbours(self.card, idle)

    @property
    def dead_neighbours(self) -> tuple[Card, ...]:
        return self.shape.neighbours(self.card, sorted(self.shape.position.discards))

    @property
    def fours(self) -> int:
        """How many cards would make a meld of four or more in this hand, and not in the other."""
        longer = [card for card in self.longer if len(self._rival.drawing(card).longest_meld_of(card)) <= 3]
        return sum(len(self._melding[card].meld) > 3 for card in (*self.outs, *longer))

    @property
    def growth(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Of the melds that `outs` make, the one that most live cards would extend, and those cards."""
        growth = {effect.meld: meld_outs(effect.meld, self.shape.unseen) for effect in self.outs.values()}
        meld = max(growth, key=lambda meld: len(growth[meld]))
        return meld, growth[meld]

    def effect(self, draw: DrawGain) -> Effect:
        return effect_of(draw.card, self.shape, self._rival, self._knocks_count) or Effect("helps")

    def own_facts(self) -> list[Fact]:
        """Its outs, and the best of the cards that meld more in it."""
        facts = [self.outs_fact("outs")] if self.outs else []
        if self.outs and self.shared_outs:  # Else a player would count these, and find the count too low.
            facts.append(fact("melds-anyway", card=self.card, cards=self.shared_outs))
        return facts + self.longer_facts()

    def outs_fact(self, kind: str, **details: int) -> Fact:
        return fact(kind, card=self.card, count=len(self.outs), draws=_grouped(self.outs.items()), **details)

    def longer_facts(self) -> list[Fact]:
        best = self._longer_fact(next(iter(self.longer))) if self.longer else None
        return [best] if best else []

    def draws_fact(self, kind: str, draws: Sequence[DrawGain]) -> Fact:
        """What the first of these draws does for the hand, and the next few if they do something as plain."""
        first, *others = ((draw.card, self.effect(draw)) for draw in draws[:_MOST_NAMED])
        _, first_effect = first
        plain = [(card, effect) for card, effect in others if effect.is_plain or effect == first_effect]
        return fact(kind, card=self.card, draws=_grouped([first, *plain])[:_MOST_EFFECTS])

    def _longer_fact(self, card: Card) -> Fact | None:
        after, rival_after = self.shape.drawing(card), self._rival.drawing(card)
        meld, shorter = after.longest_meld_of(card), rival_after.longest_meld_of(card)
        if len(meld) > len(shorter) > 0 and self.card in meld:
            return fact("longer-meld", card=self.card, drawn=card, meld=meld, shorter=shorter)
        if after.melded > rival_after.melded:
            return fact("more-melded", card=self.card, drawn=card, more=after.melded, less=rival_after.melded)
        return None

    @cached_property
    def _melding(self) -> Mapping[Card, Effect]:
        effects = {card: meld_effect(card, self.shape, self._rival) for card in self.shape.improving}
        return {card: effect for card, effect in effects.items() if effect}


class Comparison:
    """The `better` hand against the `worse`, with their draw map and the `gap` that graded them, in points."""

    def __init__(self, draws: DrawMap, gap: float, earlier: Sequence[Choice]) -> None:
        assert draws.better.card and draws.worse.card
        self.map, self.gap, self.position, self._earlier = draws, gap, draws.position, earlier
        better, worse = draws.shapes
        self.better = Side(draws.worse.card, better, worse, draws.favouring_better, draws.knocks_count)
        self.worse = Side(draws.better.card, worse, better, draws.favouring_worse, draws.knocks_count)
        self.pips_saved = worse.deadwood - better.deadwood

    @property
    def melding(self) -> list[Card]:
        """The draws that meld in one hand and not in the other, or that meld more in it."""
        return [*self.better.outs, *self.better.longer, *self.worse.outs, *self.worse.longer]

    def net_gain(self, cards: Iterable[Card]) -> float:
        """What these draws add to the gap beyond the usual. Below zero, they favour the worse hand."""
        wanted = set(cards)
        return sum(draw.chance * (draw.gain - self.map.usual) for draw in self.map.draws if draw.card in wanted)

    def outs_facts(self, *why_fewer: Fact) -> list[Fact]:
        """Each hand's own outs, like with like. Empty if neither has any."""
        better, worse = self.better, self.worse
        facts = better.own_facts()
        notes = list(why_fewer)
        if better.outs and worse.shared_outs:
            notes.append(fact("shared-outs", card=worse.card, cards=worse.shared_outs))
        if not worse.outs:
            if better.outs:
                facts.append(fact("no-outs", card=worse.card))
            merits = [each._replace(kind="only-merit") for each in worse.longer_facts() if each.kind == "longer-meld"]
            return [*facts, *notes, *merits]
        if len(worse.outs) < len(better.outs):
            kind = "fewer-outs"
        else:
            kind = "as-many-outs" if len(worse.outs) == len(better.outs) else "other-outs"
        return [*facts, worse.outs_fact(kind), *notes]

    def conceded_outs(self) -> list[Fact]:
        """The worse hand's outs, to say first where they are as many: a reason must end on the better move's case."""
        return [self.worse.outs_fact("outs")] if self.worse.outs else []

    def best_draws(self) -> list[Fact]:
        """What stands out for the better hand, if anything does."""
        return [self.better.draws_fact("best-draws", self.better.draws)] if self.better.draws else []

    def gone(self, cards: Sequence[Card]) -> Fact:
        return gone(cards, self._earlier)


def _grouped(effects: Iterable[tuple[Card | Joker, Effect]]) -> tuple[object, ...]:
    """Draws that do the same thing, together: (cards, kind, partner, figures) for each such thing."""
    groups: dict[tuple[object, ...], list[object]] = {}
    for card, effect in effects:
        groups.setdefault((effect.kind, effect.partner, effect.figures), []).append(card)
    return tuple((tuple(cards), *effect) for effect, cards in groups.items())
