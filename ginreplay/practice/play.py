"""A match that is dealt here, from a seed."""

import datetime
import secrets
from functools import cached_property
from typing import TYPE_CHECKING

from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import DRAW, IllegalMoveError, Move
from ginreplay.game.round import Choice, Draw, Round
from ginreplay.game.rules import Rules, Score
from ginreplay.language import tr
from ginreplay.logs.readers import format_of
from ginreplay.logs.scores import START
from ginreplay.logs.text_log import headers_of
from ginreplay.logs.writers import score_after
from ginreplay.practice import actions
from ginreplay.practice.entering import entered, gin_in
from ginreplay.practice.errors import CannotContinueError, IllegalActionError, PassesGinError, TutorError
from ginreplay.practice.game import Game
from ginreplay.practice.saving import GameFile
from ginreplay.practice.scoresheet import Scoresheet, refusal
from ginreplay.store import GameInfo, all_games, find, mark

if TYPE_CHECKING:
    from ginreplay.analysis.review import Reviewer
    from ginreplay.verdicts.judge import Decision

_SEEDS = 1_000_000  # Few enough to read one out to a friend.
DAILY_ROUNDS = 3


class Play(Game):
    """Its last round is over, or waiting for the player's choice. There is no undo: it would show the stock."""

    _MEND = "put the file back as it was, or start another match, as 'ginreplay play --new' does"

    def __init__(self, file: GameFile, seed: int, after: Game | None = None) -> None:
        self.seed, self.resumed = seed, file.exists
        self.tutor: Reviewer | None = None
        """Holds back the moves that it would flag."""
        super().__init__(file, after=after)

    @staticmethod
    def start(rules: Rules, seed: int | None = None, number: int = 1, score: Score = START, **marks: object) -> "Play":
        """From the round with this number, at this score. `marks` are fields of its `info`."""
        play = Play(GameFile.new("play"), secrets.randbelow(_SEEDS) if seed is None else seed)
        try:
            play._deal_first_round(rules, number, score)
            if marks:
                play._mark(**marks)
        except BaseException:
            play.close()
            raise
        return play

    @staticmethod
    def of_day(day: datetime.date) -> "Play":
        """The deal of the day. Its seed is the date's digits, and must stay so: players compare their results."""
        seed = day.year * 10_000 + day.month * 100 + day.day
        return Play.start(Rules(), seed, daily=day, last_round=DAILY_ROUNDS)

    def mark_if_dealt_before(self) -> None:
        """Make it a second try, if the player has made a move on its first deal in another game."""
        others = (game.info for game in all_games() if game.info.own and len(game.info.states) > 1)
        if self.info and any(other.deal == self.info.deal for other in others):
            self._mark(second_try=True)

    def second_try(self) -> "Play":
        """A game of just the last round, on the same cards and at the same score."""
        deal, number = self.round.deal, self.round.number
        marks = {"second_try": True, "last_round": number, "repeats": self.info and (self.info.repeats or self.info.id)}
        return Play.start(deal.rules, self.seed, number, deal.score or START, **marks)

    @cached_property
    def info(self) -> GameInfo | None:
        """None unless it is among the saved games."""
        return find(self.path)

    @property
    def last_round(self) -> int | None:
        """The number of the round that ends it, if it is not a whole match. It then goes on even after a win."""
        return self.info.last_round if self.info else None

    @property
    def is_over(self) -> bool:
        if self.last_round:
            return self.round.over and self.round.number >= self.last_round
        return bool(self.match.winner)

    @property
    def match(self) -> Match:
        assert self._sheet.match
        return self._sheet.match

    @property
    def round(self) -> Round:
        return self.match.rounds[-1]

    @property
    def number(self) -> int:
        return len(self.match.rounds)

    @property
    def score(self) -> Score:
        return score_after(self.round)

    @property
    def can_undo(self) -> bool:
        return False

    def passes_gin(self, move: Move) -> bool:
        """Whether gin is on offer, and this move is not gin."""
        return _gin_passed(self._sheet, move) is not None

    def objection(self, move: Move) -> "Decision | None":
        """The tutor's verdict on a legal move, if it would hold it back. This asks the engine, and changes nothing."""
        return self._objection(self.round, move)

    @property
    def _assisted(self) -> bool:
        # The tutor's silence is advice too. Counting only the moves that it lets by would flatter the player.
        return self.helped or self.tutor is not None

    def _mark(self, **marks: object) -> None:
        mark(self.path, **marks)
        self.info = find(self.path)

    def _objection(self, round: Round, move: Move) -> "Decision | None":
        if not self.tutor:
            return None
        decision = self.tutor.decision(Choice(round.turn, None, round.position, move), round.choices)
        return decision if decision.fault else None

    def _guard(self, sheet: Scoresheet, action: actions.Action) -> None:
        if isinstance(action, actions.PlayMove) and not action.insist:
            round = _checked(sheet, action.move)
            if gin := _gin_passed(sheet, action.move):
                raise PassesGinError(gin)
            if decision := self._objection(round, action.move):
                raise TutorError(decision)

    def _after(self, sheet: Scoresheet, action: actions.Action, assisted: bool) -> Scoresheet:
        if isinstance(action, actions.PlayMove):
            return self._moved(sheet, action.move, assisted)
        if isinstance(action, actions.NextRound):
            if sheet.due != "deal" or self.is_over:
                raise IllegalActionError(tr("the match is over") if self.is_over else tr("this round is not over"))
            number = self.round.number + 1
            return self._dealt(sheet.with_heading(number=number) if self.match.winner else sheet, number)
        if isinstance(action, actions.Note | actions.Comment):
            return entered(sheet, action)
        raise IllegalActionError("the cards of this game come from its seed, so they cannot be changed")

    def _undone(self, *_: object) -> Scoresheet:
        raise IllegalActionError("a move cannot be taken back, because the next card has been shown")

    def _moved(self, sheet: Scoresheet, move: Move, assisted: bool) -> Scoresheet:
        round = _checked(sheet, move)
        action = self._next_draw(sheet, round) if move == DRAW else actions.action_for(move)
        return self._played_to_next_choice(entered(sheet, action, assisted))

    def _played_to_next_choice(self, sheet: Scoresheet) -> Scoresheet:
        """Draw until the player has a choice, or count and score a round that has ended."""
        while (round := sheet.round) and sheet.due == "draw" and not round.position.upcard:
            sheet = entered(sheet, self._next_draw(sheet, round))
        if round and round.knocked and round.points is None:
            sheet = entered(sheet, actions.Count(count=self._dealer(sheet).count(round)))
        if sheet.round and sheet.round.over and sheet.rounds[-1].score is None:
            sheet = entered(sheet, actions.ScoreIs(score=score_after(sheet.round)))
        return sheet

    def _next_draw(self, sheet: Scoresheet, round: Round) -> actions.Tap:
        return actions.Tap(card=self._dealer(sheet).remaining(round)[0])

    def _dealer(self, sheet: Scoresheet) -> Dealer:
        """The last round's."""
        assert sheet.round
        return Dealer(sheet.upcoming.rules, self.seed, sheet.round.number)

    def _dealt(self, sheet: Scoresheet, number: int) -> Scoresheet:
        dealer = Dealer(sheet.upcoming.rules, self.seed, number)
        return entered(sheet, actions.NewDeal(hand=dealer.hand, upcard=dealer.upcard))

    def _deal_first_round(self, rules: Rules, number: int, score: Score) -> None:
        sheet = self._sheet.with_heading(date=datetime.date.today(), rules=rules, seed=self.seed, number=number)
        sheet = self._dealt(sheet.with_heading(start_score=score) if any(score) else sheet, number)
        self._save(sheet)
        self._sheet = sheet

    def _check_opened(self) -> None:
        if not self.resumed:
            return
        match = self._sheet.match
        if match and match.winner:
            return  # Nothing more will be dealt.
        one_match = match and (len(match.rounds) == len(self._sheet.rounds) or self.last_round)
        if not match or not one_match or self._sheet.heading.hand:
            raise CannotContinueError(f"{self.path} is no longer one match as it was dealt here", mend=self._MEND)
        for number, round in enumerate(match.rounds, match.rounds[0].number):
            left_open = round.points is None and (round is not self.round or self.due == "deal")
            if left_open or round.number != number or not dealer_of(round, self.seed):
                message = f"round {number} of {self.path} no longer fits its seed, {self.seed}"
                raise CannotContinueError(message, mend=self._MEND)
        # The file may stop before a draw or a count that the dealer makes.
        sheet = self._played_to_next_choice(self._sheet)
        if not self._file.read_only:
            self._save(sheet)
        self._sheet = sheet


def _checked(sheet: Scoresheet, move: Move) -> Round:
    """The round in which the move is legal."""
    round = sheet.round
    if not round or round.over:
        raise IllegalActionError(tr("this round is over"))
    try:
        round.position.check(move)
    except IllegalMoveError as error:
        raise refusal(error) from None
    return round


def _gin_passed(sheet: Scoresheet, move: Move) -> Move | None:
    goes_gin = sheet.round and move.action == "knock" and deadwood(sheet.round.position.kept(move)) == 0
    return None if goes_gin else gin_in(sheet)


def seed_in(text: str) -> int | None:
    """The seed of a log that was dealt here."""
    return headers_of(text).seed if format_of(text) == "text" else None


def dealer_of(round: Round, seed: int) -> Dealer | None:
    """The round's dealer, if its cards really are those of this seed."""
    dealer = Dealer(round.deal.rules, seed, round.number)
    drawn = [event.card for event in round.events if isinstance(event, Draw)]
    same_deal = sorted(round.deal.hand) == dealer.hand and round.deal.upcard is dealer.upcard
    if round.partial or not same_deal or drawn != dealer.stock[: len(drawn)]:
        return None
    return dealer if round.joker_deadwood is None or round.joker_deadwood == dealer.count(round) else None
