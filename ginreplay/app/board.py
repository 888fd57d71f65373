"""The board: any position, every move's value, and play on from there. Nothing here is saved."""

import random
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from ginreplay.analysis.hints import hint_at
from ginreplay.analysis.review import warn_of_engine
from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.engine import Effort
from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.moves import DRAW, Action, IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.game.rules import DEFAULT_PRESET, PRESETS
from ginreplay.logs import Problem, parse_rules
from ginreplay.logs.cards import parse_card
from ginreplay.logs.positions import parse_question, read_position
from ginreplay.logs.settings import parse_number
from ginreplay.verdicts.words import listed, percent, plural
from ginreplay.views.model import DecisionJson, HintJson, decision_model, hint_model, position_model
from ginreplay.views.model.shapes import PositionJson

_MOST_ROLLOUTS = 1000  # A link must not keep the engine from every other screen for many minutes.


class Setup(BaseModel):
    """A position as the editor holds it, which may not be whole yet. An empty text is one not given."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    hand: list[str] = []
    discards: list[str] = []
    upcard: str = ""
    taken: str = ""
    jokers_drawn: int = 0
    stock: str = ""
    score: str = ""
    rules: str = DEFAULT_PRESET

    @staticmethod
    def of(position: Position) -> "Setup":
        return Setup(
            hand=[card.code for card in position.hand],
            discards=[card.code for card in position.discards],
            upcard=position.upcard.code if position.upcard else "",
            taken=position.taken.code if position.taken else "",
            jokers_drawn=position.jokers_drawn,
            stock=str(position.stock) if position.forgotten else "",
            score=str(position.score or ""),
            rules=str(position.rules),
        )

    def position(self) -> Position:
        fields = {name: value for name, value in self if value and name != "rules"}
        if self.stock:
            fields["stock"] = parse_number(self.stock, "the stock")
        return read_position(fields, parse_rules(self.rules))


class Checked(Reply):
    position: PositionJson | None
    missing: str = ""
    """What is still to be tapped, if there is no position yet."""
    presets: tuple[str, ...] = tuple(PRESETS)


class Check(Request):
    """The position that has been set up so far."""

    setup: Setup

    def answer(self, library: Library) -> Checked:
        held = len(self.setup.hand)
        if held >= HAND_SIZE:
            return Checked(position=position_model(self.setup.position()))
        if not held:
            return Checked(position=None, missing="Tap the cards of the hand: ten, or eleven after a draw.")
        return Checked(position=None, missing=f"The hand needs {plural(HAND_SIZE - held, 'more card')}.")


class Shown(Reply):
    position: PositionJson
    setup: Setup
    may_draw: bool


class Read(Request):
    """A position from the arguments of `hint`, to show while the engine thinks."""

    position: str

    def answer(self, library: Library) -> Shown:
        position = parse_question(self.position).position
        return Shown(position=position_model(position), setup=Setup.of(position), may_draw=position.allows(DRAW))


class Advised(Reply):
    hint: HintJson
    why: str | None
    """The card that `--why` asks about."""
    warnings: list[str]


class Advise(Request):
    thinks = True
    position: str

    def answer(self, library: Library) -> Advised:
        question = parse_question(self.position)
        problems: list[Problem] = []
        warn_of_engine(question.position.rules, "ginreplay", problems.append)
        position, why = question.position, question.why
        effort = _effort(question.options, library.effort)
        model = hint_model(hint_at(position, effort, library.panel(problems.append), why=why))
        warnings = [problem.message for problem in problems]
        if question.only_hand or position.forgotten:
            warnings.append(f"assuming {model['shown']['assumed']}")
        if unused := [f"--{name}" for name in question.options if name not in ("depth", "rollouts")]:
            warnings.append(f"the board does not use {listed(unused, 'or')}")
        return Advised(hint=model, why=why.code if why else None, warnings=warnings)


def _effort(options: dict[str, str], usual: Effort) -> Effort:
    asked = {name: parse_number(options[name], f"--{name}") for name in ("depth", "rollouts") if name in options}
    if asked.get("rollouts", 0) > _MOST_ROLLOUTS:
        raise RefusedError(f"the board plays a move out at most {_MOST_ROLLOUTS} times", "'ginreplay hint' can do more")
    try:
        return replace(usual, **asked)
    except ValueError:
        raise RefusedError("--depth is 0, 1 or 2, and --rollouts is at least 2") from None


class MoveRequest(Request):
    action: Action
    card: str | None = None

    @property
    def move(self) -> Move:
        return Move(self.action, parse_card(self.card) if self.card else None)


class Explained(Reply):
    decision: DecisionJson


class Explain(MoveRequest):
    """A reviewed move again, with the reasons for all its options, which a whole review leaves out."""

    thinks = True
    position: str

    def answer(self, library: Library) -> Explained:
        position = parse_question(self.position).position
        position.check(self.move)
        return Explained(decision=decision_model(library.reviewer.decision(Choice(1, None, position, self.move))))


class Moved(Reply):
    news: str
    position: str | None = None
    """Where the move leads. A joker or a knock leads to no choice, and gives only the `table` to show."""
    table: PositionJson | None = None
    drawn: str | None = None
    over: bool = False


class Play(MoveRequest):
    """Any move but a draw from the stock."""

    position: str

    def answer(self, library: Library) -> Moved:
        position, move = parse_question(self.position).position, self.move
        after = position.after(move)
        if move.action == "knock":
            return Moved(news=_knock_words(after), table=position_model(after), over=True)
        if move.action == "discard":
            return Moved(news=f"You threw {move.card}.", position=str(after))
        if after.taken:
            return Moved(news=f"You took {after.taken}.", position=str(after), drawn=after.taken.code)
        raise RefusedError("say which card is drawn")


def _knock_words(position: Position) -> str:
    deadwood = position.melds.deadwood
    odds = position.knock_odds(deadwood)
    knock = f"A knock with deadwood {deadwood}" if deadwood else "Gin"
    words = f"{knock} ends the round. It scores {odds.value:+z.1f} points on average"
    if odds.undercut_chance:
        return f"{words}, and is undercut {percent(odds.undercut_chance)} of the time."
    return f"{words}."


class Draw(Request):
    """Draw this `card`, or with none one at random. After the first joker, ask again with `after_joker`."""

    position: str
    card: str | None = None
    after_joker: bool = False

    def answer(self, library: Library) -> Moved:
        position = parse_question(self.position).position.after(DRAW)
        if self.after_joker:
            position = replace(position, jokers_drawn=position.jokers_drawn + 1)
        card = self._drawn(position)
        if isinstance(card, Card):
            if not position.cards_left:
                raise IllegalMoveError("only jokers are left in the stock")
            after = replace(position, hand=(*position.hand, card))
            return Moved(news=f"You drew {card}.", position=str(after), drawn=card.code)
        if not position.jokers_drawn:
            table = position_model(replace(position, jokers_drawn=1))
            return Moved(news="The first joker is set aside. Draw again.", table=table, drawn=JOKER)
        news = f"The second joker ends the round. The Joker scores your deadwood, {position.melds.deadwood}."
        return Moved(news=news, table=position_model(position), drawn=JOKER, over=True)

    def _drawn(self, position: Position) -> Card | Joker:
        if self.card:
            return JOKER if self.card == JOKER else parse_card(self.card)
        # Any of the unseen cards may be the forgotten ones, so all are equally likely.
        return JOKER if random.randrange(position.stock) < position.jokers_left else random.choice(position.unseen)


REQUESTS = {"check": Check, "read": Read, "advise": Advise, "explain": Explain, "play": Play, "draw": Draw}
