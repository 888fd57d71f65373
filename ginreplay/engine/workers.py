"""Threads for the kernels, which release the GIL."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from itertools import chain, islice
from typing import Generic, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Tasks queued for each thread: enough to keep it busy while the caller works, few enough to keep memory flat.
_QUEUED = 8
_LONGEST_WAIT = 0.1  # Seconds. On Windows, Ctrl-C is noticed only between waits.
_worker = threading.local()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int) -> Iterator[_Result]:
    """Like `map`, in order and lazily, on `jobs` threads, the caller's too. Nested in a task, it stays on that one."""
    items = iter(items)
    stopped: threading.Event | None = getattr(_worker, "stopped", None)
    first = list(islice(items, 2))
    if jobs == 1 or stopped or len(first) < 2:
        for item in chain(first, items):
            if stopped and stopped.is_set():
                raise CancelledError
            yield work(item)
        return
    pool = _Pool(work, helpers=jobs - 1)
    try:
        for item in chain(first, items):
            pool.add(item)
            if pool.queued[0].done() or len(pool.queued) > _QUEUED * jobs:
                yield pool.next_result()
        while pool.queued:
            yield pool.next_result()
    finally:
        pool.stop()


class _Pool(Generic[_Item, _Result]):
    """Helper threads. The caller also takes tasks instead of waiting, so that there is one thread for each core."""

    def __init__(self, work: Callable[[_Item], _Result], helpers: int) -> None:
        self._work, self._stopped = work, threading.Event()
        self._helpers = ThreadPoolExecutor(helpers)
        self._unstarted: deque[tuple[_Item, Future[_Result]]] = deque()
        self.queued: deque[Future[_Result]] = deque()

    def add(self, item: _Item) -> None:
        self.queued.append(Future())
        self._unstarted.append((item, self.queued[-1]))
        self._helpers.submit(copy_context().run, self._take_a_task)  # The context has the language.

    def next_result(self) -> _Result:
        oldest = self.queued.popleft()
        while not oldest.done():
            if not self._take_a_task():
                wait([oldest], timeout=_LONGEST_WAIT)
        return oldest.result()

    def stop(self) -> None:
        self._stopped.set()
        self._helpers.shutdown(wait=False, cancel_futures=True)

    def _take_a_task(self) -> bool:
        """Do the oldest task that nobody has started, and say whether there was one."""
        try:
            item, future = self._unstarted.popleft()
        except IndexError:
            return False
        _worker.stopped = self._stopped
        try:
            future.set_result(self._work(item))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # It is raised in its turn, after the results before it.
            future.set_exception(error)
        finally:
            _worker.stopped = None
        return True
