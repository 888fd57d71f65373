"""Interruptions, broken streams and a broken cache. Where a fault belongs to another system, it is simulated."""

import errno
import json
import os
import shutil
import subprocess
import sys
import textwrap

import pytest

from ginreplay import evaluate
from ginreplay.engine.kernels.jit import CACHE

COMMAND = [sys.executable, "-m", "ginreplay"]
HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d"
ONE_KERNEL = """
import logging, numpy
logging.basicConfig(level=logging.INFO, format="%(message)s")
from ginreplay.engine.kernels.melds import deadwoods
from ginreplay.game.cards import to_bits
from ginreplay import parse_cards
found = numpy.zeros(1, numpy.int64)
deadwoods(numpy.array([to_bits(parse_cards("As 2s 3s 7h 7d 7c 9c Tc Jc 5d"))], numpy.int64), found)
print(found[0])
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or device")


def python(code, *arguments, input="", **environment):
    command = [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)]
    done = subprocess.run(
        command, input=input.encode(), capture_output=True, env=os.environ | environment, timeout=300, check=False
    )
    return done.returncode, done.stdout.decode().replace(os.linesep, "\n"), done.stderr.decode()


def ginreplay(before, *arguments, **options):
    """Run the command in a process that has first run this code."""
    return python(f"{textwrap.dedent(before)}\nfrom ginreplay.__main__ import main; main()", *arguments, **options)


def test_ctrl_c_during_start_up_is_quiet():
    interrupt_an_import = """
        import sys
        class Interrupt:
            def find_spec(self, name, *_):
                if name in ("pydantic", "typer", "pluggy"):
                    raise KeyboardInterrupt
        sys.meta_path.insert(0, Interrupt())
    """
    assert ginreplay(interrupt_an_import, "rules") == (130, "", "")


def test_ctrl_c_stops_rollouts_though_it_cannot_wake_a_waiting_thread():
    """`interrupt_main` only sets a flag, which is all that Ctrl-C does on Windows."""
    evaluate(HAND, rollouts=2)
    interrupt_once_waiting = """
        import _thread, signal, threading, time
        from ginreplay.engine import workers
        signal.signal(signal.SIGINT, signal.default_int_handler)
        helper_started = threading.Event()
        def never_done(item):
            if threading.current_thread() is threading.main_thread():
                return helper_started.wait()  # The caller's own task ends, and it waits for the helper's.
            helper_started.set()
            time.sleep(0.2)
            _thread.interrupt_main()
            threading.Event().wait()
        in_parallel = workers.in_parallel
        workers.in_parallel = lambda work, items, jobs: list(in_parallel(never_done, [1, 2], 2))
    """
    assert ginreplay(interrupt_once_waiting, "hint", HAND, "--discards", "Kd", "--rollouts", "10000") == (130, "", "")


@posix
@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize("arguments", ["--help", "check LOG", "convert LOG --to json"])
def test_closed_streams_give_no_traceback(root, closed, arguments):
    words = [str(root / "sample_logs/first-review.txt") if word == "LOG" else word for word in arguments.split()]
    done = subprocess.run(["sh", "-c", f'"$@" {closed}', "sh", *COMMAND, *words], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
@pytest.mark.parametrize("arguments", ["--help", "--version", "rules", "review --help"])
def test_a_full_disk_is_one_line(arguments):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, *arguments.split()], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr.splitlines()) == (1, [b"ginreplay: No space left on device"])


@pytest.mark.parametrize("arguments", [["--help"], ["rules"], ["rules", "--json"]])
def test_a_pipe_closed_as_windows_reports_it_is_quiet(arguments):
    windows_pipe = f"""
        import io, sys
        class Closed(io.RawIOBase):
            def writable(self): return True
            def fileno(self): return 1
            def write(self, data):
                if "SILENCED" in globals(): return len(data)
                raise OSError({errno.EINVAL}, "Invalid argument")
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(Closed()), "utf-8")
        import atexit; atexit.register(globals().update, SILENCED=True)
    """
    assert ginreplay(windows_pipe, *arguments) == (0, "", "")


def test_output_redirected_in_a_legacy_encoding_keeps_names(tmp_path):
    log = tmp_path / "山田.txt"
    log.write_text("Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: 5d\nKh -\n", "utf-8")
    as_windows_does = "import sys; sys.stdout.reconfigure(encoding='cp1252')"
    status, output, _ = ginreplay(as_windows_does, "replay", log.name, PYTHONIOENCODING="")
    assert status == 0
    assert "山田" in output and "As 2s 3s" in output


def test_numba_disable_jit_changes_nothing():
    evaluate(HAND)
    status, output, errors = ginreplay("", "hint", HAND, "--json", NUMBA_DISABLE_JIT="1")
    assert (status, json.loads(output)["best"]["card"], errors) == (0, "Qh", "")


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """A cache that holds the smallest kernel."""
    folder = tmp_path_factory.mktemp("cache")
    status, output, errors = python(ONE_KERNEL, GINREPLAY_CACHE=str(folder))
    assert (status, output.strip()) == (0, "5") and errors.startswith("Compiling the engine")
    return folder


def test_compiled_kernels_run_without_the_imports_that_compiling_needs():
    hint_and_train = f"""
        import sys
        from ginreplay import Rules, engine, evaluate
        from ginreplay.engine import training
        print(evaluate("{HAND} --discards Kd --score 90-90", rollouts=8).best.win_chance)
        net = engine.engine_for(Rules()).net
        list(training.improve(net.weights, lambda _: net, stakes=1, positions=1, rate=1e-3, seed=1, jobs=1))
        print(net.weights.sum())
        print("numba.np.arraymath" in sys.modules)
    """
    import_them = "from numba.core.registry import cpu_target; cpu_target.target_context.refresh()"
    status, with_them, _ = python(import_them + textwrap.dedent(hint_and_train))
    assert (status, with_them.split()[-1]) == (0, "True")
    assert python(hint_and_train) == (0, with_them.replace("True", "False"), "")


@pytest.mark.parametrize(("suffix", "kept"), [(".nbi", 0.5), (".nbc", 0)])
def test_a_damaged_compiled_cache_is_compiled_again(compiled, tmp_path, suffix, kept):
    cache = shutil.copytree(compiled, tmp_path / "cache")
    [file] = (cache / "compiled" / CACHE.name).rglob(f"*{suffix}")
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    status, output, errors = python(ONE_KERNEL, GINREPLAY_CACHE=str(cache))
    assert (status, output.strip()) == (0, "5") and "was damaged" in errors
    assert python(ONE_KERNEL, GINREPLAY_CACHE=str(cache))[2] == ""


@posix
def test_another_numba_says_that_it_compiles_and_a_cache_that_cannot_be_filled_is_done_without(compiled, tmp_path):
    cache = shutil.copytree(compiled, tmp_path / "cache")
    bad_day = """
import numba, resource
numba.__version__ = "0.0.1"
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
"""
    status, output, errors = python(bad_day + ONE_KERNEL, GINREPLAY_CACHE=str(cache), PYTHONDONTWRITEBYTECODE="1")
    assert (status, output.strip()) == (0, "5") and errors.startswith("Compiling the engine")
    assert len(errors.splitlines()) == 1


def test_compiling_leaves_the_standard_streams_alone_where_there_is_colorama():
    colorama = """
        import sys, unittest.mock
        colorama = sys.modules["colorama"] = unittest.mock.MagicMock(__version__="0.4.6")
        colorama.Style.RESET_ALL = colorama.Style.BRIGHT = ""
        import ginreplay.engine.kernels.jit, numba
        numba.TypingError("numba makes many of these while it compiles")
        print(colorama.init.call_count)
    """
    assert python(colorama, NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING="") == (0, "0\n", "")
