"""A reason as data."""

from collections.abc import Mapping
from typing import NamedTuple

from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.wording import word


class Fact(NamedTuple):
    """One sentence of a reason: its `kind`, and the cards and figures in its `details`."""

    kind: str
    details: Mapping[str, object]

    @property
    def text(self) -> str:
        return word(self.kind, self.details)


class Reason(NamedTuple):
    """Why one move beats another: the `facts` of the position, and the `principle` that they show, if any."""

    facts: tuple[Fact, ...]
    principle: Principle | None = None

    @property
    def kind(self) -> str:
        return self.facts[0].kind

    @property
    def text(self) -> str:
        return " ".join(fact.text for fact in self.facts)

    @property
    def leak(self) -> Leak:
        """The habit that the worse move would show."""
        return self.principle.leak if self.principle else Leak.OTHER


def worded(text: str, leak: Leak = Leak.OTHER) -> Reason:
    return Reason((Fact("worded", {"text": text}),), None if leak == Leak.OTHER else Principle(leak.value))
