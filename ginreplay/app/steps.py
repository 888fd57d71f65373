"""How a followed match begins."""

from pydantic import BaseModel

from ginreplay.game.rules import Score
from ginreplay.logs.files import LONGEST_LINE
from ginreplay.logs.records import ScoreField
from ginreplay.practice.actions import Action, SetRules, StartAt
from ginreplay.practice.game import rules_showing

LONGEST_NOTE = LONGEST_LINE // 50  # Characters. However a note is written down, its line must stay readable.


class Start(BaseModel):
    stock: int
    score: ScoreField = Score(0, 0)

    def actions(self) -> list[Action]:
        rules = SetRules(rules=rules_showing(self.stock))
        return [rules, StartAt(score=self.score)] if any(self.score) else [rules]
