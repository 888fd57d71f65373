"""Changing the player's note on a turn, in a log that is already written."""

import json
import re
from collections.abc import Iterator

from ginreplay.game.match import Match
from ginreplay.game.round import Restated, Round
from ginreplay.logs.encodings import decode_text, encode
from ginreplay.logs.files import LINE_END, decode
from ginreplay.logs.lines import read_line, split_note
from ginreplay.logs.matches import replay_text
from ginreplay.logs.problems import LogError, Problem
from ginreplay.logs.readers import BUILT_IN_READERS, read_records
from ginreplay.logs.records import FORGOTTEN, RoundRecord, plain_note
from ginreplay.logs.text_writer import move_lines
from ginreplay.logs.words import fold
from ginreplay.logs.writers import moves_by_turn, record_of, write_records

_MARK = "\ufeff"


def with_note(data: bytes, round: Round, turn: int, note: str) -> bytes:
    """A log's bytes, with the note on a turn of one of its rounds replaced. An empty note removes it.

    A text log keeps its other lines. CSV and JSON are written anew. Raises LogError if anything would be lost.
    """
    text = decode(data)
    rounds = _rounds(text)
    index = next((index for index, each in enumerate(rounds) if vars(each) == vars(round)), None)
    if index is None or turn not in (written for written, move in moves_by_turn(round) if move.action != "restate"):
        raise LogError("the log has no such turn", mend="it may have changed: open it again")
    noted = round.copy()
    noted.notes.pop(turn, None)
    if note := plain_note(note):
        noted.notes[turn] = note

    format = next(reader.name for reader in BUILT_IN_READERS if reader.recognises(text))
    changed = _edited(text, noted, turn) if format == "text" else _rewritten(text, format, index, noted)
    wanted = [*rounds[:index], noted, *rounds[index + 1 :]]
    if list(map(_facts, _rounds(changed))) != list(map(_facts, wanted)):
        raise LogError("this turn is written in a way that has no room for a note", mend="add it in an editor")
    return _encoded_like(data, changed)


def _rounds(text: str) -> list[Round]:
    return [round for item in replay_text(text, "") if isinstance(item, Match) for round in item.rounds]


def _facts(round: Round) -> object:
    return record_of(round), round.deal, round.points


def _edited(text: str, noted: Round, turn: int) -> str:
    parts = re.split(f"({LINE_END.pattern})", text)
    lines, endings = parts[::2], [*parts[1::2], ""]
    turns_on: dict[int, set[int]] = {}
    for written, line in _turn_lines(noted):
        turns_on.setdefault(line, set()).add(written)
    own = sorted(line for line, turns in turns_on.items() if turn in turns)
    player = _player_above(lines[: own[0]])

    # The first turn may start with a line that only declines the upcard.
    start = (noted.upcard_line or own[0]) if turn == 1 else own[0]
    for number in range(min(start, own[0]), own[-1] + 1):
        if any(entry.kind == "turn" for entry in read_line(lines[number - 1], player).entries):
            lines[number - 1] = split_note(lines[number - 1], fold(player or ""))[0].rstrip()
    last = own[-1]
    if len(turns_on[last]) > 1:  # Each of them needs its own line now.
        moves = [move for written, move in moves_by_turn(noted) if written in turns_on[last]]
        lines[last - 1] = (endings[0] or "\n").join(move_lines(moves, noted.deal.upcard or FORGOTTEN))
    elif turn in noted.notes:
        lines[last - 1] += f"  # {noted.notes[turn]}"
    return "".join(line + ending for line, ending in zip(lines, endings, strict=True))


def _turn_lines(round: Round) -> Iterator[tuple[int, int]]:
    """Each turn with each line that tells a part of it."""
    for event in round.events:
        if event.line and not isinstance(event, Restated):
            yield event.turn, event.line
    if round.knocked and round.end_line:
        yield max(1, round.turn - 1), round.end_line


def _player_above(lines: list[str]) -> str | None:
    names = (entry.value for line in reversed(lines) for entry in read_line(line).entries if entry.kind == "player")
    return next((name for name in names if isinstance(name, str)), None)


def _rewritten(text: str, format: str, index: int, noted: Round) -> str:
    items = list(read_records(text))
    records = [item for item in items if isinstance(item, RoundRecord)]
    replayed = list(replay_text(text, ""))
    matches = [item for item in replayed if isinstance(item, Match)]
    illegal = any(isinstance(item, Problem) and item.level == "error" for item in replayed)
    if len(records) < len(items) or illegal or (format == "json" and not _is_plain_json(text)):
        mend = "add the note in an editor, or convert the log to text first"
        raise LogError(f"this {format.upper()} log holds more than can be written back", mend=mend)
    records[index] = records[index].model_copy(update={"moves": record_of(noted).moves})
    return write_records(records, matches, "json" if format == "json" else "csv")


def _is_plain_json(text: str) -> bool:
    """Whether it is one document with no comments."""
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _encoded_like(data: bytes, text: str) -> bytes:
    """The text in the encoding of the data, or else in UTF-8."""
    original = decode_text(data)
    mark = _MARK if original.text.startswith(_MARK) else ""
    try:
        encoded = encode(mark + text, original.encoding or "utf-8")
        if decode(encoded) == text:
            return encoded
    except UnicodeError:
        pass
    return (_MARK + text).encode()
