"""Reading a text log once, so that its game can go on."""

from collections import defaultdict
from dataclasses import replace

from ginreplay.game.cards import Card
from ginreplay.game.match import Match
from ginreplay.logs import BUILT_IN_READERS, LogError, RoundRecord, RulesChoice, read_records, replay_text
from ginreplay.logs.labels import Entry
from ginreplay.logs.lines import NOT_UNDERSTOOD, read_line
from ginreplay.logs.pointing import Source
from ginreplay.logs.problems import NoLogError
from ginreplay.logs.records import Heading, MoveRecord
from ginreplay.logs.replay import Replay
from ginreplay.practice.errors import CannotContinueError
from ginreplay.practice.saving import GameFile
from ginreplay.practice.scoresheet import Scoresheet
from ginreplay.practice.transcript import MOVES, Fact, Transcript, split_lines

_HEADERS_WITHIN = 20_000  # Characters: room for pages of the player's comments above the first deal.
_LABELS = [*(name for name in Heading.model_fields if name not in ("line", "lines")), "joker_deadwood"]


def kind_of_log(text: str) -> str:
    """The name of the log's format: text, csv or json."""
    return next(reader.name for reader in BUILT_IN_READERS if reader.recognises(text))


def headers_of(text: str) -> Heading:
    """The rules and the seed above a text log's first deal, without reading the rest."""
    found: dict[str, object] = {}
    for line in split_lines(text[:_HEADERS_WITHIN]) if kind_of_log(text) == "text" else ():
        for kind, value, _ in read_line(line.rstrip("\r\n")).entries:
            if kind in ("hand", "holding"):
                return Heading.model_validate(found)
            if kind in ("rules", "seed") and not isinstance(value, LogError):
                found[kind] = value
    return Heading()


def read_scoresheet(file: GameFile, mend: str) -> Scoresheet:
    """Raises CannotContinueError, with this mend, unless the file is a text log with no error."""
    if (kind := kind_of_log(file.text)) != "text":
        mend = "'ginreplay convert LOG --to text' writes a copy that can"
        raise CannotContinueError(f"{file.path} is a {kind.upper()} log, which cannot be continued", mend=mend)
    try:
        return _read(file)
    except LogError as error:
        place = f"line {error.line}: " if error.line else ""
        raise CannotContinueError(f"{file.path} cannot be continued: {place}{error.message}", mend=mend) from None


def reads_back(sheet: Scoresheet) -> bool:
    """Whether the sheet's text gives its last match, read afresh."""
    last = None
    for item in replay_text(sheet.transcript.text, ""):
        if isinstance(item, Match):
            last = item
        elif item.level == "error" and not item.no_log:
            return False
    return _outline(last) == _outline(sheet.match)


def _outline(match: Match | None) -> list[object]:
    return [(round.deal, round.position, round.ending, round.points) for round in match.rounds] if match else []


def _read(file: GameFile) -> Scoresheet:
    lines = split_lines(file.text)
    rounds = [_facts(record) for record in _records(file.text)]
    # What a score after the last round means depends on the deal to come, so all that follows the round is read here.
    last_line = max((line for line, fact in rounds[-1] if fact.field != "score"), default=0) if rounds else 0
    if rounds:
        rounds[-1] = [(line, fact) for line, fact in rounds[-1] if line <= last_line]
    on_line: dict[int, list[Fact]] = defaultdict(list)
    for facts in rounds:
        for line, fact in facts:
            on_line[line].append(fact)

    start = Replay(Source(str(file.path)), RulesChoice())
    dealt = tuple(tuple(fact for _, fact in facts) for facts in rounds)
    sheet = Scoresheet(dealt, (), Transcript.of([], {}, file.check_writable), start, start, start).replayed()
    player = sheet.upcoming.player
    for number, text in enumerate(lines[last_line:], last_line + 1):
        for entry in read_line(text.rstrip("\r\n"), player).entries:
            sheet, stated = _with_trailing(sheet, entry._replace(line=number))
            if stated:
                on_line[number].append(stated)
    return replace(sheet, transcript=Transcript.of(lines, on_line, file.check_writable))


def _records(text: str) -> list[RoundRecord]:
    records = []
    for item in read_records(text):
        if isinstance(item, RoundRecord):
            records.append(item)
        elif item.level == "error" and not isinstance(item, NoLogError):
            raise item
    return records


def _facts(record: RoundRecord) -> list[tuple[int, Fact]]:
    """What the record says, each fact with its line, in the file's order."""
    labels = {"holding": record.hand} if record.joined else {"hand": record.hand, "upcard": record.upcard}
    labels |= {name: getattr(record, name) for name in _LABELS if getattr(record, name) is not None}
    facts = [(record.line_of(name) or 0, Fact(name, value)) for name, value in labels.items()]
    facts += [(move.line or 0, Fact(MOVES, _with_take_named(move, record))) for move in record.moves]
    return sorted(facts, key=lambda placed: (placed[0], placed[1].field in ("joker_deadwood", "score")))


def _with_take_named(move: MoveRecord, record: RoundRecord) -> MoveRecord:
    """A take may be written as a draw of the upcard, or with no card. Here it has one form."""
    draws_upcard = move.action == "draw" and isinstance(move.card, Card) and move.card is record.upcard
    if move.action == "take" or draws_upcard:
        return move.model_copy(update={"action": "take", "card": record.upcard})
    return move


def _with_trailing(sheet: Scoresheet, entry: Entry) -> tuple[Scoresheet, Fact | None]:
    """Take in an entry below the last round, and return the fact that it states, if any."""
    kind, value, line = entry
    if not sheet.rounds and kind in (*NOT_UNDERSTOOD, "turn") and not sheet.waiting_hand:
        # Among rounds, prose is only skipped. With no round, this is some other file, named by mistake.
        raise LogError("this line is not part of a round", line)
    if isinstance(value, LogError):
        if kind in ("rules", "player", "score", "start_score"):
            raise value.at(line)
        return sheet, None
    if kind == "score" and sheet.would_start_match(value):
        kind = "start_score"
    if kind in ("score", "final_score") and sheet.rounds:
        fact = Fact("score", value)
        facts = (*(other for other in sheet.rounds[-1] if other.field != "score"), fact)
        return replace(sheet, rounds=(*sheet.rounds[:-1], facts)).replayed_from(len(sheet.rounds) - 1), fact
    if kind == "round":
        kind, value = "number", value or sheet.upcoming.number
    if kind not in ("player", "date", "rules", "seed", "number", "start_score", "hand"):
        return sheet, None
    fact = Fact(kind, value)
    return replace(sheet, heading=(*(other for other in sheet.heading if other.field != kind), fact)), fact
