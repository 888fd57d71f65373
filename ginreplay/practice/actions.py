"""All that a player can do to a game in progress. The app's requests are these, and the terminal makes them too."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ginreplay.game.moves import Move
from ginreplay.logs import labels
from ginreplay.logs.records import (
    LONGEST_NOTE,
    CardField,
    DrawnField,
    HandField,
    RulesField,
    ScoreField,
    UpcardField,
)
from ginreplay.logs.turn import Turn


class _Action(BaseModel):
    """`do` tells the actions of a request apart."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class SetRules(_Action):
    """Before a deal. Other rules start another match."""

    rules: RulesField


class StartAt(_Action):
    """Before a deal: a new match, at this score."""

    score: ScoreField


class Typed(_Action):
    """What a line of a text log says."""

    entries: tuple[labels.Entry, ...]

    def has(self, *kinds: str) -> bool:
        return any(entry.kind in kinds for entry in self.entries)


class NewDeal(_Action):
    """Start a round."""

    do: Literal["deal"] = "deal"
    hand: HandField
    upcard: UpcardField


class Standing(_Action):
    """Where a round stands before a draw."""

    hand: HandField
    gone: HandField = ()
    stock: int | None = None
    jokers_drawn: int = 0


class Restate(Standing):
    """Catch up in an open round, after turns that nobody wrote down. Anywhere else, join a round late."""

    do: Literal["restate"] = "restate"
    new_round: bool = False
    """Join another round, although the last one is open."""


class Tap(_Action):
    """A card that is held is thrown. Any other is drawn, after throwing the last one back if a discard is due."""

    do: Literal["tap"] = "tap"
    card: DrawnField
    insist: bool = False
    """Even though it passes up gin."""


class Take(_Action):
    """Take the upcard."""


class Discard(_Action):
    """With no card, throw back the one just drawn."""

    card: CardField | None = None


class Knock(_Action):
    """Knock or go gin. A discard that is due and not named is the one that gives gin, or else the card just drawn."""

    do: Literal["knock"] = "knock"
    card: CardField | None = None


class Count(_Action):
    """The Joker's deadwood after a knock."""

    do: Literal["count"] = "count"
    count: int = Field(ge=0)


class ScoreIs(_Action):
    """The match score after the last round. After a knock, it gives the count."""

    score: ScoreField


class SetScore(_Action):
    """The score as the table shows it now: after the last round, or before it if it is still being played."""

    do: Literal["score"] = "score"
    score: ScoreField


class Correct(_Action):
    """Put any number of turns in the place of each turn that is named, and correct anything else that was entered."""

    do: Literal["correct"] = "correct"
    round: int | None = None
    """An index into the match's rounds. None is the last."""
    turns: dict[int, list[Turn]] = Field(default_factory=dict)
    hand: HandField | None = None
    upcard: UpcardField | None = None
    score: ScoreField | None = None
    """The match score before that round."""
    count: int | None = Field(None, ge=0)
    catch_ups: dict[int, Standing | None] = Field(default_factory=dict)
    """By their numbers in the round, where joining late is the first. None takes one out."""
    rules: RulesField | None = None
    """Those of the whole match."""
    insist: bool = False
    """Even though the match is then won before its last round."""


class Note(_Action):
    """Replace the note on a turn, by default the latest. No text removes it."""

    do: Literal["note"] = "note"
    text: str = Field(max_length=LONGEST_NOTE)
    turn: int | None = None
    round: int | None = None


class Comment(_Action):
    """A remark that belongs to no turn."""

    text: str


class SeeAdvice(_Action):
    """The player is shown advice, so this turn is assisted."""

    do: Literal["see-advice"] = "see-advice"


class Undo(_Action):
    do: Literal["undo"] = "undo"
    steps: int = Field(1, ge=1)


class SetHand(_Action):
    """In the app: the cards so far of the next deal. A round that is open is left."""

    do: Literal["hand"] = "hand"
    cards: HandField


class ChooseRules(_Action):
    """In the app: the rules of this match, before its first deal or after."""

    do: Literal["rules"] = "rules"
    preset: str


class SwitchAdvice(_Action):
    """In the app. Every turn in which advice is on is assisted."""

    do: Literal["advice"] = "advice"
    on: bool


class PlayMove(_Action):
    """In a game dealt here: make the move, and draw the next card."""

    do: Literal["take", "draw", "discard", "knock"]
    card: CardField | None = None
    insist: bool = False
    """Even though it passes up gin, or the tutor objects."""

    @staticmethod
    def of(move: Move, insist: bool = False) -> "PlayMove":
        return PlayMove(do=move.action, card=move.card, insist=insist)

    @property
    def move(self) -> Move:
        return Move(self.do, self.card)


class NextRound(_Action):
    """In a game dealt here: deal."""

    do: Literal["deal"] = "deal"


BeforeDeal = SetRules | StartAt
InRound = Tap | Take | Discard | Knock
Result = Count | ScoreIs | SetScore
Edit = BeforeDeal | NewDeal | Restate | InRound | Result | Correct | Note | Comment | Typed
"""The actions that change only what is written down."""
Action = Edit | SeeAdvice | Undo | PlayMove | NextRound
Followed = (
    Tap | Knock | Count | SetScore | NewDeal | Restate | Correct | Note | Undo | SetHand | ChooseRules | SwitchAdvice
)
"""What the Follow screen sends."""


def action_for(move: Move) -> Take | Discard | Knock:
    """For any move but a draw, which needs its card."""
    if move.action == "take":
        return Take()
    return Knock(card=move.card) if move.action == "knock" else Discard(card=move.card)
