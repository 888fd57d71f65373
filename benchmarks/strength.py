"""How well the engine plays, for points and for the match, and how much its ledger leaves unexplained."""

import json
from pathlib import Path
from statistics import fmean

import simulated

from ginreplay import Score, arena, evaluate, review
from ginreplay.analysis.arena.games import ArenaGame, GameRunner
from ginreplay.analysis.estimates import Estimate
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.workers import cores, in_parallel
from ginreplay.game.dealer import Dealer
from ginreplay.game.odds import count_chances
from ginreplay.game.rules import PRESETS
from ginreplay.logs import write_match

ROUNDS, RAW_ROUNDS, LEDGER_ROUNDS, MATCH_ROUNDS = 4000, 100_000, 300, 1000
DEFAULT_DEPTH_ROUNDS = 300
CLOSE_SCORES = [("two-jokers", Score(100, 100)), ("two-jokers", Score(90, 90)), ("three-jokers", Score(90, 90))]
# Chances of winning, by each side's points above 90. Counting later rounds by a table that never changes lets one
# engine's play of a round be compared with another's.
FIXED_TABLE = json.loads((Path(__file__).parent / "fixed_match_table.json").read_text())


def with_error(estimate):
    return f"{estimate.mean:.3f}, standard error {estimate.standard_error:.3f}"


def for_points(rules):
    engine = arena([], rounds=ROUNDS, rules=rules).standings[0]
    yield f"points a round at depth 1, luck-adjusted, {ROUNDS:,} rounds", with_error(engine.luck_adjusted)
    yield "endings", {name: f"{rounds / ROUNDS:.1%}" for name, rounds in engine.endings.items()}
    match_point = Score(rules.points_to_win - 1, rules.points_to_win - 1)
    yield "chance to win from a tie at match point", f"{engine_for(rules).win_chance(match_point):.1%}"


def at_default_depth(rules):
    """The advice that players get, against depth 1 on the same deals."""

    def adjusted(number, depth):
        round = Dealer(rules, 0, number).play_out(lambda position: evaluate(position, depth=depth).best.move)
        GameRunner(rules, 0, None).grade(game := ArenaGame(number, [round]), by_the_engine=True)
        return game.result - game.luck

    def both(number):
        return adjusted(number, None), adjusted(number, 1)

    pairs = list(in_parallel(both, range(1, DEFAULT_DEPTH_ROUNDS + 1), cores()))
    name = f"points a round at the default depth, luck-adjusted, {DEFAULT_DEPTH_ROUNDS:,} rounds"
    yield f"{rules}: {name}", with_error(Estimate.of([default for default, _ in pairs]))
    yield f"{rules}: its gain over depth 1", with_error(Estimate.of([default - quick for default, quick in pairs]))


def ledgers(rules):
    log = "\n".join(map(write_match, simulated.matches(rules, LEDGER_ROUNDS)))
    rounds = [round for match in review(log, depth=1) for round in match.rounds]
    yield "mean absolute residual", f"{fmean(abs(round.ledger.residual) for round in rounds):.2f}"
    yield "mean luck", with_error(Estimate.of([round.ledger.luck for round in rounds]))


def by_fixed_table(round, evaluator):
    """The luck-adjusted chance of winning after a round, in percent, with later rounds counted by the fixed table."""
    rules, end = round.deal.rules, round.position
    results = [(round.points, 1.0)]
    if round.knocked:
        counts = count_chances(rules, end.cards_left, end.jokers_drawn)
        results = [(rules.score_knock(round.deadwood, count)[1], chance) for count, chance in counts]
    won = evaluator.adjusted_win_chance(round, precise=True)
    for points, chance in results:
        score = round.deal.score.plus(points)
        if not rules.winner(score):
            player, joker = (min(side, rules.points_to_win - 1) - 90 for side in score)
            won += chance * (FIXED_TABLE[rules.name][player][joker] - engine_for(rules).win_chance(score))
    return 100 * won


def matches_won(rules, score):
    def play(number):
        evaluator = engine_for(rules).evaluator(Effort(depth=1))
        round = Dealer(rules, 0, number).play_out(lambda where: evaluator.evaluate([(where, None)])[0].best.move, score)
        return by_fixed_table(round, evaluator)

    return with_error(Estimate.of(list(in_parallel(play, range(1, MATCH_ROUNDS + 1), cores()))))


def raw_points(rules):
    def play(number):
        return Dealer(rules, 1, number).play_out(lambda position: evaluate(position, depth=1).best.move).points.lead

    return with_error(Estimate.of(list(in_parallel(play, range(RAW_ROUNDS), cores()))))


def measure():
    for rules in PRESETS.values():
        for name, figure in (*for_points(rules), *ledgers(rules)):
            yield f"{rules}: {name}", figure
        yield from at_default_depth(rules)
    for preset, score in CLOSE_SCORES:
        won = matches_won(PRESETS[preset], score)
        yield f"{preset} at {score}: percent won at depth 1, luck-adjusted, {MATCH_ROUNDS:,} rounds", won


def measure_raw():
    yield f"two-jokers: points a round at depth 1, raw, {RAW_ROUNDS:,} rounds", raw_points(PRESETS["two-jokers"])


if __name__ == "__main__":
    for row in measure():
        print("| {} | {} |".format(*row), flush=True)
