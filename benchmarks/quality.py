"""Verdicts at the default depth, against positions that an independent engine valued by rollouts."""

import json
from itertools import product
from pathlib import Path
from statistics import fmean

from ginreplay.analysis.hints import read_position
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.workers import cores, in_parallel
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


def measure():
    for rules, command in product(PRESETS.values(), ("hint", "review")):
        for name, figure in figures(rules, command):
            yield f"{rules}, {command}: {name}", figure
