"""The programs that the build runs, and what it fetches with them."""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from ginreplay.storage import cache_folder
from static_site import BuildError

PYODIDE = "pyodide@314.0.8"
LICENCE_TEXTS = "spdx-license-list@6.12.0"
# What this Pyodide runs. Every wheel is named, so that pip chooses no version itself.
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_WHEELS = (
    "annotated-types==0.8.0",
    "chardet==7.8.0",
    "filelock==4.7.0",
    "fsrs==6.3.4",
    "numpy==2.6.0rc1",
    "platformdirs==4.16.0",
    "pluggy==1.7.0",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)


def check_tools() -> None:
    if not shutil.which("node") or not shutil.which("npm"):
        raise BuildError("it needs Node.js 20 or later, with npm, and they are not on the PATH.")
    if not importlib.util.find_spec("ziglang"):
        raise BuildError("it needs a linker. Run: pip install '.[site]'")


def run(doing: str, command: Sequence[str | Path], folder: Path | None = None) -> str:
    """Run a program and return its output. It is heard from only if it fails."""
    program = shutil.which(command[0]) or command[0]  # On Windows, npm is npm.cmd.
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_lines = "\n".join(line[:300] for line in (done.stdout + done.stderr).splitlines()[-15:])
        raise BuildError(f"{doing} failed.\n{last_lines}")
    return done.stdout


def cached(name: str, inputs: object, make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled. It is kept in the cache folder, and made again only for other inputs."""
    folder = cache_folder() / "site" / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.exists():
            draft = Path(scratch) / name
            draft.mkdir()
            make(draft)
            draft.rename(folder)
    return folder


def fetch_from_npm(package: str) -> Path:
    """One package's files, without its dependencies or its scripts."""

    def unpack(into: Path) -> None:
        run(f"fetching {package} with npm", ["npm", "pack", "--ignore-scripts", package], into)
        [packed] = into.glob("*.tgz")
        with tarfile.open(packed) as archive:
            archive.extractall(into, filter="data")

    return cached("npm", package, unpack) / "package"


def fetch_wheels() -> Path:
    options = ["--no-deps", "--no-compile", "--only-binary", ":all:", "--ignore-requires-python", *_PLATFORM, *_WHEELS]
    install = [sys.executable, "-m", "pip", "install", *options, "--target"]
    return cached("wheels", options, lambda into: run("fetching wheels with pip", [*install, into]))
