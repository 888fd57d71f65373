"""Puts the site together.

All but a few files go in a folder named after their contents, so that no cache can mix two builds.
"""

import base64
import hashlib
import importlib.metadata
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from ginreplay.language import browser_modules, languages, speaking, tr
from ginreplay.storage import write_atomically
from static_site import HERE, PACKAGE, BuildError
from static_site.bundle import bundle, files_in
from static_site.licences import licences
from static_site.tools import LICENCE_TEXTS, PYODIDE, cached, check_tools, fetch_from_npm, fetch_wheels, run
from tools import translations

_AT_THE_TOP = ("index.html", "licences.txt", "manifest.json", "service-worker.js")
# What the offline copy holds only once a player has used it, as the starts of paths in the build's folder.
_ON_FIRST_USE = ("video/", "locale/", "python/parts/video", "python/parts/locale/")
# The folders of the package whose code decides what the kernels compile to.
_KERNEL_SOURCES = ("engine", "video/finder")
_BUILD_FOLDER = re.compile(r"build-[0-9a-f]{12}")


def build(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not _builds_in(folder):
        raise BuildError(f"{folder} holds other files. Name a new or empty folder, or an earlier build.")
    check_tools()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        files = Path(temporary) / "build"
        shutil.copytree(PACKAGE / "web", files)
        shutil.copytree(HERE / "web", files, dirs_exist_ok=True)
        _add_languages(files)
        _add_python(files)
        _publish(_arrange(files), folder)


def _add_languages(files: Path) -> None:
    translations.compile_all()
    for name, module in browser_modules().items():
        write_atomically(files / name, module)
    # The first script can download nothing, so it carries its few sentences in every language.
    script, wordings = files / "first-script.js", {}
    for language in languages():
        with speaking(language):
            wordings[language] = {each.english: tr(each.english) for each in translations.in_javascript(script)}
    filled = script.read_text("utf-8").replace("{ en: {} }", json.dumps(wordings).replace("<", r"\u003c"), 1)
    script.write_text(filled, "utf-8")


def _add_python(files: Path) -> None:
    print("Fetching Pyodide and the wheels.", file=sys.stderr)
    pyodide, wheels = fetch_from_npm(PYODIDE), fetch_wheels()
    (files / "licences.txt").write_text(licences(fetch_from_npm(LICENCE_TEXTS), wheels), "utf-8")

    print("Compiling the engine to WebAssembly.", file=sys.stderr)
    kernels = _kernels()

    print("Compiling Python to bytecode.", file=sys.stderr)
    python = files / "python"
    parts = bundle(pyodide, wheels, kernels, python)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(pyodide / name, python / name)
    lock = {"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    (python / "contents.json").write_text(json.dumps({"files": _listing(python), "parts": parts, "lock": lock}))


def _kernels() -> Path:
    sources = sorted(path for folder in _KERNEL_SOURCES for path in (PACKAGE / folder).rglob("*.py"))
    inputs = [path.read_bytes() for path in (HERE / "kernels.py", *sources)]
    versions = [importlib.metadata.version(tool) for tool in ("numba", "llvmlite", "ziglang")]
    command = [sys.executable, "-m", "static_site.kernels"]
    return cached("kernels", (inputs, versions), lambda to: run("compiling the kernels", [*command, to], HERE.parent))


def _arrange(files: Path) -> Path:
    """Name the folder after its contents, and move out the files whose address must never change."""
    site = files.parent
    name = f"build-{hashlib.sha256(json.dumps(_listing(files)).encode()).hexdigest()[:12]}"
    head = (files / "head.html").read_text("utf-8")
    script = (files / "first-script.js").read_text("utf-8")
    head = head.replace("{hash}", _hash(script.encode())).replace("{script}", script)
    for used in ("head.html", "first-script.js"):
        (files / used).unlink()
    for top in _AT_THE_TOP:
        (files / top).rename(site / top)
    files.rename(site / name)

    # The head goes before the stylesheets, since a script that follows one waits for it.
    page = (site / "index.html").read_text("utf-8").replace("</title>\n", f"</title>\n{head}", 1)
    write_atomically(site / "index.html", re.sub(r'\b(src|href)="(?!#|manifest\.json)', rf'\1="{name}/', page))
    manifest = json.loads((site / "manifest.json").read_bytes())
    for icon in manifest["icons"]:
        icon["src"] = f"{name}/{icon['src']}"
    (site / "manifest.json").write_text(json.dumps(manifest))

    worker = site / "service-worker.js"
    listing = {path: file for path, file in _listing(site).items() if path not in ("index.html", worker.name)}
    optional = [path for path in listing if path.removeprefix(f"{name}/").startswith(_ON_FIRST_USE)]
    build = json.dumps({"name": name, "files": listing, "optional": optional})
    worker.write_text(f"const BUILD = {build};\n{worker.read_text('utf-8')}", "utf-8")
    return site


def _listing(folder: Path) -> dict[str, dict[str, str | int]]:
    """What a browser checks each file against, by its path."""
    return {
        path.relative_to(folder).as_posix(): {"size": path.stat().st_size, "hash": _hash(path.read_bytes())}
        for path in files_in(folder)
    }


def _hash(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


def _publish(site: Path, folder: Path) -> None:
    """The page is replaced only once all that it names is there. Files that are not the site's stay."""
    [new] = _builds_in(site)
    earlier = [path for path in _builds_in(folder) if path.name != new.name]
    shutil.copytree(new, folder / new.name, dirs_exist_ok=True)
    for name in _AT_THE_TOP:
        write_atomically(folder / name, (site / name).read_bytes())
    for path in earlier:
        shutil.rmtree(path)


def _builds_in(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if _BUILD_FOLDER.fullmatch(path.name)]
