"""A reason as data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.moves import DRAW
from ginreplay.game.round import Choice
from ginreplay.language import sentences
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.wording import word

Gone = tuple[tuple[Card, int | None], ...]
"""Cards that are out of play, each with the turn on which it went, if that is known."""


class Fact(NamedTuple):
    """One sentence of a reason: its `kind`, and its `details`, which are cards, figures and tuples of them."""

    kind: str
    details: Mapping[str, Any]

    @property
    def text(self) -> str:
        return word(self.kind, self.details)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that it is about."""
        return tuple(_cards_in(tuple(self.details.values())))


class Reason(NamedTuple):
    """Why one move beats another: one or two `facts`, the deciding one first, and the `principle` they show."""

    facts: tuple[Fact, ...]
    principle: Principle | None = None

    @property
    def text(self) -> str:
        return sentences(*(fact.text for fact in self.facts))

    @property
    def leak(self) -> Leak:
        """The habit that the worse move would show."""
        return self.principle.leak if self.principle else Leak.OTHER


def fact(kind: str, **details: Any) -> Fact:
    return Fact(kind, details)


def reason(principle: Principle | None, deciding: Fact, *supporting: Fact | None) -> Reason:
    """The deciding fact, and the first of the others that is given. The rest is in the draw map."""
    return Reason((deciding, *filter(None, supporting))[:2], principle)


def gone(cards: Sequence[Card], earlier: Sequence[Choice]) -> Gone:
    went = {choice.position.upcard if choice.move == DRAW else choice.move.card: choice.turn for choice in earlier}
    return tuple((card, went.get(card)) for card in sorted(cards, key=lambda card: went.get(card, 0)))


def _cards_in(details: tuple[Any, ...]) -> Iterator[Card]:
    for detail in details:
        if isinstance(detail, tuple):
            yield from _cards_in(detail)
        elif isinstance(detail, Card):
            yield detail
