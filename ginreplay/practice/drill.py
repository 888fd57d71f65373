"""The drill: a player's own mistakes, asked again in other suits."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import permutations

from ginreplay.analysis.review import Reviewer
from ginreplay.game.cards import SUIT_SYMBOLS, SUITS, Card, card_of
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reviews import Costly, MatchReview

COMES_BACK_AFTER = 3  # Other positions: enough to forget the answer, and few enough for a short sitting.
# Every suit moves, so that no card of the hand is the one remembered.
_SHUFFLES = ["".join(order) for order in permutations(SUITS) if all(map(str.__ne__, order, SUITS))]


def mistakes(matches: Iterable[MatchReview], leak: Leak | None = None) -> list[Costly]:
    """The flagged moves that the player made unaided, the costliest first, and each position once."""
    found = [
        Costly(match.source, round.number, decision)
        for match in matches
        for round in match.rounds
        for decision in round.decisions
        if decision.reason and not decision.assisted and leak in (None, decision.reason.leak)
    ]
    by_position: dict[Position, Costly] = {}
    for mistake in sorted(found, key=lambda mistake: mistake.decision.cost, reverse=True):
        by_position.setdefault(mistake.decision.position, mistake)
    return list(by_position.values())


@dataclass(frozen=True, slots=True)
class Question:
    """A mistake in disguise. It is judged in its own suits, so that the shuffle cannot change a verdict."""

    mistake: Costly
    suits: str
    """What is shown for spades, hearts, diamonds and clubs."""
    again: bool = False

    @property
    def position(self) -> Position:
        real = self.mistake.decision.position
        return replace(
            real,
            hand=tuple(map(self.shown, real.hand)),
            discards=tuple(map(self.shown, real.discards)),
            upcard=real.upcard and self.shown(real.upcard),
            taken=real.taken and self.shown(real.taken),
        )

    def shown(self, card: Card) -> Card:
        return card_of(card.rank, self.suits[SUITS.index(card.suit)])

    def in_shown_suits(self, words: str) -> str:
        return words.translate(str.maketrans(SUIT_SYMBOLS, self.suits.translate(str.maketrans(SUITS, SUIT_SYMBOLS))))

    def judge(self, move: Move, reviewer: Reviewer) -> Decision:
        """The verdict, in the real suits, on a move made in those shown."""
        then = self.mistake.decision
        real = move._replace(card=move.card and card_of(move.card.rank, SUITS[self.suits.index(move.card.suit)]))
        return reviewer.decision(Choice(then.turn, then.line, then.position, real), then.earlier)


class Drill:
    """One sitting. It ends when every position has been answered rightly."""

    def __init__(self, mistakes: Iterable[Costly], shuffler: random.Random | None = None) -> None:
        self._shuffler = shuffler or random.Random()
        self.queue = [Question(mistake, self._shuffler.choice(_SHUFFLES)) for mistake in mistakes]
        self.total = len(self.queue)
        self.asked = self.right_at_once = 0

    def settle(self, answer: Decision) -> None:
        """Finish with the first question, or if it was missed put it back further down."""
        question = self.queue.pop(0)
        self.asked += not question.again
        self.right_at_once += not (question.again or answer.fault)
        if answer.fault:
            suits = self._shuffler.choice([suits for suits in _SHUFFLES if suits != question.suits])
            self.queue.insert(COMES_BACK_AFTER, Question(question.mistake, suits, again=True))
