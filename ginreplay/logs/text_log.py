"""The text log: its reader and its writer."""

from collections.abc import Iterable, Iterator

from ginreplay.game.cards import codes
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs.assembly import assemble, no_round
from ginreplay.logs.files import split_lines
from ginreplay.logs.lines import YOU, Entry, cards_in, may_deal, read_line, tidy, two_players
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Heading, RoundRecord, Row, rows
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
        entries, subject = read_line(text, player)
        mover = YOU if player else mover or subject
        if subject and subject != mover:
            entries = (Entry("unknown", two_players(subject)),)
        for kind, value, _ in entries:
            if kind == "player" and isinstance(value, str):
                player = value
            elif kind == "hand":
                mover = ""
                if len(entries) == 1 and isinstance(value, tuple) and len(value) < HAND_SIZE:
                    hand = Entry(kind, value, number)
                    continue
            yield Entry(kind, value, number)
    if hand:
        yield hand


def write_text(rounds: Iterable[RoundRecord]) -> str:
    """Legal, numbered rounds as a text log."""
    blocks = []
    for round in rounds:
        lines = [f"Round {round.number}"]
        if round.start_score is not None:
            lines.append(f"Score: {round.start_score}")
        lines += [f"Hand: {codes(round.hand)}", f"Upcard: {round.upcard.code}", *map(_turn, rows(round))]
        if round.joker_deadwood is not None:
            lines.append(f"Joker deadwood: {round.joker_deadwood}")
        if round.score is not None:
            lines.append(f"Score: {round.score}")
        blocks += [write_headers(round), "\n".join(lines) + "\n"]
    return "\n".join(filter(None, blocks))


def write_headers(heading: Heading) -> str:
    headers = {"Player": heading.player, "Date": heading.date, "Rules": heading.rules, "Seed": heading.seed}
    return "".join(f"{label}: {value}\n" for label, value in headers.items() if value is not None)


def _turn(row: Row) -> str:
    moves = ["? -"] if row.draw == FORGOTTEN else [row.verb, row.draw, row.discard and f"discard {row.discard}"]
    return " ".join(filter(None, [*moves, row.knock, "assisted" * row.assisted]))
