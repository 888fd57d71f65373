"""The simulated players that place the levels, and how often 30 of their rounds give them their own."""

import random
import sys
from pathlib import Path

from ginreplay.advisors.built_in import EngineAdvisor
from ginreplay.advisors.classic import Classic
from ginreplay.analysis.levels import level_of
from ginreplay.analysis.review import Reviewer
from ginreplay.analysis.shares import Losses, per_round
from ginreplay.engine.workers import cores, in_parallel
from ginreplay.game.dealer import Dealer
from ginreplay.game.rules import PRESETS

sys.path += [str(Path(__file__).parent.parent / "plugins" / name) for name in ("basic-strategy", "most-outs")]
from ginreplay_basic_strategy import BasicStrategy
from ginreplay_most_outs import MostOuts

ROUNDS, SAMPLE, SAMPLES = 200, 30, 1000
PLAYERS = {
    "the engine": EngineAdvisor(),
    "the basic strategy": BasicStrategy(),
    "most-outs": MostOuts(),
    "least deadwood, waiting for gin": Classic(knock_at=0),
    "least deadwood, knocking at once": Classic(),
}


def reviewed(player, rules):
    def play(number):
        round = Dealer(rules, 8, number).play_out(lambda position: player.rank_moves(position)[0])
        return Losses.of(Reviewer().round(round))

    return list(in_parallel(play, range(1, ROUNDS + 1), cores()))


def in_part(losses, luck):
    """Half the rounds stay whole. The others are left, joined or played with advice, at random turns."""
    cut, way = luck.randint(1, 12), luck.choice(["whole", "whole", "whole", "left", "joined", "assisted"])
    turns = {"left": losses.turns[: cut + 1], "joined": losses.turns[cut:]}.get(way, losses.turns)
    counted = {turn: losses.by_turn[turn] for turn in turns if way != "assisted" or luck.random() < 0.5}
    return Losses(counted, turns, ended=losses.turns[-1] in turns)


def figures(rounds, rules):
    luck, (lost, _) = random.Random(0), per_round(rounds)
    band, held, single, in_parts = level_of(lost, rules).band, 0, 0, 0.0
    for _ in range(SAMPLES):
        sample = luck.choices(rounds, k=SAMPLE)
        level = level_of(per_round(sample)[0], rules)
        held += level.best.low <= band.low <= level.worst.low
        single += level.best == level.worst == band
        parts = (in_part(each, luck) for each in sample)
        in_parts += per_round([part for part in parts if part.by_turn])[0].mean / SAMPLES
    return (
        f"{lost.mean:.2f} ± {lost.margin:.2f}, {band.name}; from parts of rounds {in_parts:.2f}; "
        f"after {SAMPLE} rounds the range holds it {held / SAMPLES:.0%} of the time, "
        f"and is that band alone {single / SAMPLES:.0%}"
    )


def measure():
    for rules in PRESETS.values():
        for name, player in PLAYERS.items():
            yield f"{rules}: {name}", figures(reviewed(player, rules), rules)


if __name__ == "__main__":
    for row in measure():
        print("| {} | {} |".format(*row), flush=True)
