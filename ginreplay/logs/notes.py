"""Changing the player's note on a turn, in a log of any format. Nothing else in the file changes."""

from ginreplay.game.match import Match
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs.csv_log import with_csv_note
from ginreplay.logs.editor import edited, lines_of
from ginreplay.logs.encodings import encoded_like
from ginreplay.logs.files import decode
from ginreplay.logs.json_log import with_json_notes
from ginreplay.logs.matches import replay_text
from ginreplay.logs.playing import dealt, noted, play_move, turn_places
from ginreplay.logs.problems import LogError
from ginreplay.logs.readers import format_of, read_records
from ginreplay.logs.records import Heading, MoveRecord, RoundRecord, plain_note
from ginreplay.logs.writers import record_of


def with_note(data: bytes, round: Round, turn: int, note: str) -> bytes:
    """A log's bytes, with the note on a turn of one of its rounds replaced. An empty note removes it.

    Raises LogError if anything else would change.
    """
    text, note = decode(data), plain_note(note)
    rounds = _rounds(text)
    player = next((player for player, each in rounds if vars(each) == vars(round)), None)
    record, stop = _find_record(round, text)
    lines = lines_of(text)
    if format_of(text) == "text":  # Leave out any move on a faulty line, or the editor would write it again.
        record, _ = _find_record(round, "".join(lines[: stop - 1]))
    places = turn_places(_legal_moves(record, round.deal.rules)).get(turn) if record else None
    if not (record and places):
        raise LogError(tr("the log has no such turn"), mend=tr("it may have changed: open it again"))
    new = noted(record, places, note)
    if format_of(text) == "json":
        changed = with_json_notes(text, record, new)
    elif format_of(text) == "csv":
        first = record.line if turn == 1 else record.moves[places[0]].line
        later = next((move.line for move in record.moves[places[-1] + 1 :]), stop)
        changed = with_csv_note(text, range(first or 0, later or stop), record.moves[places[-1]].line or 0, note)
    else:
        changed = "".join([*edited(lines[: stop - 1], [record], [new], player), *lines[stop - 1 :]])

    wanted = round.copy()
    wanted.notes[turn] = note
    expected = [record_of(wanted if vars(each) == vars(round) else each) for _, each in rounds]
    if [record_of(each) for _, each in _rounds(changed)] != expected:
        message = tr("this turn is written in a way that has no room for a note")
        raise LogError(message, mend=tr("add it in an editor"))
    return encoded_like(data, changed)


def _rounds(text: str) -> list[tuple[str | None, Round]]:
    """Each round, with its player."""
    return [(item.player, round) for item in replay_text(text, "") if isinstance(item, Match) for round in item.rounds]


def _legal_moves(record: RoundRecord, rules: Rules) -> tuple[MoveRecord, ...]:
    round = dealt(record, rules)
    for place, move in enumerate(record.moves):
        try:
            play_move(round, move)
        except IllegalMoveError:
            return record.moves[:place]
    return record.moves


def _find_record(round: Round, text: str) -> tuple[RoundRecord | None, int]:
    """The record that the round was replayed from, and the line before which its moves stop."""
    found = None
    for item in read_records(text):
        record = item.partial if isinstance(item, LogError) else item
        if found and isinstance(record, Heading):
            return found, min(record.lines.values(), default=record.line or 0)
        if isinstance(record, RoundRecord) and (record.line, record.hand) == (round.line, round.deal.hand):
            found = record
            if isinstance(item, LogError):
                return found, item.line or 0
    return found, len(lines_of(text)) + 1
