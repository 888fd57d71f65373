"""Threads for the kernels, which release the GIL."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from itertools import chain, islice
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Tasks queued for each thread: enough to keep it busy while the caller works, few enough to keep memory flat.
_QUEUED = 8
_LONGEST_WAIT = 0.1  # Seconds. On Windows, Ctrl-C is heard only between waits.
_worker = threading.local()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def with_a_spare(jobs: int) -> int:
    """For work that is partly Python. If every core is wanted, a spare thread runs while another waits for the GIL."""
    return jobs + 1 if 1 < jobs == cores() else jobs


def result_of(future: Future[_Result]) -> _Result:
    """Like `future.result()`, but Ctrl-C interrupts it on every system."""
    while not future.done():
        wait([future], timeout=_LONGEST_WAIT)
    return future.result()


def in_parallel(work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int) -> Iterator[_Result]:
    """Like `map`, in order and lazily, on `jobs` threads. Nested in one of them, it stays on that thread."""
    items = iter(items)
    stopped: threading.Event | None = getattr(_worker, "stopped", None)
    first = list(islice(items, 2))
    if jobs == 1 or stopped or len(first) < 2:
        for item in chain(first, items):
            if stopped and stopped.is_set():
                raise CancelledError
            yield work(item)
        return
    stopped = threading.Event()
    pool = ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_worker, "stopped", stopped))
    queued: deque[Future[_Result]] = deque()
    try:
        for item in chain(first, items):
            queued.append(pool.submit(work, item))
            if len(queued) > _QUEUED * jobs:
                yield result_of(queued.popleft())
        while queued:
            yield result_of(queued.popleft())
    finally:
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)
