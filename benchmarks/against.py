"""Time a command here and at an earlier commit, in turn: python benchmarks/against.py COMMIT ARGUMENT...

Both run in this Python, so it must have what each needs.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
REPEATS = 3


def seconds(tree, cache, arguments):
    environment = os.environ | {"PYTHONPATH": str(tree), "GINREPLAY_CACHE": str(cache)}
    # -P keeps the current folder, which may hold the other version, off the path.
    command = [sys.executable, "-P", "-m", "ginreplay", *arguments]
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start


def compare(commit, arguments):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for git in (["clone", "-qn", ROOT, folder / "then"], ["-C", folder / "then", "checkout", "-q", commit]):
            if subprocess.run(["git", *git], check=False).returncode:
                sys.exit(1)
        versions = (folder / "then", folder / "cache-then"), (ROOT, folder / "cache-now")
        _compiling, *times = ([seconds(*version, arguments) for version in versions] for _ in range(1 + REPEATS))
    for then, now in times:
        print(f"{then:.1f} s at {commit}; {now:.1f} s now")
    print(f"The median ratio is {median(now / then for then, now in times):.2f}.")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    compare(sys.argv[1], sys.argv[2:])
