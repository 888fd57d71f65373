"""Writing down a game that is played elsewhere, a line at a time. Typed and piped lines both come through here."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.moves import DRAW, TAKE
from ginreplay.game.round import Round
from ginreplay.logs import LogError, Problem
from ginreplay.logs.labels import HOLDING_KINDS, Entry
from ginreplay.logs.lines import read_line
from ginreplay.logs.records import plain_note
from ginreplay.logs.text_log import LineReader
from ginreplay.logs.turns import Turn
from ginreplay.practice import actions
from ginreplay.practice.entering import entered
from ginreplay.practice.errors import IllegalActionError
from ginreplay.practice.game import Game
from ginreplay.practice.scoresheet import Due
from ginreplay.practice.typed import Typed, actions_of, entries_of, plain_words
from ginreplay.practice.typed_fixes import correction
from ginreplay.verdicts.hints import Hint

YES, NO = ("y", "yes"), ("n", "no")
_UNDO = re.compile(r"undo\s*([1-9]\d{0,3})?")
# Two hands of one round share most of their cards. Two deals share this many in one case of 70.
_SAME_ROUND = 5
_GO_UNDER_A_HAND = ("upcard", "gone", "stock", "jokers_drawn")

Asks = Due | Literal["rest of hand", "holding meant"]


class ProseError(LogError):
    """Words between rounds. In a log they are a title or a remark, and only skipped."""


class Reply(NamedTuple):
    """What a line brought, beside any change in the game."""

    warnings: Sequence[Problem] = ()
    lists_turns: bool = False


class Recording:
    """Takes any line of a text log, short answers to what is due, and commands. A slip raises LogError."""

    def __init__(self, game: Game, adviser: Callable[[Round], Hint] | None = None) -> None:
        self.game, self._adviser = game, adviser
        game.helped = adviser is not None
        self._reader = LineReader(game.upcoming.player)
        self._last_number = 0  # Of the last turn that was given one.
        self._count_skipped = False
        self._short_hand: Entry | None = None  # It goes on in the next line.
        self._early: tuple[Entry, ...] = ()  # An upcard, or the cards gone, given above their hand.
        self._doubtful_hand: tuple[Card, ...] = ()  # Given in the middle of a round.

    @property
    def asks(self) -> Asks:
        """What the next line should tell."""
        if self._doubtful_hand:
            return "holding meant"
        return "rest of hand" if self._short_hand else self._due

    @property
    def _due(self) -> Due:
        return "deal" if self._count_skipped else self.game.due

    def enter(self, text: str) -> Reply:
        """Take a line, and save what it changes."""
        words = plain_words(text)
        if words == "show":
            return Reply(lists_turns=True)
        if undo := _UNDO.fullmatch(words):
            self._undo(int(undo[1] or 1))
            return Reply()
        if words.split()[:1] == ["fix"]:
            return Reply(self._fix(words, read_line(text).note), lists_turns=True)
        line = Typed.read(text.strip(), self._reader)
        doubts = [Problem("", None, warning.message, "warning", warning.mend) for warning in line.warnings]
        return Reply([*doubts, *self._understand(line)])

    def finish(self) -> None:
        """Raise LogError if the last lines are still waiting for another."""
        if self._doubtful_hand:
            raise _unanswered()
        if self._short_hand:
            raise _too_short(self._short_hand)
        if self._early:
            raise LogError("this round has no hand", mend="a round starts with its ten cards")

    def _understand(self, line: Typed) -> list[Problem]:
        if self._doubtful_hand and line.words:
            return self._answer(line)
        if self._short_hand and line.words:
            return self._go_on_with_hand(self._short_hand, line)
        if line.words in YES and self._adviser:
            return self._accept(self._adviser)
        if not line.text and self.asks != "discard":
            self._count_skipped = self.game.due == "count"
            return []
        if self.asks == "deal" and line.is_prose:
            raise ProseError("this line is not part of a round", mend="a round starts with its ten cards")
        return self._take_line(line)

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
        if self._doubtful_hand or self._short_hand or self._early:
            lines -= 1
        if lines:
            self._apply(actions.Undo(steps=lines))
        self._doubtful_hand, self._short_hand, self._early = (), None, ()

    def _accept(self, adviser: Callable[[Round], Hint]) -> list[Problem]:
        round = self.game.round
        if not round or self._due not in ("draw", "discard"):
            raise IllegalActionError("there is no advice to accept")
        move = adviser(round).evaluation.best.move
        if move == DRAW:
            raise IllegalActionError("the advice is to draw", mend="type the card that comes")
        if move == TAKE:
            return self._apply(actions.Take())
        return self._apply(actions.Knock(card=move.card) if move.action == "knock" else actions.Discard(card=move.card))

    def _answer(self, line: Typed) -> list[Problem]:
        """The line after a hand in the middle of a round. It may show what was meant, without a y or an n."""
        hand, round = self._doubtful_hand, self.game.round
        assert round
        holding, deal = Entry("holding", hand), Entry("bare_hand", hand)
        entries: tuple[Entry, ...]
        if line.is_deal or line.first_kind == "round":
            self._doubtful_hand = ()
            return self._take_line(line)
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
        return self._take(entries)

    def _go_on_with_hand(self, start: Entry, line: Typed) -> list[Problem]:
        self._short_hand = None
        if line.is_deal:
            return self._take_line(line)  # The hand was typed again.
        if not line.cards:
            raise _too_short(start)
        return self._take(self._unless_waiting((start._replace(value=start.value + line.cards),)))

    def _take_line(self, line: Typed) -> list[Problem]:
        entries = entries_of(line, self._due, after_round=self.game.saved)
        turn = next((entry.value for entry in entries if entry.kind == "turn"), None)
        misnumbered = self._misnumbered(turn) if turn else []
        # A note on a turn is among its moves already.
        warnings = self._take(self._unless_waiting(entries), "" if turn else line.note)
        if turn and turn.number is not None:
            self._last_number = turn.number
        return [*misnumbered, *warnings]

    def _misnumbered(self, turn: Turn) -> list[Problem]:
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
        if len(entries) != 1 or isinstance(entries[0].value, LogError):
            return entries
        kind, value, _ = entries[0]
        if kind in ("hand", "holding") and len(value) < HAND_SIZE:
            self._short_hand = entries[0]
        elif kind in ("hand", "bare_hand") and len(value) == HAND_SIZE and self._due in ("draw", "discard"):
            self._doubtful_hand = value
        elif kind in _GO_UNDER_A_HAND and self._due in ("deal", "count"):
            self._early = (*(entry for entry in self._early if entry.kind != kind or kind == "gone"), entries[0])
        else:
            return entries
        return ()

    def _take(self, entries: tuple[Entry, ...], comment: str = "") -> list[Problem]:
        wanted: list[actions.Entry] = []
        for entry in self._with_hand_first(entries):
            # An entry is understood in the game as the entries before it leave it.
            sheet = self.game.sheet
            for action in wanted:
                sheet = entered(sheet, action)
            wanted += actions_of(entry, sheet)
            if entry.kind == "bare_score" and isinstance(wanted[-1], actions.ScoreIs):
                self._check_fits(wanted[-1])
        if comment:
            wanted.append(actions.Comment(text=comment))
        return self._apply(*wanted) if wanted else []

    def _with_hand_first(self, entries: tuple[Entry, ...]) -> list[Entry]:
        """Where there is a hand, what was given above it and belongs under it follows it."""
        for place, entry in enumerate(entries):
            if entry.kind in ("hand", "bare_hand", "holding"):
                above, self._early = [*self._early, *entries[:place]], ()
                headers = [each for each in above if each.kind not in _GO_UNDER_A_HAND]
                moved = [each for each in above if each.kind in _GO_UNDER_A_HAND]
                return [*headers, entry, *moved, *entries[place + 1 :]]
        return list(entries)

    def _check_fits(self, score: actions.ScoreIs) -> None:
        """Bare figures are easily mistyped, so a score that the round cannot give needs its label."""
        for doubt in entered(self.game.sheet, score).warnings:
            raise LogError(doubt.message, mend=f"if it is right all the same, type: Score: {score.score}")

    def _apply(self, *some: actions.Action) -> list[Problem]:
        warnings = self.game.apply(*some)
        self._count_skipped = False
        return warnings


def _unanswered() -> LogError:
    mend = "answer y if it means 'Holding:', the cards now held, or n if it is a new deal"
    return LogError("a hand was given in the middle of a round", mend=mend)


def _too_short(hand: Entry) -> LogError:
    return LogError(f"the hand has {len(hand.value)} cards, not 10", mend="give it again")
