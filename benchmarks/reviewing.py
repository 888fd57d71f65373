"""What a review costs: with saved analysis, on a second core, at a close score, and as a page.

Run alone, it takes the names of the parts to measure: python benchmarks/reviewing.py [saved] [cores] [close] [page]
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import simulated

from ginreplay import Match, Rules, Score
from ginreplay.logs import write_match

SAMPLE = Path(__file__).parent.parent / "sample_logs" / "full-match.txt"
REPEATS = 3  # Of the times that are given as a median.
MEDIUM, LONG, VERY_LONG, AT_EACH_SCORE = 40, 200, 1000, 40  # Rounds.


def run(*arguments, cores=None):
    """The seconds that a whole command takes, and its output."""
    command = [sys.executable, "-m", "ginreplay", *map(str, arguments)]
    pin = None if cores is None else lambda: os.sched_setaffinity(0, cores)
    start = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True, preexec_fn=pin).stdout
    return time.perf_counter() - start, output


def in_turn(*commands):
    """The seconds of each, one straight after the other, because a shared machine's speed drifts."""
    return [command()[0] for command in commands]


def simulated_log(folder, rounds):
    path = folder / f"{rounds}-rounds.txt"
    if not path.exists():
        path.write_text("\n".join(map(write_match, simulated.matches(Rules(), rounds))), encoding="utf-8")
    return path


def saved(folder):
    log = simulated_log(folder, LONG)
    (first, fresh), *later = (run("stats", log, "--json") for _ in range(1 + REPEATS))
    assert all(output == fresh for _, output in later)
    second = median(seconds for seconds, _ in later)
    yield f"stats of {LONG} rounds, and again", f"{first:.1f} s; {second:.1f} s, {first / second:.1f} times as fast"
    sizes = [file.stat().st_size for file in (folder / "cache" / "analysis").iterdir()]
    yield "saved analysis", f"{sum(sizes) / len(sizes) / 1000:.0f} KB a round"


def cores(folder):
    first, second, *_ = sorted(os.sched_getaffinity(0))

    def apart(review):
        """Virtual cores slow each other down, so two processes show the most that the machine could give."""
        with ThreadPoolExecutor(2) as pool:
            return max(pool.map(lambda core: review(cores={core}), (first, second)))

    for rounds, depth in ((LONG, []), (VERY_LONG, ["--depth", "1"])):
        review = partial(run, "review", simulated_log(folder, rounds), "--json", "--no-cache", *depth)
        ways = partial(review, cores={first}), partial(review, cores={first, second}), partial(apart, review)
        times = [in_turn(*ways) for _ in range(REPEATS)]
        one, two, _ = map(median, zip(*times, strict=True))
        name = " ".join(["review --json", *depth, f"of {rounds:,} rounds, on one core and on two"])
        yield name, f"{one:.1f} s; {two:.1f} s, {_ratios(one / two for one, two, _ in times)} times as fast"
        yield "two such reviews at once, a core each", f"{_ratios(2 * one / both for one, _, both in times)} times"


def _ratios(ratios):
    ratios = sorted(ratios)
    return f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def close(folder):
    rounds = [round for match in simulated.matches(Rules(), AT_EACH_SCORE) for round in match.rounds]
    reviews = []
    for score in (Score(0, 0), Score(90, 90), Score(100, 100)):
        # Each round is a match of its own, so that all start at this score.
        texts = [write_match(Match(Rules(), score=None, rounds=[round])) for round in _dealt_at(rounds, score)]
        (log := folder / f"{score}.txt").write_text("\n".join(texts), encoding="utf-8")
        reviews.append(partial(run, "review", log, "--json", "--no-cache"))
    level, *others = in_turn(*reviews)
    for score, seconds in zip(("90-90", "100-100"), others, strict=True):
        figure = f"{level:.1f} s; {seconds:.1f} s, {seconds / level:.2f} times as long"
        yield f"review of {AT_EACH_SCORE} rounds at 0-0, and at {score}", figure


def _dealt_at(rounds, score):
    for round in rounds:
        round = round.copy()
        round.number, round.deal = 1, replace(round.deal, score=score)
        yield round


def page(folder):
    long = simulated_log(folder, MEDIUM)
    cases = {
        "a five-round match": [SAMPLE, "--no-cache"],
        f"{MEDIUM} rounds": [long, "--no-cache"],
        f"{MEDIUM} rounds at depth 1": [long, "--no-cache", "--depth", 1],
        f"{MEDIUM} saved rounds": [long],
    }
    run("review", long, "--html", folder / "page.html")
    for name, arguments in cases.items():
        as_json, as_page = in_turn(
            partial(run, "review", *arguments, "--json"),
            partial(run, "review", *arguments, "--html", folder / "page.html"),
        )
        figure = f"{as_json:.1f} s; {as_page:.1f} s, {as_page / as_json:.2f} times as long"
        yield f"review of {name}, with --json and with --html", figure


PARTS = {"saved": saved, "cores": cores, "close": close, "page": page}


def measure(parts=PARTS):
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ, GINREPLAY_CACHE=str(Path(name) / "cache")):
        # Compiles the engine into the empty cache. The sample alone never reaches the end of the stock, or its kernel.
        run("review", SAMPLE, simulated_log(Path(name), LONG), "--no-cache")
        for part in parts:
            yield from PARTS[part](Path(name))


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    for row in measure(sys.argv[1:] or PARTS):
        print("| {} | {} |".format(*row), flush=True)
