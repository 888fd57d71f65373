"""The text log: its reader and its writer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ginreplay.game.cards import Card, codes
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.rules import Rules
from ginreplay.logs.assembly import assemble, no_round
from ginreplay.logs.cards import cards_in
from ginreplay.logs.files import split_lines
from ginreplay.logs.labels import Entry, quoted_name
from ginreplay.logs.lines import Line, may_deal, read_line, tidy
from ginreplay.logs.markdown import read_header, row_entries, table_cells
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.records import FORGOTTEN, Forgotten, Heading, MoveRecord, RoundRecord, format_needed
from ginreplay.logs.rows import Row, labelled, rows
from ginreplay.logs.sentences import YOU, two_players
from ginreplay.logs.two_players import refuse_two_players
from ginreplay.logs.words import fold

LONG_TEXT = 1000  # Lines. A text this long is not read word by word unless it has a hand somewhere.


class TextReader:
    """Reads the log that people type. It is asked last, and takes whatever is left."""

    name = "text"

    def recognises(self, text: str) -> bool:
        return True

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        lines = split_lines(text)
        refuse_two_players(lines)
        if len(lines) > LONG_TEXT and not any(map(may_deal, lines)):
            raise no_round()
        return assemble(_entries(lines))


def _entries(lines: list[str]) -> Iterator[Entry]:
    player: str | None = None
    mover = _Mover()
    hand: Entry | None = None  # A hand that may go on in the next line.
    columns: list[str] = []  # Of the table of turns that is being read.
    turn_number: int | None = None  # From a line of its own, for the turn under it.
    for number, text in enumerate(lines, 1):
        if not text:
            continue
        if hand:
            if len(hand.value) < HAND_SIZE and (more := cards_in(tidy(fold(text)))) is not None:
                hand = hand._replace(value=hand.value + more)
                continue
            yield hand
            hand = None
        cells = table_cells(text)
        if not cells:
            columns = []
        elif header := read_header(cells):
            columns, entries = header
            yield from (entry._replace(line=number) for entry in entries)
            continue
        line = Line(row_entries(cells, columns)) if columns else read_line(text, player)
        turn_number = turn_number if line.number is None else line.number
        for kind, value, _ in mover.checked(line, player) if line.subject else line.entries:
            if kind == "player" and isinstance(value, str):
                player = value
            elif kind == "turn" and turn_number is not None:
                value, turn_number = value._replace(number=turn_number), None
            elif kind in ("hand", "holding"):
                mover.name, turn_number = "", None
                if len(line.entries) == 1 and isinstance(value, tuple) and len(value) < HAND_SIZE:
                    hand = Entry(kind, value, number)
                    continue
            yield Entry(kind, value, number)
    if hand:
        yield hand


class _Mover:
    """Who a round's sentences are about. Without a Player line, that can be any one name."""

    def __init__(self) -> None:
        self.name = ""
        self._known = {YOU}

    def checked(self, line: Line, player: str | None) -> tuple[Entry, ...]:
        """The entries of a line with a subject, or an error if the subject is not the player."""
        subject = line.subject
        steps = [step for entry in line.entries if entry.kind == "turn" for step in entry.value.steps]
        # Any word can stand before "knocked". Only one that has drawn or passed is sure to be a name.
        if steps and steps[0].verb not in ("take", "draw", "pass") and subject not in self._known:
            mend = "name the player after 'Player:', and start a note with #"
            return (Entry("unknown", LogError(f"{quoted(subject)} is not the player's name", mend=mend, word=subject)),)
        self.name = YOU if player else self.name or subject
        if subject != self.name:
            return (Entry("unknown", two_players(subject)),)
        self._known.add(subject)
        return line.entries


def write_text(rounds: Iterable[RoundRecord], headers: Heading | None = None) -> str:
    """Legal, numbered rounds as a text log, under any headers that they do not hold themselves."""
    rounds = list(rounds)
    blocks = [_header_lines(headers or Heading())]
    for round in rounds:
        lines = [label_line("number", round.number)]
        if round.start_score is not None:
            lines.append(label_line("score", round.start_score))
        lines += deal_lines(round) + move_lines(round.moves, round.upcard)
        if round.joker_deadwood is not None:
            lines.append(label_line("joker_deadwood", round.joker_deadwood))
        if round.score is not None:
            lines.append(label_line("score", round.score))
        blocks += [_header_lines(round), lines]
    blocks = [block for block in blocks if block]
    if (format := max(map(format_needed, rounds), default=1)) > 1:
        blocks[0].insert(0, label_line("format", format))
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks)


def label_line(field: str, value: object) -> str:
    """The line for a field of a round's record, or for a part of a restatement."""
    if field == "number":
        return f"Round {value}"
    if isinstance(value, Card):
        value = value.code
    elif field == "player":
        value = quoted_name(str(value))
    elif isinstance(value, Rules):
        value = replace(value, name=value.preset_name)
    elif field in ("hand", "holding", "gone") and isinstance(value, Iterable):
        value = codes(value)
    return f"{field.replace('_', ' ').capitalize()}: {value}"


def deal_lines(round: RoundRecord) -> list[str]:
    if round.joined:
        return [label_line("holding", round.hand)]
    return [label_line("hand", round.hand), label_line("upcard", round.upcard)]


def move_lines(moves: Iterable[MoveRecord], upcard: Card | Forgotten) -> list[str]:
    """A line for each turn, or part of a turn, and one for each part of a restatement."""
    lines = []
    for row in rows(moves, upcard):
        if isinstance(row, Row):
            lines.append(_turn_line(row))
        else:
            lines += [label_line(name, value) for name, value in labelled(row).items()]
    return lines


def _header_lines(heading: Heading) -> list[str]:
    headers = {"player": heading.player, "date": heading.date, "rules": heading.rules, "seed": heading.seed}
    return [label_line(name, value) for name, value in headers.items() if value is not None]


def _turn_line(row: Row) -> str:
    words = ["? -"] if row.draw == FORGOTTEN else [row.verb, row.draw, row.discard and f"discard {row.discard}"]
    words.append(row.knock)
    if row.assisted:
        words.append("assisted")
    line = " ".join(filter(None, words))
    return f"{line}  # {row.note}" if row.note else line
