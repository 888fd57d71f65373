"""A reason as data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.moves import DRAW
from ginreplay.game.round import Choice
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.wording import word


class Fact(NamedTuple):
    """One sentence of a reason: its `kind`, and its `details`, which are cards, figures and tuples of them."""

    kind: str
    details: Mapping[str, Any]

    @property
    def text(self) -> str:
        return word(self.kind, self.details)

    @property
    def cards(self) -> tuple[Card | Joker, ...]:
        """Every card that it names."""
        return tuple(_cards_in(tuple(self.details.values())))


class Reason(NamedTuple):
    """Why one move beats another: the `facts` of the position, and the `principle` that they show, if any."""

    facts: tuple[Fact, ...]
    principle: Principle | None = None

    @property
    def kind(self) -> str:
        """The kind of its leading fact."""
        return self.facts[0].kind

    @property
    def text(self) -> str:
        return " ".join(fact.text for fact in self.facts)

    @property
    def leak(self) -> Leak:
        """The habit that the worse move would show."""
        return self.principle.leak if self.principle else Leak.OTHER


def fact(kind: str, **details: Any) -> Fact:
    return Fact(kind, details)


def gone(cards: Sequence[Card], earlier: Sequence[Choice]) -> Fact:
    """That these cards are out of play, and since when, if the round's `earlier` choices tell."""
    went = {choice.position.upcard if choice.move == DRAW else choice.move.card: choice.turn for choice in earlier}
    if not all(card in went for card in cards):
        return fact("gone", cards=tuple(cards))
    in_order, turns = tuple(sorted(cards, key=went.__getitem__)), tuple(sorted({went[card] for card in cards}))
    return fact("went-on-turn" if len(turns) == 1 else "went-on-turns", cards=in_order, turns=turns)


def _cards_in(details: tuple[Any, ...]) -> Iterator[Card | Joker]:
    for detail in details:
        if isinstance(detail, tuple):
            yield from _cards_in(detail)
        elif isinstance(detail, Card) or detail == JOKER:
            yield detail
