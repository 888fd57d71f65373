"""Does the time of `record` grow only in proportion to the rounds that are piped into it?"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.moves import DRAW, Move
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules
from ginreplay.logs import write_match

SIZES = (10, 100)


def throw_back(position: Position) -> Move:
    return DRAW if position.upcard else Move("discard", position.hand[-1])


def seconds_to_record(rounds: int) -> float:
    """In matches of five simulated rounds, start-up included."""
    rules = Rules(points_to_win=1000)
    matches = [
        Match(rules, rounds=[Dealer(rules, seed, number).play_out(throw_back) for number in range(1, 6)])
        for seed in range(rounds // 5)
    ]
    log = "\n".join(map(write_match, matches)).encode()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "ginreplay", "record", "--save", str(Path(folder) / "game.txt")]
        started = time.perf_counter()
        subprocess.run(command, input=log, capture_output=True, check=True)
        return time.perf_counter() - started


def measure() -> Iterator[tuple[str, str]]:
    before = None
    for rounds in SIZES:
        seconds = seconds_to_record(rounds)
        ratio = f", {seconds / before:.1f} times a tenth as many" if before else ""
        yield f"{rounds:,} rounds piped into `record`", f"{seconds:.1f} s{ratio}"
        before = seconds


if __name__ == "__main__":
    for name, figure in measure():
        print(f"{name}: {figure}")
