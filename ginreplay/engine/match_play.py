"""Near a match's end, the chance of winning it matters more than points."""

from functools import cached_property, lru_cache

import numpy as np

from ginreplay.engine.evaluation import SURE, Evaluation
from ginreplay.engine.kernels.jit import Floats, Ints
from ginreplay.engine.kernels.net import DEADWOODS, STOCKS
from ginreplay.engine.kernels.playouts import KNOCK_AT, SECOND_JOKER, fill_win_table
from ginreplay.engine.network import count_table, points_table
from ginreplay.engine.rollouts import play_policies, shuffles, standard_error
from ginreplay.game.cards import to_bits
from ginreplay.game.moves import Move, Option
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules, Score

DECISIVE = 0.01
"""The gap in winning chance that overrules points."""
# Rollouts of playing on come in stages, and stop once the verdict is plain or the standard error is this small.
_STAGES, _PRECISE = (24, 96, 384, 1536), 0.002
_PLAIN = 2.5  # Standard errors between a gap and the nearest value that would change the verdict.
_MOST_POINTS = 150  # No round gives more to one side.


class MatchPlay:
    def __init__(self, net: Floats, rules: Rules, ends: Floats) -> None:
        self._net, self._rules, self._ends = net, rules, ends
        self._counts, self._knock_points = count_table(rules), points_table(rules)
        self._worth = lru_cache(maxsize=64)(self._worth_of_ends)
        self._by_policy = lru_cache(maxsize=1024)(self._chances_by_policy)

    def win_chance(self, score: Score) -> float:
        """The chance to win the match from this score, between rounds."""
        if winner := self._rules.winner(score):
            return float(winner == "player")
        return float(self._table[self._place(score)])

    def weigh(self, position: Position, evaluation: Evaluation, played: Move | None) -> Evaluation:
        """Add winning chances where they matter, and let them choose the best move where they are decisive."""
        score = position.score
        if score is None or not self._could_end(position, score):
            return evaluation
        by_policy = self._by_policy(score)
        early_knocks_pay = bool(by_policy[np.array(KNOCK_AT) > 0].max() - by_policy[0] >= DECISIVE)
        if not evaluation.best_knock:
            return evaluation._replace(early_knocks_pay=early_knocks_pay)

        worth = self._worth(score)[position.jokers_drawn, position.cards_left]
        options = [
            option._replace(win_chance=float(worth[option.deadwood])) if option.move.action == "knock" else option
            for option in evaluation.options
        ]
        knock = max((option for option in options if option.win_chance is not None), key=_chance)
        place = options.index(evaluation.best_wait)
        # The side that both points and the player chose needs no precise figure, unless the other may overrule it.
        agreed = played is not None and (played.action == "knock") == (place > 0)
        chance, error = self._play_on(position, score, options[place], _chance(knock), agreed, knock_leads=place > 0)
        waiting = options[place] = options[place]._replace(win_chance=chance)
        decided = abs(chance - _chance(knock)) >= max(DECISIVE, SURE * error)
        return evaluation._replace(
            options=tuple(options),
            best=max(knock, waiting, key=_chance) if decided else options[0],
            basis="match" if decided else "points",
            early_knocks_pay=early_knocks_pay,
        )

    def _play_on(
        self, position: Position, score: Score, waiting: Option, knock: float, agreed: bool, knock_leads: bool
    ) -> tuple[float, float]:
        """The winning chance of the best policy after not knocking, and its standard error."""
        hand, won = to_bits(position.kept(waiting.move)), np.empty((0, len(KNOCK_AT)))
        for rounds in _STAGES:
            stocks, coins = shuffles(position, len(won), rounds - len(won))
            hands = np.full(len(stocks), hand, np.int64)
            more = play_policies(self._net, hands, position.jokers_drawn, stocks, coins, self._worth(score))
            won = np.concatenate([won, more])
            best = won[:, won.sum(axis=0).argmax()]
            chance, error = float(best.mean()), standard_error(best)
            upset = chance - knock if knock_leads else knock - chance
            if (agreed and upset + _PLAIN * error < DECISIVE) or (error < _PRECISE and rounds > _STAGES[0]):
                break
        return chance, error

    def _could_end(self, position: Position, score: Score) -> bool:
        rules = self._rules
        most_won = position.cards_left + rules.counted_joker(position.jokers_drawn) - 1 + rules.gin_bonus
        most_lost = int(self._knock_points[..., 1].max(initial=rules.knock_limit))
        return rules.winner(score) is None and max(score.plus(Score(most_won, most_lost))) >= rules.points_to_win

    def _place(self, score: Score) -> tuple[int, int]:
        # Only a tie can go on beyond the target, and all such ties are alike.
        return min(score.player, self._rules.points_to_win), min(score.joker, self._rules.points_to_win)

    def _worth_of_ends(self, score: Score) -> Floats:
        """The chance to win the match after each end of a round that starts at this score."""
        (player, joker), points = self._place(score), self._knock_points
        worth = np.full((3, STOCKS, DEADWOODS), -1.0)
        after_knock = self._table[player + points[..., 0], joker + points[..., 1]]
        worth[:SECOND_JOKER, :, : points.shape[1]] = self._counts @ after_knock
        worth[SECOND_JOKER] = self._table[player, joker : joker + DEADWOODS]
        return worth

    def _chances_by_policy(self, score: Score) -> Floats:
        points, chances = self._results
        won: Floats = self._table[tuple((points + self._place(score)).T)] @ chances
        return won

    @cached_property
    def _results(self) -> tuple[Ints, Floats]:
        """Every pair of points that a round can give, and its chance under each policy."""
        chances, points = np.zeros((_MOST_POINTS, _MOST_POINTS, len(KNOCK_AT))), self._knock_points
        knocks = np.einsum("pjnd,jnk->kdp", self._ends[:, :SECOND_JOKER, :, : points.shape[1]], self._counts)
        np.add.at(chances, (points[..., 0], points[..., 1]), knocks)
        chances[0, :DEADWOODS] += self._ends[:, SECOND_JOKER, 0].T
        chances[0, 0] = 0  # A round that scores nothing is as good as not played.
        possible = chances.any(axis=2)
        return np.argwhere(possible).astype(np.int64, order="C"), chances[possible] / chances.sum(axis=(0, 1))

    @cached_property
    def _table(self) -> Floats:
        (points, chances), target = self._results, self._rules.points_to_win
        ahead, behind = (chances[sign * (points[:, 0] - points[:, 1]) > 0].sum(axis=0) for sign in (1, -1))
        table = np.tri(target + _MOST_POINTS, k=-1)
        np.fill_diagonal(table, (ahead / (ahead + behind)).max())
        table[:target, :target] = 0
        fill_win_table(points, chances, target, table)
        return table


def _chance(option: Option) -> float:
    return option.win_chance or 0.0
