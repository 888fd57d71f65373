"""What is in doubt in a recording, and the player's answers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.language import template, tr
from ginreplay.video.finder import Mark
from ginreplay.video.watching import Box

Kind = Literal["rules", "start", "card", "joker", "turn", "discard", "ending", "count"]

# By kind and reading, or by kind alone where the reading is a card, a number or a name.
_MESSAGES = {
    "rules two-jokers": template("The recording does not show the rules. They are read as two jokers."),
    "rules three-jokers": template("The recording does not show the rules. They are read as three jokers."),
    "start deal": template("This is read as the deal, but the round may have begun earlier."),
    "start late": template("The deal was not seen, so the round is joined late."),
    "card": template("A card is read as {reading}, but it is not clear."),
    "joker none": template("No first joker was seen in this round, so none is written down."),
    "joker": template("The first joker is read as drawn on turn {reading}, but that is not clear."),
    "turn read": template("A turn was not seen whole, so it may be wrong or others may be missing."),
    "turn gap": template("Some turns could not be read, so they are left as a gap."),
    "discard": template("The last discard was not seen. It is read as {reading}."),
    "ending knock": template("The ending is not clear. It is read as a knock."),
    "ending joker": template("The ending is not clear. It is read as the second joker."),
    "ending unfinished": template("No ending was seen, so the round is left unfinished."),
    "count unknown": template("The Joker's deadwood could not be counted, so the round has no score."),
    "count": template("The Joker's deadwood is read as {reading}, from the cards that were turned over."),
}


class Doubt(NamedTuple):
    """A question, with the best `reading` and every other answer that is allowed, the likeliest first."""

    id: str
    kind: Kind
    round: int
    """Counted from 1, through the whole recording."""
    time: float
    """Seconds from the start, of the frame to show."""
    box: Box | None
    """The part of that frame that is meant. It may reach past the frame's edge."""
    reading: str
    alternatives: tuple[str, ...]

    @property
    def message(self) -> str:
        reading = Card(self.reading) if self.kind in ("card", "discard") else self.reading
        return tr(_MESSAGES.get(f"{self.kind} {self.reading}") or _MESSAGES[self.kind], reading=reading)

    @property
    def clock(self) -> str:
        return clock(self.time)


def clock(time: float) -> str:
    """A time as a video player shows it."""
    minutes, seconds = divmod(int(time), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


class Questions:
    """The doubts of one round. Asking gives the player's answer if there is one, or else notes the doubt."""

    def __init__(self, round: int, answers: Mapping[str, str]) -> None:
        self.round, self._answers = round, answers
        self.doubts: list[Doubt] = []

    def id(self, kind: Kind, key: object = "") -> str:
        return f"{self.round}/{kind}/{key}"

    def ask(
        self,
        kind: Kind,
        time: float,
        reading: object,
        allowed: Iterable[object],
        marks: Sequence[Mark] = (),
        key: object = "",
    ) -> str:
        id, answers = self.id(kind, key), dict.fromkeys(map(str, [reading, *allowed]))
        if self._answers.get(id) in answers:
            return self._answers[id]
        best, *others = answers
        self.doubts.append(Doubt(id, kind, self.round, time, _around(marks) if marks else None, best, tuple(others)))
        return best


def _around(marks: Sequence[Mark]) -> Box:
    """A box for the marks' ranks and suits."""
    size, across, down = marks[0].size, [mark.x for mark in marks], [mark.y for mark in marks]
    return Box(*map(round, (min(across) - size, min(down) - size, max(across) + 1.5 * size, max(down) + 2.2 * size)))
