"""Advisors and the engine playing the same seeded deals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from ginreplay.advisors.built_in import EngineAdvisor
from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.panel import GuardedAdvisor
from ginreplay.analysis.arena.games import EFFORT, ArenaGame, GameRunner
from ginreplay.analysis.arena.pairs import Disagreement, Pair
from ginreplay.analysis.arena.standings import ArenaStanding
from ginreplay.engine import Evaluation, engine_for
from ginreplay.engine.workers import in_parallel
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules, Score
from ginreplay.logs.writers import write_rounds

ENGINE = EngineAdvisor.name
_Games = dict[str, ArenaGame]
"""One game, as each player played it, by the player's name."""
_Batch = tuple[GameRunner, dict[int, _Games]]
"""Games by their numbers. The advisors have played them, and the engine has not yet."""

_BATCH_SIZE = 8  # Games that the engine plays side by side. More are hardly faster, and make progress jumpy.


class Results(NamedTuple):
    standings: list[ArenaStanding]
    """The engine's, then that of each advisor that did not fail."""
    pairs: list[Pair]
    """Every two of them, in the same order."""


@dataclass(frozen=True, slots=True)
class Arena:
    rules: Rules
    games: int
    seed: int
    jobs: int
    score: Score | None = None
    """With a score, each game is a whole match from there. Without, it is one round, played for points."""
    keep_logs: bool = False

    def __post_init__(self) -> None:
        if self.games < 1:
            raise ValueError("the arena needs at least one round")
        check_start(self.rules, self.score)

    def run(self, advisors: Sequence[GuardedAdvisor], progress: Callable[[], None] = lambda: None) -> Results:
        players = {each.label: each for each in advisors if not each.is_the_engine}  # The engine always plays.
        standings = {name: ArenaStanding(name) for name in (ENGINE, *players)}
        pairs = [Pair(*two, in_matches=self.score is not None) for two in combinations(standings.values(), 2)]
        for games in chain.from_iterable(in_parallel(_finish, self._advisors_play(players), self.jobs)):
            for name, game in games.items():
                standings[name].add(game)
                if self.keep_logs:
                    standings[name].logs.append(write_rounds(game.rounds, name))
            for pair in _among(pairs, set(games)):
                pair.add(games[pair.first.name], games[pair.second.name])
            progress()
        for name, player in players.items():
            if not player.failed and standings[name].unranked == standings[name].moves:
                deal = Dealer(self.rules, self.seed, 1).deal(self.score).position
                player.fail(PluginError("it ranked no move in any position"), deal, player.plugin)
        _ask_about_errors([pair for pair in pairs if pair.games_apart], players)
        working = {name for name in standings if name == ENGINE or not players[name].failed}
        return Results([standing for name, standing in standings.items() if name in working], _among(pairs, working))

    def _advisors_play(self, players: dict[str, GuardedAdvisor]) -> Iterator[_Batch]:
        """This runs on the caller's thread, because plugins are promised that."""
        numbers = range(1, self.games + 1)
        for start in range(0, self.games, _BATCH_SIZE):
            runner, games = GameRunner(self.rules, self.seed, self.score), {}
            for number in numbers[start : start + _BATCH_SIZE]:
                games[number] = {
                    name: runner.advisor_plays(player, number) for name, player in players.items() if not player.failed
                }
            yield runner, games


def check_start(rules: Rules, score: Score | None) -> None:
    if score and (min(score) < 0 or rules.winner(score)):
        raise ValueError(f"no match goes on from {score}: a match runs from 0 to {rules.points_to_win} points")


def _finish(batch: _Batch) -> list[_Games]:
    """The engine's part, which any thread can do: its own games, and the grading of all."""
    runner, games = batch
    finished = []
    for own in runner.engine_plays(list(games)):
        runner.grade(own, by_the_engine=True)
        for game in games[own.number].values():
            runner.grade(game)
        finished.append({ENGINE: own, **games[own.number]})
    return finished


def _among(pairs: list[Pair], names: set[str]) -> list[Pair]:
    return [pair for pair in pairs if pair.first.name in names and pair.second.name in names]


def _ask_about_errors(pairs: list[Pair], players: dict[str, GuardedAdvisor]) -> None:
    """Once two games have parted they share no position, so each player is asked about the other's worst moves."""

    @cache
    def evaluation_of(position: Position) -> Evaluation:
        return engine_for(position.rules).evaluate(position, EFFORT)

    @cache
    def move_of(name: str, position: Position) -> Move:
        moves = players[name].rank(position) if name in players else []
        return moves[0] if moves else evaluation_of(position).best.move

    def note(pair: Pair, position: Position, first: Move, second: Move) -> None:
        evaluation = evaluation_of(position)
        gain = evaluation.gap(evaluation.option(second)) - evaluation.gap(evaluation.option(first))
        pair.note(Disagreement(position, first, second, gain))

    for pair in pairs:
        for choice, _ in pair.first.worst:
            note(pair, choice.position, choice.move, move_of(pair.second.name, choice.position))
        for choice, _ in pair.second.worst:
            note(pair, choice.position, move_of(pair.first.name, choice.position), choice.move)
