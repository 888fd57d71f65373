"""Simulated matches by an imperfect player."""

import random
from dataclasses import replace
from itertools import count

from ginreplay import Match, evaluate
from ginreplay.game.dealer import Dealer

FIRST_SEED = 1000
SLIPS = 0.2  # The share of moves picked at random from the six best, or a knock.


def matches(rules, rounds):
    """Whole matches, with their scores, until that many rounds are played."""
    luck = random.Random(0)

    def choose(position):
        evaluation = evaluate(replace(position, score=None), depth=0)
        slips = [*evaluation.options[:6], evaluation.best_knock or evaluation.best]
        return (luck.choice(slips) if luck.random() < SLIPS else evaluation.best).move

    for seed in count(FIRST_SEED):
        match = Match(rules)
        while rounds and not match.winner:
            match.rounds.append(Dealer(rules, seed, len(match.rounds) + 1).play_out(choose, match.score))
            match.score = match.score.plus(match.rounds[-1].points)
            rounds -= 1
        yield match
        if not rounds:
            return
