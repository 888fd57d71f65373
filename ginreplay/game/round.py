"""A round in progress or finished, with everything that happened in it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import DRAW, KNOCK, TAKE, IllegalMoveError, Move
from ginreplay.game.odds import count_chances
from ginreplay.game.position import Position
from ginreplay.game.rules import Ending, Rules, Score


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


class Round:
    """Every step is checked, and one that raises IllegalMoveError changes nothing. `line` is its place in a log."""

    def __init__(
        self, hand: Iterable[Card], upcard: Card, rules: Rules, score: Score | None = None, line: int | None = None
    ) -> None:
        self.deal = Position(tuple(hand), upcard=upcard, rules=rules, score=score)
        self.line = line
        self.number = 1
        """Its place in its match, as the log numbers it."""
        self.position = self.deal
        self.events: list[Choice | Draw] = []
        self.turn = 1
        self.ending: Ending = "unfinished"
        self.joker_deadwood: int | None = None
        self.points: Score | None = None
        self._end_line: int | None = None

    @property
    def over(self) -> bool:
        return self.ending != "unfinished"

    @property
    def knocked(self) -> bool:
        return self.ending in ("gin", "knock", "undercut")

    @property
    def deadwood(self) -> int | None:
        """The player's deadwood at the end."""
        return deadwood(self.position.hand) if self.over else None

    @property
    def choices(self) -> list[Choice]:
        return [event for event in self.events if isinstance(event, Choice)]

    @property
    def possible_counts(self) -> list[int]:
        """Every Joker's deadwood that the stock could give now."""
        return [
            count for count, _ in count_chances(self.deal.rules, self.position.cards_left, self.position.jokers_drawn)
        ]

    def take(self, line: int | None = None, assisted: bool = False) -> None:
        """Take the upcard."""
        self._check(TAKE)
        self._choose(TAKE, line, assisted)

    def draw(self, card: Card | Joker | None, line: int | None = None, assisted: bool = False) -> None:
        """Draw from the stock. None is a whole turn: a forgotten card, thrown straight back."""
        self._check(DRAW)
        if isinstance(card, Card) and not card.bit & self.position.unseen_bits:
            swapped = "; the card drawn comes first, then the discard" * (card in self.position.hand)
            raise IllegalMoveError(self._whereabouts(card), f"only a card not yet seen can be drawn{swapped}", card)
        if card != JOKER and self.position.cards_left == 0:
            raise IllegalMoveError("only jokers are left in the stock")
        if self.position.upcard:
            self._choose(DRAW, line, assisted)
        before = self.position
        self.events.append(Draw(self.turn, line, before, card))
        if isinstance(card, Card):
            self.position = replace(before, hand=(*before.hand, card))
        elif card is None:
            self.position = replace(before, forgotten=before.forgotten + 1)
            self.turn += 1
        elif before.jokers_drawn == 0:
            self.position = replace(before, jokers_drawn=1)
        else:
            self.ending, self.points, self._end_line = "joker", Score(0, deadwood(before.hand)), line

    def discard(self, card: Card, line: int | None = None, assisted: bool = False) -> None:
        self._check(move := Move("discard", card))
        self._choose(move, line, assisted)
        self.turn += 1

    def knock(self, line: int | None = None, assisted: bool = False, *, gin: bool = False) -> None:
        """Knock on the discard just made. With `gin`, also claim that no deadwood is left."""
        last = self.events[-1] if self.events else None
        if not self.over and isinstance(last, Draw) and last.card == JOKER:
            raise IllegalMoveError("a draw is due after the first joker", "a knock follows a discard")
        left = deadwood(self.position.hand)
        if gin and left and last and not self.over and not self.position.must_discard:
            mend = "write 'knock' instead" if self.position.allows(KNOCK) else "check the cards of this round"
            raise IllegalMoveError(f"this is not gin: deadwood {left} is left", mend)
        self._check(KNOCK)
        if isinstance(last, Choice):
            self.events[-1] = last._replace(move=Move("knock", last.move.card), assisted=last.assisted or assisted)
        self.ending, self._end_line = "knock" if left else "gin", line

    def count(self, joker_deadwood: int) -> None:
        """Score a knock by the cards counted off the stock."""
        if not self.knocked:
            raise IllegalMoveError("the Joker's deadwood is counted only after a knock", "add 'knock' to the last turn")
        counts, rules = self.possible_counts, self.deal.rules
        joker = "next joker" if rules.scoring == "both" else "second joker"
        if joker_deadwood > counts[-1]:
            raise IllegalMoveError(f"at most {counts[-1]} cards can lie above the {joker}", "count the stock again")
        if joker_deadwood < counts[0]:
            mend = "the first joker is still in the stock, and counts as a card" if counts[0] else ""
            raise IllegalMoveError(f"the cards above the {joker} number at least {counts[0]}", mend)
        self.joker_deadwood = joker_deadwood
        self.ending, self.points = rules.score_knock(deadwood(self.position.hand), joker_deadwood)

    def count_in_hindsight(self, turn: int) -> int | None:
        """The Joker's deadwood had the player knocked on an earlier turn, if the round showed the counted joker."""
        draws = [event for event in self.events if isinstance(event, Draw) and event.turn > turn]
        jokers_to_go = self.deal.rules.counted_joker(draws[0].position.jokers_drawn) if draws else 0
        for above, draw in enumerate(draws):
            jokers_to_go -= draw.card == JOKER
            if jokers_to_go == 0:
                return above
        return None if self.joker_deadwood is None else len(draws) + self.joker_deadwood

    def _check(self, move: Move) -> None:
        if self.over:
            cause = {"joker": "the second joker", "gin": "gin"}.get(self.ending, "the knock")
            raise IllegalMoveError(f"{cause} ended the round{_on(self._end_line)}", "a new round starts with 'Hand:'")
        self.position.check(move)

    def _choose(self, move: Move, line: int | None, assisted: bool) -> None:
        self.events.append(Choice(self.turn, line, self.position, move, assisted))
        self.position = self.position.after(move)

    def _whereabouts(self, card: Card) -> str:
        """Where a card was seen last."""
        held = f"{card.code} is already in the hand"
        for event in reversed(self.events):
            if isinstance(event, Draw):
                if event.card is card:
                    return f"{held}: it was drawn{_on(event.line) or ' earlier'}"
            elif event.move.card is card:
                return f"{card.code} was discarded{_on(event.line) or ' earlier'}"
            elif event.position.upcard is card and event.move == TAKE:
                return f"{held}: it was the upcard, taken{_on(event.line)}"
            elif event.position.upcard is card:
                return f"{card.code} was the upcard, declined{_on(event.line)}"
        return f"{card.code} is the upcard" if card is self.deal.upcard else f"{held}: it was dealt{_on(self.line)}"


def _on(line: int | None) -> str:
    return f" on line {line}" if line else ""
