"""A story is one account of a round. This is how it reads a scene, and what it pays for a scene that does not fit.

No layout is assumed. Each story learns which places hold its hand and which its pile, and pays when it uses one for
the other. A card is a number here, and a set of cards or of places is a bit set. Cards from 52 on are not yet seen.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ginreplay.video.scenes import Scene

UNSEEN = 52

# What a story pays, in each scene, for...
MISSING = 0.7  # ...a card of its hand that is not shown. Beyond four, something covers them, and each costs a third.
STRAY = 1.0  # ...a card that it never drew. Only two count outside the hand, since a stock turned over is many.
PLAINLY_HELD = 1.5  # ...such a card, on top of that, if it is clear and lies in a row of its hand.
MISPLACED = 1.0  # ...a card of its hand in a place of its pile, or the reverse.
SPLIT_ROW = 0.9  # ...two neighbours in a row, of which only one is in its hand, or on its pile.
NO_TOP = 0.5  # ...a discard that is not shown, in the three scenes after it.
UNLIKELY = 0.15  # ...reading a mark as a card, for each unit of log-odds against it.
# A mark is read as a less likely card if that costs less than...
NEW = 0.7  # ...its being a new card.
BACK = 1.8  # ...its being a discard that is back in the hand.


class Step(NamedTuple):
    scene: int
    action: Literal["deal", "join", "take", "draw", "discard", "gap"]
    card: int | None
    """For a deal, the upcard."""
    hand: int
    gone: int
    """These two are as they stand after the step."""


class Seen(NamedTuple):
    """A scene as a story reads it."""

    scene: Scene
    cards: list[int | None]
    """One for each of the scene's."""
    shown: int
    in_hand: int
    in_pile: int
    """The cards that lie in the story's places for each."""
    neighbours: list[int]
    cost: float

    def splits(self, cards: int) -> list[int]:
        """The pairs of neighbours of which only one is among these cards."""
        return [pair for pair in self.neighbours if 0 < pair & cards < pair]


class Story(NamedTuple):
    cost: float
    steps: tuple[Step, ...]
    hand_places: int = 0
    pile_places: int = 0
    seen: tuple[Seen, ...] = ()
    """One for each scene from that of its first step, until the round is over."""

    @property
    def end(self) -> int:
        return self.steps[0].scene + len(self.seen)

    def see(self, scene: Scene) -> Seen:
        """Read each mark as the card that suits the story best, and no card twice."""
        last = self.steps[-1] if self.steps else Step(0, "join", None, 0, 0)
        cards: list[int | None] = [None] * len(scene.cards)
        shown = in_hand = in_pile = 0
        total, known = 0.0, last.hand | last.gone
        # Known cards choose first, and of two that are alike, the one in the hand's place.
        order = [(not known >> each.readings[0][0] & 1, not each.around & self.hand_places) for each in scene.cards]
        for number, sighting in sorted(enumerate(scene.cards), key=lambda each: order[each[0]]):
            place = sighting.place & (self.hand_places | self.pile_places) or sighting.around
            held, piled = bool(place & self.hand_places), bool(place & self.pile_places)
            held, piled = held and not piled, piled and not held
            twice = shown >> sighting.readings[0][0] & 1
            best, least, paid = None, 2 * BACK, 0.0
            if twice and not held:  # Outside a row, it is more likely the same card's other corner.
                least = NEW if [number] in scene.rows else 2 * NEW
            for card, odds in sighting.readings:
                back = held and last.action != "deal" if not odds else not piled
                strain = BACK * back if last.gone >> card & 1 else NEW * (not last.hand >> card & 1)
                allowed = not shown >> card & 1 and (known >> card & 1 or held or not scene.is_faint(number))
                if allowed and UNLIKELY * odds + strain < least:
                    best, least, paid = card, UNLIKELY * odds + strain, UNLIKELY * odds
            if best is not None:
                cards[number], shown, total = best, shown | 1 << best, total + paid
                in_hand, in_pile = in_hand | held << best, in_pile | piled << best
        rows = [[1 << read for each in row if (read := cards[each]) is not None] for row in scene.rows]
        neighbours = [left | right for row in rows for left, right in pairwise(row)]
        return Seen(scene, cards, shown, in_hand, in_pile, neighbours, total)

    def learnt(self) -> "Story":
        """With the new places of its last scene given to its hand or its pile."""
        last, seen, hand, pile = self.steps[-1], self.seen[-1], self.hand_places, self.pile_places
        unsure = {card for pair in seen.splits(last.hand) for card in members(pair)}
        for card, sighting in zip(seen.cards, seen.scene.cards, strict=True):
            if card is not None and card not in unsure and not sighting.place & (hand | pile):
                hand |= sighting.place * (last.hand >> card & 1)
                pile |= sighting.place * (last.gone >> card & 1)
        return self._replace(hand_places=hand, pile_places=pile)

    def renamed(self, old: int, new: int) -> "Story":
        """With one card taken for another from the start."""

        def card(each: int | None) -> int | None:
            return new if each == old else each

        def cards(*sets: int) -> list[int]:
            return [bits & ~(1 << old) | (bits >> old & 1) << new for bits in sets]

        steps = [Step(step.scene, step.action, card(step.card), *cards(step.hand, step.gone)) for step in self.steps]
        seen = [
            each._replace(cards=list(map(card, each.cards)), shown=cards(each.shown)[0])
            if each.shown >> old & 1
            else each
            for each in self.seen
        ]
        return self._replace(steps=tuple(steps), seen=tuple(seen))


def misfit(steps: Sequence[Step], seen: Seen, number: int) -> float:
    """What scene `number` costs after these steps."""
    hand, gone = steps[-1].hand, steps[-1].gone
    strays = seen.shown & ~hand & ~gone
    top = next(step for step in reversed(steps) if step.action != "draw")
    return (
        seen.cost
        + missing(hand, seen)
        + STRAY * ((strays & seen.in_hand).bit_count() + min((strays & ~seen.in_hand).bit_count(), 2))
        + PLAINLY_HELD * (strays & seen.in_hand & seen.scene.in_rows & seen.scene.clear).bit_count()
        + MISPLACED * (hand & seen.in_pile | gone & seen.in_hand).bit_count()
        + SPLIT_ROW * len({*seen.splits(hand), *seen.splits(gone)})
        + NO_TOP * (number < top.scene + 3 and not seen.shown & (gone if top.card is None else 1 << top.card))
    )


def missing(hand: int, seen: Seen) -> float:
    count = (hand & ~seen.shown).bit_count()
    return MISSING * min(count, 4 + (count - 4) / 3)


def members(bits: int) -> list[int]:
    return [card for card in range(bits.bit_length()) if bits >> card & 1]
