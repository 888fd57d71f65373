"""A round in progress or finished, with everything that happened in it."""

import copy
from collections.abc import Iterable
from typing import NamedTuple, Self

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.holding import Holding, caught_up, joined_at
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.game.moves import (
    DRAW,
    KNOCK,
    TAKE,
    CardSeen,
    ClashError,
    IllegalMoveError,
    Move,
    NotHeldError,
    RoundOverError,
    wrong_hand_size,
)
from ginreplay.game.odds import count_chances
from ginreplay.game.position import Position
from ginreplay.game.rules import Ending, Rules, Score
from ginreplay.language import template, tr


class Choice(NamedTuple):
    """A move that the player chose in a position."""

    turn: int
    line: int | None
    position: Position
    move: Move
    assisted: bool = False


class Draw(NamedTuple):
    """A card off the stock, with the position before it. None is a forgotten card, thrown straight back."""

    turn: int
    line: int | None
    position: Position
    card: Card | Joker | None


class Restated(NamedTuple):
    """The player said where the round stands. `position` is the one before, and `turn` is the turn that comes next."""

    turn: int
    line: int | None
    position: Position
    holding: Holding
    after: Position

    @property
    def skips_turns(self) -> bool:
        return self.after is not self.position


Event = Choice | Draw | Restated


class Round:
    """Every step is checked, and one that raises IllegalMoveError changes nothing. `line` is its place in a log.

    An upcard of None is one that the player declined and forgot.
    """

    def __init__(
        self,
        hand: Iterable[Card],
        upcard: Card | None,
        rules: Rules,
        score: Score | None = None,
        line: int | None = None,
    ) -> None:
        hand = tuple(hand)
        if upcard is None and len(hand) != HAND_SIZE:
            raise wrong_hand_size(len(hand))
        self.deal = Position(hand, upcard=upcard, forgotten=0 if upcard else 1, rules=rules, score=score)
        """The first position that is known."""
        self.joined = False
        self.line = line
        self.upcard_line: int | None = None
        self.end_line: int | None = None
        self.number = 1
        """Its place in its match, as the log numbers it."""
        self.position = self.deal
        self.events: list[Event] = []
        self.notes: dict[int, str] = {}
        """What the player wrote about a turn, by its number."""
        self.turn = 1
        """Only the turns that were written down are counted."""
        self.ending: Ending = "unfinished"
        self.joker_deadwood: int | None = None
        self.points: Score | None = None

    @classmethod
    def join(cls, holding: Holding, rules: Rules, score: Score | None = None, line: int | None = None) -> Self:
        """A round whose deal and first turns are not known."""
        start = joined_at(holding, rules, score)
        round = cls(start.hand, None, rules, score, line)
        round.joined = True
        round._start_at(start, holding)
        return round

    def copy(self) -> Self:
        """A round that can be played on without changing this one."""
        other = copy.copy(self)
        other.events, other.notes = list(self.events), dict(self.notes)
        return other

    @property
    def over(self) -> bool:
        return self.ending != "unfinished"

    @property
    def knocked(self) -> bool:
        return self.ending in ("gin", "knock", "undercut")

    @property
    def partial(self) -> bool:
        """Whether the upcard or some turns were not written down."""
        return self.deal.upcard is None or self._skips_turns_after(0)

    @property
    def deadwood(self) -> int | None:
        """The player's deadwood at the end."""
        return deadwood(self.position.hand) if self.over else None

    @property
    def choices(self) -> list[Choice]:
        return [event for event in self.events if isinstance(event, Choice)]

    @property
    def draws(self) -> list[Draw]:
        return [event for event in self.events if isinstance(event, Draw)]

    @property
    def possible_counts(self) -> list[int]:
        """Every Joker's deadwood that the stock could give now."""
        chances = count_chances(self.deal.rules, self.position.cards_left, self.position.jokers_drawn)
        return [count for count, _ in chances]

    def take(self, line: int | None = None, assisted: bool = False) -> None:
        """Take the upcard."""
        self._check_open()
        self._choose(TAKE, line, assisted)

    def draw(self, card: Card | Joker | None, line: int | None = None, assisted: bool = False) -> None:
        """Draw from the stock. None is a whole turn: a forgotten card, thrown straight back."""
        self._check_open()
        self.position.check(DRAW)
        if isinstance(card, Card) and not card.bit & self.position.unseen_bits:
            mend = tr("only a card not yet seen can be drawn")
            if card in self.position.hand:
                mend = tr("only a card not yet seen can be drawn; the card drawn comes first, then the discard")
            raise self._clash(card, mend)
        if card != JOKER and self.position.cards_left == 0:
            raise IllegalMoveError(tr("only jokers are left in the stock"))
        if self.position.upcard:
            self._choose(DRAW, line, assisted)
        before = self.position
        self.events.append(Draw(self.turn, line, before, card))
        if card == JOKER and before.jokers_drawn:
            self.ending, self.points, self.end_line = "joker", Score(0, deadwood(before.hand)), line
            return
        self.position = before.after_drawing(card)
        if card is None:
            self.turn += 1

    def discard(self, card: Card, line: int | None = None, assisted: bool = False) -> None:
        self._check_open()
        try:
            self._choose(Move("discard", card), line, assisted)
        except NotHeldError as error:
            if self.last_seen(card):
                raise self._clash(card, error.mend) from None
            raise
        self.turn += 1

    def knock(self, line: int | None = None, assisted: bool = False, *, gin: bool = False) -> None:
        """Knock on the discard just made. With `gin`, also claim that no deadwood is left."""
        self._check_open()
        index = self._last_change()
        last = None if index is None else self.events[index]
        if last is None:
            raise IllegalMoveError(tr("a draw is due first"), tr("a turn is a draw, then a discard"))
        if isinstance(last, Draw) and last.card == JOKER:
            raise IllegalMoveError(tr("a draw is due after the first joker"), tr("a knock follows a discard"))
        left = deadwood(self.position.hand)
        if gin and left and not self.position.must_discard:
            mend = (
                tr("it is a legal knock, though")
                if self.position.allows(KNOCK)
                else tr("check the cards of this round")
            )
            raise IllegalMoveError(tr("this is not gin: deadwood {deadwood} is left", deadwood=left), mend)
        self.position.check(KNOCK)
        if index is not None and isinstance(last, Choice):
            self.events[index] = last._replace(move=Move("knock", last.move.card), assisted=last.assisted or assisted)
        self.ending = "knock" if left else "gin"
        self.end_line = line

    def count(self, joker_deadwood: int) -> None:
        """Score a knock by the cards counted off the stock."""
        if not self.knocked:
            raise IllegalMoveError(
                tr("the Joker's deadwood is counted only after a knock"), tr("the last turn must knock")
            )
        counts, rules = self.possible_counts, self.deal.rules
        if joker_deadwood > counts[-1]:
            most = (
                template("at most {count} cards can lie above the next joker")
                if rules.scoring == "both"
                else template("at most {count} cards can lie above the second joker")
            )
            raise IllegalMoveError(tr(most, count=counts[-1]), tr("count the stock again"))
        if joker_deadwood < counts[0]:
            least = (
                template("the cards above the next joker number at least {count}")
                if rules.scoring == "both"
                else template("the cards above the second joker number at least {count}")
            )
            mend = tr("the first joker is still in the stock, and counts as a card") if counts[0] else ""
            raise IllegalMoveError(tr(least, count=counts[0]), mend)
        self.joker_deadwood = joker_deadwood
        self.ending, self.points = rules.score_knock(deadwood(self.position.hand), joker_deadwood)

    def restate(self, holding: Holding, line: int | None = None) -> None:
        """Catch up after turns that nobody wrote down. What is said in a row counts as one, until another hand."""
        self._check_open()
        last = self.events[-1] if self.events else None
        if not (isinstance(last, Restated) and _adds_to(last, holding)):
            after = self._caught_up(self.position, holding)
            self.events.append(Restated(self.turn, line, self.position, holding, after))
        elif self.joined and len(self.events) == 1:
            holding = last.holding.plus(holding)
            self._start_at(joined_at(holding, self.deal.rules, self.deal.score), holding)
            return
        else:
            holding = last.holding.plus(holding)
            after = self._caught_up(last.position, holding)
            self.events[-1] = last._replace(holding=holding, after=after)
        if self.position.must_discard and not after.must_discard:  # The turn's discard was never written down.
            self.turn += 1
            self.events[-1] = self.events[-1]._replace(turn=self.turn)
        self.position = after

    def add_note(self, turn: int, note: str) -> None:
        self.notes[turn] = f"{self.notes[turn]}; {note}" if turn in self.notes else note

    def count_in_hindsight(self, turn: int) -> int | None:
        """The Joker's deadwood had the player knocked on an earlier turn, if the round showed the counted joker."""
        if self._skips_turns_after(turn):
            return None
        draws = [draw for draw in self.draws if draw.turn > turn]
        jokers_to_go = self.deal.rules.counted_joker(draws[0].position.jokers_drawn) if draws else 0
        for above, draw in enumerate(draws):
            if draw.card == JOKER:
                jokers_to_go -= 1
            if jokers_to_go == 0:
                return above
        return None if self.joker_deadwood is None else len(draws) + self.joker_deadwood

    def last_seen(self, card: Card) -> CardSeen | None:
        """Where the card was seen last, if it has been seen."""
        for event in reversed(self.events):
            if isinstance(event, Draw):
                if event.card is card:
                    return CardSeen("drawn", event.turn, event.line)
            elif isinstance(event, Restated):
                if card in event.after.hand and card in (event.holding.hand or ()):
                    return CardSeen("held", event.turn, event.line)
                if card in event.after.discards and (card in event.holding.gone or card not in event.position.discards):
                    return CardSeen("gone", event.turn, event.line)
            elif event.move.card is card:
                return CardSeen("discarded", event.turn, event.line)
            elif event.position.upcard is card:
                return CardSeen("taken" if event.move == TAKE else "declined", event.turn, event.line)
        if card is self.deal.upcard:
            return CardSeen("upcard", 0, self.upcard_line)
        return CardSeen("dealt", 0, self.line) if card in self.deal.hand else None

    def _check_open(self) -> None:
        if self.over:
            raise RoundOverError(self.ending, self.end_line)

    def _choose(self, move: Move, line: int | None, assisted: bool) -> None:
        after = self.position.after(move)
        self.events.append(Choice(self.turn, line, self.position, move, assisted))
        self.position = after

    def _clash(self, card: Card, mend: str) -> ClashError:
        earlier = self.last_seen(card)
        assert earlier
        return ClashError(card, earlier, mend)

    def _start_at(self, start: Position, holding: Holding) -> None:
        self.deal = self.position = start
        self.events = [Restated(1, self.line, start, holding, start)]

    def _caught_up(self, before: Position, holding: Holding) -> Position:
        for card in holding.hand or ():
            if card in before.discards:
                raise self._clash(card, tr("a card that is out of play never comes back"))
        return caught_up(before, holding)

    def _last_change(self) -> int | None:
        """The index of the last event, apart from a restatement that only confirmed the position."""
        for index in reversed(range(len(self.events))):
            event = self.events[index]
            if not isinstance(event, Restated) or event.skips_turns or (self.joined and index == 0):
                return index
        return None

    def _skips_turns_after(self, turn: int) -> bool:
        return any(isinstance(event, Restated) and event.skips_turns and event.turn > turn for event in self.events)


def _adds_to(earlier: Restated, holding: Holding) -> bool:
    """Whether the holding is a further part of the earlier statement, and not the start of another."""
    return holding.hand is None or (earlier.holding.hand is None and earlier.skips_turns)
