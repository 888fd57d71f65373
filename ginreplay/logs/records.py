"""What a log says, before any of it is checked against the rules. Readers make these; a JSON log stores them."""

import datetime
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal, Self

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

from ginreplay.game.cards import DECK, JOKER, Card, Joker, code_of
from ginreplay.game.holding import Holding
from ginreplay.game.rules import ALLOWED, PRESETS, Rules, Score
from ginreplay.language import tr
from ginreplay.logs.cards import parse_card, parse_cards
from ginreplay.logs.dates import parse_date
from ginreplay.logs.problems import LAST_LINE, LogError, harmless
from ginreplay.logs.settings import parse_number, parse_rules, parse_settings
from ginreplay.logs.sides import parse_score
from ginreplay.logs.words import UNSEEN, WORDS, fold

FORGOTTEN: Final = "?"
Forgotten = Literal["?"]
HEADERS: Final = ("player", "date", "rules", "seed")  # They hold until they are changed.
LONGEST_NAME = 1000  # Characters. A name must fit a line in every format.
LONGEST_NOTE = 10_000  # Characters kept of a note, so that a turn with several still fits a line.

_CARDS: Final = {card.code: card for card in DECK}


def _card(value: object) -> Card:
    if isinstance(value, str):
        return _CARDS.get(value) or parse_card(value)
    if isinstance(value, Card):
        return value
    raise LogError(tr('a card is written as text, such as "As"'))


def _drawn(value: object) -> Card | Joker | Forgotten:
    if isinstance(value, str) and value not in _CARDS:
        kind, _ = WORDS.get(fold(value).strip(), ("", ""))
        if kind in ("joker", "forgotten"):
            return JOKER if kind == "joker" else FORGOTTEN
    return _card(value)


def _upcard(value: object) -> Card | Forgotten:
    drawn = _drawn(value)
    return _card(value) if drawn == JOKER else drawn


def _action(value: object) -> object:
    if not isinstance(value, str):
        return value
    word = value if value in WORDS else fold(value).strip(" .")
    kind, _ = WORDS.get(word, (word, ""))
    return kind


def _hand(value: object) -> tuple[Card, ...]:
    if isinstance(value, str):
        return parse_cards(value)
    if isinstance(value, Iterable) and not isinstance(value, dict):
        return tuple(map(_card, value))
    raise LogError(tr("a hand is a list of cards"))


def _score(value: object) -> Score:
    if isinstance(value, str):
        return parse_score(value)
    if isinstance(value, dict) and value.keys() == {"player", "joker"}:
        value = value["player"], value["joker"]
    if isinstance(value, tuple | list) and len(value) == 2:
        return parse_score("-".join(str(_whole(points)) for points in value))
    raise LogError(tr("a score reads {example}", example='{"player": 39, "joker": 0}'))


def _rules(value: object) -> Rules:
    if isinstance(value, str):
        return parse_rules(value)
    if isinstance(value, dict):
        settings = [f"{name}={setting}" for name, setting in value.items() if name != "name"]
        return parse_rules(str(value.get("name", Rules().name))).changed(parse_settings(settings))
    if isinstance(value, Rules):
        return value
    raise LogError(tr("rules read {example}", example='{"name": "two-jokers", "knock_limit": 10}'))


def _date(value: object) -> datetime.date:
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if isinstance(value, str):
        return parse_date(value)
    raise LogError(tr('a date is written as text, such as "2026-12-20"'))


def _whole(value: object) -> int:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        return parse_number(str(value))
    raise LogError(tr("this must be a whole number"))


def _text_or_none(value: object) -> object:
    return "" if value is None else value


def plain_name(name: str) -> str | None:
    """A player's name as one line of plain text, or None for no name."""
    plain = harmless(name.replace("\xa0", " ")).strip()
    if len(plain) > LONGEST_NAME:
        raise LogError(tr("a name can be at most {limit} characters long", limit=LONGEST_NAME))
    return plain or None


def plain_note(note: str) -> str:
    """A player's note as one line of plain text."""
    return harmless(" ".join(UNSEEN.sub("", note).replace("\ufeff", " ").split()))[:LONGEST_NOTE].strip()


def _stored(kind: Any, read: Any, write: Any, schema: dict[str, Any]) -> Any:
    """A type of the game as a field: how it is read, how JSON stores it, and its schema."""
    writer = core_schema.plain_serializer_function_ser_schema(write)
    reader = GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(read, serialization=writer))
    return Annotated[kind, reader, WithJsonSchema(schema)]


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


if TYPE_CHECKING:
    CardField = Card
    HandField = tuple[Card, ...]
    ScoreField = Score
    RulesField = Rules
    DateField = datetime.date
    NumberField = int
    DrawnField = Card | Joker | Forgotten
    UpcardField = Card | Forgotten
else:
    _CODE = {"type": "string", "pattern": "^[A2-9TJQK][shdc]$"}
    _SETTINGS = {
        name: {"type": "integer", "minimum": allowed[0], "maximum": allowed[-1]}
        if isinstance(allowed, range)
        else {"enum": list(allowed)}
        for name, allowed in ALLOWED.items()
    }
    CardField = _stored(Card, _card, code_of, _CODE)
    DrawnField = _stored(Card | Joker | Forgotten, _drawn, code_of, {"anyOf": [_CODE, {"enum": [JOKER, FORGOTTEN]}]})
    UpcardField = _stored(Card | Forgotten, _upcard, code_of, {"anyOf": [_CODE, {"const": FORGOTTEN}]})
    HandField = _stored(
        tuple[Card, ...], _hand, lambda hand: list(map(code_of, hand)), {"type": "array", "items": _CODE}
    )
    ScoreField = _stored(
        Score,
        _score,
        Score._asdict,
        _object({side: {"type": "integer", "minimum": 0} for side in Score._fields}, list(Score._fields)),
    )
    RulesField = _stored(
        Rules,
        _rules,
        lambda rules: {"name": rules.preset_name, **rules.changes},
        _object({"name": {"enum": list(PRESETS)}, **_SETTINGS}, []),
    )
    NumberField = _stored(int, _whole, int, {"type": "integer"})
    DateField = _stored(datetime.date, _date, datetime.date.isoformat, {"type": "string", "format": "date"})


_Note = Annotated[str, BeforeValidator(_text_or_none), AfterValidator(plain_note)]
_LineNumber = Annotated[int, Field(le=LAST_LINE, ge=-LAST_LINE)]


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)


class MoveRecord(_Record):
    """One action. A draw of "?" is a whole turn: a forgotten card, thrown straight back.

    To "restate" is to say where the round stands, after turns that were not written down.
    """

    action: Annotated[Literal["take", "draw", "discard", "knock", "gin", "restate"], BeforeValidator(_action)]
    card: DrawnField | None = Field(None, description="A take may leave it out. On a knock or gin, it is the discard.")
    hand: HandField | None = Field(None, description="In a restate: the ten cards now held.")
    gone: HandField = Field((), description="In a restate: more cards that are out of play.")
    stock: NumberField | None = Field(None, description="In a restate: the size of the stock, jokers included.")
    jokers_drawn: NumberField | None = Field(None, description="In a restate: 0 or 1.")
    assisted: bool = Field(False, description="Marks the whole turn as played with advice.")
    note: _Note = Field("", description="The player's note on the turn.")
    line: SkipJsonSchema[_LineNumber | None] = Field(None, exclude=True)

    @property
    def holding(self) -> Holding:
        return Holding(self.hand, self.gone, self.stock, self.jokers_drawn)

    @model_validator(mode="after")
    def _fields_fit(self) -> Self:
        restates = self.hand is not None or self.gone or self.stock is not None or self.jokers_drawn is not None
        if self.action == "restate":
            if not restates or self.card or self.assisted or self.note:
                raise LogError(tr("a restate gives a hand, gone, stock or jokers_drawn, and nothing else"))
        elif restates:
            raise LogError(tr("only a restate can give a hand, gone, stock or jokers_drawn"))
        if self.card is None and self.action in ("draw", "discard"):
            raise LogError(
                tr("a draw must name its card") if self.action == "draw" else tr("a discard must name its card")
            )
        if isinstance(self.card, str) and self.action != "draw":
            raise LogError(
                tr("only a draw can name '{word}'", word=self.card),
                mend=tr("a joker or a forgotten card is never held"),
            )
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
    line: SkipJsonSchema[_LineNumber | None] = Field(None, exclude=True)
    lines: SkipJsonSchema[dict[str, _LineNumber]] = Field(default_factory=dict, exclude=True)
    """The line of each field that is not on the round's own `line`."""

    def line_of(self, field: str) -> int | None:
        return self.lines.get(field, self.line)

    def marks_new_match(self, player: str | None, rules: Rules | None) -> bool:
        """Whether it starts a match at any score, given the player and the rules of the round before."""
        return self.number == 1 or self.player not in (None, player) or self.rules not in (None, rules)


class NextHeading(Heading):
    """The end of a log that is still being written: the next round's headers, and a hand that awaits its upcard."""

    hand: HandField | None = None


class RoundRecord(Heading):
    """A round: its deal, its moves in order, and any headers and scores that are written with it."""

    hand: HandField
    upcard: UpcardField = Field(description='"?" is an upcard that was declined and forgotten, or never seen.')
    joined: bool = Field(False, description='The hand was held in the middle of the round. The upcard is then "?".')
    moves: tuple[MoveRecord, ...] = ()
    joker_deadwood: NumberField | None = Field(None, description="The count made after a knock.")

    @model_validator(mode="after")
    def _joined_has_no_upcard(self) -> Self:
        if self.joined and self.upcard != FORGOTTEN:
            raise LogError(tr("a round that is joined late has no upcard"), mend=tr('write "?"'), field="joined")
        return self


class LogRecord(_Record):
    """A ginreplay log in JSON."""

    format: Literal[1, 2]
    rounds: list[RoundRecord]
