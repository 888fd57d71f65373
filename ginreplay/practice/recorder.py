"""Writing down a game that is played elsewhere, a line at a time. Typed and piped lines both come through here."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.moves import DRAW
from ginreplay.game.round import Round
from ginreplay.logs import LogError, Problem
from ginreplay.logs.grammar import ParsedTurn
from ginreplay.logs.labels import HOLDING_KINDS, Entry
from ginreplay.logs.lines import read_line
from ginreplay.logs.records import FORGOTTEN, plain_note
from ginreplay.logs.text_log import LineReader
from ginreplay.practice import actions
from ginreplay.practice.errors import IllegalActionError
from ginreplay.practice.game import Game
from ginreplay.practice.scoresheet import Due
from ginreplay.practice.typed import TypedLine, entries_of, plain_words
from ginreplay.practice.typed_fixes import correction
from ginreplay.verdicts.hints import Hint

YES, NO = ("y", "yes"), ("n", "no")
_UNDO = re.compile(r"undo\s*([1-9]\d{0,3})?")  # undo 3
# Two hands of one round share most of their cards. Two deals share this many in one case of 70.
_SAME_ROUND = 5
_GO_UNDER_A_HAND = ("upcard", "gone", "stock", "jokers_drawn")

Asks = Due | Literal["rest of hand", "holding meant"]


class ProseError(LogError):
    """Words between rounds. In a log they are a title or a remark, and only skipped."""


class LineResult(NamedTuple):
    """What a line brought, beside any change in the game."""

    warnings: Sequence[Problem] = ()
    lists_turns: bool = False


class Recorder:
    """Takes any line of a text log, short answers to what is due, and commands. A bad line raises LogError."""

    def __init__(self, game: Game, adviser: Callable[[Round], Hint] | None = None) -> None:
        self.game, self._adviser = game, adviser
        game.helped = adviser is not None
        self._reader = LineReader(game.upcoming.player)
        self._last_number = 0  # Of the last turn that was given one.
        self._round_left = False  # Whether the round was left without its count, or at a refused piped line.
        self._early: tuple[Entry, ...] = ()  # What waits for a later line, such as an upcard above its hand.
        self._doubtful_hand: tuple[Card, ...] = ()  # Given in the middle of a round: a catch-up, or a new deal?

    @property
    def asks(self) -> Asks:
        """What the next line should give."""
        if self._doubtful_hand:
            return "holding meant"
        return "rest of hand" if self._reader.awaited in ("hand", "holding") else self._due

    @property
    def _due(self) -> Due:
        return "deal" if self._round_left else self.game.due

    def enter(self, text: str) -> LineResult:
        """Take a line, and save what it changes."""
        words = plain_words(text)
        if words == "show":
            return LineResult(lists_turns=True)
        if undo := _UNDO.fullmatch(words):
            self._undo(int(undo[1] or 1))
            return LineResult()
        if words.split()[:1] == ["fix"]:
            return LineResult(self._fix(words, read_line(text).note), lists_turns=True)
        awaited = self._reader.awaited
        line = TypedLine.read(text.strip(), self._reader)
        warnings = [Problem("", None, warning.message, "warning", warning.mend) for warning in line.warnings]
        return LineResult([*warnings, *(self._take_line(line, line.entries) if awaited else self._understand(line))])

    def finish(self) -> None:
        """Raise LogError if the last lines are still waiting for another."""
        if self._doubtful_hand:
            raise _unanswered()
        self._take(tuple(self._reader.finish()))
        if early := self._early:
            self._apply(actions.Typed(entries=early))
            raise LogError("this round has no hand", mend="a round starts with its ten cards")

    def leave_round(self) -> None:
        """Take no more of the round, so that the next hand is a new deal."""
        self._forget_waiting()
        self._round_left = True

    def _forget_waiting(self) -> None:
        self._doubtful_hand, self._early = (), ()
        self._reader.finish()

    def _understand(self, line: TypedLine) -> list[Problem]:
        if self._doubtful_hand and line.words:
            return self._answer(line)
        if line.words in YES and self._adviser:
            return self._accept(self._adviser, line.note)
        if not line.text and self.asks != "discard":
            self._round_left = self._round_left or self.game.due == "count"
            return []
        if self.asks == "deal" and line.is_prose:
            raise ProseError("this line is not part of a round", mend="a round starts with its ten cards")
        if self._reader.awaited:
            return self._take((), line.note)
        return self._take_line(line, entries_of(line, self._due, after_round=self.game.saved))

    def _fix(self, words: str, note: str) -> list[Problem]:
        correct = correction(words, self.game.sheet)
        if not note:
            return self._apply(correct)
        first = min(correct.turns, default=None)
        on_turn = first is not None and correct.turns[first]
        return self._apply(
            correct, actions.Note(text=plain_note(note), turn=first) if on_turn else actions.Comment(text=note)
        )

    def _undo(self, lines: int) -> None:
        if self._doubtful_hand or self._reader.awaited or self._early:
            lines -= 1
        if lines:
            self._apply(actions.Undo(steps=lines))
        self._forget_waiting()

    def _accept(self, adviser: Callable[[Round], Hint], note: str) -> list[Problem]:
        round = self.game.round
        if not round or self._due not in ("draw", "discard"):
            raise IllegalActionError("there is no advice to accept")
        move = adviser(round).evaluation.best.move
        if move == DRAW:
            raise IllegalActionError("the advice is to draw", mend="type the card that comes")
        if not note:
            return self._apply(actions.action_for(move))
        earlier = self.game.turns().get(round.turn) if round.position.must_discard else None
        note = f"{earlier.note}; {note}" if earlier and earlier.note else note
        return self._apply(actions.action_for(move), actions.Note(text=plain_note(note)))

    def _answer(self, line: TypedLine) -> list[Problem]:
        """The line after a hand in the middle of a round. It may show what was meant, without a y or an n."""
        hand, round = self._doubtful_hand, self.game.round
        assert round
        holding, deal = Entry("holding", hand), Entry("hand", hand)
        entries: tuple[Entry, ...]
        if line.is_deal or line.first_kind == "round":
            self._doubtful_hand = ()
            return self._understand(line)
        if line.words in (*YES, *NO):
            entries = (holding if line.words in YES else deal,)
        elif line.first_kind in HOLDING_KINDS:
            entries = (holding, *line.entries)
        elif line.first_kind == "upcard":
            entries = (deal, *line.entries)
        elif len(line.cards) == 1 and len(set(hand) & set(round.position.hand)) < _SAME_ROUND:
            entries = (deal, Entry("upcard", line.cards[0]))
        else:
            raise _unanswered()
        self._doubtful_hand = ()
        return self._take(entries, _comment_of(line, entries))

    def _take_line(self, line: TypedLine, entries: tuple[Entry, ...]) -> list[Problem]:
        if line.is_bare_score and entries[0].kind == "score":
            self._check_fits(entries[0])
        turn = next((entry.value for entry in entries if entry.kind == "turn"), None)
        misnumbered = self._misnumbered(turn) if turn else []
        warnings = self._take(self._unless_waiting(entries), _comment_of(line, entries))
        if turn and turn.number is not None:
            self._last_number = turn.number
        return [*misnumbered, *warnings]

    def _misnumbered(self, turn: ParsedTurn) -> list[Problem]:
        """A turn always comes next, whatever its number. A log may count jokers, or number its rounds straight on."""
        round, last = self.game.round, self._last_number
        if not round or round.partial or turn.number is None:
            return []
        if turn.number in (round.turn, round.turn + round.position.jokers_drawn, last, last + 1):
            return []
        message = f"this is numbered {turn.number}, but was taken as turn {round.turn}"
        return [Problem("", None, message, "warning", "'show' lists the turns, and 'fix' replaces one")]

    def _unless_waiting(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """Keep back an entry that makes sense only with a later line, and return the rest."""
        if not entries or isinstance(entries[-1].value, LogError):
            return entries
        kind, value, _ = entries[-1]
        alone = len(entries) == 1
        if alone and kind == "hand" and len(value) == HAND_SIZE and self._due in ("draw", "discard"):
            self._doubtful_hand = value
        elif alone and kind in _GO_UNDER_A_HAND and self._due in ("deal", "count"):
            self._early = (*(entry for entry in self._early if entry.kind != kind or kind == "gone"), *entries)
        elif kind == "turn" and [step.card for step in value.steps[-1:] if step.verb != "discard"] == [FORGOTTEN]:
            self._early += entries  # "draw ?" waits for "discard it".
        else:
            return entries
        return ()

    def _take(self, entries: tuple[Entry, ...], comment: str = "") -> list[Problem]:
        if error := next((entry.value for entry in entries if isinstance(entry.value, LogError)), None):
            raise error.at(None)
        if any(entry.kind in ("hand", "holding", "turn") for entry in entries):
            entries, self._early = self._early + entries, ()
        wanted: list[actions.Action] = [actions.Typed(entries=entries)] if entries else []
        if comment:
            wanted.append(actions.Comment(text=comment))
        return self._apply(*wanted) if wanted else []

    def _check_fits(self, score: Entry) -> None:
        """Bare figures are easily mistyped, so a score that the round cannot give needs its label."""
        for warning in self.game.sheet.with_entries([score]).warnings:
            raise LogError(warning.message, mend=f"if it is right all the same, type: Score: {score.value}")

    def _apply(self, *some: actions.Action) -> list[Problem]:
        warnings = self.game.apply(*some)
        self._round_left = False
        return warnings


def _comment_of(line: TypedLine, entries: tuple[Entry, ...]) -> str:
    """The line's note, unless one of its moves carries it. To pass the upcard is no move."""
    steps = (step for entry in entries if entry.kind == "turn" for step in entry.value.steps)
    return "" if any(step.verb != "pass" for step in steps) else line.note


def _unanswered() -> LogError:
    mend = "answer y if it means 'Holding:', the cards now held, or n if it is a new deal"
    return LogError("a hand was given in the middle of a round", mend=mend)
