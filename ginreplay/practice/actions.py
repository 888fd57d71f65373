"""All that a player can do to a game in progress. Every screen turns its keys, taps or lines into these."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ginreplay.game.cards import Card, Joker
from ginreplay.game.moves import Move
from ginreplay.game.rules import Rules, Score
from ginreplay.logs.records import Forgotten, MoveRecord


class Turn(NamedTuple):
    """A whole turn. To draw the upcard is to take it, and a throw-back discards the card drawn."""

    drawn: Card | Joker | Forgotten
    discard: Card | None = None
    knock: bool = False
    joker_first: bool = False
    """Whether a joker came off the stock before `drawn`."""
    gin: bool = False
    """Whether the knock is said to be gin, which must then be true."""


@dataclass(frozen=True)
class SetRules:
    """Before a deal. Other rules start another match."""

    rules: Rules


@dataclass(frozen=True)
class StartAt:
    """Before a deal: a new match, at this score."""

    score: Score


@dataclass(frozen=True)
class SetHeader:
    """Before a deal: who plays, when, from which seed, or the round's number."""

    name: Literal["player", "date", "seed", "number"]
    value: str | datetime.date | int | None
    """None is the next number."""


@dataclass(frozen=True)
class Deal:
    """Start a round. Without its upcard, `TurnUp` is due next."""

    hand: Sequence[Card]
    upcard: Card | Forgotten | None = None


@dataclass(frozen=True)
class TurnUp:
    upcard: Card | Forgotten


@dataclass(frozen=True)
class Restate:
    """Catch up in an open round, after turns that nobody wrote down. Anywhere else, join a round late."""

    hand: Sequence[Card] | None = None
    gone: Sequence[Card] = ()
    stock: int | None = None
    jokers_drawn: int | None = None
    new_round: bool = False
    """Join another round, although the last one is open."""


@dataclass(frozen=True)
class Take:
    """Take the upcard."""


@dataclass(frozen=True)
class DrawCard:
    """A card off the stock, or the upcard. A forgotten card is a whole turn."""

    card: Card | Joker | Forgotten
    throwing_back: bool = False
    """If a discard is due, first throw back the card just drawn."""


@dataclass(frozen=True)
class Discard:
    """With no card, throw back the one just drawn."""

    card: Card | None = None


@dataclass(frozen=True)
class Knock:
    """Knock or go gin. With a card, discard it first."""

    card: Card | None = None


@dataclass(frozen=True)
class AddMoves:
    """Moves as a log has them, with their notes and marks."""

    moves: Sequence[MoveRecord]


@dataclass(frozen=True)
class Count:
    joker_deadwood: int


@dataclass(frozen=True)
class ScoreIs:
    """The match score after the last round. After a knock, it gives the count."""

    score: Score


@dataclass(frozen=True)
class Correct:
    """Replace turns, by their numbers, and the deal. None takes a turn out, and a list puts several in its place."""

    turns: Mapping[int, Turn | list[Turn] | None] = field(default_factory=dict)
    hand: Sequence[Card] | None = None
    upcard: Card | Forgotten | None = None
    round: int | None = None
    """An index into the match's rounds. None is the last."""
    score: Score | None = None
    """The match score before that round."""
    count: int | None = None
    """The Joker's deadwood after that round's knock."""

    def turns_for(self, number: int) -> list[Turn]:
        """What takes the place of this turn."""
        turns = self.turns[number]
        return [turns] if isinstance(turns, Turn) else turns or []


@dataclass(frozen=True)
class Note:
    """Replace the note on a turn, by default the latest. No text removes it."""

    text: str
    turn: int | None = None
    round: int | None = None


@dataclass(frozen=True)
class Comment:
    """A remark that belongs to no turn."""

    text: str


@dataclass(frozen=True)
class MarkAssisted:
    """The latest turn was played with advice."""


@dataclass(frozen=True)
class SeeAdvice:
    """The player is shown advice, so this turn is assisted."""


@dataclass(frozen=True)
class Undo:
    steps: int = 1


@dataclass(frozen=True)
class PlayMove:
    """In a game dealt here: make the move, and draw the next card."""

    move: Move


@dataclass(frozen=True)
class NextRound:
    """In a game dealt here: deal."""


BeforeDeal = SetRules | StartAt | SetHeader
InRound = Take | DrawCard | Discard | Knock | AddMoves
Entry = BeforeDeal | Deal | TurnUp | Restate | InRound | Count | ScoreIs | Correct | Note | Comment | MarkAssisted
"""The actions that change only what is written down."""
Action = Entry | SeeAdvice | Undo | PlayMove | NextRound
