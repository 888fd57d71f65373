"""Where plugins are: installed under an entry point, or in a folder that the user named."""

import importlib.util
import sys
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import NamedTuple, NoReturn

from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.hooks import PROJECT

_NOT_PLUGINS = ("_*", ".*", "test_*.py", "conftest.py", "setup.py", "tests")


class Source(NamedTuple):
    name: str
    version: str | None
    origin: str
    load: Callable[[], object]
    loose: bool = False
    """A bare file or package, which may be only a helper of another."""


def find_plugins(folders: Sequence[Path]) -> list[Source]:
    """Installed plugins, then those in the folders. A plugin's folder stands in for its installed copy."""
    local = [source for folder in dict.fromkeys(folders) for source in _in_folder(folder)]
    projects = {source.name for source in local if not source.loose}
    points = sorted(point for point in entry_points(group=PROJECT) if point.name not in projects)
    return [
        Source(point.name, point.dist.version if point.dist else None, "installed", point.load) for point in points
    ] + local


def _in_folder(folder: Path) -> Iterator[Source]:
    if own := list(_in_project(folder)):
        yield from own
        return
    for path in sorted(folder.iterdir()):
        if any(map(path.match, _NOT_PLUGINS)):
            continue
        if project := list(_in_project(path)):
            yield from project
        elif (file := path / "__init__.py").is_file() or (file := path).suffix == ".py":
            yield Source(path.stem, None, str(path), partial(_load_loose, path, file), loose=True)


def _in_project(folder: Path) -> Iterator[Source]:
    if not (file := folder / "pyproject.toml").is_file():
        return
    try:
        project = tomllib.loads(file.read_text("utf-8")).get("project", {})
        points = [
            EntryPoint(name, value, PROJECT) for name, value in project.get("entry-points", {}).get(PROJECT, {}).items()
        ]
    except (OSError, ValueError, AttributeError, TypeError) as error:
        yield Source(folder.name, None, str(folder), partial(_fail, f"its pyproject.toml cannot be read: {error}"))
        return
    for point in points:
        yield Source(point.name, project.get("version"), str(folder), partial(_load_project, folder, point))


def _load_loose(path: Path, file: Path) -> object:
    sys.path.append(str(path.parent))  # Last, so that it can import its neighbours but shadow nothing.
    name = path.name if path.is_dir() else f"ginreplay_plugin_{path.stem}"
    return _run(importlib.util.spec_from_file_location(name, file), name)


def _load_project(folder: Path, point: EntryPoint) -> object:
    top = point.module.partition(".")[0]
    _run(PathFinder.find_spec(top, [str(folder), str(folder / "src")]), top)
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
