"""A text log while it is being written: where it stands, and how it grows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ginreplay.game.cards import DECK, Card, codes
from ginreplay.game.match import Match
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.logs import LogError, Problem, read_records, replay_text, write_match
from ginreplay.logs.files import LINE_END
from ginreplay.logs.lines import Entry, read_line

Due = Literal["deal", "upcard", "draw", "discard", "count"]


@dataclass(frozen=True, slots=True)
class Log:
    """The text is the game. All else is read from it, by the replay that `check` and `review` use."""

    source: str
    text: str
    matches: tuple[Match, ...]
    problems: tuple[Problem, ...]
    upcoming: Position | None
    """Has the rules and the score of a round dealt now. None while a hand waits for its upcard."""

    @staticmethod
    def read(text: str, source: str) -> "Log":
        waiting = _hand_waiting(text)
        # Headers and scores take effect with the next deal, so one is made up to try them.
        trial = [] if waiting else deal_lines(DECK[:HAND_SIZE], DECK[HAND_SIZE])
        items = list(replay_text(_extended(text, trial), source))
        matches, upcoming = [item for item in items if isinstance(item, Match)], None
        problems = [item for item in items if isinstance(item, Problem)]
        if waiting:
            problems = [
                each for each in problems if not (each.no_log or (each.level, each.line) == ("warning", waiting))
            ]
        elif matches:
            upcoming = matches[-1].rounds.pop().deal
            matches[-1].score = upcoming.score
        return Log(source, text, tuple(match for match in matches if match.rounds), tuple(problems), upcoming)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    @property
    def match(self) -> Match | None:
        return self.matches[-1] if self.matches else None

    @property
    def round(self) -> Round | None:
        """The last round that was dealt."""
        return self.match.rounds[-1] if self.match else None

    @property
    def due(self) -> Due:
        """What the next line should tell."""
        if self.upcoming is None:
            return "upcard"
        round, last = self.round, next((entry.kind for entry in latest_entries(self.text)), "")
        if not round or last == "round" or (round.events and last != "turn"):
            return "deal"
        if round.over:
            return "count" if round.points is None else "deal"
        return "discard" if round.position.must_discard else "draw"

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards last dealt, even if their upcard has yet to come."""
        return next((entry.value for entry in latest_entries(self.text) if entry.kind == "hand"), ())

    def with_lines(self, *lines: str) -> "Log":
        return Log.read(_extended(self.text, lines), self.source)

    def with_round(self, round: Round, comment: str = "") -> "Log":
        """The log with its last round played on to this point, a turn to a line. No earlier word is changed."""
        assert self.round
        text, old, new = self.text, _turn_lines(self.round), _turn_lines(round)
        lines = new[len(old) :]
        if old and old[-1] != (longer := new[len(old) - 1]):
            if written := re.search(rf"(?<=[\r\n]){re.escape(old[-1])}\r?\n?\Z", text):
                text, lines = text[: written.start()], [longer, *lines]
            else:
                lines = [longer.removeprefix(old[-1].removesuffix(" assisted")).strip(), *lines]
        if comment:
            lines[-1:] = ["  ".join([*lines[-1:], comment])]
        return Log.read(_extended(text, lines), self.source)


def deal_lines(hand: Iterable[Card], upcard: Card) -> list[str]:
    return [f"Hand: {codes(hand)}", f"Upcard: {upcard.code}"]


def latest_entries(text: str) -> Iterator[Entry]:
    """What the lines say, from the last one back."""
    for line in reversed(LINE_END.split(text)):
        yield from reversed(read_line(line).entries)


def _hand_waiting(text: str) -> int | None:
    """The line of a last round that lacks only its upcard."""
    if next((kind for kind, *_ in latest_entries(text) if kind in ("hand", "upcard", "turn")), "") != "hand":
        return None
    errors = (item for item in read_records(text) if isinstance(item, LogError))
    return next((error.line for error in errors if (error.field, error.level) == ("upcard", "warning")), None)


def _turn_lines(round: Round) -> list[str]:
    lines = write_match(Match(round.deal.rules, rounds=[round])).partition("Upcard:")[2].splitlines()
    return [line for line in lines[1:] if not line.startswith("Score:")]


def _extended(text: str, lines: Iterable[str]) -> str:
    ending = "\r\n" if "\r\n" in text else "\n"
    return text + ending * (text[-1:] not in "\r\n") + "".join(line + ending for line in lines)
