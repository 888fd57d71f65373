"""Writing logs: a match that was played in memory, or a log in another format."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from ginreplay.game.match import Match
from ginreplay.game.moves import DRAW, TAKE
from ginreplay.game.round import Draw, Restated, Round
from ginreplay.game.rules import Score
from ginreplay.logs.csv_writer import write_csv
from ginreplay.logs.files import decode_with_encoding, guess_warning, read_bytes
from ginreplay.logs.json_log import write_json
from ginreplay.logs.matches import source_name
from ginreplay.logs.playing import restatement
from ginreplay.logs.pointing import Source
from ginreplay.logs.problems import LogError, Problem
from ginreplay.logs.readers import Reader, read_records
from ginreplay.logs.records import FORGOTTEN, Heading, MoveRecord, RoundRecord, plain_note
from ginreplay.logs.replay import Replay
from ginreplay.logs.scores import START
from ginreplay.logs.settings import AS_WRITTEN, RulesChoice
from ginreplay.logs.text_writer import write_text
from ginreplay.logs.turn import labelled

Format = Literal["text", "json", "csv"]

HIGHEST_ROUND = 10**6  # A higher number is no count of rounds, and may not fit a Round line.

_WRITERS = {"text": write_text, "json": write_json, "csv": write_csv}


def convert(
    path: str | Path, to: Format, choice: RulesChoice = AS_WRITTEN, readers: Sequence[Reader] = ()
) -> tuple[str, list[Problem]]:
    """A log in another format, and its problems. If one of them is an error, there is no text."""
    try:
        decoded = decode_with_encoding(read_bytes(path))
    except LogError as error:
        return "", [Source(source_name(path)).problem(error)]
    converted, problems = convert_text(decoded.text, source_name(path), to, choice, readers)
    if guess := guess_warning(decoded):
        problems.insert(0, Source(source_name(path), decoded.text).problem(guess))
    return converted, problems


def convert_text(
    text: str, source: str, to: Format, choice: RulesChoice = AS_WRITTEN, readers: Sequence[Reader] = ()
) -> tuple[str, list[Problem]]:
    """The same for a log in memory."""
    items = list(read_records(text, readers))
    for item in items:
        if isinstance(item, LogError) and item.field:  # A review can do without it, but the new log would lose it.
            item.level = "error"
    replayed = list(Replay(Source(source, text), choice).run(items))
    problems = [item for item in replayed if isinstance(item, Problem)]
    if any(problem.level == "error" for problem in problems):
        return "", problems
    records = [item for item in items if isinstance(item, RoundRecord)]
    matches = [item for item in replayed if isinstance(item, Match)]
    return _WRITERS[to](_numbered(iter(records), matches)), problems


def _numbered(records: Iterator[RoundRecord], matches: list[Match]) -> Iterator[RoundRecord]:
    """The records with rising numbers and the rules in force, so that every format gives the same matches."""
    for match in matches:
        first = next(records)
        number = _number(first, 1) if match is matches[0] else 1
        yield first.changed(number=number, rules=match.rules)
        for _ in match.rounds[1:]:
            record = next(records)
            number = _number(record, number + 1)
            yield record.changed(number=number, rules=None, start_score=None)


def _number(record: RoundRecord, least: int) -> int:
    return record.number if record.number and least <= record.number <= HIGHEST_ROUND else least


def score_after(round: Round) -> Score:
    """The score after a round that was dealt here. One that was dealt with no score starts from 0-0."""
    before = round.deal.score or START
    return before.plus(round.points) if round.points else before


def write_rounds(rounds: list[Round], player: str | None = None) -> str:
    """The text log of simulated rounds that follow each other."""
    return write_match(Match(rounds[0].deal.rules, player=player, score=score_after(rounds[-1]), rounds=rounds))


def write_match(match: Match, seed: int | None = None) -> str:
    """The text log of a match. While its last round is unfinished, the next turn can simply be appended."""
    headers = Heading(player=match.player, date=match.date, rules=match.rules, seed=seed)
    if not match.rounds:
        return write_text([headers.changed(start_score=None if match.score == START else match.score)])
    scores = [*(round.deal.score for round in match.rounds[1:]), _final_score(match)]
    records = [
        record_of(round).changed(number=number, score=score)
        for number, (round, score) in enumerate(zip(match.rounds, scores, strict=True), 1)
    ]
    if (start := match.rounds[0].deal.score) != START:
        records[0] = records[0].changed(start_score=start)
    return write_text([headers, *records])


def record_of(round: Round) -> RoundRecord:
    """The deal, the moves and the count of a round."""
    return RoundRecord(
        hand=round.deal.hand,
        upcard=round.deal.upcard or FORGOTTEN,
        joined=round.joined,
        moves=tuple(_noted_moves(round)),
        joker_deadwood=round.joker_deadwood,
    )


def _noted_moves(round: Round) -> list[MoveRecord]:
    """Each move after the deal. A turn's note is on its last move."""
    moves = list(_moves(round))
    last_of_turn = {turn: index for index, (turn, move) in enumerate(moves) if move.action != "restate"}
    for turn, note in round.notes.items():
        if (index := last_of_turn.get(turn)) is not None:
            moves[index] = turn, moves[index][1].changed(note=plain_note(note))
    return [move for _, move in moves]


def _final_score(match: Match) -> Score | None:
    last = match.rounds[-1]
    before = last.deal.score
    if last.over and match.score not in (None, before, START):
        return match.score
    return before.plus(last.points) if before and last.points else None


def _moves(round: Round) -> Iterator[tuple[int, MoveRecord]]:
    """Each move with its turn."""
    advised = False  # The choice to draw has no move of its own: the card that it brings carries its mark.
    for index, event in enumerate(round.events):
        if isinstance(event, Restated):
            holding = event.holding._replace(hand=None) if round.joined and index == 0 else event.holding
            yield from ((event.turn, restatement(name, value)) for name, value in labelled(holding).items())
        elif isinstance(event, Draw):
            yield event.turn, MoveRecord(action="draw", card=event.card or FORGOTTEN, assisted=advised)
            advised = False
        elif event.move == DRAW:
            advised = event.assisted
        elif event.move == TAKE:
            yield event.turn, MoveRecord(action="take", assisted=event.assisted)
        else:
            yield event.turn, MoveRecord(action="discard", card=event.move.card, assisted=event.assisted)
    if round.knocked:
        yield max(1, round.turn - 1), MoveRecord(action="gin" if round.ending == "gin" else "knock")
