"""Whether the arena's verdicts can be trusted, and what each rule of the basic strategy is worth.

Name parts on the command line to run only those: calibration, power, strategy.
"""

import random
import sys
from pathlib import Path
from statistics import NormalDist, fmean

import ginreplay as gin
from ginreplay.advisors.classic import Classic
from ginreplay.analysis.strategy import STRATEGIES

sys.path.append(str(Path(__file__).parent.parent / "plugins/basic-strategy"))
from ginreplay_basic_strategy import BasicStrategy

ARENAS, SHORT_ROUNDS = 200, 25
POWER_ARENAS, ROUNDS, HANDICAP = 3, 1000, 0.3
STRATEGY_ROUNDS = 160
GIN_ONLY = Classic(knock_at=0)


def chance(position, salt):
    """A number from 0 to 1 that is the same whenever the position comes up."""
    return random.Random(f"{salt} {position}").random()


class Careless(gin.Advisor):
    """Plays its second choice one time in ten. Each salt picks other times, so any two are equally good."""

    name = "careless"
    salt: int

    def rank_moves(self, position):
        moves = GIN_ONLY.rank_moves(position)
        slips = moves[0].action != "knock" and chance(position, self.salt) < 0.1
        return moves[1:] if slips else moves


class Handicapped(gin.Advisor):
    """Errs over the upcard just often enough to lose HANDICAP points a round, by the engine's values."""

    name = "handicapped"

    def rank_moves(self, position):
        moves = GIN_ONLY.rank_moves(position)
        if not position.upcard:
            return moves
        usual, other = (gin.evaluate(position, depth=1).option(move).value for move in moves)
        slips = usual > other and chance(position, 0) < HANDICAP / (usual - other)
        return moves[1:] if slips else moves


def with_margin(estimate):
    return f"{estimate.mean:.2f} ± {estimate.margin:.2f}"


def calibration():
    claims = 0
    for seed in range(ARENAS):
        equals = [Careless(salt=2 * seed), Careless(salt=2 * seed + 1)]
        claims += gin.arena(equals, rounds=SHORT_ROUNDS, seed=seed, jobs=1).pairs[-1].better is not None
    yield f"arenas of {SHORT_ROUNDS} rounds that claim a difference between equals", f"{claims} of {ARENAS}"


def power():
    players = [GIN_ONLY, Handicapped()]
    pairs = [gin.arena(players, rounds=ROUNDS, seed=seed, jobs=1).pairs[-1] for seed in range(POWER_ARENAS)]
    found = sum(pair.outcome == "first" for pair in pairs)
    yield f"arenas of {ROUNDS:,} rounds that find a handicap of {HANDICAP} points", f"{found} of {POWER_ARENAS}"
    yield "the gaps that they measure", ", ".join(with_margin(pair.difference) for pair in pairs)
    error = fmean(pair.difference.standard_error for pair in pairs)
    yield f"chance of finding {HANDICAP} with that spread", f"{NormalDist().cdf(HANDICAP / error - 1.96):.0%}"


def strategy():
    """These are the figures in ginreplay/analysis/strategy.py."""
    for preset, each in STRATEGIES.items():
        players = [BasicStrategy(), *(BasicStrategy(ignore=habit.key) for habit in each.habits)]
        engine, whole, *without = gin.arena(players, rounds=STRATEGY_ROUNDS, rules=preset, jobs=1).standings
        yield f"{preset}: the engine, {STRATEGY_ROUNDS:,} rounds", with_margin(engine.luck_adjusted)
        yield f"{preset}: the basic strategy", with_margin(whole.luck_adjusted)
        for habit, standing in zip(each.habits, without, strict=True):
            yield f"{preset}: ignoring '{habit.key}' costs", with_margin(whole.minus(standing))


PARTS = {"calibration": calibration, "power": power, "strategy": strategy}


def measure(parts=()):
    for part in parts or PARTS:
        yield from PARTS[part]()


if __name__ == "__main__":
    for row in measure(sys.argv[1:]):
        print(*row, sep=": ", flush=True)
