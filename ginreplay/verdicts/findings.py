"""What advisors report, and how costly a move must be for each severity."""

from collections.abc import Iterable
from typing import Any, Final, Literal, NamedTuple, get_args

from pydantic import BaseModel, ConfigDict, JsonValue, field_validator

from ginreplay.game.cards import Card
from ginreplay.game.rules import Rules

Severity = Literal["info", "inaccuracy", "mistake", "blunder"]
SEVERITIES: Final[tuple[Severity, ...]] = get_args(Severity)
Grade = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
"""What a player is shown: the severity, with "info" split into "best" and "fine"."""
Fault = Literal["upcard", "missed-gin", "missed-knock", "early-knock", "discard"]

VERDICT_ADVISORS: Final = ("discard", "knock", "upcard")
"""The built-in advisors whose findings only restate the judge's verdict."""


class Finding(BaseModel):
    """One remark by an advisor. `kind` is free text, `data` holds its figures, and the host fills in `advisor`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    advisor: str = ""
    kind: str
    severity: Severity = "info"
    message: str
    data: dict[str, JsonValue] = {}

    @field_validator("data", mode="before")
    @classmethod
    def _spell_cards(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: cls._spell_cards(value) for name, value in data.items()}
        if isinstance(data, list | tuple):
            return [cls._spell_cards(value) for value in data]
        return data.code if isinstance(data, Card) else data


def comments_among(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The findings that add something to the verdict."""
    return tuple(finding for finding in findings if finding.advisor not in VERDICT_ADVISORS)


class Thresholds(NamedTuple):
    """The costs, in points, at which the three severities start."""

    inaccuracy: float
    mistake: float
    blunder: float

    @staticmethod
    def usual(rules: Rules) -> "Thresholds":
        # The lowest is some three times the engine's usual error, so that a flag is not the engine's own noise.
        return Thresholds(0.5 * rules.stakes, 1.5 * rules.stakes, 4 * rules.stakes)

    def severity(self, loss: float) -> Severity:
        if loss >= self.blunder:
            return "blunder"
        if loss >= self.mistake:
            return "mistake"
        return "inaccuracy" if loss >= self.inaccuracy else "info"
