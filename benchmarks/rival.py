"""Whether the rival's rounds are true to the stock, how well it plays them, and what it adds to a review."""

import time
from statistics import fmean

import simulated

from ginreplay import read_log
from ginreplay.analysis.review import Reviewer
from ginreplay.analysis.rival import engine_play, rival_of
from ginreplay.game.dealer import Dealer
from ginreplay.game.round import Draw
from ginreplay.game.rules import PRESETS
from ginreplay.views.model.rival import rival_json

ROUNDS = 200


def is_true(round, dealer):
    """Whether the dealer, given the same moves, deals the same cards and scores the same points."""
    dealt = dealer.deal(round.deal.score)
    for choice in round.choices:
        dealer.play(dealt, choice.move)
    drawn = [event.card for event in round.events if isinstance(event, Draw)]
    return drawn == dealer.stock[: len(drawn)] and (not round.over or round.points == dealt.points)


def figures(rules):
    reviewing = playing = 0.0
    rivals = []
    for seed, match in enumerate(simulated.matches(rules, ROUNDS), simulated.FIRST_SEED):
        for round in match.rounds:
            start = time.process_time()
            Reviewer().round(round)
            middle = time.process_time()
            log = rival_json(rival_of(round, engine_play(round)))["log"]
            reviewing, playing = reviewing + middle - start, playing + time.process_time() - middle
            rivals.append((read_log(log)[0].rounds[0], Dealer(rules, seed, round.number)))
    yield "legal logs that are true to the stock", f"{sum(is_true(*each) for each in rivals)} of {len(rivals)}"
    yield "rounds that it can finish on the player's cards", f"{fmean(round.over for round, _ in rivals):.0%}"
    yield "points lost a round", f"{fmean(Reviewer().round(round).lost for round, _ in rivals):.3f}"
    yield "processor time added to a review", f"{playing / reviewing:.0%}"


def measure():
    for rules in PRESETS.values():
        for name, figure in figures(rules):
            yield f"{rules}: {name}", figure


if __name__ == "__main__":
    for row in measure():
        print("| {} | {} |".format(*row), flush=True)
