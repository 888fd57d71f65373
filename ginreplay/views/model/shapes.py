"""The shapes of a review and of a hint.

All but `shown` and `end` is the JSON that the commands print. Programs depend on it: add fields, but remove none.
"""

from typing import Any, Literal, NotRequired

from pydantic import TypeAdapter
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

from ginreplay.game.moves import Action
from ginreplay.game.rules import Ending, Side
from ginreplay.verdicts.findings import Fault, Severity
from ginreplay.views.model.shown import (
    DecisionShown,
    HintShown,
    MatchShown,
    OptionShown,
    PositionShown,
    ReviewShown,
    RoundShown,
)


class ScoreJson(TypedDict):
    player: int
    joker: int


class MoveJson(TypedDict):
    action: Action
    card: NotRequired[str]


class RolloutJson(TypedDict):
    rounds: int
    standard_error: float
    gap_error: float
    too_close: bool
    gin: float
    knock: float
    undercut: float
    joker: float


class OptionJson(MoveJson):
    value: float | None
    deadwood: int
    gin_outs: NotRequired[list[str]]
    undercut_chance: NotRequired[float]
    then_discard: NotRequired[str]
    then_knock: NotRequired[bool]
    win_chance: NotRequired[float]
    rollout: NotRequired[RolloutJson]
    shown: NotRequired[SkipJsonSchema[OptionShown]]


class PositionJson(TypedDict):
    """As `hint -` reads it."""

    hand: list[str]
    discards: list[str]
    jokers_drawn: int
    stock: int | None
    upcard: NotRequired[str]
    taken: NotRequired[str]
    score: NotRequired[ScoreJson]
    shown: NotRequired[SkipJsonSchema[PositionShown]]


class FindingJson(TypedDict):
    advisor: str
    kind: str
    severity: Severity
    message: str
    data: dict[str, Any]


class DecisionJson(TypedDict):
    turn: int
    line: int | None
    position: PositionJson
    played: MoveJson
    best: MoveJson
    loss: float
    win_loss: float | None
    cost: float
    severity: Severity
    fault: Fault | None
    reason: str | None
    leak: str | None
    principle: str | None
    basis: Literal["points", "match"]
    for_match: bool
    approximate: bool
    assisted: bool
    options: list[OptionJson]
    findings: list[FindingJson]
    shown: NotRequired[SkipJsonSchema[DecisionShown]]


class LedgerJson(TypedDict):
    expected: float
    deal: float
    draws: float
    jokers: float
    choices: float
    residual: float


class DrawJson(TypedDict):
    turn: int
    card: str | None
    luck: float


class ResultJson(TypedDict):
    number: int
    line: int | None
    ending: Ending
    deadwood: int | None
    joker_deadwood: int | None
    points: ScoreJson | None


class CountsJson(TypedDict):
    blunder: int
    mistake: int
    inaccuracy: int


class NoteJson(TypedDict):
    turn: int
    text: str


class WinChancesJson(TypedDict):
    before: float
    after: float | None
    close: bool


class RivalJson(TypedDict):
    log: str
    ending: Ending
    points: ScoreJson | None
    value: float
    parted: int | None


class RoundJson(ResultJson):
    win_chances: WinChancesJson | None
    partial: bool
    notes: list[NoteJson]
    points_lost: float
    given_for_match: float
    ledger: LedgerJson | None
    rival: RivalJson | None
    luckiest: DrawJson | None
    unluckiest: DrawJson | None
    findings: list[FindingJson]
    decisions: list[DecisionJson]
    end: NotRequired[SkipJsonSchema[PositionJson]]
    shown: NotRequired[SkipJsonSchema[RoundShown]]


class HeadingJson(TypedDict):
    source: str
    player: str | None
    date: str | None
    rules: dict[str, int | str]
    score: ScoreJson | None
    winner: Side | None


class MatchJson(HeadingJson):
    engine: Literal["shipped", "fitted"]
    counts: CountsJson
    ledger: LedgerJson | None
    rounds: list[RoundJson]
    shown: NotRequired[SkipJsonSchema[MatchShown]]


class ProblemJson(TypedDict):
    source: str
    line: int | None
    message: str


class ReviewJson(TypedDict):
    format: Literal[1]
    matches: list[MatchJson]
    complete: bool
    errors: list[ProblemJson]
    warnings: list[ProblemJson]
    shown: NotRequired[SkipJsonSchema[ReviewShown]]


class AdviceJson(TypedDict):
    advisor: str
    moves: list[MoveJson]


class DrawGainJson(TypedDict):
    card: str
    chance: float
    gain: float


class WhyJson(TypedDict):
    better: MoveJson
    worse: MoveJson
    unit: Literal["points", "percentage points"]
    draws: list[DrawGainJson]


class HintJson(TypedDict):
    best: MoveJson
    answer: str
    reason: str
    knock_reason: str | None
    basis: Literal["points", "match"]
    approximate: bool
    position: PositionJson
    options: list[OptionJson]
    advice: list[AdviceJson]
    engine: Literal["shipped", "fitted"]
    why: NotRequired[WhyJson]
    shown: NotRequired[SkipJsonSchema[HintShown]]


def review_schema() -> dict[str, Any]:
    return TypeAdapter(ReviewJson).json_schema()
