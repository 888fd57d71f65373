"""The textbook way to play, as a yardstick."""

from collections.abc import Iterator
from itertools import combinations

from pydantic import Field

from ginreplay.advisors.hooks import Advisor
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.game.moves import DRAW, TAKE, Move
from ginreplay.game.position import Position
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision


class Classic(Advisor):
    """Plays for the least deadwood, as most bots do. It runs only when named."""

    name = "classic"
    knock_at: int | None = Field(None, ge=0, description="Knock at this deadwood or less. Unset: whenever it may.")

    def rank_moves(self, position: Position) -> list[Move]:
        if position.upcard:
            least = min(deadwood((*kept, position.upcard)) for kept in combinations(position.hand, HAND_SIZE - 1))
            return [TAKE, DRAW] if least < deadwood(position.hand) else [DRAW, TAKE]

        def order(move: Move) -> tuple[int, int, int]:
            left = deadwood(position.kept(move))
            wanted = self.knock_at is None or left <= self.knock_at
            return 0 if move.action != "knock" else -1 if wanted else 1, left, -move.card.rank if move.card else 0

        return sorted(position.legal_moves, key=order)

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        move = self.rank_moves(decision.position)[0]
        if move != decision.played:
            data = {"action": move.action, "card": move.card}
            yield Finding(kind="differs", message=f"Playing for the least deadwood would {move}.", data=data)
