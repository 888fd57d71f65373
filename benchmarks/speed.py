"""What a person waits for at a terminal, in seconds and as a ratio to importing numba in the same run."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import simulated
from usage import usage_of

from ginreplay import Rules
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.game.cards import DECK, to_bits
from ginreplay.logs import write_match

GINREPLAY = [sys.executable, "-m", "ginreplay"]
REVIEW = [*GINREPLAY, "review", "--no-cache"]
HINT = ["hint", "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d", "--discards", "Kd"]
STUCK_HINT = ["hint", "4d 5d 6d 9h 9s 9c Jh Qh Kh Ac 7s", "--discards", "3d 7d 9d Th", "--jokers-drawn", "1"]
FIVE_ROUNDS = Path(__file__).parent.parent / "sample_logs" / "full-match.txt"


def seconds(work, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def process(command, repeats=5, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return seconds(lambda: subprocess.run(command, check=True, **quiet, **options), repeats)


def deadwood_times(theirs, dense):
    """Seconds a hand, for OpenSpiel and for the kernel. Dense hands come from four neighbouring ranks."""
    luck = random.Random(0)
    pools = [[card for card in range(52) if low <= card % 13 < low + 4] for low in range(10)] if dense else [range(52)]
    hands = [luck.sample(luck.choice(pools), 10) for _ in range(50_000)]
    bits, out = np.array([to_bits(DECK[card] for card in hand) for hand in hands]), np.empty(len(hands), np.int64)
    deadwoods(bits, out)
    assert out.tolist() == list(map(theirs, hands))
    return seconds(lambda: list(map(theirs, hands))) / len(hands), seconds(lambda: deadwoods(bits, out)) / len(hands)


def long_reviews(folder):
    text = "\n".join(map(write_match, simulated.matches(Rules(), 100)))
    small, large = folder / "small.txt", folder / "large.txt"
    small.write_text(text, "utf-8")
    large.write_text("\n".join([text] * 10), "utf-8")
    (short, *_), (long, _, memory, _) = (usage_of([*REVIEW, "--depth", "1", log]) for log in (small, large))
    figure = f"{long:.0f} s; {long / short:.1f} times the time of 100, in {memory:.0f} MB"
    yield "review --depth 1 of 1,000 rounds", figure


def against_openspiel():
    try:
        import pyspiel
    except ImportError:
        sys.exit("Deadwood is measured against OpenSpiel: pip install -e '.[benchmark]'")
    theirs = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    for hands, dense in (("random", False), ("dense", True)):
        call, ours = deadwood_times(theirs, dense)
        yield f"deadwood in a batch, {hands} hands", f"{call / ours:.0f} times OpenSpiel's rate"


def measure():
    yield from against_openspiel()
    process([*REVIEW, FIVE_ROUNDS], 1)  # Compiles whatever has not been.
    importing = process([sys.executable, "-c", "import numba"])
    yield "an import", f"{importing:.2f} s"
    with tempfile.TemporaryDirectory() as folder:
        waits = {
            "a hint": process([*GINREPLAY, *HINT]),
            "a hint that needs rollouts": process([*GINREPLAY, *STUCK_HINT]),
            "the first hint, with compilation": process(
                [*GINREPLAY, *HINT], 1, env=os.environ | {"GINREPLAY_CACHE": folder}
            ),
            "a review of a five-round match": process([*REVIEW, FIVE_ROUNDS], 3),
            "the same from saved analysis": process([*GINREPLAY, "review", FIVE_ROUNDS]),
            "arena classic --rounds 2000": process([*GINREPLAY, "arena", "classic", "--rounds", "2000"], 1),
        }
        for name, wait in waits.items():
            yield name, f"{wait:.1f} s; {wait / importing:.1f} imports"
        yield from long_reviews(Path(folder))
