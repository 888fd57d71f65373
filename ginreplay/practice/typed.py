"""From a line that is typed or piped to the actions that it stands for."""

import re
from typing import NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Score
from ginreplay.logs import LogError, parse_score
from ginreplay.logs.cards import cards_in
from ginreplay.logs.columns import ending_in
from ginreplay.logs.labels import HOLDING_KINDS, Entry, read_value
from ginreplay.logs.lines import read_line, tidy
from ginreplay.logs.playing import moves_of, restatement
from ginreplay.logs.problems import quoted
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.settings import check_format
from ginreplay.logs.text_log import LineReader
from ginreplay.logs.turns import Step, Turn
from ginreplay.logs.words import fold
from ginreplay.practice import actions
from ginreplay.practice.entering import open_round
from ginreplay.practice.scoresheet import Due, Scoresheet

_SCORE = re.compile(r"\d+\s*[-:\s]\s*\d+")
_THROWN_BACK = (Step("discard"),), (Step("discard", FORGOTTEN),)
_MOST_IN_A_TURN = 2  # Cards. More than that, between rounds, can only be meant for a hand.


class Typed(NamedTuple):
    """A line, as a log would read it."""

    text: str
    words: str
    cards: tuple[Card, ...]
    """Its cards, if it has nothing else."""
    entries: tuple[Entry, ...]
    warnings: tuple[LogError, ...]
    note: str

    @staticmethod
    def read(text: str, reader: LineReader) -> "Typed":
        note = read_line(text, reader.player).note
        said = reader.entries(text) if text else []
        entries = tuple(entry for entry in said if entry.kind != "warning")
        warnings = tuple(entry.value for entry in said if entry.kind == "warning")
        words = plain_words(text)
        return Typed(text, words, cards_in(words) or (), entries, warnings, note)

    @property
    def first_kind(self) -> str:
        return self.entries[0].kind if self.entries else ""

    @property
    def is_deal(self) -> bool:
        """Whether it gives a hand, with or without its label."""
        return len(self.cards) >= HAND_SIZE or any(entry.kind in ("hand", "holding") for entry in self.entries)

    @property
    def is_prose(self) -> bool:
        """Whether it could be a title or a remark. A slip has figures or cards in it."""
        return self.first_kind == "unknown" and not self.cards and not re.search(r"\d", self.words)


def plain_words(text: str) -> str:
    """A line in lower case, without its note."""
    return tidy(fold(text).strip())


def entries_of(line: Typed, due: Due, after_round: bool) -> tuple[Entry, ...]:
    """What the line says: as a short answer to what is due, or else as a line of a log.

    A hand or a score without its label is a "bare_hand" or a "bare_score".
    """
    words, cards = line.words, line.cards
    odd_words = line.first_kind == "unknown" and not cards
    between_rounds = due in ("deal", "count")
    if due == "discard" and (not line.text or fold(line.text).partition("#")[0].strip() == "-"):
        return _turn(line, Step("discard"))
    if due == "discard" and len(cards) == 1:
        return _turn(line, Step("discard", cards[0]))
    if due == "draw" and words == FORGOTTEN:
        return _turn(line, Step("draw", FORGOTTEN), Step("discard"))
    if due == "upcard" and (len(cards) == 1 or words == FORGOTTEN or odd_words):
        return read_value("upcard", words)
    if between_rounds and _SCORE.fullmatch(words):
        return (Entry("bare_score", parse_score(words)),)
    if between_rounds and after_round and (words.isdecimal() or (due == "count" and odd_words and " " not in words)):
        return read_value("joker_deadwood", words)
    if not between_rounds and words.endswith("-"):
        return line.entries  # Throw-backs, however many.
    if len(cards) == HAND_SIZE + 1:
        return Entry("bare_hand", cards[:-1]), Entry("upcard", cards[-1])
    if words.endswith(FORGOTTEN) and len(hand := cards_in(words[:-1]) or ()) == HAND_SIZE:
        return Entry("bare_hand", hand), Entry("upcard", FORGOTTEN)
    if len(cards) >= HAND_SIZE or (between_rounds and len(cards) > _MOST_IN_A_TURN):
        return (Entry("bare_hand", cards),)
    return read_value("hand", words) if between_rounds and odd_words else line.entries


def actions_of(entry: Entry, sheet: Scoresheet) -> list[actions.Entry]:
    """Raises LogError for an entry that could not be read."""
    kind, value, _ = entry
    if isinstance(value, LogError):
        raise value.at(None)
    if kind in HOLDING_KINDS:
        holding = restatement(kind, value).holding
        return [
            actions.Restate(
                hand=holding.hand, gone=holding.gone, stock=holding.stock, jokers_drawn=holding.jokers_drawn
            )
        ]
    match kind:
        case "turn" | "marks":
            return _turn_actions(value, open_round(sheet))
        case "result":
            return _result_actions(value, open_round(sheet))
        case "hand" | "bare_hand":
            return [actions.Deal(hand=value)]
        case "upcard":
            return [actions.TurnUp(upcard=value)]
        case "joker_deadwood":
            return [actions.Count(count=value)]
        case "score" | "bare_score":
            pushed = kind == "bare_score" and sheet.due == "count" and value == Score(0, 0)
            return [
                actions.StartAt(score=value)
                if sheet.would_start_match(value) and not pushed
                else actions.ScoreIs(score=value)
            ]
        case "start_score":
            return [actions.StartAt(score=value)]
        case "final_score":
            return [actions.ScoreIs(score=value)]
        case "rules":
            return [actions.SetRules(rules=value)]
        case "round":
            return [actions.SetHeader(name="number", value=value)]
        case "player" | "date" | "seed":
            return [actions.SetHeader(name=kind, value=value)]
        case "format":
            check_format(value)
            return []
    raise AssertionError(f"no action for {kind}")


def _turn(line: Typed, *steps: Step) -> tuple[Entry, ...]:
    return (Entry("turn", Turn(steps, note=line.note)),)


def _turn_actions(turn: Turn, round: Round) -> list[actions.Entry]:
    last = round.events[-1] if round.events else None
    # A log may say in a line of its own that a forgotten card went back, which it has done already.
    thrown_already = isinstance(last, Draw) and last.card is None and turn.steps in _THROWN_BACK
    if not thrown_already and (moves := moves_of(turn, round)):
        return [actions.AddMoves(moves=moves)]
    marks: list[actions.Entry] = []
    if turn.assisted and last:
        marks.append(actions.MarkAssisted())
    if turn.note:
        marks.append(actions.Comment(text=turn.note))
    return marks


def _result_actions(result: str, round: Round) -> list[actions.Entry]:
    """A table's column of results may be all that tells of the knock."""
    if round.over:
        return []
    step = ending_in(result)
    if not step or step.verb == "draw":
        raise LogError(f"the result {quoted(result)} is not how this row ends", mend="write knock or gin")
    return _turn_actions(Turn((step,)), round)
