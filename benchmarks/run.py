"""Measure every figure in docs/benchmarks.md, or only the parts named: python benchmarks/run.py [PART...]"""

import os
import platform
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import advice
import app
import arena
import browser
import levels
import puzzles
import quality
import reasons
import recording
import reviewing
import rival
import speed
import strength
import video

MODULES = (
    strength,
    quality,
    levels,
    rival,
    reasons,
    puzzles,
    arena,
    advice,
    speed,
    reviewing,
    recording,
    video,
    app,
    browser,
)
PARTS = {module.__name__: module.measure for module in MODULES} | {"raw": strength.measure_raw}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(PARTS)
    if not set(chosen) <= PARTS.keys():
        sys.exit(f"{__doc__}\nThe parts are {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    for part in chosen:
        print(f"\n## {part}")
        for name, figure in PARTS[part]():
            print(f"| {name} | {figure} |", flush=True)
