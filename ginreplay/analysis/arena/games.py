"""The arena's games, played and scored. Each is a round, or else a whole match from a given score."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ginreplay.advisors.panel import GuardedAdvisor
from ginreplay.engine import Effort, engine_for
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Round
from ginreplay.game.rules import Rules, Score
from ginreplay.logs.writers import score_after

EFFORT = Effort(depth=1)
# Round 1 of game N is deal N, and each later round adds this, so no two games share a deal.
_NEXT_ROUND = 10**9


class Graded(NamedTuple):
    """A choice with its loss in points. At a close score that is the loss of winning chance, scaled to points."""

    choice: Choice
    loss: float


@dataclass(slots=True)
class ArenaGame:
    """One player's game."""

    number: int
    rounds: list[Round]
    seconds: float = 0.0
    unranked: int = 0
    """Moves that the engine made, because the advisor ranked none."""
    result: float = 0.0
    """A round's points, or 100 for a match won and 0 for one lost."""
    luck: float = 0.0
    choices: list[Graded] = field(default_factory=list)

    @property
    def position(self) -> Position:
        return self.rounds[-1].position

    @property
    def over(self) -> bool:
        return self.rounds[-1].over


class GameRunner:
    """Plays and grades a batch of games. The players meet many of the same positions, so they share an evaluator."""

    def __init__(self, rules: Rules, seed: int, score: Score | None) -> None:
        self._rules, self._score, self._engine = rules, score, engine_for(rules)
        self._dealer = cache(lambda number, index: Dealer(rules, seed, number + index * _NEXT_ROUND))
        self._evaluator = self._engine.evaluator(EFFORT)

    def advisor_plays(self, advisor: GuardedAdvisor, number: int) -> ArenaGame:
        game = self._deal(number)
        while not game.over:
            start = time.perf_counter()
            moves = advisor.rank(game.position)
            game.seconds += time.perf_counter() - start
            if moves:
                self._play(game, moves[0])
            else:
                game.unranked += 1
                self._engine_moves([game])
        return game

    def engine_plays(self, numbers: Sequence[int]) -> list[ArenaGame]:
        """It plays the games side by side, so that each call of the kernel is long enough to pay for a thread."""
        start = time.thread_time()
        games = list(map(self._deal, numbers))
        while playing := [game for game in games if not game.over]:
            self._engine_moves(playing)
        seconds = time.thread_time() - start
        for game in games:
            game.seconds = seconds / len(games)
        return games

    def grade(self, game: ArenaGame, *, by_the_engine: bool = False) -> None:
        """Fill in the game's result, its luck and the loss of each choice."""
        choices = [choice for round in game.rounds for choice in round.choices]
        if by_the_engine:
            game.choices = [Graded(choice, 0.0) for choice in choices]
        else:
            verdicts = self._evaluator.quick([(choice.position, choice.move) for choice in choices])
            game.choices = [Graded(choice, verdict.loss) for choice, verdict in zip(choices, verdicts, strict=True)]
        last = game.rounds[-1]
        assert last.points
        if self._score is None:
            game.result, game.luck = last.points.lead, self._luck_in_points(last)
        else:
            game.result = 100 if self._rules.winner(score_after(last)) == "player" else 0
            game.luck = 100 * sum(map(self._luck_in_chance, game.rounds))

    def _deal(self, number: int) -> ArenaGame:
        return ArenaGame(number, [self._dealer(number, 0).deal(self._score)])

    def _engine_moves(self, games: list[ArenaGame]) -> None:
        verdicts = self._evaluator.quick([(game.position, None) for game in games])
        for game, verdict in zip(games, verdicts, strict=True):
            self._play(game, verdict.best)

    def _play(self, game: ArenaGame, move: Move) -> None:
        """Make the move. If it ends a round but not the match, deal the next."""
        round = game.rounds[-1]
        self._dealer(game.number, len(game.rounds) - 1).play(round, move)
        if round.over and self._score is not None and not self._rules.winner(score := score_after(round)):
            game.rounds.append(self._dealer(game.number, len(game.rounds)).deal(score))

    def _luck_in_points(self, round: Round) -> float:
        """The same luck as in a review's ledger: the deal, each draw, and the count after a knock."""
        luck = self._evaluator.deal_luck(round.deal) + sum(map(sum, self._evaluator.luck(round.draws)))
        if round.knocked:
            assert round.points and round.deadwood is not None
            luck += round.points.lead - round.position.knock_odds(round.deadwood).value
        return luck

    def _luck_in_chance(self, round: Round) -> float:
        # `precise` takes a second for each new score, so it is used only at the score that every game starts from.
        adjusted = self._evaluator.adjusted_win_chance(round, precise=round.deal.score == self._score)
        return self._engine.win_chance(score_after(round)) - adjusted
