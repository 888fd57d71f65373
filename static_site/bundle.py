"""The Python that the browser runs, as archives of bytecode."""

import importlib.metadata
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from static_site import HERE, PACKAGE
from static_site.tools import cached, run

SITE_PACKAGES = "lib/python3.14/site-packages"
_STANDARD = "lib/python314.zip"

# Each match of these patterns, a file or a folder of the package, is a part: an archive of its own, which the worker
# fetches when Python first opens one of its files.
_PARTS = ("engine/weights/*", "locale/*/", "video")

# What the app never imports, as patterns under each folder.
_UNUSED_STANDARD = (
    *("_pyrepl", "__phello__", "concurrent/interpreters", "ctypes/macholib", "email/mime", "multiprocessing"),
    *("sqlite3", "unittest", "wsgiref", "xml", "xmlrpc", "_pydatetime.py", "_pyio.py", "doctest.py"),
    *("ftplib.py", "imaplib.py", "mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py"),
)
_UNUSED_LIBRARIES = (
    *("bin", "**/tests", "**/*.pyi", "**/*.pxd", "**/*.a", "**/*.dist-info/[!M]*", "pydantic/v1", "pydantic/mypy.py"),
    *("numpy/_core/_*_tests.*", "numpy/_core/_simd.*", "numpy/_core/include", "numpy/_core/lib", "numpy/_pyinstaller"),
    *("numpy/conftest.py", "numpy/f2py", "numpy/fft", "numpy/linalg/lapack_lite.*", "numpy/polynomial"),
    *("numpy/random/_examples", "numpy/testing"),
)
_UNUSED_OWN = (
    *("**/__pycache__", "__main__.py", "app/server.py", "cli", "engine/kernels/learning.py"),
    *("engine/comparing.py", "engine/fitting.py", "engine/training.py"),
    *("locale/*/*.js", "locale/*/*.po", "testing.py", "views/page", "views/table", "web"),
)
_STAND_INS = {
    "engine/kernels/jit.py": "jit.py",
    "engine/kernels/machine.py": "intrinsics.py",
    "engine/kernels/layers.py": "intrinsics.py",
    "video/finder/vectors.py": "intrinsics.py",
}


def bundle(pyodide: Path, wheels: Path, kernels: Path, into: Path) -> dict[str, list[str]]:
    """Write the archives. Returns the files in each part, by the name of its archive."""
    inputs = pyodide, wheels, _UNUSED_STANDARD, _UNUSED_LIBRARIES, (HERE / "bytecode.js").read_bytes()
    shutil.copytree(cached("libraries", inputs, lambda folder: _bundle_libraries(pyodide, wheels, folder)), into)
    with tempfile.TemporaryDirectory() as scratch:
        packages = Path(scratch) / SITE_PACKAGES
        _add_ginreplay(packages, kernels)
        for source in _compile(pyodide, Path(scratch)):
            _keep_beside_bytecode(source)
        own, parts = packages / "ginreplay", {}
        for part in sorted(path for pattern in _PARTS for path in own.glob(pattern) if path.name != "__pycache__"):
            name, files = f"parts/{part.relative_to(own).as_posix()}.zip", files_in(part) if part.is_dir() else [part]
            _zip(packages, files, into / name)
            parts[name] = [f"/{file.relative_to(scratch).as_posix()}" for file in files]
            for file in files:
                file.unlink()
        _zip(packages, files_in(packages), into / "ginreplay.zip")
    return parts


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _bundle_libraries(pyodide: Path, wheels: Path, into: Path) -> None:
    """Python imports from stdlib.zip as it is, and the worker unpacks libraries.zip."""
    with tempfile.TemporaryDirectory() as scratch:
        standard, packages = Path(scratch) / _STANDARD, Path(scratch) / SITE_PACKAGES
        shutil.unpack_archive(pyodide / "python_stdlib.zip", standard)
        _remove(standard, _UNUSED_STANDARD)
        shutil.copytree(wheels, packages)
        _remove(packages, _UNUSED_LIBRARIES)
        for source in _compile(pyodide, Path(scratch)):
            source.unlink()
        _zip(standard, files_in(standard), into / "stdlib.zip")
        _zip(packages, files_in(packages), into / "libraries.zip")


def _compile(pyodide: Path, folder: Path) -> list[Path]:
    """Put a .pyc beside each source, and return the sources."""
    run("compiling bytecode", ["node", HERE / "bytecode.js", (pyodide / "pyodide.mjs").as_uri(), folder])
    return list(folder.rglob("*.py"))


def _add_ginreplay(packages: Path, kernels: Path) -> None:
    own = packages / "ginreplay"
    shutil.copytree(PACKAGE, own)
    _remove(own, _UNUSED_OWN)
    for name, stand_in in _STAND_INS.items():
        shutil.copy(HERE / "python" / stand_in, own / name)
    for name in ("kernels.so", "kernels.json"):
        shutil.copy(kernels / name, own / "engine" / "kernels")
    shutil.copy(HERE / "python" / "bridge.py", packages)
    version = importlib.metadata.version("ginreplay")
    metadata = packages / f"ginreplay-{version}.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Metadata-Version: 2.1\nName: ginreplay\nVersion: {version}\n")


def _keep_beside_bytecode(source: Path) -> None:
    """Saved analysis is keyed by the engine's source, so that stays, with its bytecode where Python looks for it."""
    folder = source.with_name("__pycache__")
    folder.mkdir(exist_ok=True)
    source.with_suffix(".pyc").rename(folder / f"{source.stem}.cpython-314.pyc")


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def _zip(folder: Path, files: Iterable[Path], path: Path) -> None:
    """The entries have no dates, so that the same files give the same archive."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
