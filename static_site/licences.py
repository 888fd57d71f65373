"""The licences of all that the site bundles, as one text."""

import importlib.metadata
import json
from collections.abc import Iterator
from pathlib import Path

from static_site import PACKAGE
from static_site.tools import PYODIDE

# Pyodide's package has no licence files, so these are named here: what is compiled into it, by licence.
_IN_PYODIDE = {
    "MPL-2.0": f"{PYODIDE} and hiwire, by the Pyodide contributors. Source: https://github.com/pyodide/pyodide",
    "Python-2.0": "Python 3.14, by the Python Software Foundation. Part of its library, as bytecode",
    "MIT": "Emscripten, musl, libffi, Expat and HACL*, each by its authors",
    "Zlib": "zlib, by Jean-loup Gailly and Mark Adler",
    "bzip2-1.0.6": "bzip2, by Julian Seward",
    "0BSD": "liblzma, by the XZ Utils authors",
    "BSD-2-Clause": "libmpdec, by Stefan Krah",
    "BSD-3-Clause": "Zstandard, by Meta Platforms, Inc. and affiliates",
    "blessing": "SQLite",
}


def licences(texts: Path, wheels: Path) -> str:
    return "\n\n".join(f"{'=' * 80}\n{part}\n{'=' * 80}\n\n{text.strip()}\n" for part, text in _parts(texts, wheels))


def _parts(texts: Path, wheels: Path) -> Iterator[tuple[str, str]]:
    yield "ginreplay", (PACKAGE.parent / "LICENSE").read_text("utf-8")
    for licence, part in _IN_PYODIDE.items():
        yield part, json.loads((texts / "licenses" / f"{licence}.json").read_bytes())["licenseText"]
    bundled = sorted(importlib.metadata.distributions(path=[str(wheels)]), key=lambda wheel: wheel.name)
    # The kernels hold some of numba's code.
    for wheel in [*bundled, importlib.metadata.distribution("numba")]:
        for file in wheel.files or ():
            if "licenses" in file.parts:
                name = "/".join(file.parts[file.parts.index("licenses") + 1 :])
                yield f"{wheel.name} {wheel.version}: {name}", file.read_text("utf-8")
