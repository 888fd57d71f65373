"""From a story to a round: how it starts, its jokers, its gaps, how it ends and its count."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.holding import Holding
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.game.moves import KNOCK
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules
from ginreplay.video import finder
from ginreplay.video.doubts import Questions
from ginreplay.video.finder import Mark
from ginreplay.video.scenes import Scene, rows_of
from ginreplay.video.search import SAME_ROUND, Step, Story, members, see

PLAYED_ON = 30  # A hand with less deadwood than this is likelier to be in mid-round than just dealt.
CLEAR = 0.9  # A mark with this chance is believed.


class Footage:
    """What the recording shows of one round: its story, and the scenes until the next round begins."""

    def __init__(self, story: Story, scenes: Sequence[Scene], end: int, first: bool) -> None:
        self.story, self.scenes, self.first, self.last = story, scenes, first, end == len(scenes)
        self.start, stop = story.steps[0].scene, story.steps[-1]
        self.after = scenes[stop.scene : end]
        self.turned: list[Mark] = []
        """The most cards of the stock that are shown at once after the last move."""
        self.ever_turned = 0
        self.end_time = next(scene.time for scene in reversed(self.after) if scene is self.after[0] or self._holds(scene))
        for scene in self.after:
            seen = see(story, scene)
            new = {card: each.mark for card, each in zip(seen.cards, scene.cards, strict=True) if card is not None}
            new = {card: mark for card, mark in new.items() if not (stop.hand | stop.gone) >> card & 1 and mark.card > 0.5}
            if self._holds(scene) or len(new) > HAND_SIZE + 1:
                self.ever_turned |= sum(1 << card for card in new)
                if len(new) > len(self.turned):
                    self.turned, self.end_time = list(new.values()), scene.time

    def round(self, names: Mapping[int, Card], rules: Rules, questions: Questions) -> Round:
        def cards(bits: int) -> tuple[Card, ...]:
            return tuple(sorted(names[card] for card in members(bits)))

        steps = self.story.steps
        dealt = self._dealt(deadwood(cards(steps[0].hand)), questions)
        decoration = sum(joker.place for joker in self.scenes[self.start].jokers) if dealt else 0
        joker = self._first_joker(decoration, questions)
        unread = self._unread(questions)
        round = Round(cards(steps[0].hand), names[steps[0].card or 0], rules) if dealt else None
        skipping = not dealt
        for number, step in enumerate(steps):
            skipping = skipping or number in unread
            if skipping and (step.hand.bit_count() == HAND_SIZE or step is steps[-1]):
                held, skipping = cards(step.hand), False
                holding = Holding(held[:HAND_SIZE], cards(step.gone), None, 1 if joker is not None and joker <= number else None)
                if round:
                    round.restate(holding)
                round = round or Round.join(holding, rules)
                for card in held[HAND_SIZE:]:
                    round.draw(card)
            elif round and not skipping and step.card is not None:
                if number == joker:
                    round.draw(JOKER)
                if step.action == "take":
                    round.take()
                elif step.action != "deal":
                    (round.draw if step.action == "draw" else round.discard)(names[step.card])
        assert round
        if len(self.scenes) > 1:
            self._end(round, joker, decoration, questions)
        return round

    def jokers_in_stock(self) -> int | None:
        """How many jokers were turned over, if the round's jokers were all still in the stock and the count stopped."""
        if not 1 < len(self.turned) < self._cards_left() - 2 or any(scene.jokers for scene in self._playing()):
            return None
        return max(1 + len(_holes(self.turned)), *(len(scene.jokers) for scene in self.after))

    def _playing(self) -> Sequence[Scene]:
        return self.scenes[self.start : self.story.steps[-1].scene]

    def _holds(self, scene: Scene) -> bool:
        return (see(self.story, scene).shown & self.story.steps[-1].hand).bit_count() > SAME_ROUND

    def _cards_left(self) -> int:
        return 52 - (self.story.steps[-1].hand | self.story.steps[-1].gone).bit_count()

    def _dealt(self, deadwood: int, questions: Questions) -> bool:
        """A pile that shows only its top card looks the same in mid-round as at the deal."""
        first, *steps = self.story.steps
        scene = self.scenes[self.start]
        if first.action == "join":
            return questions.ask("start", scene.time, "late", ()) == "deal"
        if steps and steps[0].action == "take":
            return True
        before = [see(self.story, each).shown for each in self.scenes[max(0, self.start - 6) : self.start]]
        begun = any(
            (shown & first.hand).bit_count() >= max(4, shown.bit_count() / 2) and shown & ~first.hand & ~first.gone
            for shown in before
        )
        if not (self.first or begun or deadwood < PLAYED_ON):
            return True
        late = self.first and (deadwood < PLAYED_ON or scene.jokers)
        return questions.ask("start", scene.time, "late" if late else "deal", ["deal", "late"]) == "deal"

    def _first_joker(self, decoration: int, questions: Questions) -> int | None:
        """The step that it comes before. One past the last step is a joker at the very end."""
        steps = self.story.steps
        turns = [number for number, step in enumerate(steps) if step.action in ("take", "draw")]
        choices = {str(turn): number for turn, number in enumerate(turns, 1) if steps[number].action == "draw"}
        choices |= {"0": 0} if steps[0].action != "deal" or not decoration else {}
        choices |= {str(len(turns) + 1): len(steps)} if steps[-1].hand.bit_count() == HAND_SIZE else {}
        stop = steps[-1].scene + (steps[-1].action != "discard")
        sightings = [
            (number, joker.mark)
            for number in range(self.start, stop)
            for joker in self.scenes[number].jokers
            if not joker.place & decoration
        ]
        if not sightings:
            at_end = self._new_jokers(decoration) >= 2
            if len(self.scenes) == 1 or (self.turned and at_end):
                return None
            if at_end:
                return len(steps)
            ended_by_joker = self._new_jokers(decoration) and not self.turned and str(len(turns) + 1) in choices
            reading = len(turns) + 1 if ended_by_joker else "none"
            return choices.get(questions.ask("joker", self.scenes[steps[-1].scene].time, reading, ["none", *choices]))
        clear = [each for each in sightings if each[1].card * each[1].chances[finder.JOKER] > CLEAR]
        scene, mark = (clear or sightings)[0]
        if scene == self.start:
            return 0
        turn = next((turn for turn, number in choices.items() if 0 < number < len(steps) and steps[number].scene >= scene), None)
        held = [step for step in steps if step.scene < scene][-1].hand.bit_count() > HAND_SIZE
        in_turn = not held or any(step.scene == scene for step in steps)
        stayed = len({mark[:2] for _, mark in clear}) <= 1 or clear[-1][0] - scene < len(clear) + 3
        if turn and clear and clear[0] is sightings[0] and in_turn and stayed and self._whole(scene - 1):
            return choices[turn]
        return choices.get(questions.ask("joker", self.scenes[scene].time, turn or "none", ["none", *choices], [mark]))

    def _whole(self, scene: int) -> bool:
        """Whether the scene shows the whole hand."""
        hand = [step for step in self.story.steps if step.scene <= scene][-1].hand
        return not hand & ~self.story.seen[scene - self.start].shown

    def _unread(self, questions: Questions) -> set[int]:
        """The steps that are left as a gap. A turn is in doubt unless its draw and its discard were each seen."""
        steps, unread = self.story.steps, set()
        ends = [step.scene for step in steps[1:]] + [self.start + len(self.story.seen)]
        for number, step in enumerate(steps):
            time = self.scenes[step.scene].time
            if step.action == "gap":
                questions.ask("turn", time, "gap", (), key=number)
                unread.add(number)
            elif step.action == "discard":
                until = ends[min(number + 1, len(steps) - 1)]
                later = self.story.seen[step.scene - self.start : until - self.start]
                landed = any((seen.shown & ~seen.in_hand) >> (step.card or 0) & 1 for seen in later)
                seen_leaving = self._whole(step.scene - 1) and self._whole(step.scene) and step is steps[-1]
                others = any(seen.shown & seen.in_pile & ~steps[-1].hand & ~steps[-1].gone for seen in later)
                sure = steps[number - 1].scene < step.scene and (landed or seen_leaving) and not (others and step is not steps[-1])
                if not sure and questions.ask("turn", time, "read", ["gap"], key=number) == "gap":
                    unread |= {number - 1, number}
        return unread

    def _new_jokers(self, decoration: int) -> int:
        """How many jokers come into view after the last move."""
        lying = decoration | sum(joker.place for scene in self._playing()[-1:] for joker in scene.jokers)
        old = sum(bool(joker.place & lying) for joker in self.after[0].jokers)
        counts = [len(scene.jokers) - old for scene in self.after if self._holds(scene)]
        return max(counts, default=0)

    def _end(self, round: Round, joker: int | None, decoration: int, questions: Questions) -> None:
        time, jokers, turned = self.end_time, self._new_jokers(decoration), self.ever_turned.bit_count()
        if joker == len(self.story.steps):
            round.draw(JOKER)
            jokers -= 1
        if round.position.must_discard:
            position = round.position
            throws = sorted((card for card in position.hand if card != position.taken), key=lambda card: deadwood(set(position.hand) - {card}))
            if self.last and not turned:
                questions.ask("ending", time, "unfinished", ())
                return
            round.discard(Card(questions.ask("discard", time, throws[0].code, (card.code for card in throws))))
        may_knock = round.position.allows(KNOCK) and joker != len(self.story.steps)
        endings = ["knock"] * may_knock + ["joker"] * round.position.jokers_drawn + ["unfinished"]
        if may_knock and (turned or not jokers or "joker" not in endings):
            ending, sure = "knock", turned > 1 or not (jokers or deadwood(round.position.hand))
        elif "joker" in endings and (jokers or not self.last):
            ending, sure = "joker", not may_knock and not turned and jokers > 0
        else:
            ending, sure = "unfinished", False
        if not sure:
            ending = questions.ask("ending", time, ending, endings)
        if ending == "joker":
            round.draw(JOKER)
        elif ending == "knock":
            round.knock()
            count = self._count(round.deal.rules.counted_joker(round.position.jokers_drawn), jokers)
            allowed = round.possible_counts
            answer = questions.ask("count", time, count if count in allowed else "unknown", [*allowed, "unknown"], self.turned)
            if answer != "unknown":
                round.count(int(answer))

    def _count(self, counted_joker: int, jokers: int) -> int | None:
        """The cards above the counted joker. A stock may be turned over down to that joker, or to its end."""
        turned, holes = self.ever_turned.bit_count(), _holes(self.turned)
        if turned >= self._cards_left() - 1 and len(holes) >= counted_joker:
            return holes[counted_joker - 1]
        return turned + counted_joker - 1 if turned or jokers else None


def _holes(marks: Sequence[Mark]) -> list[int]:
    """The empty places in rows of cards, counted from the top left. Jokers lie there."""
    rows = [[marks[number].x for number in row] for row in rows_of(marks)]
    gaps = [right - left for row in rows for left, right in pairwise(row)]
    if not gaps or not (step := median(gaps)):
        return []
    left = min(row[0] for row in rows)
    across = round((max(row[-1] for row in rows) - left) / step) + 1
    taken = {number * across + round((x - left) / step) for number, row in enumerate(rows) for x in row}
    return sorted(set(range(max(taken))) - taken)
