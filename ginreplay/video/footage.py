"""What a round shows beside its moves: which turns were seen, the jokers, and the stock turned over."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.rules import PRESETS
from ginreplay.video.finder import JOKER, Mark
from ginreplay.video.scenes import Scene
from ginreplay.video.search import LEAD_IN, SAME_ROUND, deadwood_of
from ginreplay.video.spread import spread_of
from ginreplay.video.stories import UNSEEN, Seen, Step, Story

CLEAR_JOKER = 0.8  # A joker's mark with this chance is believed.
SPREAD = 5  # A pile that shows this many cards shows them all.


class Footage:
    """A story, with the scenes until the next round begins at `end`."""

    def __init__(self, story: Story, scenes: Sequence[Scene], end: int) -> None:
        self.story, self.steps, self.scenes = story, story.steps, scenes
        self.start, self.last = story.steps[0].scene, story.steps[-1]
        self.is_last = end == len(scenes)
        known = self.last.hand | self.last.gone
        self._cards_left = UNSEEN - known.bit_count()
        after = [story.see(scene) for scene in scenes[self.last.scene : end]]
        self._after = after[:1] + [seen for seen in after[1:] if self._still_this_round(seen, known)]
        turned = [_unknown(seen, known) for seen in self._after]
        fullest = max(range(len(turned)), key=lambda at: (len(turned[at]), len(self._after[at].scene.jokers), at))
        self.turned = list(turned[fullest].values())
        """The most cards of the stock that are shown at once after the last move."""
        self.end_time = self._after[fullest].scene.time
        drawn_jokers = [mark for _, mark in self.joker_sightings(0)]
        cards, self._holes = spread_of(self.turned, self._after[fullest].scene, drawn_jokers)
        one_by_one = len(self.turned) <= 2
        self.turned_count = len({card for each in turned for card in each}) if one_by_one else cards

    def time(self, step: Step) -> float:
        return self.scenes[step.scene].time

    def begun_unseen(self) -> bool:
        """Whether the hand was in view just before the deal, in a way that the deal does not explain."""
        hand, upcard = self.steps[0].hand, self.steps[0].gone
        at_the_deal = self.story._replace(steps=self.steps[:1])
        before = map(at_the_deal.see, self.scenes[max(0, self.start - 2 * LEAD_IN) : self.start])
        return bool(self._seen(self.start).splits(hand)) or any(
            (seen.shown & hand).bit_count() >= max(4, seen.shown.bit_count() / 2)
            and seen.shown & ~hand & ~(upcard & ~seen.in_hand)
            for seen in before
        )

    def pile_is_spread(self) -> bool:
        """Whether it shows all its cards. An untidy one may show a few, but not in an even row."""
        piles = [(seen.in_pile & self.last.gone, seen.neighbours) for seen in self.story.seen]
        return any(pile.bit_count() >= SPREAD or any(pair & pile == pair for pair in pairs) for pile, pairs in piles)

    def unclear_turns(self) -> Iterator[int]:
        """The number of each discard whose turn was not seen move by move, or leaves a new card unexplained."""
        asked = 0
        for number, (draw, step) in enumerate(pairwise(self.steps), 1):
            if step.action == "discard":
                turn = self.story.seen[draw.scene - self.start : step.scene - self.start]
                strays = [(seen.in_hand & ~draw.hand | seen.in_pile & ~draw.gone) & ~asked for seen in turn]
                if odd := all(strays):
                    asked = reduce(or_, strays, asked)
                if odd or not self._drawn_alone(draw) or not self._seen_thrown(number):
                    yield number

    def _drawn_alone(self, draw: Step) -> bool:
        """Whether no other card of the hand, or of the next one, first came into view with it or just before."""
        ahead = next((step.hand for step in self.steps if step.scene > draw.scene and step.action == "draw"), 0)
        earlier = reduce(or_, (seen.shown for seen in self.story.seen[: draw.scene - self.start]), 0)
        others = (self._seen(draw.scene).shown & ~earlier & draw.hand).bit_count() - 1
        early = self._seen(max(self.start, draw.scene - 1)).shown & ahead & ~draw.hand
        return draw.action != "draw" or not (others > 0 or early)

    def _seen_thrown(self, number: int) -> bool:
        """Whether the card was seen outside the hand, or else left a hand that was all in view, face down."""
        step = self.steps[number]
        until = next((each.scene - self.start for each in self.steps[number + 1 :] if each.action == "discard"), None)
        thrown = step.gone & ~self.steps[number - 1].gone
        if any(seen.shown & ~seen.in_hand & thrown for seen in self.story.seen[step.scene - self.start : until]):
            return True
        if self.story.pile_places and step is not self.last:
            return False  # This table shows its discards, and only a knock's may be hidden.
        return (
            self._whole(step.scene - 1) and self._whole(step.scene) and not self._seen(step.scene).in_pile & ~step.gone
        )

    def joker_sightings(self, decoration: int) -> list[tuple[int, Mark]]:
        """Each scene that shows a joker while the round is played, with its mark. Some places only decorate."""
        stop = self.last.scene + (self.last.action != "discard")
        scenes = enumerate(self.scenes[self.start : stop], self.start)
        seen = [(number, each) for number, scene in scenes for each in scene.jokers if not each.place & decoration]
        # Beside a clear joker, a faint one in another place is an empty slot or a part of a picture.
        places = reduce(or_, (each.place for _, each in seen if _is_clear(each.mark)), 0)
        return [(number, each.mark) for number, each in seen if each.place & places or not places]

    def turn_lasts_to(self, draw: int, scene: int) -> bool:
        """Whether the turn of this step has not ended by the scene. Step 0 stands for all before the start."""
        if not draw:
            return scene == self.start
        return all(step.scene > scene or self.steps[draw].scene >= scene for step in self.steps[draw + 1 : draw + 2])

    def joker_is_clear(self, sightings: list[tuple[int, Mark]]) -> bool:
        """Whether it came into view once, between two turns, with nothing covered just before."""
        first, mark = sightings[0]
        holding_eleven = self._step_at(first - 1).hand.bit_count() > HAND_SIZE and self._step_at(first).scene < first
        came_again = any(later - earlier > LEAD_IN for (earlier, _), (later, _) in pairwise(sightings))
        return _is_clear(mark) and not holding_eleven and not came_again and self._whole(first - 1)

    def jokers_after(self, decoration: int) -> int:
        """How many jokers come into view after the last move."""
        earlier = range(self.last.scene - (self.last.action == "discard"), self.start, -1)
        before = self.scenes[next((scene for scene in earlier if self._seen(scene).shown), self.start)]
        lying = decoration | sum(joker.place for joker in before.jokers)
        still_lying = sum(bool(joker.place & lying) for joker in self._after[0].scene.jokers)
        return max(len(seen.scene.jokers) for seen in self._after) - still_lying

    def joker_moved(self) -> bool:
        """Whether a joker comes to a new place after the last move, as when the second one covers the first."""
        return len({joker.place for seen in self._after for joker in seen.scene.jokers}) > 1

    def count(self, counted_joker: int) -> int:
        """The cards above the counted joker. A stock may be turned over down to that joker, or to its end."""
        if self._all_turned() and len(self._holes) >= counted_joker:
            return self._holes[counted_joker - 1]
        return self.turned_count + max(counted_joker - 1, len(self._holes))

    def lacks_a_joker(self, counted_joker: int) -> bool:
        """Whether the stock is spread out with too few places for the jokers above the counted one."""
        return len(self.turned) > 2 and len(self._holes) < counted_joker - 1

    def rules_shown(self) -> str | None:
        """Under three-jokers the count stops at the next joker, even if that is the first."""
        if len(self.turned) > 2 and deadwood_of(self.last.hand) > PRESETS["three-jokers"].knock_limit:
            return "two-jokers"  # No other rules allow that knock.
        jokers = max(len(seen.scene.jokers) for seen in self._after)
        if self._all_turned():
            in_sight = max(jokers, len(self._holes) * (self.turned_count == self._cards_left))
            return "three-jokers" if in_sight > 2 else None
        if not self.turned_count or self.joker_sightings(0):
            return None
        counts = [len(seen.scene.jokers) for seen in self._after]
        came = sum(max(0, now - before) for before, now in pairwise([0, *counts]))  # Some may be covered again.
        return "two-jokers" if came > 1 or self._holes else "three-jokers" if came else None

    def _all_turned(self) -> bool:
        return len(self.turned) > 2 and self.turned_count >= self._cards_left - 2  # Two may be missed.

    def _still_this_round(self, seen: Seen, known: int) -> bool:
        return (seen.shown & self.last.hand).bit_count() > SAME_ROUND or (
            seen.shown & ~known
        ).bit_count() > HAND_SIZE + 1

    def _seen(self, scene: int) -> Seen:
        return self.story.seen[scene - self.start]

    def _step_at(self, scene: int) -> Step:
        return next(step for step in reversed(self.steps) if step.scene <= scene)

    def _whole(self, scene: int) -> bool:
        return not self._step_at(scene).hand & ~self._seen(scene).shown


def _is_clear(joker: Mark) -> bool:
    return bool(joker.card * joker.chances[JOKER] > CLEAR_JOKER)


def _unknown(seen: Seen, known: int) -> dict[int, Mark]:
    """The scene's cards that the round never held. Faint ones count only among others."""
    pairs = zip(seen.cards, seen.scene.cards, strict=True)
    marks = {each.readings[0][0] if card is None else card: each.mark for card, each in pairs}
    unknown = {card: mark for card, mark in marks.items() if not known >> card & 1}
    return unknown if seen.shown & ~known else {}
