"""Playing a round's footage through the rules, and asking about its start, its jokers, its turns and its end."""

from collections.abc import Mapping

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.holding import Holding
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.game.moves import KNOCK
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules
from ginreplay.video.doubts import Questions
from ginreplay.video.footage import SPREAD, Footage
from ginreplay.video.search import deadwood_of
from ginreplay.video.stories import Step, members

PLAYED_ON = 30  # A hand with less deadwood than this is likelier to be in mid-round than just dealt.


class Teller:
    def __init__(self, footage: Footage, names: Mapping[int, Card], rules: Rules, questions: Questions) -> None:
        self.footage, self.steps, self.names, self.rules, self.ask = footage, footage.steps, names, rules, questions.ask
        self.screenshot = len(footage.scenes) == 1
        self.dealt = self._dealt(first=questions.round == 1)
        # A joker that is there at the deal is a picture, such as the opponent's.
        self.decoration = sum(joker.place for joker in footage.scenes[footage.start].jokers) if self.dealt else 0
        self.jokers_after = footage.jokers_after(self.decoration)
        self.joker = self._first_joker()

    def round(self) -> Round:
        first, unread = self.steps[0], self._unread()
        round = Round(self._cards(first.hand), self.names[first.card or 0], self.rules) if self.dealt else None
        skipping = not self.dealt
        for number, step in enumerate(self.steps):
            skipping = skipping or number in unread
            if skipping and (step.hand.bit_count() == HAND_SIZE or step is self.steps[-1]):
                round, skipping = self._caught_up(round, number, step), False
            elif round and not skipping and number:
                if number == self.joker:
                    round.draw(JOKER)
                if step.action == "take":
                    round.take()
                else:
                    (round.draw if step.action == "draw" else round.discard)(self.names[step.card or 0])
        assert round
        if not self.screenshot:
            self._end(round)
        return round

    def _cards(self, bits: int) -> tuple[Card, ...]:
        return tuple(sorted(self.names[card] for card in members(bits)))

    def _caught_up(self, round: Round | None, number: int, step: Step) -> Round:
        """A hand can be stated only between turns. Of eleven cards, any one may stand for the card drawn."""
        held, gone = self._cards(step.hand), self._cards(step.gone)
        jokers = int(self.joker is not None and self.joker <= number)
        holding = Holding(held[:HAND_SIZE], gone, None, jokers or None)
        if (
            self.footage.story.seen[step.scene - self.footage.start].shown & step.gone == step.gone
            and len(gone) >= SPREAD
        ):
            holding = holding._replace(stock=52 - HAND_SIZE - len(gone) + self.rules.jokers - jokers)
        if round:
            round.restate(holding)
        round = round or Round.join(holding, self.rules)
        for card in held[HAND_SIZE:]:
            round.draw(card)
        return round

    def _dealt(self, first: bool) -> bool:
        """A pile that shows only its top card looks the same in mid-round as at the deal."""
        deal, time = self.steps[0], self.footage.time(self.steps[0])
        if deal.action == "join":
            return self.ask("start", time, "late", ()) == "deal"
        taken = any(step.action == "take" for step in self.steps)
        low = deadwood(self._cards(deal.hand)) < PLAYED_ON
        spread = self.footage.pile_is_spread()
        if not self.footage.begun_unseen() and (taken or not (low or (first and not spread))):
            return True
        late = first and not taken and not spread and (low or self.footage.scenes[deal.scene].jokers)
        return self.ask("start", time, "late" if late else "deal", ["deal", "late"]) == "deal"

    def _first_joker(self) -> int | None:
        """The number of the step that it comes before. It is answered by its turn, or by 0 for before the start."""
        footage, steps = self.footage, self.steps
        draws = [number for number, step in enumerate(steps) if step.action in ("take", "draw")]
        if footage.last.hand.bit_count() == HAND_SIZE:
            draws.append(len(steps))
        turns = {} if self.dealt else {"0": 0}
        turns |= {str(turn): at for turn, at in enumerate(draws, 1) if at == len(steps) or steps[at].action == "draw"}
        if sightings := footage.joker_sightings(self.decoration):
            scene, mark = sightings[0]
            turn = next((turn for turn, at in turns.items() if footage.turn_lasts_to(at, scene)), "none")
            if footage.turned and self.jokers_after >= self.rules.jokers and scene > footage.start:
                turn = "none"  # They were all still in the stock.
            if scene == footage.start or (turn in turns and footage.joker_is_clear(sightings)):
                return turns.get(turn)
            return turns.get(self.ask("joker", footage.scenes[scene].time, turn, ["none", *turns], [mark]))
        if self.screenshot or self.jokers_after >= 2:
            return None if self.screenshot or footage.turned or len(steps) not in draws else len(steps)
        # A lone joker after a discard that allows a knock is likelier the top of the stock, turned over.
        may_knock = deadwood_of(footage.last.hand) <= self.rules.knock_limit
        ends_it = self.jokers_after and not (footage.turned or may_knock) and len(steps) in draws
        came_earlier = not self.dealt and footage.lacks_a_joker(self.rules.counted_joker(0))
        reading = len(draws) if ends_it else "0" if came_earlier else "none"
        return turns.get(self.ask("joker", footage.time(footage.last), reading, ["none", *turns]))

    def _unread(self) -> set[int]:
        """The steps that are left as a gap."""
        unread = {number for number, step in enumerate(self.steps) if step.action == "gap"}
        for number in sorted(unread):
            self.ask("turn", self.footage.time(self.steps[number]), "gap", (), key=number)
        for number in self.footage.unclear_turns():
            if self.ask("turn", self.footage.time(self.steps[number]), "read", ["gap"], key=number) == "gap":
                unread |= {number - 1, number}
        return unread

    def _end(self, round: Round) -> None:
        footage, time = self.footage, self.footage.end_time
        jokers, turned, drew_joker = self.jokers_after, footage.turned_count, self.joker == len(self.steps)
        if drew_joker:
            round.draw(JOKER)
        if round.position.must_discard and (turned or not footage.is_last):
            position = round.position
            throws = [card for card in position.hand if card != position.taken]
            codes = [card.code for card in sorted(throws, key=lambda card: deadwood(set(position.hand) - {card}))]
            round.discard(Card(self.ask("discard", time, codes[0], codes)))
        may_knock = round.position.allows(KNOCK) and not drew_joker
        may_end = round.position.jokers_drawn and not round.position.must_discard
        if may_knock and (turned or not jokers or not may_end):
            ending, sure = "knock", turned > 1 or not (jokers or deadwood(round.position.hand))
        elif may_end and (jokers or footage.joker_moved() or not footage.is_last):
            ending, sure = "joker", jokers > drew_joker and not may_knock and not turned
        else:
            ending, sure = "unfinished", False
        if not sure:
            ending = self.ask("ending", time, ending, ["knock"] * may_knock + ["joker"] * may_end + ["unfinished"])
        if ending == "joker":
            round.draw(JOKER)
        elif ending == "knock":
            round.knock()
            self._count(round)

    def _count(self, round: Round) -> None:
        """It is always asked for: one card too few among thirty would not be noticed."""
        footage, allowed = self.footage, round.possible_counts
        count = footage.count(self.rules.counted_joker(round.position.jokers_drawn))
        reading = count if count in allowed and (footage.turned or self.jokers_after) else "unknown"
        answer = self.ask("count", footage.end_time, reading, [*allowed, "unknown"], footage.turned)
        if answer != "unknown":
            round.count(int(answer))
