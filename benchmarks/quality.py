"""Values against the exact solver, and verdicts against positions that an independent engine rolled out."""

import json
import random
from dataclasses import replace
from itertools import count, islice, product
from pathlib import Path
from statistics import fmean

from ginreplay import Card, Move, evaluate
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.endgame import solve
from ginreplay.engine.workers import cores, in_parallel
from ginreplay.game.cards import SUITS, to_bits
from ginreplay.game.dealer import Dealer
from ginreplay.game.round import Choice
from ginreplay.game.rules import PRESETS
from ginreplay.logs.positions import read_position
from ginreplay.verdicts.judge import judge

DATA = Path(__file__).parent.parent / "tests" / "data"
FORGOTTEN = [(3, 3), (13, 3), (13, 12), (22, 20)]  # A turn, and how many of the cards gone by then are forgotten.


def cases(name):
    return [json.loads(line) for line in (DATA / f"positions-{name}.jsonl").read_text().splitlines()]


def decisions(position, command):
    """Each legal move as if it had been played. The best move comes first."""
    evaluator = engine_for(position.rules).evaluator(Effort())
    [hint] = evaluator.evaluate([(position, None)])
    moves = [option.move for option in hint.ranked]
    # A review refines only what its verdict needs, so it is asked about each move apart.
    asked = [(position, move) for move in moves]
    evaluations = evaluator.evaluate(asked) if command == "review" else [hint] * len(moves)
    return [judge(Choice(1, None, position, move), each) for move, each in zip(moves, evaluations, strict=True)]


def graded(case, rules, command, measure="value"):
    """The decisions, each with its true loss."""
    true = {(option["action"], option.get("card")): option[measure] for option in case["options"]}
    return [
        (each, max(true.values()) - true[each.played.action, each.played.card and each.played.card.code])
        for each in decisions(read_position(case["position"], rules), command)
    ]


def figures(rules, command):
    positions = list(in_parallel(lambda case: graded(case, rules, command), cases(rules.name), cores()))
    stakes = rules.stakes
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


def match_figures(command):
    """Losses are in percentage points of the chance to win the match."""

    def grade(case):
        return [(each, 100 * true) for each, true in graded(case, PRESETS[case["rules"]], command, "win_chance")]

    positions = list(in_parallel(grade, cases("match"), cores()))
    if command == "hint":
        yield "mean true loss of the best move", f"{fmean(moves[0][1] for moves in positions):.4f}"
    moves = [move for moves in positions for move in moves]
    errors = [abs((decision.win_loss or 0) - true) for decision, true in moves if true < 3]
    yield "mean error of a reported loss, for true losses under 3", f"{fmean(errors):.3f}"
    flagged = [true for decision, true in moves if decision.fault]
    yield "flags on a move that loses under 0.2", f"{sum(true < 0.2 for true in flagged)} of {len(flagged)}"
    errors = [decision for decision, true in moves if true >= 3]
    yield "moves that lose 3 or more, and pass", f"{sum(not each.fault for each in errors)} of {len(errors)}"


def suits_renamed():
    """Some positions of each file, with their suits renamed at random."""
    luck, changed, total = random.Random(0), 0, 0
    for name in (*PRESETS, "match"):
        for case in cases(name)[::10]:
            position = read_position(case["position"], PRESETS[case.get("rules", name)])
            names = str.maketrans(SUITS, "".join(luck.sample(SUITS, len(SUITS))))
            other = read_position(renamed(case["position"], names), position.rules)
            for command in ("hint", "review"):
                grades = {each.played: (each.severity, round(each.cost, 6)) for each in decisions(other, command)}
                for each in decisions(position, command):
                    card = each.played.card and Card(each.played.card.code.translate(names))
                    changed += grades[each.played._replace(card=card)] != (each.severity, round(each.cost, 6))
                    total += 1
    return f"{changed} of {total}"


def renamed(position, names):
    cards = {field: position[field] for field in ("hand", "discards", "upcard", "taken") if position.get(field)}
    return position | {field: json.loads(json.dumps(value).translate(names)) for field, value in cards.items()}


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
        hands = [to_bits(position.kept(move)) for move in moves]
        true = dict(zip(moves, solve(engine_for(rules).net, position, hands), strict=True))
        for depth, found in zip((1, 2, None), errors.values(), strict=True):
            wait = evaluate(position, depth=depth).best_wait
            found.append((abs(wait.value - true[wait.move]), max(true.values()) - true[wait.move]))
    for name, found in errors.items():
        error, loss = map(fmean, zip(*found, strict=True))
        yield f"{rules}, seven unseen cards, {name}", f"value off by {error:.3f}, best discard loses {loss:.3f}"


def with_forgotten_cards(turn, forgotten):
    """Hands of good play, against long rollouts in which the player never sees the forgotten cards."""
    luck, rules, errors = random.Random(0), PRESETS["two-jokers"], []
    rounds = (Dealer(rules, 3, number).play_out(lambda where: evaluate(where, depth=0).best.move) for number in count())
    moves = (choice for round in rounds for choice in round.choices if choice.move.action == "discard")
    for _, _, position, move, _ in islice((choice for choice in moves if choice.turn == turn), 15):
        after = position.after(move)
        blind = replace(
            after, discards=luck.sample(after.discards, len(after.discards) - forgotten), forgotten=forgotten
        )
        errors.append(evaluate(blind).best_wait.value - evaluate(blind, rollouts=300).best_wait.value)
    sizes = list(map(abs, errors))
    return f"off by {fmean(errors):+.2f} on average, {fmean(sizes):.2f} either way, and at most {max(sizes):.2f}"


def measure():
    for turn, forgotten in FORGOTTEN:
        yield f"{forgotten} forgotten cards at turn {turn}", with_forgotten_cards(turn, forgotten)
    for rules in PRESETS.values():
        yield from against_the_solver(rules)
    for rules, command in product(PRESETS.values(), ("hint", "review")):
        for name, figure in figures(rules, command):
            yield f"{rules}, {command}: {name}", figure
    for command in ("hint", "review"):
        for name, figure in match_figures(command):
            yield f"close scores, {command}: {name}", figure
    yield "grades or costs that change when the suits are renamed", suits_renamed()


if __name__ == "__main__":
    for row in measure():
        print("| {} | {} |".format(*row), flush=True)
