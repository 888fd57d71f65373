"""Writing a text log, whole or a line at a time."""

from collections.abc import Iterable
from dataclasses import replace

from ginreplay.game.cards import Card, codes
from ginreplay.game.rules import Rules
from ginreplay.logs.labels import quoted_name
from ginreplay.logs.records import FORGOTTEN, Forgotten, Heading, MoveRecord, RoundRecord, format_needed
from ginreplay.logs.turn import Turn, labelled, rows, spelling


def write_text(rounds: Iterable[RoundRecord], headers: Heading | None = None) -> str:
    """Legal, numbered rounds as a text log, under any headers that they do not hold themselves."""
    rounds = list(rounds)
    blocks = [_header_lines(headers or Heading())]
    for round in rounds:
        lines = [label_line("number", round.number)]
        if round.start_score is not None:
            lines.append(label_line("score", round.start_score))
        lines += _deal_lines(round) + move_lines(round.moves, round.upcard)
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


def _deal_lines(round: RoundRecord) -> list[str]:
    if round.joined:
        return [label_line("holding", round.hand)]
    return [label_line("hand", round.hand), label_line("upcard", round.upcard)]


def move_lines(moves: Iterable[MoveRecord], upcard: Card | Forgotten) -> list[str]:
    """A line for each turn, or part of a turn, and one for each part of a restatement."""
    lines = []
    for row in rows(moves, upcard):
        if isinstance(row, Turn):
            lines.append(_turn_line(row, upcard))
        else:
            lines += [label_line(name, value) for name, value in labelled(row).items()]
    return lines


def _header_lines(heading: Heading) -> list[str]:
    headers = {"player": heading.player, "date": heading.date, "rules": heading.rules, "seed": heading.seed}
    return [label_line(name, value) for name, value in headers.items() if value is not None]


def _turn_line(turn: Turn, upcard: Card | Forgotten) -> str:
    words = []
    if turn.drawn == FORGOTTEN:
        words.append("? -")
    elif turn.drawn:
        words += ["take" if turn.drawn is upcard else "draw", spelling(turn.drawn)]
    if turn.thrown:
        words += ["discard", turn.thrown.code]
    words += [turn.ending, "assisted" if turn.assisted else ""]
    line = " ".join(filter(None, words))
    return f"{line}  # {turn.note}" if turn.note else line
