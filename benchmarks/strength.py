"""How well the engine plays, and whether its ledger and reasons hold up."""

from statistics import fmean

import simulated

from ginreplay import Score, evaluate, review
from ginreplay.analysis.arena import Arena
from ginreplay.analysis.estimates import Estimate
from ginreplay.engine import engine_for
from ginreplay.engine.workers import cores, in_parallel
from ginreplay.game.dealer import Dealer
from ginreplay.game.rules import PRESETS
from ginreplay.logs import write_match
from ginreplay.verdicts.reasons import NO_SIMPLE_FACT

ROUNDS, RAW_ROUNDS, LEDGER_ROUNDS = 4000, 100_000, 1000


def with_error(samples):
    estimate = Estimate.of(samples)
    return f"{estimate.mean:.3f}, standard error {estimate.standard_error:.3f}"


def figures(rules):
    [engine] = Arena(rules, ROUNDS, 0, cores()).run([], lambda: None)
    yield f"points a round at depth 1, luck-adjusted, {ROUNDS:,} rounds", with_error(engine.adjusted)
    yield "endings", {name: f"{rounds / ROUNDS:.1%}" for name, rounds in engine.endings.items()}
    yield (
        "chance to win from a tie at match point",
        f"{engine_for(rules).match_play.win_chance(Score(*[rules.points_to_win - 1] * 2)):.1%}",
    )

    log = "\n".join(map(write_match, simulated.matches(rules, LEDGER_ROUNDS)))
    rounds = [round for match in review(log, depth=1) for round in match.rounds]
    adding_up = sum(abs(sum(round.ledger) - round.points.lead) < 1e-6 for round in rounds)
    yield "ledgers that add up", f"{adding_up} of {len(rounds)}"
    yield "mean absolute residual", f"{fmean(abs(round.ledger.residual) for round in rounds):.2f}"
    yield "mean luck", with_error([round.ledger.luck for round in rounds])
    reasons = [decision.reason.text for round in rounds for decision in round.decisions if decision.reason]
    yield "flagged moves with a specific reason", f"{sum(text != NO_SIMPLE_FACT for text in reasons)} of {len(reasons)}"


def raw_points(rules):
    def play(number):
        return Dealer(rules, 1, number).play_out(lambda position: evaluate(position, depth=1).best.move).points.lead

    return with_error(list(in_parallel(play, range(RAW_ROUNDS), cores())))


def measure():
    for rules in PRESETS.values():
        for name, figure in figures(rules):
            yield f"{rules}: {name}", figure


def measure_raw():
    yield f"two-jokers: points a round at depth 1, raw, {RAW_ROUNDS:,} rounds", raw_points(PRESETS["two-jokers"])
