"""A match that is dealt here, from a seed."""

import copy
import datetime
import secrets
from contextlib import ExitStack
from pathlib import Path

from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.moves import Move
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Rules, Score
from ginreplay.logs import LogError, RulesChoice, read_text, write_match
from ginreplay.practice.game import Game
from ginreplay.practice.log import deal_lines, latest_entries
from ginreplay.practice.saving import GameFile, InUseError
from ginreplay.storage import saved_games

_SEEDS = 1_000_000  # Few enough to read one out to a friend.
_MEND = "put the file back as it was, or start another match with 'ginreplay play --new'"


class Play(Game):
    """Its last round is always over, or waiting for the player's choice."""

    def __init__(self, file: GameFile, seed: int) -> None:
        super().__init__(file)
        self.seed, self.resumed = seed, file.exists

    @staticmethod
    def start(rules: Rules, seed: int | None = None) -> "Play":
        with ExitStack() as unless_dealt:
            play = unless_dealt.enter_context(
                Play(GameFile.new("play"), secrets.randbelow(_SEEDS) if seed is None else seed)
            )
            headers = write_match(Match(rules, date=datetime.date.today()), play.seed).splitlines()
            play.advance(play.log.with_lines(*headers, *play._deal_lines(rules, 1)))
            unless_dealt.pop_all()
        return play

    @staticmethod
    def resume(choice: RulesChoice, seed: int | None = None) -> "Play | None":
        """The latest match with the rules and the seed asked for, unless it is over. One in use is passed over."""
        for path in reversed(saved_games()):
            rules, its_seed = _heading(path)
            other_rules = choice != RulesChoice() and choice.apply(None) != rules
            if its_seed is None or seed not in (None, its_seed) or other_rules:
                continue
            with ExitStack() as unless_resumed:
                try:
                    play = unless_resumed.enter_context(Play(GameFile(path), its_seed))
                except InUseError:
                    continue
                if play.log.match and play.log.match.winner:
                    return None
                play.check(_MEND)
                play._check_seed()
                play._catch_up()
                unless_resumed.pop_all()
            return play
        return None

    @property
    def match(self) -> Match:
        assert self.log.match
        return self.log.match

    @property
    def round(self) -> Round:
        return self.match.rounds[-1]

    @property
    def number(self) -> int:
        return len(self.match.rounds)

    @property
    def score(self) -> Score:
        before = self.round.deal.score or Score(0, 0)
        return before.plus(self.round.points) if self.round.points else before

    def move(self, move: Move, assisted: bool = False) -> None:
        """Make the move and draw the next card."""
        round = self._copy_of_round()
        self._dealer(self.number).play(round, move, assisted)
        self._go_on_to(round)

    def deal(self) -> None:
        """Start the next round."""
        self.advance(self.log.with_lines(*self._deal_lines(self.match.rules, self.number + 1)))

    def _deal_lines(self, rules: Rules, number: int) -> list[str]:
        dealer = Dealer(rules, self.seed, number)
        return ["", f"Round {number}", *deal_lines(dealer.hand, dealer.upcard)]

    def _dealer(self, number: int) -> Dealer:
        return Dealer(self.match.rules, self.seed, number)

    def _copy_of_round(self) -> Round:
        round = copy.copy(self.round)
        round.events = list(round.events)
        return round

    def _go_on_to(self, round: Round) -> None:
        log = self.log.with_round(round)
        self.advance(log.with_lines(f"Score: {self.score.plus(round.points)}") if round.points else log)

    def _check_seed(self) -> None:
        if len(self.log.matches) != 1 or self.log.upcoming is None:
            raise LogError(f"{self.path} is no longer one match as 'play' left it", mend=_MEND)
        for number, round in enumerate(self.match.rounds, 1):
            dealer = self._dealer(number)
            drawn = [event.card for event in round.events if isinstance(event, Draw)]
            if (
                (sorted(round.deal.hand), round.deal.upcard, drawn)
                != (dealer.hand, dealer.upcard, dealer.stock[: len(drawn)])
                or (round.joker_deadwood is not None and round.joker_deadwood != dealer.count(round))
                or (round.points is None and round is not self.round)
            ):
                raise LogError(f"round {number} of {self.path} no longer fits its seed, {self.seed}", mend=_MEND)

    def _catch_up(self) -> None:
        """Play the stock's part, if the file has been cut short of it."""
        round, dealer = self._copy_of_round(), self._dealer(self.number)
        while not (round.over or round.position.upcard or round.position.must_discard):
            round.draw(dealer.remaining(round)[0])
        if round.knocked:
            round.count(dealer.count(round))
        if (round.events, round.points) != (self.round.events, self.round.points):
            self._go_on_to(round)


def _heading(path: Path) -> tuple[Rules, int | None]:
    """The rules and the seed that a log starts with."""
    try:
        found = {entry.kind: entry.value for entry in latest_entries(read_text(path))}
    except LogError:
        found = {}
    rules, seed = found.get("rules"), found.get("seed")
    return rules if isinstance(rules, Rules) else Rules(), seed if isinstance(seed, int) else None
