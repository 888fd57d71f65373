"""The text log: its reader and its writer."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ginreplay.game.cards import Card, codes
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs.assembly import assemble
from ginreplay.logs.cards import parse_cards
from ginreplay.logs.files import split_lines
from ginreplay.logs.lines import OPPONENT, TWO_PLAYERS, TWO_PLAYERS_MEND, Entry, read_line, subject_of, tidy
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import FORGOTTEN, Heading, RoundRecord, Row, rows
from ginreplay.logs.words import fold

OPENING_LINES = 30  # A two-player log shows itself in its deal and its first turns.

_SOMEONES_HAND = re.compile(r"([^:]{0,40}):(.{20,200})")


class TextReader:
    """Reads the log that people type. It is asked last, and takes whatever is left."""

    name = "text"

    def recognises(self, text: str) -> bool:
        return True

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        lines = split_lines(text)
        _refuse_two_players(lines[:OPENING_LINES])
        return assemble(_entries(lines))


def _entries(lines: list[str]) -> Iterator[Entry]:
    player: str | None = None
    mover = ""  # The name in this round's sentences, where no Player line gives one.
    hand: Entry | None = None  # A hand that may go on in the next line.
    for number, text in enumerate(lines, 1):
        if not text:
            continue
        if hand:
            if (more := _cards_in(tidy(fold(text)))) is not None:
                hand = hand._replace(value=hand.value + more)
                continue
            yield hand
            hand = None
        entries, stranger = read_line(text, player)
        mover = mover or stranger
        if stranger and stranger != mover:
            entries = (Entry("unknown", LogError(TWO_PLAYERS, mend=TWO_PLAYERS_MEND, word=stranger)),)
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


def _cards_in(text: str) -> tuple[Card, ...] | None:
    with suppress(LogError):
        return parse_cards(text)
    return None


def _refuse_two_players(lines: list[str]) -> None:
    """Two hands dealt from one deck before any move, or an opponent who moves, are not the solo game."""
    dealt: set[Card] = set()
    movers: list[str] = []
    for number, text in enumerate(lines, 1):
        folded = tidy(fold(text))
        kinds = {entry.kind for entry in read_line(text).entries}
        if "joker_deadwood" in kinds:
            return
        hand = set(_cards_in(found[2]) or ()) if (found := _SOMEONES_HAND.match(folded)) else set()
        second_hand = len(hand) == len(dealt) == HAND_SIZE and hand.isdisjoint(dealt)
        dealt = set() if kinds & {"turn", "round", "upcard"} else hand or dealt
        subject, _ = subject_of(folded)
        if subject and subject not in movers[-1:] and (OPPONENT.match(subject) or read_line(f"you {_}").entries):
            movers.append(subject)
        alternate = len(movers) > 2 and movers[-1] == movers[-3] and read_line(text).stranger
        if second_hand or alternate or (subject and OPPONENT.match(subject)):
            raise LogError(TWO_PLAYERS, number, mend=TWO_PLAYERS_MEND)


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
