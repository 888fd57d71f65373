"""What has been written down of a game: its facts, the match that they give, and the lines that state them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ginreplay.game import moves
from ginreplay.game.cards import Card
from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.game.rules import Score
from ginreplay.logs import LogError
from ginreplay.logs.records import FORGOTTEN, Heading, RoundRecord, format_needed
from ginreplay.logs.replay import Replay, Upcoming
from ginreplay.practice.errors import ClashError, IllegalActionError, NotHeldError
from ginreplay.practice.transcript import MOVES, Fact, Transcript, swapped

Due = Literal["deal", "upcard", "draw", "discard", "count"]
Facts = tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """An edit gives another sheet, or raises IllegalActionError. An edit of the last round replays only that round."""

    rounds: tuple[Facts, ...]
    """The facts of each round that has been dealt, in all the file's matches."""
    heading: Facts
    """What is known of the next round: its headers, and perhaps a hand that waits for its upcard."""
    transcript: Transcript
    start: Replay
    before_last: Replay
    replay: Replay
    warnings: tuple[LogError, ...] = ()
    """Those of the rounds that the last edit replayed."""

    @property
    def match(self) -> Match | None:
        return self.replay.match

    @property
    def round(self) -> Round | None:
        """The last round that was dealt."""
        return self.match.rounds[-1] if self.match else None

    @property
    def upcoming(self) -> Upcoming:
        headers = {fact.field: fact.value for fact in self.heading if fact.field != "hand"}
        return self.replay.upcoming(Heading(**headers))

    @property
    def waiting_hand(self) -> tuple[Card, ...]:
        hand = find(self.heading, "hand")
        return hand.value if hand else ()

    @property
    def due(self) -> Due:
        """What the player should tell next."""
        round = self.round
        if self.waiting_hand:
            return "upcard"
        if not round or self.heading or find(self.rounds[-1], "score"):
            return "deal"
        if round.over:
            return "count" if round.points is None else "deal"
        return "discard" if round.position.must_discard else "draw"

    def would_start_match(self, score: Score) -> bool:
        """Whether a log means a `Score:` line here as the start of a match, and not as a check of the last round."""
        if not self.match or (self.heading and self.upcoming.starts_match):
            return True
        if score == self.match.score:
            return False
        return score == Score(0, 0) or bool(self.match.winner and find(self.rounds[-1], "score"))

    def with_heading(self, field: str, value: Any) -> "Scoresheet":
        """Say something of the next round, in place of what was said before."""
        fact = Fact(field, value)
        if old := find(self.heading, field):
            heading, transcript = swapped(self.heading, [old], [fact]), self.transcript.replaced([old], [fact])
        else:
            transcript = self.transcript.with_gap() if self.rounds and not self.heading else self.transcript
            heading, transcript = (*self.heading, fact), transcript.added([fact])
        return replace(self, heading=heading, transcript=transcript)

    def without_heading(self, fact: Fact) -> "Scoresheet":
        heading = swapped(self.heading, [fact], [])
        return replace(self, heading=heading, transcript=self.transcript.replaced([fact], []))

    def dealt(self, last: Fact) -> "Scoresheet":
        """Start a round, with the heading and the fact that completes its deal."""
        facts = (*self.heading, last)
        transcript = self._in_format(facts).added([last])
        sheet = replace(self, rounds=(*self.rounds, facts), heading=(), transcript=transcript, before_last=self.replay)
        return sheet.replayed_from(len(self.rounds))

    def undealt(self) -> "Scoresheet":
        """Take back the last deal. A file's first round leaves its headers for the deal that replaces it."""
        facts = self.rounds[-1]
        first = len(self.rounds) == 1
        dropped = [fact for fact in facts if not first or fact.field in ("hand", "upcard", "holding", MOVES)]
        heading = tuple(fact for fact in facts if fact not in dropped)
        transcript = self.transcript.replaced(dropped, [])
        return replace(self, rounds=self.rounds[:-1], heading=heading, transcript=transcript).replayed()

    def added(self, new: Sequence[Fact]) -> "Scoresheet":
        """More facts of the last round."""
        if not new:
            return self
        facts = (*self.rounds[-1], *new)
        after = self.rounds[-1][-1] if self.heading else None
        sheet = replace(self, rounds=(*self.rounds[:-1], facts)).replayed_from(len(self.rounds) - 1)
        return replace(sheet, transcript=self._in_format(facts).added(new, after))

    def replaced(self, index: int, changes: Sequence[tuple[Sequence[Fact], Sequence[Fact]]]) -> "Scoresheet":
        """In the round with this index, put each run of new facts in place of its old ones."""
        facts, transcript = self.rounds[index], self.transcript
        for old, new in changes:
            facts, transcript = swapped(facts, old, new), transcript.replaced(old, new)
        rounds = (*self.rounds[:index], facts, *self.rounds[index + 1 :])
        sheet = replace(self, rounds=rounds, transcript=transcript).replayed_from(index)
        return replace(sheet, transcript=sheet._in_format(facts))

    def replayed(self) -> "Scoresheet":
        """With the match worked out afresh from all the facts."""
        return self._replaying(0, self.start)

    def replayed_from(self, index: int) -> "Scoresheet":
        if index == len(self.rounds) - 1:
            return self._replaying(index, self.before_last)
        return self._replaying(0, self.start, warn_from=index)

    def _replaying(self, first: int, before: Replay, warn_from: int = 0) -> "Scoresheet":
        replay, warnings = before.copy(), []
        for index in range(first, len(self.rounds)):
            if index == len(self.rounds) - 1 and index > first:
                before = replay.copy()
            for problem in replay.add(record_of(self.rounds[index])):
                if problem.level == "error":
                    raise refusal(problem.__cause__ or problem, problem.line)
                if index >= warn_from:
                    warnings.append(problem)
        return replace(self, before_last=before, replay=replay, warnings=tuple(warnings))

    def _in_format(self, facts: Facts) -> Transcript:
        return self.transcript.in_format(format_needed(record_of(facts)), at_top=not self.rounds)


def find(facts: Facts, field: str) -> Fact | None:
    return next((fact for fact in facts if fact.field == field), None)


def moves_among(facts: Facts) -> list[Fact]:
    return [fact for fact in facts if fact.field == MOVES]


def record_of(facts: Facts) -> RoundRecord:
    fields = {fact.field: fact.value for fact in facts}
    fields[MOVES] = tuple(fact.value for fact in moves_among(facts))
    if "holding" in fields:
        fields |= {"hand": fields.pop("holding"), "upcard": FORGOTTEN, "joined": True}
    return RoundRecord(**fields)


def refusal(error: BaseException, line: int | None = None) -> IllegalActionError:
    """An illegal move as the game reports it."""
    mend = getattr(error, "mend", "")
    refused = IllegalActionError(str(error), mend=mend)
    if isinstance(error, moves.ClashError):
        if error.earlier.how in ("drawn", "discarded"):
            refused = ClashError(str(error), mend, error.card, error.earlier.turn)
        elif error.earlier.how in ("dealt", "upcard", "taken", "declined"):
            refused = ClashError(str(error), mend, error.card, turn=0)
    elif isinstance(error, moves.NotHeldError) and error.card:
        refused = NotHeldError(str(error), mend, error.card)
    refused.line = line
    return refused
