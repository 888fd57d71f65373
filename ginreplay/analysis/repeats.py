"""A game counts once, however many logs hold it."""

import datetime
import hashlib
import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ginreplay.game.cards import to_bits
from ginreplay.game.match import Match
from ginreplay.game.moves import TAKE
from ginreplay.game.position import Position
from ginreplay.game.round import Draw, Restated, Round
from ginreplay.game.rules import Rules
from ginreplay.language import trn
from ginreplay.logs import Problem

_MOST_LOGS_NAMED = 3  # A copied folder gets one message, and not one for each log.


class _Origin(NamedTuple):
    source: str
    player: str | None
    date: datetime.date | None

    @staticmethod
    def of(match: Match) -> "_Origin":
        return _Origin(match.source, match.player, match.date)

    def may_be(self, other: "_Origin") -> bool:
        """A seeded deal can be played alike by two players, or on two days. Those are two games."""
        other_player = self.player and other.player and self.player.casefold() != other.player.casefold()
        other_day = self.date and other.date and self.date != other.date
        return not other_player and not other_day


class _Copy(NamedTuple):
    origin: _Origin
    steps: bytes


class Repeats:
    """Skips a round whose rules, deal and moves are those of an earlier round, or of one that goes further."""

    def __init__(self) -> None:
        self.rounds: Counter[tuple[str, str]] = Counter()
        """How many were skipped, by their log and the log that counts."""
        self.continued: Counter[Rules] = Counter()
        """The matches that were skipped in part: each is a later copy of one that has been counted."""
        self._expected: defaultdict[bytes, list[_Copy]] = defaultdict(list)
        self._counted: defaultdict[bytes, list[_Copy]] = defaultdict(list)

    def once(self, matches: Iterable[Match]) -> Iterator[Match]:
        """The matches, without their repeated rounds. They wait in a file until all are read, to keep memory flat."""
        with tempfile.TemporaryFile() as waiting:
            for match in matches:
                self.expect(match)
                pickle.dump(match, waiting)
            end = waiting.tell()
            waiting.seek(0)
            while waiting.tell() < end:
                if counted := self.counted_part(pickle.load(waiting)):
                    yield counted

    def expect(self, match: Match) -> None:
        """Note a match that is still to come, so that a copy of it that stops sooner is skipped."""
        for round in match.rounds:
            self._expected[_deal(round)].append(_Copy(_Origin.of(match), _steps(round)))

    def counted_part(self, match: Match) -> Match | None:
        """The match without its repeated rounds, if it has any others."""
        origin, new, continues = _Origin.of(match), [], False
        for round in match.rounds:
            deal, steps = _deal(round), _steps(round)
            earlier = [copy for copy in self._counted[deal] if copy.steps == steps and origin.may_be(copy.origin)]
            longer = (copy for copy in self._expected[deal] if copy.steps != steps and copy.steps.startswith(steps))
            continues = continues or bool(earlier)
            if other := next((copy for copy in chain(earlier, longer) if origin.may_be(copy.origin)), None):
                self.rounds[match.source, other.origin.source] += 1
            else:
                new.append((round, deal, steps))
        for _, deal, steps in new:
            self._counted[deal].append(_Copy(origin, steps))
        if new and continues:
            self.continued[match.rules] += 1
        return replace(match, rounds=[round for round, _, _ in new]) if new else None

    @property
    def warnings(self) -> list[Problem]:
        """What was skipped, for the player."""
        if len(self.rounds) > _MOST_LOGS_NAMED:
            (source, other), logs = next(iter(self.rounds)), len({source for source, _ in self.rounds})
            message = trn(
                "counted once: {rounds} rounds in {count} log with the same deal and moves as others; "
                "{source}, for one, repeats {other}",
                "counted once: {rounds} rounds in {count} logs with the same deal and moves as others; "
                "{source}, for one, repeats {other}",
                logs,
                rounds=self.rounds.total(),
                source=source,
                other=other,
            )
            return [Problem("ginreplay", None, message, "warning")]
        return [
            Problem(source, None, _repeat_words(count, source, other), "warning")
            for (source, other), count in self.rounds.items()
        ]


def _repeat_words(count: int, source: str, other: str) -> str:
    if source == other:
        return trn(
            "counted once: {count} round that came up twice, with the same deal and moves",
            "counted once: {count} rounds that came up twice, with the same deal and moves",
            count,
        )
    return trn(
        "counted once: {count} round with the same deal and moves as in {other}",
        "counted once: {count} rounds with the same deal and moves as in {other}",
        count,
        other=other,
    )


def _deal(round: Round) -> bytes:
    """The same for a round in any format, whatever its score, its notes or the order of its cards."""
    return _hash((round.deal.rules, _cards(round.deal)))


def _steps(round: Round) -> bytes:
    """A hash of each step, so that a copy that stops sooner gives the start of these bytes."""
    steps: list[object] = []
    for event in round.events:
        if isinstance(event, Draw):
            steps.append(event.card)
        elif isinstance(event, Restated):
            steps += [_cards(event.after)] if event.skips_turns else []
        elif event.move.card:
            steps.append(("discard", event.move.card))  # A copy can stop between a discard and its knock.
        elif event.move == TAKE:
            steps.append("take")
    if round.knocked:
        steps += ["knock"] if round.joker_deadwood is None else ["knock", "count"]
    return b"".join(map(_hash, steps))


def _hash(value: object) -> bytes:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).digest()


def _cards(position: Position) -> tuple[int, ...]:
    return to_bits(position.hand), position.unseen_bits, position.stock
