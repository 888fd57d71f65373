"""From a line that is typed or piped to the entries of a log. At a prompt, less need be typed."""

import re
from typing import NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs import LogError, parse_score
from ginreplay.logs.cards import cards_in
from ginreplay.logs.grammar import ParsedStep, ParsedTurn
from ginreplay.logs.labels import Entry, read_value
from ginreplay.logs.lines import read_line, tidy
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.text_log import LineReader
from ginreplay.logs.words import fold
from ginreplay.practice.scoresheet import Due

_SCORE = re.compile(r"\d+\s*[-:\s]\s*\d+")  # 39-0
_MOST_IN_A_TURN = 2  # Cards. More than that, between rounds, can only be meant for a hand.


class TypedLine(NamedTuple):
    """A line, as a log would read it."""

    text: str
    words: str
    cards: tuple[Card, ...]
    """Its cards, if it has nothing else."""
    entries: tuple[Entry, ...]
    warnings: tuple[LogError, ...]
    note: str

    @staticmethod
    def read(text: str, reader: LineReader) -> "TypedLine":
        note = read_line(text, reader.player).note
        said = reader.entries(text) if text else []
        entries = tuple(entry for entry in said if entry.kind != "warning")
        warnings = tuple(entry.value for entry in said if entry.kind == "warning")
        words = plain_words(text)
        return TypedLine(text, words, cards_in(words) or (), entries, warnings, note)

    @property
    def first_kind(self) -> str:
        return self.entries[0].kind if self.entries else ""

    @property
    def is_deal(self) -> bool:
        """Whether it gives a hand, with or without its label."""
        return len(self.cards) >= HAND_SIZE or any(entry.kind in ("hand", "holding") for entry in self.entries)

    @property
    def is_bare_score(self) -> bool:
        return bool(_SCORE.fullmatch(self.words))

    @property
    def is_prose(self) -> bool:
        """Whether it could be a title or a remark. A mistyped move has figures or cards in it."""
        return self.first_kind == "unknown" and not self.cards and not re.search(r"\d", self.words)


def plain_words(text: str) -> str:
    """A line in lower case, without its note."""
    return tidy(fold(text).strip())


def entries_of(line: TypedLine, due: Due, after_round: bool) -> tuple[Entry, ...]:
    """What the line says: as a short answer to what is due, or else as a line of a log."""
    words, cards = line.words, line.cards
    odd_words = line.first_kind == "unknown" and not cards
    between_rounds = due in ("deal", "count")
    if due == "discard" and (not line.text or fold(line.text).partition("#")[0].strip() == "-"):
        return _turn(line, ParsedStep("discard"))
    if due == "discard" and len(cards) == 1:
        return _turn(line, ParsedStep("discard", cards[0]))
    if due == "draw" and words == FORGOTTEN:
        return _turn(line, ParsedStep("draw", FORGOTTEN), ParsedStep("discard"))
    if due == "upcard" and (len(cards) == 1 or words == FORGOTTEN or odd_words):
        return read_value("upcard", words)
    if between_rounds and line.is_bare_score:
        return (Entry("score", parse_score(words)),)
    if between_rounds and after_round and (words.isdecimal() or (due == "count" and odd_words and " " not in words)):
        return read_value("joker_deadwood", words)
    if not between_rounds and words.endswith("-"):
        return line.entries  # Throw-backs, however many.
    if len(cards) == HAND_SIZE + 1:
        return Entry("hand", cards[:-1]), Entry("upcard", cards[-1])
    if words.endswith(FORGOTTEN) and len(hand := cards_in(words[:-1]) or ()) == HAND_SIZE:
        return Entry("hand", hand), Entry("upcard", FORGOTTEN)
    if len(cards) >= HAND_SIZE or (between_rounds and len(cards) > _MOST_IN_A_TURN):
        return (Entry("hand", cards),)
    return read_value("hand", words) if between_rounds and odd_words else line.entries


def _turn(line: TypedLine, *steps: ParsedStep) -> tuple[Entry, ...]:
    return (Entry("turn", ParsedTurn(steps, note=line.note)),)
