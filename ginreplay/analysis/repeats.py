"""A game counts once, however many logs hold it."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ginreplay.game.cards import to_bits
from ginreplay.game.match import Match
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Round
from ginreplay.game.rules import Rules
from ginreplay.logs import Problem
from ginreplay.verdicts.words import plural

_MOST_LOGS_NAMED = 3  # A copied folder gets one message, and not one for each log.


class _Origin(NamedTuple):
    source: str
    player: str | None
    date: datetime.date | None

    def may_be(self, other: "_Origin") -> bool:
        """A seeded deal can be played alike by two players, or on two days. Those are two games."""
        other_player = self.player and other.player and self.player.casefold() != other.player.casefold()
        other_day = self.date and other.date and self.date != other.date
        return not other_player and not other_day


class Repeats:
    """Passes over the rounds that an earlier match has had, with the same rules, deal and moves."""

    def __init__(self) -> None:
        self.rounds: Counter[tuple[str, str]] = Counter()
        """How many were passed over, by their log and the log that had them first."""
        self.continued: Counter[Rules] = Counter()
        """The matches that were passed over in part: each is a later copy of one that has been counted."""
        self._seen: defaultdict[bytes, list[_Origin]] = defaultdict(list)

    def skip(self, matches: Iterable[Match]) -> Iterator[Match]:
        """The matches, without their repeated rounds."""
        for match in matches:
            origin, new_rounds, new_keys = _Origin(match.source, match.player, match.date), [], []
            for round in match.rounds:
                key = _key(round)
                if first := next((seen for seen in self._seen[key] if origin.may_be(seen)), None):
                    self.rounds[match.source, first.source] += 1
                else:
                    new_rounds.append(round)
                    new_keys.append(key)
            for key in new_keys:
                self._seen[key].append(origin)
            if len(new_rounds) == len(match.rounds):
                yield match
            elif new_rounds:
                self.continued[match.rules] += 1
                yield replace(match, rounds=new_rounds)

    @property
    def warnings(self) -> list[Problem]:
        """What was passed over, for the player."""
        if len(self.rounds) > _MOST_LOGS_NAMED:
            (source, first), logs = next(iter(self.rounds)), len({source for source, _ in self.rounds})
            message = (
                f"counted once: {plural(self.rounds.total(), 'round')} in {plural(logs, 'log')} with the same deal "
                f"and moves as earlier ones; {source}, for one, repeats {first}"
            )
            return [Problem("ginreplay", None, message, "warning")]
        return [
            Problem(source, None, _repeat_words(count, source, first), "warning")
            for (source, first), count in self.rounds.items()
        ]


def _repeat_words(count: int, source: str, first: str) -> str:
    if source == first:
        return f"counted once: {plural(count, 'round')} that came up twice, with the same deal and moves"
    return f"counted once: {plural(count, 'round')} with the same deal and moves as in {first}"


def _key(round: Round) -> bytes:
    """The same for a round in any format, whatever its score, its notes or the order of its cards."""
    moves = [(_cards(event.position), event.move) for event in round.events if isinstance(event, Choice)]
    game = round.deal.rules, _cards(round.deal), moves, _cards(round.position), round.ending
    return hashlib.sha256(repr(game).encode()).digest()


def _cards(position: Position) -> tuple[int, ...]:
    return to_bits(position.hand), position.unseen_bits, position.stock
