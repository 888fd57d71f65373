"""Reviewed rounds and matches: what every view shows."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ginreplay.game.cards import Card, Joker
from ginreplay.game.match import Match
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.game.rules import Ending, Rules, Score, Side
from ginreplay.language import listed, trn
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
    """A knock passed up on this `turn` would have scored these `points`, and left the match at that `score`."""

    turn: int
    points: int
    score: Score | None = None


class Rival(NamedTuple):
    """The engine's `round` on the same cards, and the first turn on which it `parted` from the player, if it did."""

    round: Round
    value: float
    """The points that it scored, or else could expect where the known cards end."""
    parted: int | None


class WinChances(NamedTuple):
    """The chance to win the match `before` a round and `after` it, and whether it was played at a `close` score."""

    before: float
    after: float | None
    close: bool


class Counts(NamedTuple):
    """How many of the player's own moves have each severity."""

    blunder: int = 0
    mistake: int = 0
    inaccuracy: int = 0

    @staticmethod
    def of(decisions: Iterable[Decision]) -> "Counts":
        found = Counter(decision.severity for decision in decisions if not decision.assisted)
        return Counts(found["blunder"], found["mistake"], found["inaccuracy"])

    def plus(self, other: "Counts") -> "Counts":
        return Counts(self.blunder + other.blunder, self.mistake + other.mistake, self.inaccuracy + other.inaccuracy)

    def __str__(self) -> str:
        blunders = trn("{count} blunder", "{count} blunders", self.blunder)
        mistakes = trn("{count} mistake", "{count} mistakes", self.mistake)
        return listed([blunders, mistakes, trn("{count} inaccuracy", "{count} inaccuracies", self.inaccuracy)])


class Flag(NamedTuple):
    """One error, made once or repeated on consecutive turns."""

    decisions: tuple[Decision, ...]

    @property
    def worst(self) -> Decision:
        return max(self.decisions, key=lambda decision: decision.cost)

    def is_repeated_by(self, decision: Decision) -> bool:
        last = self.decisions[-1]
        if (decision.turn, decision.fault, decision.assisted) != (last.turn + 1, last.fault, last.assisted):
            return False
        # A bad discard is the same error only while the same card should have gone.
        return decision.fault != "discard" or decision.best.card is last.best.card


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
    win_chances: WinChances | None = None
    depth: int | None = None
    """How many draws the engine looked ahead, if that was fixed."""
    notes: Mapping[int, str] = field(default_factory=dict, hash=False)
    """The player's own, by turn."""
    partial: bool = False
    """Whether some turns were not written down, so that there is no ledger."""
    resumed: tuple[int, ...] = ()
    """The turns that come straight after unwritten ones."""
    rival: Rival | None = field(default=None, compare=False)
    """None if the deal is not known, or nobody asked for it."""

    @property
    def score_after(self) -> Score | None:
        before = self.deal.score
        return before.plus(self.points) if before and self.points else None

    @property
    def close(self) -> bool:
        """Whether it was played at a close score, and so is graded by winning chance."""
        return bool(self.win_chances and self.win_chances.close)

    @property
    def counts(self) -> Counts:
        return Counts.of(self.decisions)

    @property
    def flags(self) -> list[Flag]:
        flags: list[Flag] = []
        for decision in self.decisions:
            if not decision.fault:
                continue
            if flags and flags[-1].is_repeated_by(decision):
                flags[-1] = Flag((*flags[-1].decisions, decision))
            else:
                flags.append(Flag((decision,)))
        return flags

    @property
    def lost(self) -> float:
        """Points lost by the player's own choices: not assisted ones, nor those rightly made for the match."""
        return sum(decision.lost for decision in self.decisions)

    @property
    def win_lost(self) -> float | None:
        """At a close score, the percentage points of winning chance that the player's own choices gave up."""
        losses = [each.win_loss for each in self.decisions if each.win_loss is not None and not each.assisted]
        return sum(losses) if losses else None

    @property
    def given_for_match(self) -> float:
        """The part of the ledger's choices that was rightly given up for the match."""
        return sum(decision.given_for_match for decision in self.decisions)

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

    @staticmethod
    def of(match: Match, rounds: Iterable[RoundReview]) -> "MatchReview":
        return MatchReview(
            match.source, match.player, match.date, match.rules, tuple(rounds), match.score, match.winner
        )

    @property
    def counts(self) -> Counts:
        return Counts.of(decision for round in self.rounds for decision in round.decisions)

    @property
    def ledger(self) -> Ledger | None:
        """The sum over the rounds whose points are known."""
        return Ledger.total(round.ledger for round in self.rounds)


class Costly(NamedTuple):
    """A flagged decision, with its log and the number of its round."""

    source: str
    round: int
    decision: Decision
