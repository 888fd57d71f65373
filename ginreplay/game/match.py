"""A match: rounds played until one side has enough points."""

import datetime
from dataclasses import dataclass, field

from ginreplay.game.round import Round
from ginreplay.game.rules import Rules, Score, Side


@dataclass(slots=True)
class Match:
    """A replayed match: its `rules`, `rounds`, `score` and `winner`, and its log's `source`, `player` and `date`."""

    rules: Rules
    source: str = ""
    """The name of the log that it came from."""
    player: str | None = None
    date: datetime.date | None = None
    score: Score | None = field(default=Score(0, 0))
    """The score after the last round, or None where it is unknown. Each round's deal holds the score before it."""
    rounds: list[Round] = field(default_factory=list)

    @property
    def winner(self) -> Side | None:
        return self.rules.winner(self.score)
