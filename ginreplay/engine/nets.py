"""What was learnt and measured for one set of rules: the two nets, and the match table."""

from functools import cached_property, lru_cache

from ginreplay.engine import measuring, models
from ginreplay.engine.files import EngineInfo, is_shipped
from ginreplay.engine.kernels.jit import Floats
from ginreplay.engine.match_table import Goal, MatchTable, Needs
from ginreplay.engine.network import points_net
from ginreplay.game.rules import Score

# A net that was made for other rules is measured when it loads, so these counts are small.
_QUICK_DEALS, _QUICK_ROUNDS = 20_000, 2000
_MATCH_DEALS = 60_000  # Enough to put the standard error of the mean deal at a score near 0.02 points.


class Nets:
    def __init__(self, info: EngineInfo) -> None:
        self.rules = rules = info.rules
        self._path, self._model = info.path, models.load(info.path)
        self._for_other_rules = not info.fitted and not is_shipped(rules)
        self.net = points_net(self._model.weights, rules)
        if info.fitted:  # Its files can be deleted or replaced at any time.
            self._match_weights = models.load_match_weights(info.path)
        self.goal = lru_cache(maxsize=64)(self._goal)
        self.mean_deal_at = lru_cache(maxsize=64)(self._mean_deal_at)

    def win_chance(self, score: Score) -> float:
        """The chance to win the match from this score, between rounds."""
        if winner := self.rules.winner(score):
            return float(winner == "player")
        return self._table.win_chance(Needs.at(score, self.rules))

    def is_close(self, score: Score | None) -> bool:
        """Whether the chance of winning, not points, decides every move of a round from this score."""
        if score is None or self.rules.winner(score):
            return False
        return self._table.is_close(Needs.at(score, self.rules))

    @cached_property
    def mean_deal(self) -> float:
        """The bare net's mean value of a deal, which a deal's luck is measured from."""
        return measuring.mean_deal(self.net, _QUICK_DEALS) if self._for_other_rules else self._model.mean_deal

    def _goal(self, score: Score) -> Goal:
        return self._table.goal(self._match_weights, Needs.at(score, self.rules))

    def _mean_deal_at(self, score: Score) -> float:
        """The same for the net for the match. The two nets' values of a deal differ far less than deals do."""
        for_match = measuring.mean_deal(self.goal(score).net, _MATCH_DEALS)
        return for_match - measuring.mean_deal(self.net, _MATCH_DEALS) + self.mean_deal

    @cached_property
    def _table(self) -> MatchTable:
        endings = measuring.endings(self.net, _QUICK_ROUNDS) if self._for_other_rules else self._model.endings
        return MatchTable(self.rules, endings, self._model.gains, self.rules.points_to_win)

    @cached_property
    def _match_weights(self) -> Floats:
        return models.load_match_weights(self._path)
