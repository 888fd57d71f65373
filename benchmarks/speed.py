"""Speed, as ratios within one run. A call is OpenSpiel's min_deadwood from Python, and an import is numba's."""

import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

import numpy as np
import simulated

from ginreplay import Rules
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.game.cards import DECK, to_bits
from ginreplay.logs import write_match

GINREPLAY = [sys.executable, "-m", "ginreplay"]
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


def time_and_memory(command):
    """Linux reports the peak in kilobytes."""
    start, child = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def deadwood_times(theirs, dense):
    """Seconds a hand, for OpenSpiel and for the kernel. Dense hands come from four neighbouring ranks."""
    luck = random.Random(0)
    pools = [[card for card in range(52) if low <= card % 13 < low + 4] for low in range(10)] if dense else [range(52)]
    hands = [luck.sample(luck.choice(pools), 10) for _ in range(50_000)]
    bits, out = np.array([to_bits(DECK[card] for card in hand) for hand in hands]), np.empty(len(hands), np.int64)
    deadwoods(bits, out)
    assert out.tolist() == list(map(theirs, hands))
    return seconds(lambda: list(map(theirs, hands))) / len(hands), seconds(lambda: deadwoods(bits, out)) / len(hands)


def in_calls(theirs, works, per):
    """The time of each piece of work, per item, in calls timed on both sides of it: a shared machine's speed drifts."""
    hands = [random.Random(seed).sample(range(52), 10) for seed in range(20_000)]

    def call():
        return seconds(lambda: [theirs(hand) for hand in hands], 3) / len(hands)

    ratios = []
    for work in works:
        before, taken, after = call(), seconds(work, 1), call()
        ratios.append(taken / per / fmean([before, after]))
    return fmean(ratios)


def reviews(theirs, folder):
    matches = list(simulated.matches(Rules(), 1000))
    choices = [choice for match in matches for round in match.rounds for choice in round.choices]
    engine, effort = engine_for(Rules()), Effort(depth=1)
    positions = [replace(choice.position, score=None) for choice in choices[:3000] if choice.position.must_discard]
    works = [
        lambda at=at: [engine.evaluate(each, effort) for each in positions[at : at + 100]] for at in range(0, 2500, 100)
    ]
    yield "all discards valued one draw ahead, one core", f"{in_calls(theirs, works, 100):.0f} calls"

    small, large = folder / "small.txt", folder / "large.txt"
    small.write_text("\n".join(map(write_match, matches)))
    large.write_text("\n".join([small.read_text()] * 10))
    command = [*GINREPLAY, "review", "--depth", "1", "--json"]
    first, second, *_ = sorted(os.sched_getaffinity(0))

    def review_on(*cores):
        return process([*command, small], 1, preexec_fn=lambda: os.sched_setaffinity(0, cores))

    two = []
    calls = in_calls(theirs, [lambda: two.append(review_on(first, second))] * 2, len(choices))
    yield "review --depth 1 --json of 1,000 rounds, two cores", f"{calls:.0f} calls a decision, {fmean(two):.1f} s"
    yield "the same, against one core", f"{review_on(first) / fmean(two):.2f} times as fast"
    (short, _), (long, memory) = (time_and_memory([*command[:-1], log]) for log in (small, large))
    yield "review --depth 1 of 10,000 rounds", f"{long / short:.1f} times the time of 1,000, in {memory:.0f} MB"


def measure():
    try:
        import pyspiel
    except ImportError:
        sys.exit("Speed is measured against OpenSpiel: pip install -e '.[benchmark]'")
    theirs = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    engine_for(Rules())
    (call, ours), (dense_call, dense) = deadwood_times(theirs, dense=False), deadwood_times(theirs, dense=True)
    importing = process([sys.executable, "-c", "import numba"], 9)
    yield "a call; an import", f"{call * 1e6:.2f} µs; {importing:.2f} s"
    yield "deadwood in a batch, random hands", f"{call / ours:.0f} times OpenSpiel's rate"
    yield "deadwood in a batch, dense hands", f"{dense_call / dense:.0f} times OpenSpiel's rate"
    yield "a warm hint", f"{process([*GINREPLAY, *HINT]) / importing:.1f} imports"
    yield "a warm hint that needs rollouts", f"{process([*GINREPLAY, *STUCK_HINT]) / importing:.1f} imports"
    yield (
        "a default review of a five-round match",
        f"{process([*GINREPLAY, 'review', FIVE_ROUNDS]) / importing:.1f} imports",
    )
    with tempfile.TemporaryDirectory() as folder:
        cold = process([*GINREPLAY, *HINT], 1, env=os.environ | {"GINREPLAY_CACHE": folder})
        yield "the first hint, with compilation", f"{cold / importing:.1f} imports"
        yield from reviews(theirs, Path(folder))
