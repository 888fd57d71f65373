"""The one reader of a position: from the arguments of `hint`, from its fields, or from a line of JSON."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs.cards import cards_in, parse_card
from ginreplay.logs.problems import JokerError, LogError, perhaps, quoted
from ginreplay.logs.records import CardField, HandField, ScoreField
from ginreplay.logs.scores import already_won
from ginreplay.logs.settings import AS_WRITTEN, RulesChoice, parse_number, parse_rules, parse_settings

_FIELDS = ("upcard", "discards", "jokers-drawn", "taken", "stock", "score")
_SWITCHES = ("json", "ascii", "debug", "no-plugins", "no-cache")
_OTHERS = ("why", "depth", "rollouts", "jobs", "advisor", "plugins-dir", "lang")
_OPTIONS = (*_FIELDS, "rules", "set", *_OTHERS, *_SWITCHES)
# $ ginreplay hint As 2s
_COMMAND = re.compile(r"\s*(?:[$>]\s+)?(?:(?:python3?(?:\s+-m|\s+run)?\s+)?(?:ginreplay\s+)?hint\s)?", re.IGNORECASE)
_LABEL = re.compile(r"\s*(?:hand|dealt|holding|手札)\s*[:：]", re.IGNORECASE)  # Hand: As 2s
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)+""")  # --score="20 30"
_OPTION = re.compile(r"--([a-z][a-z_-]*)(?:=(.*))?", re.DOTALL)  # --upcard=7c


class PositionRecord(BaseModel):
    """A position as `hint` takes it. Cards may be in any spelling."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    hand: HandField
    discards: HandField = ()
    jokers_drawn: StrictInt = 0
    upcard: CardField | None = None
    taken: CardField | None = None
    stock: StrictInt | None = Field(None, description="The pile as the table shows it, jokers included.")
    score: ScoreField | None = None


class Question(NamedTuple):
    """All that the arguments of `hint` say."""

    position: Position
    only_hand: bool
    """Whether nothing was said of the stock or of the cards gone, so that both are assumed."""
    why: Card | None
    options: dict[str, str]
    """The other options that take a value, such as depth."""


def read_position(described: str | Mapping[str, object], rules: Rules) -> Position:
    """A position from a line of JSON, or from its fields. Raises LogError or IllegalMoveError."""
    record = _record(described)
    if record.score and rules.winner(record.score):
        raise already_won(record.score, rules)
    position = Position(**{name: value for name, value in record if name != "stock"}, rules=rules)
    if record.stock is not None:
        return position.with_stock(record.stock)
    on_first_turn = position.upcard or (position.must_discard and not position.jokers_drawn)
    if position.discards or on_first_turn:
        return position
    return position.with_stock(position.stock - 1)  # The first turn has put one card out of play.


def parse_position(words: str, choice: RulesChoice = AS_WRITTEN) -> Position:
    """A position written as the arguments of `hint`, which is also how a position prints."""
    question = parse_question(words, choice)
    if name := "why" if question.why else next(iter(question.options), ""):
        raise LogError(tr("--{name} is no part of a position", name=name), mend=tr("leave it out"), word=f"--{name}")
    return question.position


def parse_question(words: str, choice: RulesChoice = AS_WRITTEN) -> Question:
    """The arguments of `hint`, with or without the command. Raises LogError or IllegalMoveError."""
    hand, given = _split(words)
    fields: dict[str, object] = {"hand": hand}
    for name in _FIELDS:
        if name == "discards" and name in given:
            fields[name] = " ".join(given[name])
        elif name in ("stock", "jokers-drawn") and name in given:
            fields[name.replace("-", "_")] = parse_number(given[name][-1], f"--{name}")
        elif name in given:
            fields[name] = given[name][-1]
    written = parse_rules(given["rules"][-1]) if "rules" in given else None
    rules = choice.apply(written).changed(parse_settings(given.get("set", [])))
    options = {name: given[name][-1] for name in _OTHERS if name in given}
    why = parse_card(options.pop("why")) if "why" in options else None
    return Question(read_position(fields, rules), fields.keys() <= {"hand", "score"}, why, options)


def _split(text: str) -> tuple[str, dict[str, list[str]]]:
    """The hand, and every value of each option."""
    text = _without(_COMMAND, re.sub(r"[\\`^]\r?\n", " ", text))  # A pasted command may be broken over lines.
    hand: list[str] = []
    given: dict[str, list[list[str]]] = {}
    value: list[str] | None = None  # Of the last option, while it takes words.
    hand_is_whole = False
    for word in _WORD.findall(text):
        word = word.replace('"', "").replace("'", "")
        if option := _OPTION.fullmatch(word):
            name = option[1].replace("_", "-")
            if name not in _OPTIONS:
                message = tr("a position has no option {word}", word=quoted(f"--{name}"))
                raise LogError(perhaps(message, f"--{name}", (f"--{known}" for known in _OPTIONS)), word=word)
            hand_is_whole = len(cards_in(_without(_LABEL, " ".join(hand))) or ()) >= HAND_SIZE
            value = None
            if name not in _SWITCHES:
                value = [] if option[2] is None else [option[2]]
                given.setdefault(name, []).append(value)
        elif value is not None and (hand_is_whole or not value):  # After the hand, a value needs no quotes.
            value.append(word)
        else:
            hand.append(word)
    for name, values in given.items():
        if not all(values):
            raise LogError(tr("--{name} needs a value", name=name), word=f"--{name}")
    return " ".join(hand), {name: [" ".join(words) for words in values] for name, values in given.items()}


def _without(start: re.Pattern[str], text: str) -> str:
    found = start.match(text)
    return text[found.end() :] if found else text


def _record(described: str | Mapping[str, object]) -> PositionRecord:
    try:
        if isinstance(described, str):
            return PositionRecord.model_validate_json(described)
        fields = dict(described)
        if isinstance(hand := fields.get("hand"), str):
            fields["hand"] = _without(_LABEL, hand)
        return PositionRecord.model_validate(fields)
    except ValidationError as invalid:
        details = invalid.errors()
        cause = details[0].get("ctx", {}).get("error")
        if isinstance(cause, JokerError):
            cause.mend = tr("leave the joker out, and say that one was drawn: --jokers-drawn 1")
        if isinstance(cause, LogError):
            raise cause from None
        complaints = (": ".join([*map(str, detail["loc"][:1]), detail["msg"]]) for detail in details)
        raise LogError("; ".join(complaints)) from None
