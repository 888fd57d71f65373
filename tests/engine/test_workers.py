import random
import threading
import time
from concurrent.futures import CancelledError
from itertools import count, islice

import pytest

from ginreplay.engine.workers import in_parallel

PATIENCE = 30  # Seconds. Only a failing test waits so long.


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_each_task_is_done_once_and_results_keep_their_order(jobs):
    luck, done = random.Random(jobs), []
    pauses = [luck.choice([0, 0, 0.002]) for _ in range(200)]

    def work(number):
        time.sleep(pauses[number])
        done.append(number)
        return -number

    assert list(in_parallel(work, range(200), jobs)) == [-number for number in range(200)]
    assert sorted(done) == list(range(200))


@pytest.mark.parametrize("jobs", [2, 4])
def test_the_caller_is_one_of_exactly_that_many_threads(jobs):
    all_at_work = threading.Barrier(jobs, timeout=PATIENCE)

    def work(_):
        all_at_work.wait()
        inner = set(in_parallel(lambda _: threading.current_thread(), range(20), jobs))
        assert inner == {threading.current_thread()}
        return threading.current_thread()

    threads = set(in_parallel(work, range(3 * jobs), jobs))
    assert len(threads) == jobs and threading.current_thread() in threads


@pytest.mark.parametrize("failure", [ValueError, SystemExit])
@pytest.mark.parametrize("on_the_caller", [True, False])
def test_a_failure_on_any_thread_comes_after_the_results_before_it(failure, on_the_caller):
    caller, both_at_work, failed = threading.current_thread(), threading.Barrier(2, timeout=PATIENCE), []

    def work(number):
        if number in (4, 5):
            both_at_work.wait()
            if (threading.current_thread() is caller) == on_the_caller:
                failed.append(number)
                raise failure
        return number

    results = []
    with pytest.raises(failure):
        for result in in_parallel(work, range(10), 2):
            results.append(result)
    assert results == list(range(*failed))


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    assert list(islice(in_parallel(str, numbers, 2), 50))[-1] == "49"
    assert next(numbers) < 100


def test_a_helper_gives_up_its_task_once_nobody_wants_the_result():
    started, gave_up = threading.Event(), threading.Event()

    def endless(_):
        started.set()
        try:
            for _ in in_parallel(time.sleep, [0.001] * 1000 * PATIENCE, 2):
                pass
        except CancelledError:
            gave_up.set()

    def interrupted():
        yield from (1, 2)
        started.wait(PATIENCE)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(in_parallel(endless, interrupted(), 2))
    assert gave_up.wait(PATIENCE)
