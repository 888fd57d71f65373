"""One game of the arena, played and scored. It is a round, or else a whole match from a given score."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ginreplay.advisors.panel import GuardedAdvisor
from ginreplay.engine import Effort, engine_for
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Draw, Round
from ginreplay.game.rules import Rules, Score

EFFORT = Effort(depth=1)
# Round 1 of game N is deal N, and each later round adds this, so no two games share a deal.
_NEXT_ROUND = 10**9


class Graded(NamedTuple):
    """A choice with its loss in points. At a close score that is the loss of winning chance, scaled to points."""

    choice: Choice
    loss: float


@dataclass(slots=True)
class Game:
    """One player's game."""

    rounds: list[Round] = field(default_factory=list)
    seconds: float = 0.0
    unranked: int = 0
    """Moves that the engine made, because the advisor ranked none."""
    result: float = 0.0
    """A round's points, or 100 for a match won and 0 for one lost."""
    luck: float = 0.0
    choices: list[Graded] = field(default_factory=list)


class Table:
    """Where everyone plays game `number`. They meet many of the same positions, so they share the engine's work."""

    def __init__(self, rules: Rules, seed: int, number: int, score: Score | None) -> None:
        self._rules, self._score, self._engine = rules, score, engine_for(rules)
        self._dealer = cache(lambda index: Dealer(rules, seed, number + index * _NEXT_ROUND))
        self._evaluator = self._engine.evaluator(EFFORT)

    def advisor_plays(self, advisor: GuardedAdvisor) -> Game:
        game = Game()

        def choose(position: Position) -> Move:
            start = time.perf_counter()
            moves = advisor.rank(position)
            game.seconds += time.perf_counter() - start
            if moves:
                return moves[0]
            game.unranked += 1
            return self._evaluator.quick(position).best

        game.rounds = self._play(choose)
        return game

    def engine_plays(self) -> Game:
        start = time.thread_time()
        rounds = self._play(lambda position: self._evaluator.quick(position).best)
        return Game(rounds, time.thread_time() - start)

    def grade(self, game: Game, *, by_the_engine: bool = False) -> None:
        """Fill in the game's result, its luck and the loss of each choice."""
        for round in game.rounds:
            for choice in round.choices:
                loss = 0.0 if by_the_engine else self._evaluator.quick(choice.position, choice.move).loss
                game.choices.append(Graded(choice, loss))
        last = game.rounds[-1]
        assert last.points
        if self._score is None:
            game.result, game.luck = last.points.lead, self._luck_in_points(last)
        else:
            game.result = 100 if self._rules.winner(score_after(last)) == "player" else 0
            game.luck = 100 * sum(map(self._luck_in_chance, game.rounds))

    def _play(self, choose: Callable[[Position], Move]) -> list[Round]:
        rounds = [self._dealer(0).play_out(choose, self._score)]
        while self._score is not None and not self._rules.winner(score := score_after(rounds[-1])):
            rounds.append(self._dealer(len(rounds)).play_out(choose, score))
        return rounds

    def _luck_in_points(self, round: Round) -> float:
        """The same luck as in a review's ledger: the deal, each draw, and the count after a knock."""
        draws = [event for event in round.events if isinstance(event, Draw)]
        luck = self._evaluator.deal_luck(round.deal) + sum(map(sum, self._evaluator.luck(draws)))
        if round.knocked:
            assert round.points and round.deadwood is not None
            luck += round.points.lead - round.position.knock_odds(round.deadwood).value
        return luck

    def _luck_in_chance(self, round: Round) -> float:
        # Precision takes a second for each new score, so it is kept for the one that every game starts from.
        adjusted = self._evaluator.adjusted_win_chance(round, precise=round.deal.score == self._score)
        return self._engine.win_chance(score_after(round)) - adjusted


def score_after(round: Round) -> Score:
    assert round.points
    return (round.deal.score or Score(0, 0)).plus(round.points)
