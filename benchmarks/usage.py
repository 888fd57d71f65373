"""What one command takes, in time and memory."""

import subprocess
import sys
import time
from typing import NamedTuple

# A child's peak memory starts at its parent's, so a small process stands between. Linux gives kilobytes.
_BETWEEN = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(*resource.getrusage(resource.RUSAGE_CHILDREN)[:3])"
)


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


def usage_of(command):
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", _BETWEEN, *command], stderr=subprocess.DEVNULL, text=True)
    user, system, kilobytes = map(float, output.rsplit(maxsplit=3)[-3:])
    return Usage(time.perf_counter() - start, user + system, kilobytes / 1024, output)
