"""What a player does on the Follow screen, and the game's actions that each step stands for."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from ginreplay.game.cards import Card
from ginreplay.game.rules import Score
from ginreplay.logs.files import LONGEST_LINE
from ginreplay.logs.records import CardField, DrawnField, UpcardField
from ginreplay.practice import actions
from ginreplay.practice.actions import Action
from ginreplay.practice.game import Game, rules_showing

LONGEST_NOTE = LONGEST_LINE // 50  # Characters. However a note is written down, its line must stay readable.
_Points = Annotated[int, Field(ge=0, le=999_999)]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Start(_Model):
    """How a new match begins."""

    stock: int
    score: tuple[_Points, _Points] = (0, 0)

    def actions(self) -> list[Action]:
        rules = actions.SetRules(rules_showing(self.stock))
        return [rules, actions.StartAt(Score(*self.score))] if any(self.score) else [rules]


class Deal(_Model):
    do: Literal["deal"]
    hand: list[CardField]
    upcard: UpcardField
    start: Start | None = None

    def actions(self, game: Game) -> list[Action]:
        start = self.start.actions() if self.start else []
        if game.due == "upcard":
            return [actions.TurnUp(self.upcard)]
        return [*start, actions.Deal(self.hand, self.upcard)]


class Restate(_Model):
    do: Literal["restate"]
    hand: list[CardField]
    gone: list[CardField] = Field(default_factory=list)
    stock: int | None = None
    jokers_drawn: Literal[0, 1] = 0
    new_round: bool = False
    start: Start | None = None

    def actions(self, game: Game) -> list[Action]:
        start = self.start.actions() if self.start else []
        known = game.round.position.jokers_drawn if game.round and not self.new_round else 0
        jokers = None if self.jokers_drawn == known else self.jokers_drawn
        return [*start, actions.Restate(self.hand, self.gone, self.stock, jokers, self.new_round)]


class Tap(_Model):
    """A card that is held is thrown. Any other is drawn, after throwing the last one back if a discard is due."""

    do: Literal["tap"]
    card: DrawnField
    insist: bool = False
    """Even though it passes up gin."""

    def actions(self, game: Game) -> list[Action]:
        held = game.round.position.hand if game.round and game.due == "discard" else ()
        if isinstance(self.card, Card) and self.card in held:
            return [actions.Discard(self.card)]
        return [actions.DrawCard(self.card, throwing_back=True)]


class Knock(_Model):
    """Knock on the discard just made. If none has been, throw the card that gives gin, or else the one just drawn."""

    do: Literal["knock"]

    def actions(self, game: Game) -> list[Action]:
        if game.gin:
            return [actions.Knock(game.gin.card)]
        return [actions.Discard(), actions.Knock()] if game.due == "discard" else [actions.Knock()]


class Count(_Model):
    do: Literal["count"]
    count: NonNegativeInt

    def actions(self, game: Game) -> list[Action]:
        return [actions.Count(self.count)]


class SetScore(_Model):
    """The score after the last round, or before it if it is still being played."""

    do: Literal["score"]
    score: tuple[_Points, _Points]

    def actions(self, game: Game) -> list[Action]:
        score = Score(*self.score)
        return [actions.ScoreIs(score) if game.round and game.round.over else actions.Correct(score=score)]


class Turn(_Model):
    drawn: DrawnField
    discard: CardField | None = None
    knock: bool = False
    joker_first: bool = False

    @staticmethod
    def of(turn: actions.Turn) -> "Turn":
        return Turn(drawn=turn.drawn, discard=turn.discard, knock=turn.knock, joker_first=turn.joker_first)

    def played(self) -> actions.Turn:
        return actions.Turn(self.drawn, self.discard, self.knock, self.joker_first)


class Correct(_Model):
    """Put any number of turns in the place of each turn that is named, and mend the deal or the count."""

    do: Literal["correct"] = "correct"
    round: int | None = None
    turns: dict[int, list[Turn]] = Field(default_factory=dict)
    hand: list[CardField] | None = None
    upcard: UpcardField | None = None
    count: NonNegativeInt | None = None

    @staticmethod
    def of(correct: actions.Correct) -> "Correct":
        turns = {
            number: [Turn.of(new)] if isinstance(new, actions.Turn) else list(map(Turn.of, new or []))
            for number, new in correct.turns.items()
        }
        hand = None if correct.hand is None else list(correct.hand)
        return Correct(round=correct.round, turns=turns, hand=hand, upcard=correct.upcard)

    def actions(self, game: Game) -> list[Action]:
        turns: dict[int, actions.Turn | list[actions.Turn] | None] = {
            number: new[0].played() if len(new) == 1 else [turn.played() for turn in new]
            for number, new in self.turns.items()
        }
        return [actions.Correct(turns, self.hand, self.upcard, self.round, count=self.count)]


class Note(_Model):
    do: Literal["note"]
    text: str = Field(max_length=LONGEST_NOTE)
    turn: int | None = None
    round: int | None = None

    def actions(self, game: Game) -> list[Action]:
        return [actions.Note(self.text, self.turn, self.round)]


class Undo(_Model):
    do: Literal["undo"]

    def actions(self, game: Game) -> list[Action]:
        return [actions.Undo()]


class SeeAdvice(_Model):
    do: Literal["see-advice"]

    def actions(self, game: Game) -> list[Action]:
        return [actions.SeeAdvice()]


Step = Annotated[
    Deal | Restate | Tap | Knock | Count | SetScore | Correct | Note | Undo | SeeAdvice, Field(discriminator="do")
]
