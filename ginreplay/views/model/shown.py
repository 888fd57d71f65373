"""The part of the model that is for people: every sentence, and every figure as text, rounded once.

The terminal and the browser draw it as it is. `--json` leaves it out, so it is no promise to programs.
"""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

from ginreplay.verdicts.findings import Grade, Severity


class MeldShown(TypedDict):
    name: str
    cards: list[str]


class PositionShown(TypedDict):
    melds: list[MeldShown]
    loose: list[str]
    deadwood: int
    jokers_left: int
    forgotten: int
    gone: int
    """How many cards are out of play, forgotten ones included if their number is known."""
    score: str | None
    command: str
    """The arguments of `hint` for this position."""


class KeyDrawShown(TypedDict):
    card: str
    name: str
    gain: str
    favours: str
    """The card whose throw gains by it."""
    effect: str


class DrawMapShown(TypedDict):
    """What each next card is worth to the `better` discard over the `worse`. The three lists run in step."""

    better: str
    worse: str
    title: str
    plus: str
    minus: str
    """What a gain of each sign means, for a legend."""
    cards: list[str]
    gains: list[str]
    levels: list[int]
    """From -2 to 2: how far the draw stands out, and for which side."""
    key: list[KeyDrawShown]
    summary: str | None
    """`key` and `summary` are given only for the moves that are explained."""


class FiguresShown(TypedDict):
    """A move's row in a table."""

    label: str
    """`Take the upcard`, with no word of what follows."""
    figure: str
    """What decides: `win` at a close score, and `points` elsewhere."""
    points: str
    win: str | None
    error: str | None
    """The standard error of `figure`, if rollouts were asked for."""
    gap: str
    """To the best move, in the unit of `figure`. Empty for the best move."""
    too_close: bool


class OptionShown(FiguresShown):
    words: str
    """`Take 7♣, then discard Q♦ and go gin`, or `Discard K♥ and play on`."""
    share: float
    """From 0 to 1: the length of its bar."""
    standing: str
    facts: list[str]
    reason: str | None
    meld_outs: list[str] | None
    draws: DrawMapShown | None
    """These three are None where they were not worked out."""


class MarkShown(TypedDict):
    name: str
    meaning: str
    """A whole sentence."""


class CommentShown(TypedDict):
    """A plugin's finding."""

    advisor: str
    kind: str
    severity: Severity
    message: str


class DecisionShown(TypedDict):
    name: str
    played: int
    best: int
    order: list[int]
    """All three index the options, which are sorted by points. `order` goes from the best move to the worst."""
    drawn: str | None
    did: str
    grade: Grade
    verdict: str
    better: str | None
    """The better move, unless the one played is as good."""
    leak: str | None
    principle: str | None
    measure: str
    marks: list[MarkShown]
    comments: list[CommentShown]
    luck: str | None
    joker: bool
    """Whether a joker came on this turn."""
    notes: list[str]
    before: str | None
    """A notice, if unwritten turns came just before."""


class CountsShown(TypedDict):
    blunder: int
    mistake: int
    inaccuracy: int
    words: str


class LedgerRowShown(TypedDict):
    name: str
    kind: Literal["plain", "luck", "choices"]
    meaning: str
    points: float
    figure: str


class LedgerShown(TypedDict):
    """In points, or at a close score in percentage points of winning chance."""

    rows: list[LedgerRowShown]
    total: float
    figure: str
    verdict: str
    line: str


class FlagShown(TypedDict):
    """One error, made once or on several turns running."""

    decisions: list[int]
    """Indexes of the round's decisions."""
    worst: int
    name: str
    grade: Grade
    verdict: str


KnockCall = Literal["missed", "close", "far", "unknown"]


class KnockShown(TypedDict):
    decision: int
    turn: int
    deadwood: int
    knock: str
    wait: str
    undercut: str
    call: KnockCall
    mark: str
    """The call in a word. Empty for a knock that was far behind."""


class KnocksShown(TypedDict):
    """The chances to knock that were passed up, the missed ones first."""

    summary: str
    notable: bool
    """Whether any was missed or close. If not, they are shown only on request."""
    measure: str
    rows: list[KnockShown]


class SideShown(TypedDict):
    """One side's turn, and the ten cards that it kept."""

    melds: list[MeldShown]
    loose: list[str]
    deadwood: int
    drawn: str
    thrown: str
    joker: bool
    """Whether the first joker came on this turn."""
    did: str


class RivalTurnShown(TypedDict):
    turn: int
    parted: bool
    """Whether this is the first turn on which the moves differ."""
    you: SideShown | None
    engine: SideShown | None
    """None once that side's round is over, or where its turn is not known."""


class RivalShown(TypedDict):
    words: str
    figure: str
    """The engine's points, or with a decimal those that it could expect."""
    turns: list[RivalTurnShown]


class RoundShown(TypedDict):
    name: str
    title: str
    result: str
    score_before: str | None
    score_after: str | None
    chance: str | None
    """A notice, if the round is graded by winning chance."""
    lost: str
    """`2.1 points lost`, or at a close score `4.4% in winning chance lost`."""
    counts: CountsShown
    flags: list[FlagShown]
    knocks: KnocksShown | None
    hindsight: str | None
    rival: RivalShown | None
    ledger: LedgerShown | None
    partial: str | None
    """Why a round with unwritten turns has no ledger."""
    draws: str
    comments: list[CommentShown]


class ChanceShown(TypedDict):
    """A point on the chart of winning chances."""

    name: str
    score: str
    chance: float
    figure: str


class MatchShown(TypedDict):
    heading: str
    result: str
    engine: str | None
    """Names the engine, if it is not the shipped one for these rules."""
    counts: CountsShown
    ledger: LedgerShown | None
    partial: str | None
    """A notice, if the ledger leaves rounds out."""
    chances: list[ChanceShown]
    was_close: bool
    """Whether any round was played at a close score. If not, the chart of `chances` is shown only on request."""


class AdviceShown(TypedDict):
    advisor: str
    words: str


class HintShown(TypedDict):
    best: int
    order: list[int]
    engine: str | None
    why: DrawMapShown | None
    assumed: str
    measure: str
    principle: str | None
    advice: list[AdviceShown]


class CostlyShown(TypedDict):
    """A flag, by the indexes of its match, its round and its worst decision."""

    match: int
    round: int
    decision: int
    source: str
    place: str
    grade: Severity
    verdict: str
    hand: list[str]


class FoundShown(TypedDict):
    """A plugin's finding, by the indexes of its match, its round, and its decision unless it is on the whole round."""

    match: int
    round: int
    decision: int | None
    source: str
    place: str
    comment: CommentShown


class ProblemShown(TypedDict):
    level: Literal["error", "warning"]
    cause: str
    details: str
    general: bool
    """A warning about a whole log, such as that of an engine fitted to other rules."""


class ReviewShown(TypedDict):
    one_turn: bool
    """The rest of each round was not looked at, so there are no totals."""
    counts: CountsShown
    totals: list[str]
    costliest: list[CostlyShown]
    unflagged: str | None
    """A notice, if the player made moves and none was flagged."""
    findings: list[FoundShown]
    problems: list[ProblemShown]
