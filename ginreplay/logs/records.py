"""What a log says, before any of it is checked against the rules. Readers make these; a JSON log stores them."""

import datetime
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal, NamedTuple, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import core_schema

from ginreplay.game.cards import DECK, JOKER, Card, Joker
from ginreplay.game.rules import ALLOWED, PRESETS, Rules, Score
from ginreplay.logs.cards import parse_card, parse_cards
from ginreplay.logs.dates import parse_date
from ginreplay.logs.problems import LogError, harmless
from ginreplay.logs.settings import parse_number, parse_rules, parse_score, parse_settings
from ginreplay.logs.words import WORDS, fold

FORGOTTEN: Final = "?"
Forgotten = Literal["?"]
LONGEST_NAME = 1000  # Characters. A name must fit a line in every format.

_CARDS: Final = {card.code: card for card in DECK}


def _card(value: object) -> Card:
    if isinstance(value, str):
        return _CARDS.get(value) or parse_card(value)
    if isinstance(value, Card):
        return value
    raise LogError('a card is written as text, such as "As"')


def _drawn(value: object) -> Card | Joker | Forgotten:
    if isinstance(value, str) and value not in _CARDS:
        kind, _ = WORDS.get(fold(value).strip(), ("", ""))
        if kind in ("joker", "forgotten"):
            return JOKER if kind == "joker" else FORGOTTEN
    return _card(value)


def _action(value: object) -> object:
    if not isinstance(value, str):
        return value
    kind, _ = WORDS.get(value) or WORDS.get(fold(value).strip(" ."), (value, ""))
    return kind


def _hand(value: object) -> tuple[Card, ...]:
    if isinstance(value, str):
        return parse_cards(value)
    if isinstance(value, Iterable) and not isinstance(value, dict):
        return tuple(map(_card, value))
    raise LogError("a hand is a list of cards")


def _score(value: object) -> Score:
    if isinstance(value, str):
        return parse_score(value)
    if isinstance(value, dict) and value.keys() == {"player", "joker"}:
        value = value["player"], value["joker"]
    if isinstance(value, tuple | list) and len(value) == 2:
        return parse_score("-".join(str(_whole(points)) for points in value))
    raise LogError('a score reads {"player": 39, "joker": 0}')


def _rules(value: object) -> Rules:
    if isinstance(value, str):
        return parse_rules(value)
    if isinstance(value, dict):
        settings = [f"{name}={setting}" for name, setting in value.items() if name != "name"]
        return parse_rules(str(value.get("name", Rules().name))).changed(parse_settings(settings))
    if isinstance(value, Rules):
        return value
    raise LogError('rules read {"name": "two-jokers", "knock_limit": 10}')


def _date(value: object) -> datetime.date:
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if isinstance(value, str):
        return parse_date(value)
    raise LogError('a date is written as text, such as "2026-12-20"')


def _whole(value: object) -> int:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        return parse_number(str(value), "this")
    raise LogError("this must be a whole number")


def plain_name(name: str) -> str | None:
    """A player's name as one line of plain text, or None for no name."""
    plain = harmless(name.replace("\xa0", " ")).strip()
    if len(plain) > LONGEST_NAME:
        raise LogError(f"a name can be at most {LONGEST_NAME} characters long")
    return plain or None


def _stored(kind: Any, read: Any, write: Any, schema: dict[str, Any]) -> Any:
    """A type of the game as a field: how it is read, how JSON stores it, and its schema."""
    writer = core_schema.plain_serializer_function_ser_schema(write)
    reader = GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(read, serialization=writer))
    return Annotated[kind, reader, WithJsonSchema(schema)]


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _code(card: Card | str) -> str:
    return card.code if isinstance(card, Card) else card


if TYPE_CHECKING:
    CardField = Card
    HandField = tuple[Card, ...]
    ScoreField = Score
    RulesField = Rules
    DateField = datetime.date
    NumberField = int
    DrawnField = Card | Joker | Forgotten
else:
    _CODE = {"type": "string", "pattern": "^[A2-9TJQK][shdc]$"}
    _SETTINGS = {
        name: {"type": "integer", "minimum": allowed[0], "maximum": allowed[-1]}
        if isinstance(allowed, range)
        else {"enum": list(allowed)}
        for name, allowed in ALLOWED.items()
    }
    CardField = _stored(Card, _card, _code, _CODE)
    DrawnField = _stored(Card | Joker | Forgotten, _drawn, _code, {"anyOf": [_CODE, {"enum": [JOKER, FORGOTTEN]}]})
    HandField = _stored(tuple[Card, ...], _hand, lambda hand: list(map(_code, hand)), {"type": "array", "items": _CODE})
    ScoreField = _stored(
        Score,
        _score,
        Score._asdict,
        _object({side: {"type": "integer", "minimum": 0} for side in Score._fields}, list(Score._fields)),
    )
    RulesField = _stored(
        Rules,
        _rules,
        lambda rules: {"name": rules.name, **rules.changes},
        _object({"name": {"enum": list(PRESETS)}, **_SETTINGS}, []),
    )
    NumberField = _stored(int, _whole, int, {"type": "integer"})
    DateField = _stored(datetime.date, _date, datetime.date.isoformat, {"type": "string", "format": "date"})


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class MoveRecord(_Record):
    """One action. A draw of "?" is a whole turn: a forgotten card, thrown straight back."""

    action: Annotated[Literal["take", "draw", "discard", "knock", "gin"], BeforeValidator(_action)]
    card: DrawnField | None = Field(None, description="A take may leave it out. On a knock or gin, it is the discard.")
    assisted: bool = Field(False, description="Marks the whole turn as played with advice.")
    line: SkipJsonSchema[int | None] = Field(None, exclude=True)

    @model_validator(mode="after")
    def _card_fits(self) -> Self:
        if self.card is None and self.action in ("draw", "discard"):
            raise LogError(f"a {self.action} must name its card")
        if isinstance(self.card, str) and self.action != "draw":
            raise LogError(f"only a draw can name '{self.card}'", mend="a joker or a forgotten card is never held")
        return self


class Heading(_Record):
    """What a log says about a round beside its cards. A header that is left out carries over from the round before."""

    player: Annotated[str, AfterValidator(plain_name)] | None = None
    date: DateField | None = None
    rules: RulesField | None = None
    seed: NumberField | None = Field(None, description="The shuffle of a game played in ginreplay.")
    number: NumberField | None = Field(None, description="The round's number. Round 1 starts a match.")
    start_score: ScoreField | None = Field(None, description="Starts a match at this score.")
    score: ScoreField | None = Field(None, description="The match score after the round, as a check.")
    line: SkipJsonSchema[int | None] = Field(None, exclude=True)
    lines: SkipJsonSchema[dict[str, int]] = Field(default_factory=dict, exclude=True)
    """The line of each field that is not on the round's own `line`."""

    def line_of(self, field: str) -> int | None:
        return self.lines.get(field, self.line)


class RoundRecord(Heading):
    """A round: its deal, its moves in order, and any headers and scores that are written with it."""

    hand: HandField
    upcard: CardField
    moves: tuple[MoveRecord, ...] = ()
    joker_deadwood: NumberField | None = Field(None, description="The count made after a knock.")


class LogRecord(_Record):
    """A ginreplay log in JSON."""

    format: Literal[1]
    rounds: list[RoundRecord]


class Row(NamedTuple):
    """The moves that one line of a text or CSV log holds, as card codes and words. What is absent is empty."""

    verb: str = ""
    draw: str = ""
    discard: str = ""
    knock: str = ""
    assisted: bool = False


def rows(round: RoundRecord) -> Iterator[Row]:
    """The moves of a legal round, a turn at a time. A joker has a row to itself."""
    row = Row()
    for move in round.moves:
        if move.action in ("take", "draw"):
            if row.draw:
                yield row
            card = move.card or round.upcard
            verb = "take" if card is round.upcard else "draw"
            row = Row(verb, _code(card), FORGOTTEN if card == FORGOTTEN else "")
        elif move.card:
            row = row._replace(discard=_code(move.card))
        if move.action in ("knock", "gin"):
            row = row._replace(knock=move.action)
        if move.assisted:
            row = row._replace(assisted=True)
    if row.draw:
        yield row
