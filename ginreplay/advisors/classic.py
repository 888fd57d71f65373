"""The textbook way to play, as a yardstick."""

from collections.abc import Iterator
from itertools import combinations

from pydantic import Field

from ginreplay.advisors.hooks import Advisor
from ginreplay.game.melds import HAND_SIZE, deadwood
from ginreplay.game.moves import DRAW, TAKE, Move
from ginreplay.game.position import Position
from ginreplay.language import tr
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import move_label


class Classic(Advisor):
    """Plays for the least deadwood, as most bots do. It runs only when named."""

    name = "classic"
    knock_at: int | None = Field(None, ge=0, description="Knock at this deadwood or less. Unset: whenever it may.")

    def rank_moves(self, position: Position) -> list[Move]:
        if position.upcard:
            least = min(deadwood((*kept, position.upcard)) for kept in combinations(position.hand, HAND_SIZE - 1))
            return [TAKE, DRAW] if least < deadwood(position.hand) else [DRAW, TAKE]

        left = {move: deadwood(position.kept(move)) for move in position.legal_moves}
        # Of two moves that leave the same deadwood, the one that throws the higher card comes first.
        moves = sorted(left, key=lambda move: (left[move], -move.card.rank if move.card else 0))
        knocks = [move for move in moves if move.action == "knock"]
        wanted = [move for move in knocks if self.knock_at is None or left[move] <= self.knock_at]
        playing_on = [move for move in moves if move.action != "knock"]
        return wanted + playing_on + knocks[len(wanted) :]

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        move = self.rank_moves(decision.position)[0]
        if move != decision.played:
            data = {"action": move.action, "card": move.card}
            label = move_label(decision.evaluation.option(move))
            yield Finding(kind="differs", message=tr("For the least deadwood: {move}.", move=label), data=data)
