"""Values against the exact solver, and verdicts against positions that an independent engine rolled out."""

import json
import random
from dataclasses import replace
from itertools import count, islice, product
from pathlib import Path
from statistics import fmean

from ginreplay import Move, evaluate
from ginreplay.analysis.hints import read_position
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.endgame import solve
from ginreplay.engine.workers import cores, in_parallel
from ginreplay.game.cards import to_bits
from ginreplay.game.dealer import Dealer
from ginreplay.game.round import Choice
from ginreplay.game.rules import PRESETS
from ginreplay.verdicts.judge import judge

DATA = Path(__file__).parent.parent / "tests" / "data"


def graded(line, rules, command):
    """Each legal move as if it had been played, with its true loss. The best move comes first."""
    case = json.loads(line)
    position = read_position(case["position"], rules)
    true = {(option["action"], option.get("card")): option["value"] for option in case["options"]}
    study = engine_for(rules).study(Effort())
    [hint] = study.evaluate([(position, None)])
    moves = [option.move for option in hint.options]
    # A review refines only what its verdict needs, so it is asked about each move apart.
    evaluations = study.evaluate([(position, move) for move in moves]) if command == "review" else [hint] * len(moves)
    return [
        (
            judge(Choice(1, None, position, move), evaluation),
            max(true.values()) - true[move.action, move.card and move.card.code],
        )
        for move, evaluation in zip(moves, evaluations, strict=True)
    ]


def figures(rules, command):
    lines = (DATA / f"positions-{rules.name}.jsonl").read_text().splitlines()
    positions, stakes = list(in_parallel(lambda line: graded(line, rules, command), lines, cores())), rules.stakes
    if command == "hint":
        yield "mean true loss of the best move", f"{fmean(moves[0][1] for moves in positions):.4f}"
    errors = [abs(decision.loss - true) for moves in positions for decision, true in moves if true < 4 * stakes]
    yield f"mean error of a reported loss, for true losses under {4 * stakes}", f"{fmean(errors):.3f}"
    wrong = sum(any(decision.fault and true < 0.15 * stakes for decision, true in moves) for moves in positions)
    yield f"positions with a flag on a move that loses under {0.15 * stakes}", f"{wrong} of {len(positions)}"
    missed = sum(any(not decision.fault and true >= 1.5 * stakes for decision, true in moves) for moves in positions)
    yield f"positions with no flag on a move that loses {1.5 * stakes} or more", f"{missed} of {len(positions)}"
    waits = [
        min((move for move in moves if move[0].played.action != "knock"), key=lambda move: move[1])
        for moves in positions
    ]
    flagged = [bool(decision.fault) for decision, true in waits if 0.8 * stakes <= true <= 4 * stakes]
    yield f"waiting flagged, where a knock leads by {0.8 * stakes} to {4 * stakes}", f"{sum(flagged)} of {len(flagged)}"


def against_the_solver(rules):
    """Hands that good play has kept for a dozen turns, with all but seven of the unseen cards taken away."""
    luck, errors = random.Random(0), {"--depth 1": [], "--depth 2": [], "the default": []}
    rounds = (Dealer(rules, 2, number).play_out(lambda where: evaluate(where, depth=0).best.move) for number in count())
    late = (choice.position for round in rounds for choice in round.choices if choice.turn == 13)
    for position in islice(late, 60):
        position = replace(
            position, discards=(*position.discards, *luck.sample(position.unseen, len(position.unseen) - 7))
        )
        moves = [Move("discard", card) for card in position.hand]
        true = dict(zip(moves, solve(position, [to_bits(position.kept(move)) for move in moves]), strict=True))
        for depth, found in zip((1, 2, None), errors.values(), strict=True):
            wait = evaluate(position, depth=depth).best_wait
            found.append((abs(wait.value - true[wait.move]), max(true.values()) - true[wait.move]))
    for name, found in errors.items():
        error, loss = map(fmean, zip(*found, strict=True))
        yield f"{rules}, seven unseen cards, {name}", f"value off by {error:.3f}, best discard loses {loss:.3f}"


def measure():
    for rules in PRESETS.values():
        yield from against_the_solver(rules)
    for rules, command in product(PRESETS.values(), ("hint", "review")):
        for name, figure in figures(rules, command):
            yield f"{rules}, {command}: {name}", figure
