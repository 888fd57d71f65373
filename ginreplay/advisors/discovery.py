"""Where plugins are: installed under an entry point, or in a file or folder that the user named."""

import importlib.util
import sys
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Literal, NamedTuple, NoReturn

from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.hooks import PROJECT
from ginreplay.advisors.isolation import Guard, isolated
from ginreplay.advisors.neighbours import PluginFolder

_NOT_PLUGINS = ("_*", ".*", "test_*.py", "conftest.py", "setup.py", "tests")


class PluginSource(NamedTuple):
    name: str
    version: str | None
    origin: str
    load: Callable[[], object]
    guard: Guard = isolated
    kind: Literal["package", "named file", "found file"] = "package"
    """A file that was only found in a folder may be just a helper of another."""


def find_plugins(paths: Sequence[Path]) -> list[PluginSource]:
    """Installed plugins, then those at the paths. A plugin's folder overrides its installed copy."""
    local: dict[tuple[Path, str], PluginSource] = {}
    for path in paths:
        for source in _at(path):
            local.setdefault((Path(source.origin).resolve(), source.name), source)
    projects = {source.name for source in local.values() if source.kind == "package"}
    points = sorted(entry_points(group=PROJECT), key=lambda point: point.name)
    return [*(_installed(point) for point in points if point.name not in projects), *local.values()]


def _installed(point: EntryPoint) -> PluginSource:
    return PluginSource(point.name, point.dist.version if point.dist else None, "installed", point.load)


def _at(path: Path) -> list[PluginSource]:
    try:
        if path.is_dir():
            return list(_in_project(path)) or list(_in_folder(path))
        return [_file(path, path, "named file")]
    except OSError as error:
        return [_broken(path, f"it cannot be read: {error.strerror}")]


def _in_folder(folder: Path) -> Iterator[PluginSource]:
    for path in sorted(folder.iterdir()):
        if any(map(path.match, _NOT_PLUGINS)):
            continue
        if project := list(_in_project(path)):
            yield from project
        elif (path / "__init__.py").is_file():
            yield _file(path, path / "__init__.py", "found file")
        elif path.suffix == ".py":
            yield _file(path, path, "found file")


def _in_project(path: Path) -> Iterator[PluginSource]:
    if not (file := path / "pyproject.toml").is_file():
        return
    try:
        project = tomllib.loads(file.read_text("utf-8")).get("project", {})
        named = project.get("entry-points", {}).get(PROJECT, {})
        points = [EntryPoint(name, value, PROJECT) for name, value in named.items()]
        tops = [point.module.partition(".")[0] for point in points]
    except (OSError, ValueError, AttributeError, TypeError, AssertionError) as error:
        yield _broken(path, f"its pyproject.toml cannot be read: {error}")
        return
    version = str(project["version"]) if "version" in project else None
    for point, top in zip(points, tops, strict=True):
        folder = PluginFolder.at(path if PathFinder.find_spec(top, [str(path.resolve())]) else path / "src")
        load = partial(_load_project, folder, top, point)
        yield PluginSource(point.name, version, str(path), load, partial(isolated, folder=folder))


def _file(path: Path, file: Path, kind: Literal["named file", "found file"]) -> PluginSource:
    """A module, or a package whose code is in `file`."""
    folder = PluginFolder.at(path.parent)
    name = path.name if path.is_dir() else f"ginreplay_plugin_{path.stem}"
    load = partial(_load_file, folder, name, folder.path / file.relative_to(path.parent))
    return PluginSource(path.stem, None, str(path), load, partial(isolated, folder=folder), kind)


def _broken(path: Path, cause: str) -> PluginSource:
    return PluginSource(path.name, None, str(path), partial(_fail, cause), kind="named file")


def _load_file(folder: PluginFolder, name: str, file: Path) -> object:
    folder.check_helpers({module for module in folder.modules if module.startswith("_")}, [file])
    return _run(importlib.util.spec_from_file_location(name, file), name)


def _load_project(folder: PluginFolder, top: str, point: EntryPoint) -> object:
    code = [file for file in folder.path.glob("*.py") if not file.match("test_*.py")]
    folder.check_helpers(folder.modules - {top}, [*code, *folder.path.glob(f"{top}/**/*.py")])
    _run(PathFinder.find_spec(top, [str(folder.path)]), top)
    return point.load()


def _run(spec: ModuleSpec | None, name: str) -> object:
    if not spec or not spec.loader:
        _fail(f"it has no module called {name}")
    if name in sys.stdlib_module_names or name == PROJECT:
        _fail(f"the module name {name} is already in use")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _fail(cause: str) -> NoReturn:
    raise PluginError(cause)
