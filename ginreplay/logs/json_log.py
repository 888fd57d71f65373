"""The JSON log: its reader, which finds the line of every round and move, and its writer."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ginreplay.language import tr
from ginreplay.logs.files import LINE_END
from ginreplay.logs.problems import LogError, NoLogError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, Heading, LogRecord, MoveRecord, RoundRecord
from ginreplay.logs.settings import FORMAT, MOST_DIGITS, check_format

DEEPEST = 32  # Levels of nesting. A log needs five.

_START = re.compile(r'[\s\ufeff]*(?:(?://|```).*\n\s*)*(?:\{\s*(?:["\'}/]|\w+\s*:|$)|\[\s*[\[{"\]])')  # {"format": 2
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[{{}}\[\]]")
# What people add when they edit JSON or paste it: comments, a Markdown fence, and a comma after the last item.
_STRING_OR_EXTRA = re.compile(rf"({_STRING})|//[^\r\n]*|```\w*|,(?=\s*[}}\]])")
_NOTE = re.compile(rf'"note"\s*:\s*({_STRING}|null)')  # "note": "too high"
_SPACE = re.compile(r"[\s\ufeff]*")
_FIELD_ORDER = ("player", "date", "rules", "seed", "number", "start_score", "hand", "upcard", "joined", "moves")


class JsonReader:
    """Reads the records as they are stored."""

    name = "json"

    def recognises(self, text: str) -> bool:
        return bool(_START.match(text))

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        source = _JsonText(text)
        for index, log in enumerate(source.documents()):
            rounds = _rounds(log, source)
            start = source.offset(log, "rounds")
            for place, round in enumerate(rounds):
                if not isinstance(round, _Object):
                    yield source.place(LogError(tr("each of the rounds must be an object")), start)
                    continue
                if index and not place:
                    round.setdefault("number", 1)  # Logs that were joined hold separate matches.
                yield from _read_round(round, source)


class _Object(dict[str, Any]):
    """A JSON object that knows where it lies in the text, and which key it repeats, if any."""

    __slots__ = ("end", "repeated", "start")
    start: int
    end: int
    repeated: str


class _JsonText:
    """JSON text. The json module keeps no places, so the braces are matched up with its objects as they close."""

    def __init__(self, text: str) -> None:
        self.text = _STRING_OR_EXTRA.sub(lambda found: found[1] or " " * len(found[0]), text)
        self._starts = [0, *(found.end() for found in LINE_END.finditer(text))]
        # Broken JSON that never mentions a log's fields belongs to some other program.
        self._error = LogError if re.search(r"""["'](?:rounds|upcard)["']""", text) else NoLogError

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def offset(self, object: _Object, key: str) -> int:
        found = re.compile(rf'"{re.escape(key)}"\s*:').search(self.text, object.start, object.end)
        return found.start() if found else object.start

    def place(self, error: LogError, offset: int) -> LogError:
        error.line = self.line(offset)
        error.column = offset - self._starts[error.line - 1]
        return error

    def documents(self) -> Iterator[Any]:
        spans = iter(self._spans())

        def placed(pairs: list[tuple[str, Any]]) -> _Object:
            object = _Object(pairs)
            object.start, object.end = next(spans, (0, 0))
            object.repeated = Counter(key for key, _ in pairs).most_common(1)[0][0] if len(object) < len(pairs) else ""
            return object

        decoder = json.JSONDecoder(object_pairs_hook=placed, parse_int=_integer)
        at = 0
        while (space := _SPACE.match(self.text, at)) and (at := space.end()) < len(self.text):
            try:
                document, at = decoder.raw_decode(self.text, at)
            except json.JSONDecodeError as error:
                cause = error.msg.removesuffix(" at").removesuffix(" starting")
                word = self.text[error.pos : error.pos + 1].strip()
                broken = self._error(
                    tr("this is not valid JSON: {cause}", cause=cause[0].lower() + cause[1:]), word=word
                )
                raise self.place(broken, min(error.pos, len(self.text.rstrip()))) from None
            yield document

    def _spans(self) -> list[tuple[int, int]]:
        spans, opened = [], []
        for found in _STRING_OR_BRACKET.finditer(self.text):
            bracket = found[0]
            if bracket in "{[":
                opened.append(found.start())
                if len(opened) > DEEPEST:
                    error = self._error(
                        tr("this JSON is nested deeper than the limit of {limit} levels", limit=DEEPEST)
                    )
                    raise self.place(error, found.start())
            elif bracket in "}]" and opened:
                start = opened.pop()
                if bracket == "}":
                    spans.append((start, found.end()))
        return spans


def _shape() -> str:
    return tr("a JSON log reads {example}", example='{"format": 2, "rounds": [...]}')


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits.lstrip("-")) <= MOST_DIGITS else float("inf")


def _rounds(log: object, source: _JsonText) -> list[Any]:
    if not isinstance(log, _Object):
        kind = LogError if '"upcard"' in source.text and '"moves"' in source.text else NoLogError
        raise kind(tr("this JSON is not a log"), 1, mend=_shape())
    number = log.get("format")
    if isinstance(number, str) and number.isascii() and number.isdigit():
        number = log["format"] = _integer(number)
    if isinstance(number, int) and number > FORMAT and "errors" not in log:
        try:
            check_format(number)
        except LogError as error:
            raise source.place(error, source.offset(log, "format")) from None
    if "rounds" not in log:
        if "matches" in log and "errors" in log:
            raise NoLogError(
                tr("this is a review, not a log"), source.line(log.start), mend=tr("name the log that it reviews")
            )
        kind = LogError if "format" in log and '"upcard"' in source.text else NoLogError
        raise kind(tr("this JSON is not a log: it has no rounds"), source.line(log.start), mend=_shape())
    rounds = log["rounds"]
    if not isinstance(rounds, list) and "format" not in log:
        raise NoLogError(tr("this JSON is not a log"), source.line(log.start), mend=_shape())
    try:
        LogRecord.model_validate({**log, "rounds": [] if isinstance(rounds, list) else rounds})
    except ValidationError as invalid:
        raise _explain(invalid.errors()[0], log, LogRecord.model_fields, source) from None
    if log.repeated:
        raise _twice(log, source)
    return list(rounds)


def _read_round(round: _Object, source: _JsonText) -> Iterator[RoundRecord | LogError]:
    lines = {name: source.line(source.offset(round, name)) for name in round if name in RoundRecord.model_fields}
    fields = {**round, "line": lines.get("hand") or source.line(round.start), "lines": lines}
    errors = [_twice(round, source)] if round.repeated else []
    if isinstance(round.get("moves"), list):
        fields["moves"] = []
        try:
            for move in round["moves"]:
                fields["moves"].append(_read_move(move, round, source))
        except LogError as error:
            errors.append(error)
            fields.pop("joker_deadwood", None)
    absent: list[LogError] = []  # Reported last, since a misspelt field is the likelier cause.
    record: Heading
    try:
        record = RoundRecord.model_validate(fields)
    except ValidationError as invalid:
        # Known fields come first, so this is all of them and at least one unknown one.
        for detail in invalid.errors()[: len(RoundRecord.model_fields) + 1]:
            name = _field(detail)
            fault = _explain(detail, round, RoundRecord.model_fields, source)
            fields.pop(name, None)
            if name in ("date", "rules"):  # These outlast the round, so they are reported apart from its own error.
                yield fault.at(fault.line, level="warning" if name == "date" else "error", field=name)
            elif detail["type"] == "missing":
                absent.append(fault)
            else:
                errors.append(fault)
        if fields.get("upcard") != FORGOTTEN:
            fields.pop("joined", None)
        model = RoundRecord if fields.keys() >= {"hand", "upcard"} else Heading
        record = model.model_validate({name: value for name, value in fields.items() if name in model.model_fields})
    if errors or absent:
        first = min(errors or absent, key=lambda error: error.line or 0)
        first.partial = record
        yield first
    elif isinstance(record, RoundRecord):
        yield record


def _read_move(move: object, round: _Object, source: _JsonText) -> MoveRecord:
    if not isinstance(move, _Object):
        error = LogError(
            tr("each of the moves must be an object"),
            mend=tr("a move reads {example}", example='{"action": "draw", "card": "5d"}'),
        )
        raise source.place(error, source.offset(round, "moves"))
    if move.repeated:
        raise _twice(move, source)
    try:
        return MoveRecord.model_validate({**move, "line": source.line(move.start)})
    except ValidationError as invalid:
        detail = min(invalid.errors(), key=lambda detail: detail["type"] == "missing")
        raise _explain(detail, move, MoveRecord.model_fields, source) from None


def _twice(object: _Object, source: _JsonText) -> LogError:
    error = LogError(tr("{word} is given twice", word=quoted(object.repeated)), word=object.repeated)
    return source.place(error, source.offset(object, object.repeated))


def _field(detail: ErrorDetails) -> str:
    """The field that one of pydantic's complaints is about."""
    cause = detail.get("ctx", {}).get("error")
    return str(detail["loc"][0]) if detail["loc"] else getattr(cause, "field", "")


def _explain(detail: ErrorDetails, object: _Object, known: Iterable[str], source: _JsonText) -> LogError:
    """One of pydantic's complaints, in plain words and in its place."""
    name = _field(detail)
    cause = detail.get("ctx", {}).get("error")
    if isinstance(cause, LogError):
        error = cause.at(None)
    elif cause:
        error = LogError(str(cause), word=name)
    elif detail["type"] == "extra_forbidden":
        error = LogError(perhaps(tr("there is no field {word}", word=quoted(name)), name, known), word=name)
    elif detail["type"] == "missing":
        error = LogError(tr("{word} is missing", word=quoted(name)), mend=_shape() if name == "format" else "")
    else:
        error = LogError(
            tr("{word} cannot be read: {cause}", word=quoted(name), cause=detail["msg"].replace("Input", "it", 1)),
            word=name,
        )
    return source.place(error, source.offset(object, name))


def write_json(rounds: Iterable[RoundRecord]) -> str:
    """Rounds as a JSON log, with one move a line, so that a line number names a move."""
    blocks = []
    for round in rounds:
        fields = round.model_dump(exclude_defaults=True)
        lines = []
        for name in sorted(fields, key=lambda name: (*_FIELD_ORDER, "joker_deadwood", "score").index(name)):
            if name == "moves":
                moves = (f"        {json.dumps(move, ensure_ascii=False)}" for move in fields[name])
                value = "[\n" + ",\n".join(moves) + "\n      ]"
            else:
                value = json.dumps(fields[name], ensure_ascii=False)
            lines.append(f'      "{name}": {value}')
        blocks.append("    {\n" + ",\n".join(lines) + "\n    }")
    return f'{{\n  "format": {FORMAT},\n  "rounds": [\n' + ",\n".join(blocks) + "\n  ]\n}\n"


def with_json_notes(text: str, old: RoundRecord, new: RoundRecord) -> str:
    """The log, with the notes of `new` on the moves of its round `old`."""
    source = _JsonText(text)
    rounds = [round for log in source.documents() for round in _rounds(log, source) if isinstance(round, _Object)]
    for round in rounds:
        if any(item == old or getattr(item, "partial", None) == old for item in _read_round(round, source)):
            for object, was, move in reversed(list(zip(round["moves"], old.moves, new.moves, strict=False))):
                if move.note != was.note:
                    start, stop, before = _note_place(object, source)
                    text = text[:start] + before + json.dumps(move.note, ensure_ascii=False) + text[stop:]
            break
    return text


def _note_place(move: _Object, source: _JsonText) -> tuple[int, int, str]:
    """Where a move's note starts and stops, and what must be written in front of it."""
    if found := _NOTE.search(source.text, move.start, move.end):
        return *found.span(1), ""
    end = len(source.text[: move.end - 1].rstrip())
    return end, end, ', "note": '


def log_schema() -> str:
    """The JSON Schema of a JSON log."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **LogRecord.model_json_schema()}
    return json.dumps(schema, indent=2) + "\n"
