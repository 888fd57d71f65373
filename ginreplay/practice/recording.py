"""Writing down a game that is played elsewhere, a line at a time. Typed and piped lines both come through here."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.moves import DRAW, TAKE
from ginreplay.game.round import Round
from ginreplay.logs import LogError, Problem
from ginreplay.logs.cards import cards_in
from ginreplay.logs.lines import HOLDING_KINDS, Entry, read_line
from ginreplay.practice import actions
from ginreplay.practice.entering import entered
from ginreplay.practice.errors import IllegalActionError
from ginreplay.practice.game import Game
from ginreplay.practice.scoresheet import Due
from ginreplay.practice.typed import actions_of, correction, entries_of, is_deal, plain_words
from ginreplay.verdicts.hints import Hint

YES, NO = ("y", "yes"), ("n", "no")
_UNDO = re.compile(r"undo\s*([1-9]\d{0,3})?")
# Two hands of one round share most of their cards. Two deals share this many in one case of 70.
_SAME_ROUND = 5

Asks = Due | Literal["rest of hand", "holding meant"]


class Reply(NamedTuple):
    """What a line brought, beside any change in the game."""

    warnings: Sequence[Problem] = ()
    lists_turns: bool = False


class Recording:
    """Takes any line of a text log, short answers to what is due, and commands. A slip raises LogError."""

    def __init__(self, game: Game, adviser: Callable[[Round], Hint] | None = None) -> None:
        self.game, self._adviser = game, adviser
        game.helped = adviser is not None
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

    def enter(self, line: str) -> Reply:
        """Take a line, and save what it changes."""
        line, words = line.strip(), plain_words(line)
        if words == "show":
            return Reply(lists_turns=True)
        if undo := _UNDO.fullmatch(words):
            return self._undo(int(undo[1] or 1))
        if words.split()[:1] == ["fix"]:
            return Reply(self._apply(correction(words, self.game.sheet)), lists_turns=True)
        if self._doubtful_hand and words:
            return self._answer(line)
        if self._short_hand and words:
            return self._go_on_with_hand(self._short_hand, line)
        if words in YES and self._adviser:
            return self._accept(self._adviser)
        if not line and self.asks != "discard":
            self._count_skipped = self.game.due == "count"
            return Reply()
        return self._take_line(line)

    def finish(self) -> None:
        """Raise LogError if the last lines are still waiting for another."""
        if self._doubtful_hand:
            raise _unanswered()
        if self._short_hand:
            raise _too_short(self._short_hand)
        if self._early:
            raise LogError("this round has no hand", mend="a round starts with its ten cards")

    def is_prose(self, line: str) -> bool:
        """Whether this is a title or a remark between rounds, which a log may have. A slip has figures in it."""
        words = plain_words(line)
        if self.asks != "deal" or words in ("show", "undo", "fix") or re.search(r"\d", words) or cards_in(words):
            return False
        return [entry.kind for entry in read_line(line, self.game.upcoming.player).entries] == ["unknown"]

    def _undo(self, lines: int) -> Reply:
        if self._doubtful_hand or self._short_hand or self._early:
            lines -= 1
        if lines:
            self._apply(actions.Undo(lines))
        self._doubtful_hand, self._short_hand, self._early = (), None, ()
        return Reply()

    def _accept(self, adviser: Callable[[Round], Hint]) -> Reply:
        round = self.game.round
        if not round or self._due not in ("draw", "discard"):
            raise IllegalActionError("there is no advice to accept")
        move = adviser(round).evaluation.best.move
        if move == DRAW:
            raise IllegalActionError("the advice is to draw", mend="type the card that comes")
        if move == TAKE:
            return Reply(self._apply(actions.Take()))
        return Reply(self._apply(actions.Knock(move.card) if move.action == "knock" else actions.Discard(move.card)))

    def _answer(self, line: str) -> Reply:
        """The line after a hand in the middle of a round. An upcard shows that it was a new deal."""
        hand, words, round = self._doubtful_hand, plain_words(line), self.game.round
        assert round
        said, cards = read_line(line).entries, cards_in(words) or ()
        kinds = [entry.kind for entry in said]
        if words in YES or kinds[:1] in (["gone"], ["stock"], ["jokers_drawn"]):
            entries = (Entry("holding", hand), *(() if words in YES else said))
        elif words in NO or kinds[:1] == ["upcard"]:
            entries = (Entry("bare_hand", hand), *(() if words in NO else said))
        elif len(cards) == 1 and len(set(hand) & set(round.position.hand)) < _SAME_ROUND:
            entries = Entry("bare_hand", hand), Entry("upcard", cards[0])
        elif is_deal(line) or kinds[:1] == ["round"]:
            self._doubtful_hand = ()
            return self._take_line(line)
        else:
            raise _unanswered()
        self._doubtful_hand = ()
        return self._take(entries)

    def _go_on_with_hand(self, start: Entry, line: str) -> Reply:
        self._short_hand = None
        if is_deal(line):
            return self._take_line(line)  # The hand was typed again.
        if more := cards_in(plain_words(line)):
            return self._take_or_wait((start._replace(value=start.value + more),))
        raise _too_short(start)

    def _take_line(self, line: str) -> Reply:
        entries = entries_of(line, self.game.sheet, self._due)
        # A note on a turn is among its moves. A player's name may hold a #, and then there is no note.
        on_turn = any(entry.kind == "turn" for entry in entries)
        return self._take_or_wait(entries, "" if on_turn else read_line(line, self.game.upcoming.player).note)

    def _take_or_wait(self, entries: tuple[Entry, ...], comment: str = "") -> Reply:
        """A log may spread over several lines what makes sense only together."""
        if len(entries) != 1 or isinstance(entries[0].value, LogError):
            return self._take(entries, comment)
        kind, value, _ = entries[0]
        if kind in ("hand", "holding") and len(value) < HAND_SIZE:
            self._short_hand = entries[0]
        elif kind in ("hand", "bare_hand") and len(value) == HAND_SIZE and self._due in ("draw", "discard"):
            self._doubtful_hand = value
        elif kind in ("upcard", *HOLDING_KINDS) and kind != "holding" and self._due in ("deal", "count"):
            self._early = (*(entry for entry in self._early if entry.kind != kind or kind == "gone"), entries[0])
        else:
            return self._take(entries, comment)
        return self._take((), comment)

    def _take(self, entries: tuple[Entry, ...], comment: str = "") -> Reply:
        hand_at = next((at for at, entry in enumerate(entries) if entry.kind in ("hand", "bare_hand", "holding")), None)
        if hand_at is not None:
            early, self._early = self._early, ()
            above = tuple(entry for entry in entries[:hand_at] if entry.kind != "upcard")
            upcard = tuple(entry for entry in entries[:hand_at] if entry.kind == "upcard")
            entries = (*above, entries[hand_at], *early, *upcard, *entries[hand_at + 1 :])
        wanted: list[actions.Entry] = []
        for entry in entries:
            # An entry is understood in the game as the entries before it leave it.
            sheet = self.game.sheet
            for action in wanted:
                sheet = entered(sheet, action)
            wanted += actions_of(entry, sheet)
        if [entry.kind for entry in entries] == ["bare_score"] and isinstance(wanted[0], actions.ScoreIs):
            self._check_fits(wanted[0])
        if comment:
            wanted.append(actions.Comment(comment))
        return Reply(self._apply(*wanted) if wanted else ())

    def _check_fits(self, score: actions.ScoreIs) -> None:
        """Bare figures are easily mistyped, so a score that the round cannot give needs its label."""
        for doubt in entered(self.game.sheet, score).warnings:
            raise LogError(doubt.message, mend=f"if it is right all the same, type: Score: {score.score}")

    def _apply(self, *some: actions.Action) -> list[Problem]:
        warnings = self.game.apply(*some, insist=True)  # What is typed has happened, even if it passed up gin.
        self._count_skipped = False
        return warnings


def _unanswered() -> LogError:
    mend = "answer y if it means 'Holding:', the cards now held, or n if it is a new deal"
    return LogError("a hand was given in the middle of a round", mend=mend)


def _too_short(hand: Entry) -> LogError:
    return LogError(f"the hand has {len(hand.value)} cards, not 10", mend="give it again")
