import json
import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from ginreplay.cli import app
from tools import translations

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each child process would compile the package again.
os.environ["GINREPLAY_LANG"] = "en"  # Whatever the machine's locale is.
ROOT = Path(__file__).parent.parent
# The headless shell is the same engine without the browser's windows, and takes a third less time.
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
# Never the user's cache. Only what is slow to build is taken from it, and kept for the next run.
KEPT_CACHE = Path(os.environ.setdefault("GINREPLAY_CACHE", str(ROOT / "build/test-cache"))).resolve()


@contextmanager
def empty_cache(folder):
    """A cache with no saved analysis and no fitted engine, but with the compiled kernels and the site's downloads."""
    folder.mkdir(exist_ok=True)
    for name in ("compiled", "site"):
        (KEPT_CACHE / name).mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(KEPT_CACHE / name, target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GINREPLAY_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """For the fixtures that outlast a test, such as the app's server."""
    with empty_cache(tmp_path_factory.mktemp("shared-cache")) as folder:
        yield folder


@pytest.fixture(autouse=True)
def own_cache(tmp_path):
    """It lies beside `tmp_path`, since some tests list that."""
    with empty_cache(tmp_path.with_name(f"cache-of-{tmp_path.name}")) as folder:
        yield folder


@pytest.fixture(autouse=True)
def own_folders(tmp_path, own_cache, monkeypatch):
    """No test sees the user's saved games, terminal settings or current folder."""
    monkeypatch.setenv("GINREPLAY_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def midday():
    """Move to a time zone where it is noon, so that the date cannot change during the test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"NOON{time.gmtime().tm_hour - 12:+d}")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def cli():
    """Run a command, check its exit status, and return the result."""

    def run(*arguments, input=None, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def cli_json(cli):
    """The same with --json, returning the document."""
    return lambda *arguments, **options: json.loads(cli(*arguments, "--json", **options).stdout)


# Playwright's event loop must be gone before other folders' tests start theirs.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        give_up = pytest.fail if "GINREPLAY_NEED_BROWSER" in os.environ else pytest.skip
        give_up(f"this test needs one of {', '.join(BROWSERS)} on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # Once, and not in each of xdist's workers.
        translations.compile_all()


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="rewrite the generated parts of the docs")
