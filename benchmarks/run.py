"""Measure every figure in docs/benchmarks.md: python benchmarks/run.py [quality] [strength] [raw] [speed]"""

import os
import platform
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import quality
import speed
import strength

PARTS = {"quality": quality.measure, "strength": strength.measure, "raw": strength.measure_raw, "speed": speed.measure}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(PARTS)
    if not set(chosen) <= PARTS.keys():
        sys.exit(__doc__)
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    for part in chosen:
        print(f"\n## {part}")
        for name, figure in PARTS[part]():
            print(f"| {name} | {figure} |", flush=True)
