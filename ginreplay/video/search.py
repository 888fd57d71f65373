"""Finding the rounds of a recording, and in each the legal moves that best explain its scenes, by a beam search."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from ginreplay.game.cards import DECK
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.video.scenes import Scene
from ginreplay.video.stories import SPLIT_ROW, STRAY, UNLIKELY, UNSEEN, Seen, Step, Story, members, misfit, missing

# What a story pays, beside its misfit in each scene, for...
OVER = 3.0  # ...each scene before the deal or after the end.
MOVE = 0.4  # ...a move, and as much again for each card of the hand that is out of sight then.
AT_ONCE = 1.0  # ...a draw and its discard between one scene and the next.
VANISHED = 1.5  # ...a discard that is nowhere to be seen, unless it may be a knock, face down.
GUESS = 1.5  # ...a card that it holds without having seen it, or that it had misread.
OUT_OF_ORDER = 2.0  # ...drawing a card ahead of one that was seen before it.
NO_KNOCK = 1.5  # ...an odd draw where it could have knocked, since that may be the stock being turned over.
GAP = 8.0  # ...turns that cannot be read.
LATE = 2.0  # ...starting in mid-round.
SCATTERED = 1.5  # ...starting with a hand that lies far apart. It gains as much for one that lies close.
NO_ENDING = 1.5  # ...ending where neither a knock nor a joker explains it.
MID_TURN = 4.0  # ...ending with eleven cards.
CUT_SHORT = 1.0  # ...holding eleven when the recording stops.

BEAM, MARGIN = 20, 12.0  # The most stories that are kept, and how far behind the best they may be.
LEAD_IN = 4  # A round may start at any of this many scenes.
SAME_ROUND = 6  # A hand that shares this many cards with the last is no new deal: 1 deal in 700 does.
_UNTOLD = Story(0, ())


def stories_in(scenes: Sequence[Scene], knock_limit: int) -> list[Story]:
    """The rounds in which something was played. If there are none, the clearest deal or hand that is only shown."""
    played: list[Story] = []
    idle: list[Story] = []
    start = 0
    while start < len(scenes):
        shown = _UNTOLD.see(scenes[start]).shown
        lingers = played and (shown & played[-1].steps[-1].hand).bit_count() > SAME_ROUND
        story = None if lingers or shown.bit_count() < HAND_SIZE else _best_story(scenes, start, knock_limit)
        if story:
            (played if _is_played(story) else idle).append(story)
        start = story.end if story else start + 1
    return played or sorted(idle, key=lambda story: story.cost / len(story.seen))[:1]


def _is_played(story: Story) -> bool:
    if [step.action for step in story.steps] == ["deal"]:  # The first two cards may be the jokers.
        return any(len(seen.scene.jokers) >= len(story.seen[0].scene.jokers) + 2 for seen in story.seen)
    return any(drawn.scene < step.scene and step.action == "discard" for drawn, step in pairwise(story.steps))


def _best_story(scenes: Sequence[Scene], start: int, knock_limit: int) -> Story | None:
    """The round that starts at about this scene."""
    stories: list[Story] = []
    ended: list[Story] = []
    skipped = 0.0
    for number, scene in enumerate(scenes[start:], start):
        following = [each for story in stories for each in _continued(story, scene, number, knock_limit)]
        if stories:
            following += _after_a_gap(stories[0], scene, number)
            ended += [story._replace(cost=story.cost + _odd_ending(story, scene, knock_limit)) for story in stories]
            best = min(ended, key=lambda story: story.cost)
            ended = [best._replace(cost=best.cost + _cost_if_over(stories[0], scene))]
        if number < start + LEAD_IN:
            following += _openings(scene, number, skipped)
            skipped += OVER if len(scene.cards) > HAND_SIZE else OVER / 2  # The upcard may be still to come.
        stories = _likeliest(following)
        if not stories or (ended and ended[0].cost + MARGIN < stories[0].cost):
            break
    return min(stories + ended, key=lambda story: story.cost + CUT_SHORT * _just_drew(story), default=None)


def _just_drew(story: Story) -> bool:
    return story.steps[-1].action in ("take", "draw")


def _likeliest(stories: list[Story]) -> list[Story]:
    stories.sort(key=lambda story: story.cost)
    distinct: dict[object, Story] = {}
    for story in stories:
        if story.cost > stories[0].cost + MARGIN or len(distinct) == BEAM:
            break
        learnt = story.learnt()
        distinct.setdefault((story.steps[0].hand, story.steps[-1][2:], learnt.pile_places), learnt)
    return list(distinct.values())


def _odd_ending(story: Story, scene: Scene, knock_limit: int) -> float:
    if story.steps[-1].hand.bit_count() > HAND_SIZE:
        return MID_TURN
    return 0 if scene.jokers or deadwood_of(story.steps[-1].hand) <= knock_limit else NO_ENDING


def _cost_if_over(story: Story, scene: Scene) -> float:
    """A table that is partly covered, or that shows a card too many, is no sign that the round is over."""
    seen, hand, gone = story.see(scene), story.steps[-1].hand, story.steps[-1].gone
    if (seen.shown & hand).bit_count() > SAME_ROUND:
        return OVER + STRAY * min((seen.shown & ~hand & ~gone).bit_count(), 2)
    out_of_place = seen.shown & ~(hand & seen.in_hand | gone & seen.in_pile)
    return OVER + missing(hand, seen) * (2 * out_of_place.bit_count() <= seen.shown.bit_count())


def _continued(story: Story, scene: Scene, number: int, knock_limit: int) -> Iterator[Story]:
    seen, last = story.see(scene), story.steps[-1]
    strays, absent = seen.shown & ~last.hand & ~last.gone, last.hand & ~seen.shown
    new = [card for card in seen.cards if card is not None and strays >> card & 1]
    new = sorted(new, key=lambda card: not seen.in_hand >> card & 1)[:3]
    yield from _played_on(story, seen, number, new, knock_limit)
    for old in members(absent) if new and absent.bit_count() <= 3 else ():
        others = _may_be(story, old)
        for card in others.keys() & new:
            mended = story.renamed(old, card)._replace(
                cost=story.cost + GUESS * (old < UNSEEN) + UNLIKELY * others[card]
            )
            yield from _played_on(mended, seen, number, [each for each in new if each != card], knock_limit)


def _may_be(story: Story, card: int) -> dict[int, float]:
    """The other readings of a card as it was last seen, each with the log-odds against it."""
    for seen in reversed(story.seen):
        if card in seen.cards:
            return dict(seen.scene.cards[seen.cards.index(card)].readings)
    return dict.fromkeys(range(UNSEEN), 0.0)


def _played_on(story: Story, seen: Seen, number: int, new: list[int], knock_limit: int) -> Iterator[Story]:
    last = story.steps[-1]
    known, absent = last.hand | last.gone, (last.hand & ~seen.shown).bit_count()
    beside = {card for pair in seen.splits(known) for card in members(pair)}
    far = [card for card in new if card not in beside and not (seen.in_hand | seen.in_pile) >> card & 1]
    settled = seen.in_hand & sum({1 << card for pair in seen.neighbours for card in members(pair)})
    moved = ~settled & (seen.shown if absent > 3 else ~0)
    unseen = [max(UNSEEN, known.bit_length())] if last.hand & seen.shown & ~seen.in_hand else []
    lately = {card for each in story.seen[-LEAD_IN:] for card in each.cards}
    for moves in _moves(last, number, new + unseen, moved, most=3):
        steps, cost = story.steps + moves, story.cost
        for before, step in pairwise((last, *moves)):
            cost += MOVE * max(1, absent)
            if step.action == "discard":
                cost += AT_ONCE * (before.scene == number)
                cost += VANISHED * (step.card not in seen.cards and deadwood_of(step.hand) > knock_limit)
            elif step.card in unseen:
                cost += GUESS
            elif step.card not in lately and any(card in lately and not step.hand >> card & 1 for card in new):
                cost += OUT_OF_ORDER
            elif before.action == "discard" and (step.card in far or before.card not in seen.cards):
                cost += NO_KNOCK * (deadwood_of(before.hand) <= knock_limit)
        yield Story(
            cost + misfit(steps, seen, number), steps, story.hand_places, story.pile_places, (*story.seen, seen)
        )


def _moves(last: Step, scene: int, new: list[int], moved: int, most: int) -> Iterator[tuple[Step, ...]]:
    """Every legal sequence of up to `most` moves that draws only `new` cards, and throws only those that `moved`."""
    hand, gone = last.hand, last.gone
    just_guessed = last.scene == scene and last.action == "draw" and (last.card or 0) >= UNSEEN
    if not just_guessed:
        yield ()
    if not most:
        return
    if hand.bit_count() > HAND_SIZE:
        kept = last.card if last.action == "take" or just_guessed else None
        thrown = [card for card in members(hand & moved) if card != kept]
        steps = [Step(scene, "discard", card, hand ^ 1 << card, gone | 1 << card) for card in thrown]
    else:
        new = new if (hand | gone).bit_count() < len(DECK) else []
        steps = [Step(scene, "draw", card, hand | 1 << card, gone) for card in new if not (hand | gone) >> card & 1]
        if last.action == "deal":
            steps.append(Step(scene, "take", last.card, hand | gone, 0))
    for step in steps:
        yield from ((step, *rest) for rest in _moves(step, scene, new, moved, most - 1))


def _after_a_gap(story: Story, scene: Scene, number: int) -> Iterator[Story]:
    seen, last = story.see(scene), story.steps[-1]
    known = last.hand | last.gone
    if (scene.clear & last.gone & ~seen.shown).bit_count() >= 2:
        return  # Discards are back in the hand, so this is a new deal that happens to be like the last hand.
    if (seen.shown & ~known).bit_count() >= 2 and (last.hand & ~seen.in_hand).bit_count() >= 2:
        for hand, cost in _hands(seen, (HAND_SIZE, HAND_SIZE + 1)):
            if (hand & last.hand).bit_count() >= SAME_ROUND and not hand & last.gone:
                steps = (*story.steps, Step(number, "gap", None, hand, (known | seen.shown) & ~hand))
                cost += story.cost + GAP + misfit(steps, seen, number)
                yield story._replace(cost=cost, steps=steps, seen=(*story.seen, seen))


def _openings(scene: Scene, number: int, skipped: float) -> Iterator[Story]:
    seen = _UNTOLD.see(scene)
    for hand, cost in _hands(seen, (HAND_SIZE - 1, HAND_SIZE, HAND_SIZE + 1)):
        others = seen.shown & ~hand
        if hand.bit_count() < HAND_SIZE:
            hand, cost = hand | 1 << UNSEEN, cost + GUESS
        firsts = [(LATE, Step(number, "join", None, hand, others))]
        if hand.bit_count() == HAND_SIZE and others.bit_count() <= 3:
            firsts += [(0, Step(number, "deal", card, hand, 1 << card)) for card in members(others)]
        for late, first in firsts:
            yield Story(skipped + cost + late + misfit([first], seen, number), (first,), seen=(seen,))


def _hands(seen: Seen, sizes: Sequence[int]) -> Iterator[tuple[int, float]]:
    """Each set of cards that may be the hand, with a cost that is low if they lie together and apart from the rest."""
    at = {card: each.mark[:2] for card, each in zip(seen.cards, seen.scene.cards, strict=True) if card is not None}
    rows = [sum(1 << card for each in row if (card := seen.cards[each]) is not None) for row in seen.scene.rows]
    parts = [1 << card for card in at] if len(at) <= HAND_SIZE + 2 else sorted(rows, key=int.bit_count)[-12:]
    for hand in {sum(some) for count in range(1, HAND_SIZE + 2) for some in combinations(parts, count)}:
        if hand.bit_count() in sizes:
            held, others = [at[card] for card in members(hand)], [at[card] for card in members(seen.shown & ~hand)]
            apart = min((math.dist(one, other) for one in held for other in others), default=0)
            scattered = min(1, max(-1, math.log(_longest_link(held) / apart))) if apart else 0
            yield hand, SCATTERED * scattered + 2 * SPLIT_ROW * len(seen.splits(hand))


def _longest_link(points: list[tuple[float, float]]) -> float:
    """The longest edge of the points' minimum spanning tree."""
    reach, longest = {point: math.dist(point, points[0]) for point in points}, 0.0
    while reach:
        nearest = min(reach, key=reach.__getitem__)
        longest = max(longest, reach.pop(nearest))
        reach = {point: min(far, math.dist(point, nearest)) for point, far in reach.items()}
    return longest


@lru_cache(1000)
def deadwood_of(hand: int) -> int:
    return deadwood(DECK[card] for card in members(hand) if card < UNSEEN)
