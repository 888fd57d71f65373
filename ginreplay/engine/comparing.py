"""One net's play against another's, on the same deals and with the luck taken out."""

from itertools import product
from pathlib import Path

import numpy as np

from ginreplay.engine import measuring, models
from ginreplay.engine.evaluation import SURE
from ginreplay.engine.kernels.jit import Floats
from ginreplay.engine.kernels.learning import score_player
from ginreplay.engine.kernels.net import Net
from ginreplay.engine.kernels.search import new_memo
from ginreplay.engine.match_table import MatchTable, Needs
from ginreplay.engine.models import GAINS, JOKER_NEEDS, PLAYER_NEEDS, Fitted
from ginreplay.engine.network import points_net
from ginreplay.engine.rollouts import standard_error
from ginreplay.engine.workers import in_parallel
from ginreplay.game.rules import Rules

_DECIDED = 0.005  # Where a round swings the winning chance by less than this, no play gains enough to count.
_DEALS_A_ROUND = 50  # Deals vary far more than luck-adjusted play does, but cost far less to value.
_LOOKS_AHEAD = 2.0  # Scaled points. Looking ahead for the moves this near the best plays almost as depth 1 does.
_LEVEL = 0.01  # Points a round. Two trainings of one net differ by about this, so nets this near are level.
_TRIAL_ROUNDS = 2000  # For points, and again shared between the scores below.
_TRIAL_SCORES = (Needs(1, 1), Needs(10, 10), Needs(20, 5), Needs(5, 20), Needs(60, 10))


def _scores(player: Net, judge: Net, rounds: int, margin: float = 0.0) -> Floats:
    """What a net's play adds to the value of each deal, in the terms of the judge, which takes the luck out."""
    found = []
    for batch in measuring.seeded_deals(rounds):
        found.append(np.empty(len(batch.hands)))
        score_player(player, new_memo(), margin, judge, new_memo(), *batch, found[-1])
    return np.concatenate(found)


def _leads(player: Net, other: Net, rounds: int) -> Floats:
    """By how much one net beats the other on each deal. Either is a fair judge, and the better is less noisy."""
    by_judge = [_scores(player, judge, rounds) - _scores(other, judge, rounds) for judge in (other, player)]
    return min(by_judge, key=standard_error)


def gains(
    for_points: Net, mean_deal: float, match_weights: Floats, table: MatchTable, rounds: int, jobs: int
) -> Floats:
    """What playing for the match with these weights gains over playing for points, as a `Model` has it."""
    deals = rounds * _DEALS_A_ROUND
    luck_of_deals = measuring.mean_deal(for_points, deals) - mean_deal  # Much the same for either net.

    def gain(needs: Needs) -> float:
        if table.spread(needs) < _DECIDED:
            return 0.0
        net = table.goal(match_weights, needs).net
        value = measuring.mean_deal(net, deals) - luck_of_deals + float(_scores(net, net, rounds, _LOOKS_AHEAD).mean())
        # The scale gives playing for points the same mean at every score.
        return max(value - table.mean_points, 0.0) / table.spread_of_points

    scores = [Needs(*pair) for pair in product(PLAYER_NEEDS, JOKER_NEEDS)]
    return np.array(list(in_parallel(gain, scores, jobs))).reshape(GAINS)


def shortfall(fitted: Fitted, other: Path, rules: Rules) -> str | None:
    """How the fitted engine plays worse than the one in that file, if it does by more than chance can explain."""
    model, match_weights = models.load(other), models.load_match_weights(other)
    theirs = points_net(model.weights, rules)
    for_points = _leads(points_net(fitted.model.weights, rules), theirs, _TRIAL_ROUNDS)
    if _trails(for_points):
        return f"on the same deals, it makes {-for_points.mean():.2f} points a round less than the engine in use"
    table = MatchTable(rules, measuring.endings(theirs, _TRIAL_ROUNDS), model.gains, max(map(max, _TRIAL_SCORES)))
    for_match = []
    for needs in _TRIAL_SCORES:
        ours, theirs = table.goal(fitted.match_weights, needs).net, table.goal(match_weights, needs).net
        for_match.append(_leads(ours, theirs, _TRIAL_ROUNDS // len(_TRIAL_SCORES)))
    # Every score had the same deals, so a deal is one sample.
    if _trails(np.mean(for_match, axis=0)):
        return "on the same deals, it wins fewer close matches than the engine in use"
    return None


def _trails(leads: Floats) -> bool:
    # Negated, so that NaN counts as trailing.
    return not leads.mean() + SURE * standard_error(leads) >= -_LEVEL
