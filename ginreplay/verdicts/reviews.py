"""Reviewed rounds and matches: what every view shows."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ginreplay.game.cards import Card, Joker
from ginreplay.game.position import Position
from ginreplay.game.rules import Ending, Rules, Score, Side
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision


class Ledger(NamedTuple):
    """Where the points came from. The six entries add up to the player's points minus the Joker's."""

    expected: float
    """What good play makes of an average deal."""
    deal: float
    draws: float
    jokers: float
    """When the jokers came, and the count after a knock."""
    choices: float
    residual: float
    """The engine's own error."""

    @property
    def luck(self) -> float:
        return self.deal + self.draws + self.jokers

    @staticmethod
    def total(ledgers: Iterable["Ledger | None"]) -> "Ledger | None":
        known = [ledger for ledger in ledgers if ledger]
        return Ledger(*map(sum, zip(*known, strict=True))) if known else None


class LuckyDraw(NamedTuple):
    """A card off the stock, or None for a forgotten one, with its luck in points."""

    turn: int
    line: int | None
    card: Card | Joker | None
    luck: float


class Hindsight(NamedTuple):
    """A knock passed up on this `turn` would have scored these `points`."""

    turn: int
    points: int


@dataclass(frozen=True, slots=True)
class RoundReview:
    """A round with its `decisions` judged, and its outcome. What the log does not tell is None."""

    number: int
    line: int | None
    deal: Position
    """The first position, with the rules and the score before the round."""
    end: Position
    decisions: tuple[Decision, ...]
    draws: tuple[LuckyDraw, ...]
    ending: Ending
    deadwood: int | None
    joker_deadwood: int | None
    points: Score | None
    ledger: Ledger | None
    hindsight: Hindsight | None
    """The knock passed up that would have scored most in this very deal, if that beats the real points."""
    findings: tuple[Finding, ...] = ()

    @property
    def lost(self) -> float:
        """Points lost by the player's own choices: not assisted ones, nor those rightly made for the match."""
        return sum(decision.lost for decision in self.decisions)

    @property
    def given_for_match(self) -> float:
        """The part of the ledger's choices that was rightly given up for the match."""
        return sum(decision.loss for decision in self.decisions if decision.for_match)

    @property
    def luckiest(self) -> LuckyDraw | None:
        return max((draw for draw in self.draws if draw.luck > 0), key=lambda draw: draw.luck, default=None)

    @property
    def unluckiest(self) -> LuckyDraw | None:
        return min((draw for draw in self.draws if draw.luck < 0), key=lambda draw: draw.luck, default=None)


@dataclass(frozen=True, slots=True)
class MatchReview:
    """A match's reviewed `rounds`, with the name of its log in `source`, and its final `score` if that is known."""

    source: str
    player: str | None
    date: datetime.date | None
    rules: Rules
    rounds: tuple[RoundReview, ...]
    score: Score | None
    winner: Side | None

    @property
    def ledger(self) -> Ledger | None:
        """The sum over the rounds whose points are known."""
        return Ledger.total(round.ledger for round in self.rounds)

    @property
    def given_for_match(self) -> float:
        return sum(round.given_for_match for round in self.rounds if round.ledger)


class Costly(NamedTuple):
    """A flagged decision, with its log and the number of its round."""

    source: str
    round: int
    decision: Decision
