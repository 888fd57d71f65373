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
from ginreplay.language import either, sentences, tr, trn
from ginreplay.logs import Problem, parse_rules
from ginreplay.logs.cards import parse_card
from ginreplay.logs.positions import parse_question, read_position
from ginreplay.logs.settings import parse_number
from ginreplay.verdicts.words import percent
from ginreplay.views.model.basics import position_model
from ginreplay.views.model.decisions import decision_model
from ginreplay.views.model.hints import hint_model
from ginreplay.views.model.shapes import DecisionJson, HintJson, PositionJson
from ginreplay.views.summary import rules_label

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
            fields["stock"] = parse_number(self.stock)
        return read_position(fields, parse_rules(self.rules))


class Checked(Reply):
    position: PositionJson | None
    missing: str
    """What is still to be tapped, if there is no position yet."""
    presets: dict[str, str]
    """The label of each, by its name."""


class CheckSetup(Request):
    """The position that has been set up so far."""

    setup: Setup

    def answer(self, library: Library) -> Checked:
        short = HAND_SIZE - len(self.setup.hand)
        presets = {name: rules_label(rules) for name, rules in PRESETS.items()}
        if short <= 0:
            return Checked(position=position_model(self.setup.position()), missing="", presets=presets)
        if self.setup.hand:
            missing = trn("The hand needs {count} more card.", "The hand needs {count} more cards.", short)
        else:
            missing = tr("Tap the cards of the hand: ten, or eleven after a draw.")
        return Checked(position=None, missing=missing, presets=presets)


class Shown(Reply):
    position: PositionJson
    setup: Setup
    may_draw: bool
    rules: str


class ReadPosition(Request):
    """A position from the arguments of `hint`, to show while the engine thinks."""

    position: str

    def answer(self, library: Library) -> Shown:
        position = parse_question(self.position).position
        return Shown(
            position=position_model(position),
            setup=Setup.of(position),
            may_draw=position.allows(DRAW),
            rules=rules_label(position.rules),
        )


class Advised(Reply):
    hint: HintJson
    why: str | None
    """The card that `--why` asks about."""
    warnings: list[str]


class AdviseOnPosition(Request):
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
            warnings.append(tr("Assuming {facts}.", facts=model["shown"]["assumed"]))
        if unused := [f"--{name}" for name in question.options if name not in ("depth", "rollouts")]:
            warnings.append(tr("The board does not use {options}.", options=either(unused)))
        return Advised(hint=model, why=why.code if why else None, warnings=warnings)


def _effort(options: dict[str, str], usual: Effort) -> Effort:
    asked = {name: parse_number(options[name], f"--{name}") for name in ("depth", "rollouts") if name in options}
    if asked.get("rollouts", 0) > _MOST_ROLLOUTS:
        raise RefusedError(tr("The board plays a move out at most {count} times.", count=_MOST_ROLLOUTS))
    try:
        return replace(usual, **asked)
    except ValueError:
        raise RefusedError(tr("--depth is 0, 1 or 2, and --rollouts is at least 2.")) from None


class MoveRequest(Request):
    action: Action
    card: str | None = None

    @property
    def move(self) -> Move:
        return Move(self.action, parse_card(self.card) if self.card else None)


class Explained(Reply):
    decision: DecisionJson


class ExplainMove(MoveRequest):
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


class PlayOn(MoveRequest):
    """Any move but a draw from the stock."""

    position: str

    def answer(self, library: Library) -> Moved:
        position, move = parse_question(self.position).position, self.move
        after = position.after(move)
        if move.action == "knock":
            return Moved(news=_knock_words(after), table=position_model(after), over=True)
        if move.action == "discard":
            return Moved(news=tr("You threw {card}.", card=move.card), position=str(after))
        if after.taken:
            return Moved(news=tr("You took {card}.", card=after.taken), position=str(after), drawn=after.taken.code)
        raise RefusedError(tr("Say which card is drawn."))


def _knock_words(position: Position) -> str:
    deadwood = position.melds.deadwood
    odds = position.knock_odds(deadwood)
    points = f"{odds.value:+z.1f}"
    ending = (
        tr("A knock with deadwood {count} ends the round.", count=deadwood) if deadwood else tr("Gin ends the round.")
    )
    if odds.undercut_chance:
        chance = percent(odds.undercut_chance)
        worth = tr(
            "It scores {points} points on average, and is undercut {chance} of the time.", points=points, chance=chance
        )
    else:
        worth = tr("It scores {points} points on average.", points=points)
    return sentences(ending, worth)


class DrawOn(Request):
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
                raise IllegalMoveError(tr("Only jokers are left in the stock."))
            after = replace(position, hand=(*position.hand, card))
            return Moved(news=tr("You drew {card}.", card=card), position=str(after), drawn=card.code)
        if not position.jokers_drawn:
            table = position_model(replace(position, jokers_drawn=1))
            return Moved(news=tr("The first joker is set aside. Draw again."), table=table, drawn=JOKER)
        news = tr(
            "The second joker ends the round. The Joker scores your deadwood, {count}.", count=position.melds.deadwood
        )
        return Moved(news=news, table=position_model(position), drawn=JOKER, over=True)

    def _drawn(self, position: Position) -> Card | Joker:
        if self.card:
            return JOKER if self.card == JOKER else parse_card(self.card)
        # Any of the unseen cards may be the forgotten ones, so all are equally likely.
        return JOKER if random.randrange(position.stock) < position.jokers_left else random.choice(position.unseen)


REQUESTS = {
    "check": CheckSetup,
    "read": ReadPosition,
    "advise": AdviseOnPosition,
    "explain": ExplainMove,
    "play": PlayOn,
    "draw": DrawOn,
}
