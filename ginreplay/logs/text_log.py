"""The text log: its reader and its writer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ginreplay.game.cards import Card, codes
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.rules import Rules
from ginreplay.logs.assembly import assemble, no_round
from ginreplay.logs.files import split_lines
from ginreplay.logs.lines import YOU, Entry, cards_in, may_deal, read_line, tidy, two_players
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Forgotten, Heading, MoveRecord, RoundRecord, format_needed
from ginreplay.logs.rows import Row, labelled, rows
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
    mover = ""  # Who this round's sentences are about. Without a Player line, it can be any one name.
    hand: Entry | None = None  # A hand that may go on in the next line.
    for number, text in enumerate(lines, 1):
        if not text:
            continue
        if hand:
            if len(hand.value) < HAND_SIZE and (more := cards_in(tidy(fold(text)))) is not None:
                hand = hand._replace(value=hand.value + more)
                continue
            yield hand
            hand = None
        entries, subject, _ = read_line(text, player)
        mover = YOU if player else mover or subject
        if subject and subject != mover:
            entries = (Entry("unknown", two_players(subject)),)
        for kind, value, _ in entries:
            if kind == "player" and isinstance(value, str):
                player = value
            elif kind in ("hand", "holding"):
                mover = ""
                if len(entries) == 1 and isinstance(value, tuple) and len(value) < HAND_SIZE:
                    hand = Entry(kind, value, number)
                    continue
            yield Entry(kind, value, number)
    if hand:
        yield hand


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
