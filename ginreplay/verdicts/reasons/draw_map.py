"""The draw map: for two discards, what each possible next card is worth to one hand over the other."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import sub
from statistics import median
from typing import NamedTuple

from ginreplay.engine import Evaluation, next_chances, next_worths
from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.moves import IllegalMoveError, Move, Option
from ginreplay.game.position import Position
from ginreplay.language import template, tr
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.reasons.effects import effect_of
from ginreplay.verdicts.reasons.shapes import Shape
from ginreplay.verdicts.reasons.wording import word_effect

# How far from the usual gain a draw must be, in points under two-jokers.
_STANDS_OUT = 1.0  # Less than this is mostly the engine's own noise.
_DECIDES = 4.0  # About what a card that makes a meld gains.
_MOST_KEY_DRAWS = 5  # For each hand.


class DrawGain(NamedTuple):
    """A next `card`, its `chance`, and the `gain` of the better move's hand over the worse one's if it comes."""

    card: Card | Joker
    chance: float
    gain: float


@dataclass(frozen=True)
class DrawMap:
    """Every unseen card and then the joker. The chances add up to 1."""

    position: Position
    better: Move
    worse: Move
    cards: tuple[Card | Joker, ...]
    chances: tuple[float, ...]
    gains: tuple[float, ...]
    for_match: bool
    """Whether the gains are percentage points of the chance to win the match, and not points."""
    scale: float
    """The gain that matters here as much as one point does under two-jokers."""

    @property
    def draws(self) -> tuple[DrawGain, ...]:
        return tuple(map(DrawGain, self.cards, self.chances, self.gains))

    @cached_property
    def usual(self) -> float:
        """The median gain. Most cards change nothing, and only put the same choice off for a turn."""
        return median(self.gains)

    @property
    def levels(self) -> tuple[int, ...]:
        cuts = self._cuts
        return tuple(bisect(cuts, gain) - 2 for gain in self.gains)

    def level(self, draw: DrawGain) -> int:
        """1 or 2 for a draw that stands out for the better hand, -1 or -2 for the worse, and otherwise 0."""
        return bisect(self._cuts, draw.gain) - 2

    @property
    def key(self) -> tuple[DrawGain, ...]:
        """The few draws that matter: the better hand's and then the worse one's, largest first."""
        return (*self.favouring_better[:_MOST_KEY_DRAWS], *self.favouring_worse[:_MOST_KEY_DRAWS])

    @cached_property
    def favouring_better(self) -> list[DrawGain]:
        return sorted((draw for draw in self.draws if self.level(draw) > 0), key=lambda draw: -draw.gain)

    @cached_property
    def favouring_worse(self) -> list[DrawGain]:
        return sorted((draw for draw in self.draws if self.level(draw) < 0), key=lambda draw: draw.gain)

    def effect(self, draw: DrawGain) -> str:
        """What the card does for the hand that it favours, such as `gives gin`. Empty if it does nothing plain."""
        better, worse = self.shapes
        favoured, other = (better, worse) if draw.gain >= 0 else (worse, better)
        effect = effect_of(draw.card, favoured, other, self.knocks_count)
        return word_effect(effect, favoured.own_card(other)) if effect else ""

    @property
    def knocks_count(self) -> bool:
        """Whether a card that allows a knock is worth mentioning. Under two-jokers, only a close score makes it so."""
        return self.for_match or self.position.rules.scoring == "both"

    @property
    def summary(self) -> str:
        """What the draws outside `key` come to, in a sentence."""
        key = self.key
        rest = [draw for draw in self.draws if draw not in key]
        if not rest:
            return tr("No other card can come.")
        mean = sum(draw.chance * draw.gain for draw in rest) / sum(draw.chance for draw in rest)
        if round(mean, 1) == 0:
            others = template("On average, the other cards favour neither hand.")
            every = template("No card stands out, and on average they favour neither hand.")
        elif self.for_match:
            others = template("On average, the other cards favour throwing {card} by {gain}% in winning chance.")
            every = template(
                "No card stands out. On average, they favour throwing {card} by {gain}% in winning chance."
            )
        else:
            others = template("On average, the other cards favour throwing {card} by {gain} points.")
            every = template("No card stands out. On average, they favour throwing {card} by {gain} points.")
        return tr(
            others if key else every, card=(self.better if mean > 0 else self.worse).card, gain=f"{abs(mean):.1f}"
        )

    @cached_property
    def shapes(self) -> tuple[Shape, Shape]:
        """The ten cards that the better move keeps, and those that the worse one keeps."""
        position = self.position
        return Shape(position, position.kept(self.better)), Shape(position, position.kept(self.worse))

    @cached_property
    def _cuts(self) -> tuple[float, ...]:
        """The gains at which levels -1, 0, 1 and 2 start."""
        # A draw that is merely less good than usual for the better hand does not favour the worse one.
        low, high = min(self.usual, 0), max(self.usual, 0)
        stands_out, decides = _STANDS_OUT * self.scale, _DECIDES * self.scale
        return low - decides, low - stands_out, high + stands_out, high + decides


def draw_map(position: Position, evaluation: Evaluation, better: Option, worse: Option) -> DrawMap:
    """The map of two moves that play on: two discards, or taking the upcard and leaving it."""
    thrown = (option.then_discard or option.move.card or position.upcard for option in (better, worse))
    return _mapper(position, evaluation)(*thrown)


def why_card(position: Position, evaluation: Evaluation, card: Card) -> DrawMap:
    """The best discard against throwing this card, or against the next best if this card is the best."""
    if not position.must_discard:
        raise IllegalMoveError(tr("no discard is due here"), tr("give eleven cards, the one just drawn among them"))
    position.check(move := Move("discard", card))
    best, second, *_ = evaluation.discards
    return draw_map(position, evaluation, best, second if move == best.move else evaluation.option(move))


def draw_maps(position: Position, evaluation: Evaluation) -> dict[Card, DrawMap]:
    """Each discard's map against the best. The best one's own is against the move that its reason argues against."""
    if not position.must_discard:
        return {}
    best, *others = (option.move.card for option in evaluation.discards if option.move.card)
    compare = _mapper(position, evaluation)
    flagged = first_flagged(position, evaluation)
    other = flagged.move.card if flagged else others[0]
    return {best: compare(best, other)} | {card: compare(best, card) for card in others}


def first_flagged(position: Position, evaluation: Evaluation) -> Option | None:
    """The best of the discards that a review would flag beside the best discard."""
    best, *others = evaluation.discards
    least = evaluation.gap(best) + Thresholds.usual(position.rules).inaccuracy
    return next((each for each in others if evaluation.gap(each) >= least and not evaluation.too_close(each)), None)


def _mapper(position: Position, evaluation: Evaluation) -> Callable[[Card | None, Card | None], DrawMap]:
    """Makes the map of throwing one card against throwing another. A position's maps share all but their gains."""
    worths, chances = next_worths(position, evaluation), next_chances(position)
    cards: tuple[Card | Joker, ...] = (*position.unseen, JOKER)
    for_match, scale = evaluation.basis == "match", position.rules.stakes
    if for_match and evaluation.chance_per_point:
        scale *= 100 * evaluation.chance_per_point
    if position.upcard:  # Leaving the upcard keeps the very hand that taking it and throwing it back would.
        position = replace(position, hand=(*position.hand, position.upcard), upcard=None)

    def compare(better: Card | None, worse: Card | None) -> DrawMap:
        gains = tuple(map(sub, worths[better], worths[worse]))
        moves = Move("discard", better), Move("discard", worse)
        return DrawMap(position, *moves, cards, chances, gains, for_match, scale)

    return compare
