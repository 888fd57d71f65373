"""Do rollouts confirm the answers of fresh puzzles, and does each show the leak that it was dealt for?"""

import statistics
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice, product

from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort, engine_for
from ginreplay.game.round import Choice
from ginreplay.game.rules import PRESETS
from ginreplay.practice.puzzles import deal_puzzle
from ginreplay.verdicts.leaks import Leak

PUZZLES = 200
ROLLOUTS = 400  # Enough: an answer counts only if its lead is two standard errors.


def measure(puzzles: int = PUZZLES) -> Iterator[tuple[str, str]]:
    """Every leak under both presets, in turn."""
    for rules in PRESETS.values():
        engine_for(rules)
    confirmed = showing = other_rules = 0
    seconds = []
    for seed, (leak, rules) in enumerate(islice(cycle(product(Leak, PRESETS.values())), puzzles)):
        started = time.process_time()
        position, answer, trap, _, _ = deal_puzzle(leak, rules, seed)
        seconds.append(time.process_time() - started)

        if position.rules != rules:
            other_rules += 1
        rolled_out = engine_for(position.rules).evaluate(position, Effort(rollouts=ROLLOUTS), trap)
        if rolled_out.best.move == answer and not rolled_out.too_close(rolled_out.ranked[1]):
            confirmed += 1
        else:
            print(f"Not confirmed: {position}", file=sys.stderr)
        shown = Reviewer().decision(Choice(1, None, position, trap), ()).leak
        if shown == leak:
            showing += 1
        else:
            print(f"Dealt for {leak}, but shows {shown}: {position}", file=sys.stderr)
    yield f"Fresh puzzles whose answer {ROLLOUTS:,} rollouts confirm", f"{confirmed} of {puzzles}"
    yield "Those whose tempting move a review flags with the leak asked for", f"{showing} of {puzzles}"
    yield "Those dealt under the other preset", str(other_rules)
    yield "Time to deal one: median, longest", f"{statistics.median(seconds):.2f} s, {max(seconds):.1f} s"


if __name__ == "__main__":
    for name, figure in measure(*map(int, sys.argv[1:])):
        print(f"{name}: {figure}")
