"""Two hands that differ by one card, and the facts that compare them like with like."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.melds import meld_outs
from ginreplay.game.odds import joker_risk
from ginreplay.verdicts.reasons.draw_map import DrawGain, DrawMap
from ginreplay.verdicts.reasons.effects import Effect, effect_of, meld_effect
from ginreplay.verdicts.reasons.facts import Fact, fact
from ginreplay.verdicts.reasons.shapes import Shape

# What a pip of deadwood costs: the risk of the second joker over the draws for which a loose card is usually held, and
# a little for the knocks that it spoils. These were fitted to the engine's gaps with the ranks mirrored, ace for king.
_DRAWS_HELD = 4
_PIP_WITHOUT_RISK = 0.03
_HELD_FOR_OUTS = 2.0  # A card that is kept for its outs stays about this many times as long.
_MUST_BE_NAMED = 2.7  # Points from the usual gain. A reason names such a draw, or else one nearly as large.
_NEARLY_AS_LARGE = 0.9
_MOST_NAMED = 4  # A longer list of draws is no longer read.

Outs = dict[Card, Effect]


class Side:
    """One of the two hands, with the `card` that only it holds, and the `draws` that stand out in its favour."""

    def __init__(self, card: Card, shape: Shape, rival: Shape, draws: Sequence[DrawGain]) -> None:
        self.card, self.shape, self.rival = card, shape, rival
        self.draws = [draw for draw in draws if draw.card != JOKER]

    @cached_property
    def outs(self) -> Outs:
        """The live cards that meld in this hand and not in the other."""
        return {card: effect for card, effect in self._melding.items() if card not in self.rival.improving}

    @cached_property
    def longer(self) -> Outs:
        """The live cards that meld in both hands, and meld so much more in this one that they stand out, best first."""
        cards = [card for draw in self.draws for card in self._melding if card is draw.card]
        return {card: self._melding[card] for card in cards if card not in self.outs}

    @cached_property
    def dead_outs(self) -> tuple[Card, ...]:
        """The cards that would be among `outs`, had they not gone."""
        candidates = meld_outs(self.shape.cards, self.shape.position.discards)
        melding = [card for card in candidates if meld_effect(card, self.shape, self.rival)]
        return tuple(card for card in melding if self.rival.drawing(card).melded <= self.rival.melded)

    @cached_property
    def shared_outs(self) -> tuple[Card, ...]:
        """The live cards that would meld this hand's own card, but that do as much without it."""
        return tuple(card for card in self.shape.outs_with(self.card, self.shape.unseen) if card not in self._melding)

    @cached_property
    def neighbours(self) -> tuple[Card, ...]:
        """The live cards that would start a good draw with its own card, and meld nothing."""
        idle = [card for card in self.shape.unseen if card not in self.shape.improving]
        return self.shape.neighbours(self.card, idle)

    @cached_property
    def dead_neighbours(self) -> tuple[Card, ...]:
        return self.shape.neighbours(self.card, sorted(self.shape.position.discards))

    @property
    def fours(self) -> int:
        """How many of this hand's own draws make a meld of four or more."""
        return sum(len(effect.meld) > 3 for effect in (*self.outs.values(), *self.longer.values()))

    @cached_property
    def growth(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Of the melds that `outs` make, the one that most live cards would extend, and those cards."""
        melds = [effect.meld for effect in self.outs.values()]
        return max(((meld, meld_outs(meld, self.shape.unseen)) for meld in melds), key=lambda pair: len(pair[1]))

    @cached_property
    def _melding(self) -> Outs:
        effects = {card: meld_effect(card, self.shape, self.rival) for card in self.shape.improving}
        return {card: effect for card, effect in effects.items() if effect}


class Comparison:
    """The `better` hand against the `worse`, with their draw map and the `gap` that graded them, in points."""

    def __init__(self, draws: DrawMap, gap: float) -> None:
        assert draws.better.card and draws.worse.card
        self.map, self.gap, self.position = draws, gap, draws.position
        better, worse = draws.shapes
        self.better = Side(draws.worse.card, better, worse, draws.favouring_better)
        self.worse = Side(draws.better.card, worse, better, draws.favouring_worse)

    @property
    def deadwood_share(self) -> float:
        """The share of the gap that the better hand's lower deadwood accounts for."""
        position = self.position
        risk = joker_risk(position.rules, position.cards_left, position.jokers_drawn, _DRAWS_HELD)
        a_pip = risk + _PIP_WITHOUT_RISK
        if len(self.worse.outs) > len(self.better.outs):
            a_pip *= _HELD_FOR_OUTS
        return self.pips_saved * a_pip / self.gap if self.gap > 0 else 0.0

    @property
    def pips_saved(self) -> int:
        return self.worse.shape.deadwood - self.better.shape.deadwood

    @property
    def melding(self) -> list[Card]:
        """The draws that meld in one hand and not in the other, or that meld more in it."""
        return [*self.better.outs, *self.better.longer, *self.worse.outs, *self.worse.longer]

    def net_gain(self, cards: Iterable[Card]) -> float:
        """What these draws add to the gap beyond the usual, in the map's unit. Below zero, they favour the worse."""
        wanted = set(cards)
        return sum(draw.chance * (draw.gain - self.map.usual) for draw in self.map.draws if draw.card in wanted)

    def outs_facts(self, *why_fewer: Fact) -> list[Fact]:
        """Each hand's own outs, and what they do. Empty if neither has any."""
        better, worse = self.better, self.worse
        facts = self.own_outs_facts(better)
        if not worse.outs:
            if worse.longer and not why_fewer:
                return [*facts, _longer_fact("only-longer-meld", worse)]
            if better.outs:
                facts.append(fact("no-outs", card=worse.card))
        elif len(worse.outs) < len(better.outs):
            facts.append(outs_fact("fewer-outs", worse))
        else:
            facts.append(outs_fact("as-many-outs" if len(worse.outs) == len(better.outs) else "other-outs", worse))
        facts += why_fewer
        if worse.longer:
            facts.append(_longer_fact("longer-meld", worse))
        return facts

    def own_outs_facts(self, side: Side) -> list[Fact]:
        facts = [outs_fact("outs", side)] if side.outs else []
        if side.longer:
            facts.append(_longer_fact("longer-meld", side))
        return facts

    def gin_facts(self) -> list[Fact]:
        better, worse = self.better, self.worse
        kind = "fewer-gin-outs" if worse.shape.gin_outs else "no-gin-outs"
        return [
            fact("gin-outs", card=better.card, cards=better.shape.gin_outs),
            fact(kind, card=worse.card, cards=worse.shape.gin_outs),
        ]

    def deadwood_fact(self, lead: str = "deadwood") -> Fact:
        """What the better discard saves. `lead` is `deadwood`, `so-deadwood` or `also-deadwood`."""
        position = self.position
        if position.rules.scoring == "both":
            when = "always"
        else:
            when = "next-joker" if position.jokers_drawn else "both-jokers"
        less, more = self.better.shape.deadwood, self.worse.shape.deadwood
        return fact(f"{lead}-{when}", card=self.worse.card, less=less, more=more, joker=JOKER)

    def unnamed_draws(self, facts: Sequence[Fact]) -> list[Fact]:
        """The draws that matter most to each hand, where these facts have left them out."""
        named = {card for each in facts for card in each.cards}
        missing = []
        for side, kind in ((self.better, "best-draws"), (self.worse, "other-draws")):
            leading = self._leading(side.draws)
            if leading and named.isdisjoint(draw.card for draw in leading):
                missing.append(self.draws_fact(kind, side, leading))
        joker_leads = [draw.card for draw in self._leading(self.map.favouring_better)] == [JOKER]
        if joker_leads and JOKER not in named and self.pips_saved > 0:
            missing.append(self.deadwood_fact("also-deadwood"))
        return missing

    def draws_fact(self, kind: str, side: Side, draws: Sequence[DrawGain], most_effects: int = 2) -> Fact:
        """What the first few of these draws do for the hand."""
        effects = {
            draw.card: effect_of(draw.card, side.shape, side.rival, self.map.knocks_count)
            for draw in draws[:_MOST_NAMED]
        }
        plain = [(card, effect) for card, effect in effects.items() if effect or card == draws[0].card]
        groups = _grouped((card, effect or Effect("helps")) for card, effect in plain)
        return fact(kind, card=side.card, draws=groups[:most_effects])

    def _leading(self, draws: Sequence[DrawGain]) -> list[DrawGain]:
        """The largest of these draws and those nearly as large, if it is one that must be named."""
        sizes = [abs(draw.gain - self.map.usual) for draw in draws]
        if not draws or sizes[0] < _MUST_BE_NAMED * self.map.scale / self.position.rules.stakes:
            return []
        return [draw for draw, size in zip(draws, sizes, strict=True) if size >= _NEARLY_AS_LARGE * sizes[0]]


def outs_fact(kind: str, side: Side, **details: int) -> Fact:
    return fact(kind, card=side.card, count=len(side.outs), draws=_grouped(side.outs.items()), **details)


def _longer_fact(kind: str, side: Side) -> Fact:
    card, effect = next(iter(side.longer.items()))
    shorter = side.rival.drawing(card).meld_of(card)
    if len(effect.meld) > len(shorter) > 0:
        return fact(kind, card=side.card, drawn=card, meld=effect.meld, shorter=shorter)
    return fact("more-melded", card=side.card, drawn=card)


def _grouped(effects: Iterable[tuple[object, Effect]]) -> tuple[object, ...]:
    """Draws that do the same thing, together: (cards, kind, partner, figures) for each such thing."""
    groups: dict[tuple[object, ...], list[object]] = {}
    for card, effect in effects:
        groups.setdefault((effect.kind, effect.partner, effect.figures), []).append(card)
    return tuple((tuple(cards), *effect) for effect, cards in groups.items())
