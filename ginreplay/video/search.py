"""Finding the draws and discards that best explain the scenes of a round, by a beam search.

No layout is assumed. Each story learns which places hold its hand and which its pile, and pays when it uses one for
the other. Here a card is a number, from 0 to 51, and a set of cards or of places is a bit set.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

from ginreplay.game.cards import DECK
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.game.rules import Rules
from ginreplay.video.scenes import Scene

# What a story pays, in each scene, for...
MISSING = 1.0  # ...a card of its hand that is not shown. Beyond three, something covers them, and each costs a fifth.
STRAY = 1.0  # ...a card that it has never drawn. Only two count outside the hand's places, as a stock turned over is many.
MISPLACED = 1.0  # ...a card of its hand in a place of its pile, or the reverse.
SPLIT_ROW = 0.7  # ...two neighbours in a row, of which only one is in its hand, or on its pile.
NO_TOP = 0.7  # ...a last discard that is not shown.
UNLIKELY = 0.15  # ...reading a mark as a card, for each unit of log-odds against it, up to one MISSING.
OVER = 3.0  # ...saying that the round is over, or not yet dealt.
# What it pays once, for...
MOVE = 0.8
GAP = 8.0  # ...turns that cannot be read.
LATE = 2.0  # ...starting in mid-round.
NO_ENDING = 1.5  # ...ending where neither a knock nor a joker explains it.
MID_TURN = 4.0  # ...ending with eleven cards.

BEAM, MARGIN = 24, 14.0  # The most stories that are kept, and how far behind the best they may be.
LEAD_IN = 4  # A round may start at any of this many scenes.
SAME_ROUND = 6  # A hand that shares this many cards with the last is no new deal: 1 deal in 700 does.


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

    cards: list[int | None]
    """For each sighting."""
    shown: int
    in_hand: int
    in_pile: int
    """The cards that lie in the story's places for each."""
    neighbours: list[int]
    cost: float


class Story(NamedTuple):
    cost: float
    steps: tuple[Step, ...]
    hand_places: int = 0
    pile_places: int = 0
    seen: tuple[Seen, ...] = ()
    """One for each scene from that of its first step."""
    over: int | None = None
    """The first scene that is no part of the round."""


def stories_in(scenes: Sequence[Scene], rules: Rules) -> list[Story]:
    """The rounds in which something was played. If there are none, the best deal or hand that is only shown."""
    played: list[Story] = []
    idle: list[Story] = []
    start = 0
    while start < len(scenes):
        shown = see(Story(0, ()), scenes[start]).shown
        lingers = played and (shown & played[-1].steps[-1].hand).bit_count() > SAME_ROUND
        story = None if lingers or shown.bit_count() < HAND_SIZE else _best_story(scenes, start, rules)
        if story:
            (played if _is_played(story, scenes) else idle).append(story)
        start = (story.over or len(scenes)) if story else start + 1
    return played or sorted(idle, key=lambda story: story.cost / len(story.seen))[:1]


def _is_played(story: Story, scenes: Sequence[Scene]) -> bool:
    first = story.steps[0]
    if first.action == "deal" and len(story.steps) == 1:  # Both jokers may have come at once.
        return any(len(scene.jokers) >= len(scenes[first.scene].jokers) + 2 for scene in scenes[first.scene : story.over])
    pairs = pairwise(story.steps)
    return any(drawn.scene < thrown.scene and thrown.action == "discard" for drawn, thrown in pairs)


def _best_story(scenes: Sequence[Scene], start: int, rules: Rules) -> Story | None:
    """The round that starts at about this scene."""
    stories: list[Story] = []
    for number in range(start, len(scenes)):
        scene, following = scenes[number], []
        for story in stories:
            following += _continued(story, scene, number, rules, may_skip=story is stories[0])
        if number < start + LEAD_IN:
            following += _openings(scene, number, OVER * (number - start))
        distinct: dict[object, Story] = {}
        for story in sorted(following, key=lambda story: story.cost):
            distinct.setdefault((story.over is None, story.steps[-1][2:], story.steps[0].hand), story)
        ranked = list(distinct.values())[:BEAM]
        stories = [_learnt(story, scene) for story in ranked if story.cost < ranked[0].cost + MARGIN]
        if number >= start + LEAD_IN and all(story.over is not None for story in stories):
            break
    return stories[0] if stories else None


def see(story: Story, scene: Scene) -> Seen:
    """Read each mark as the card that suits the story best, and no card twice."""
    last = story.steps[-1] if story.steps else Step(0, "join", None, 0, 0)
    cards: list[int | None] = []
    shown = in_hand = in_pile = 0
    total = 0.0
    for sighting in scene.cards:
        held, piled = sighting.place & story.hand_places, sighting.place & story.pile_places
        best, least, paid = None, math.inf, 0.0
        for card, odds in sighting.readings:
            bit, cost = 1 << card, min(UNLIKELY * odds, MISSING)
            strain = 2 * MISPLACED * bool(held) if bit & last.gone else 0.4 * (not bit & last.hand)
            if not bit & shown and cost + strain < least:
                best, least, paid = card, cost + strain, cost
        if not held and paid >= MISSING / 2 and shown >> sighting.readings[0][0] & 1:
            best = None  # The same card, shown a second time.
        cards.append(best)
        if best is not None:
            shown, total = shown | 1 << best, total + paid
            in_hand, in_pile = in_hand | bool(held) << best, in_pile | bool(piled) << best
    rows = [[1 << card for each in row if (card := cards[each]) is not None] for row in scene.rows]
    return Seen(cards, shown, in_hand, in_pile, [left | right for row in rows for left, right in pairwise(row)], total)


def members(bits: int) -> list[int]:
    return [card for card in range(bits.bit_length()) if bits >> card & 1]


def _misfit(steps: Sequence[Step], seen: Seen) -> float:
    hand, gone = steps[-1].hand, steps[-1].gone
    missing, strays = (hand & ~seen.shown).bit_count(), seen.shown & ~hand & ~gone
    top = next((step.card for step in reversed(steps) if step.action != "draw"), None)
    return (
        seen.cost
        + MISSING * min(missing, 2.4 + missing / 5)
        + STRAY * ((strays & seen.in_hand).bit_count() + min((strays & ~seen.in_hand).bit_count(), 2))
        + MISPLACED * (hand & seen.in_pile | gone & seen.in_hand).bit_count()
        + SPLIT_ROW * sum(0 < pair & hand < pair or 0 < pair & gone < pair for pair in seen.neighbours)
        + NO_TOP * (top is None or not seen.shown >> top & 1)
    )


def _continued(story: Story, scene: Scene, number: int, rules: Rules, may_skip: bool) -> Iterator[Story]:
    seen, last = see(story, scene), story.steps[-1]
    strays = seen.shown & ~last.hand & ~last.gone
    if not scene.cards:
        yield story._replace(seen=(*story.seen, seen))
        return
    over = story.cost + OVER + STRAY * min((strays & ~seen.in_hand).bit_count(), 2)
    if story.over is not None:
        yield story._replace(cost=over)
        return
    explained = scene.jokers or deadwood(DECK[card] for card in members(last.hand)) <= rules.knock_limit
    odd_end = MID_TURN if last.hand.bit_count() > HAND_SIZE else 0 if explained else NO_ENDING
    yield story._replace(cost=over + odd_end, over=number)
    story = story._replace(seen=(*story.seen, seen))
    new = [card for card in seen.cards if card is not None and strays >> card & 1]
    new.sort(key=lambda card: not seen.in_hand >> card & 1)
    settled = seen.in_hand & sum({1 << card for pair in seen.neighbours for card in members(pair)})
    for moves in _moves(last, number, new[:3], ~settled, most=3):
        steps = story.steps + moves
        yield story._replace(cost=story.cost + MOVE * len(moves) + _misfit(steps, seen), steps=steps)
    if may_skip and len(new) >= 2 and (last.hand & ~seen.in_hand).bit_count() >= 2:
        for hand, odd in _hands(scene, seen):
            if (hand & last.hand).bit_count() >= SAME_ROUND and not hand & last.gone:
                steps = (*story.steps, Step(number, "gap", None, hand, (last.gone | last.hand | seen.shown) & ~hand))
                yield story._replace(cost=story.cost + GAP + odd + _misfit(steps, seen), steps=steps)


def _moves(last: Step, scene: int, new: list[int], moved: int, most: int) -> Iterator[tuple[Step, ...]]:
    """Every legal sequence of up to `most` moves that draws only `new` cards, and throws only those that `moved`."""
    yield ()
    hand, gone = last.hand, last.gone
    if not most:
        return
    if hand.bit_count() > HAND_SIZE:
        thrown = [card for card in members(hand & moved) if (last.action, last.card) != ("take", card)]
        steps = [Step(scene, "discard", card, hand ^ 1 << card, gone | 1 << card) for card in thrown]
    else:
        steps = [Step(scene, "draw", card, hand | 1 << card, gone) for card in new if not (hand | gone) >> card & 1]
        if last.action == "deal":
            steps.append(Step(scene, "take", last.card, hand | gone, 0))
    for step in steps:
        yield from ((step, *rest) for rest in _moves(step, scene, new, moved, most - 1))


def _openings(scene: Scene, number: int, cost: float) -> Iterator[Story]:
    seen = see(Story(0, ()), scene)
    for hand, odd in _hands(scene, seen):
        others = seen.shown & ~hand
        firsts = [(LATE, Step(number, "join", None, hand, others))]
        if hand.bit_count() == HAND_SIZE and others.bit_count() <= 3:
            firsts += [(0, Step(number, "deal", card, hand, 1 << card)) for card in members(others)]
        for late, first in firsts:
            yield Story(cost + odd + late + _misfit([first], seen), (first,), seen=(seen,))


def _hands(scene: Scene, seen: Seen) -> Iterator[tuple[int, float]]:
    """Each set of ten or eleven cards that may be the hand, with a cost that is low if they lie together and apart."""
    at = {card: each.mark[:2] for card, each in zip(seen.cards, scene.cards, strict=True) if card is not None}
    rows = [sum(1 << card for each in row if (card := seen.cards[each]) is not None) for row in scene.rows]
    parts = [1 << card for card in at] if len(at) <= HAND_SIZE + 2 else sorted(rows, key=int.bit_count)[-12:]
    for hand in {sum(some) for size in range(1, HAND_SIZE + 2) for some in combinations(parts, size)}:
        if hand.bit_count() in (HAND_SIZE, HAND_SIZE + 1):
            held, others = [at[card] for card in members(hand)], [at[card] for card in members(seen.shown & ~hand)]
            longest = _longest_link(held)
            apart = min((math.dist(one, other) for one in held for other in others), default=0)
            yield hand, 1.5 * min(1, max(-1, math.log(longest / apart))) if apart else 0


def _longest_link(points: list[tuple[float, float]]) -> float:
    """The longest edge of the points' minimum spanning tree."""
    reach, longest = {point: math.dist(point, points[0]) for point in points}, 0.0
    while reach:
        nearest = min(reach, key=reach.__getitem__)
        longest = max(longest, reach.pop(nearest))
        reach = {point: min(far, math.dist(point, nearest)) for point, far in reach.items()}
    return longest


def _learnt(story: Story, scene: Scene) -> Story:
    """The story with the scene's new places given to its hand or its pile."""
    if story.over is not None:
        return story
    last, hand, pile = story.steps[-1], story.hand_places, story.pile_places
    for card, sighting in zip(story.seen[-1].cards, scene.cards, strict=True):
        if card is not None and not sighting.place & (hand | pile):
            hand |= sighting.place * (last.hand >> card & 1)
            pile |= sighting.place * (last.gone >> card & 1)
    return story._replace(hand_places=hand, pile_places=pile)
