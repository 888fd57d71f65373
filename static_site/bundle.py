"""The Python that the browser runs, as archives of bytecode."""

import importlib.metadata
import shutil
import zipfile
from pathlib import Path

from static_site import HERE, PACKAGE
from static_site.tools import run

SITE_PACKAGES = "lib/python3.14/site-packages"
WEIGHTS = "ginreplay/engine/weights"
_STANDARD = "lib/python314.zip"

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
    *("**/__pycache__", "__main__.py", "app/server.py", "cli", "engine/kernels/learning.py", "engine/weights/*"),
    *("engine/comparing.py", "engine/fitting.py", "engine/training.py"),
    *("testing.py", "views/page", "views/table", "web"),
)
_STAND_INS = {"jit.py": "jit.py", "machine.py": "intrinsics.py", "layers.py": "intrinsics.py"}


def bundle(pyodide: Path, wheels: Path, kernels: Path, scratch: Path, into: Path) -> None:
    """Write stdlib.zip, which Python imports from as it is, and packages.zip, which the worker unpacks."""
    standard, packages = scratch / _STANDARD, scratch / SITE_PACKAGES
    shutil.unpack_archive(pyodide / "python_stdlib.zip", standard)
    _remove(standard, _UNUSED_STANDARD)
    shutil.copytree(wheels, packages)
    _remove(packages, _UNUSED_LIBRARIES)
    _add_ginreplay(packages, kernels)

    run("compiling bytecode", ["node", HERE / "bytecode.js", (pyodide / "pyodide.mjs").as_uri(), scratch])
    for source in list(scratch.rglob("*.py")):
        if source.is_relative_to(packages / "ginreplay"):
            _keep_beside_bytecode(source)
        else:
            source.unlink()
    _zip(standard, into / "stdlib.zip")
    _zip(packages, into / "packages.zip")


def _add_ginreplay(packages: Path, kernels: Path) -> None:
    own = packages / "ginreplay"
    shutil.copytree(PACKAGE, own)
    _remove(own, _UNUSED_OWN)
    for name, stand_in in _STAND_INS.items():
        shutil.copy(HERE / "python" / stand_in, own / "engine" / "kernels" / name)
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


def _zip(folder: Path, path: Path) -> None:
    """The entries have no dates, so that the same files give the same archive."""
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
