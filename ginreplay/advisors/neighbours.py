"""Letting a plugin that is not installed import the modules beside it, and not another folder's of the same name."""

import re
import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from ginreplay.advisors.guard import PluginError

_folders: dict[Path, "PluginFolder"] = {}
"""In the order that they were last made importable."""


class PluginFolder:
    """Where two folders have a module of the same name, `sys.modules` gets that of the plugin about to run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.modules = {entry.stem for entry in path.glob("*") if entry.suffix == ".py" or entry.is_dir()}
        self._unloaded: dict[str, ModuleType] = {}
        self._was_on_path = str(path) in sys.path

    @staticmethod
    def at(path: Path) -> "PluginFolder":
        path = path.resolve()
        if path not in _folders:
            _folders[path] = PluginFolder(path)
        return _folders[path]

    def make_importable(self) -> None:
        _folders[self.path] = _folders.pop(self.path)
        others = [folder for folder in reversed(_folders.values()) if folder is not self]
        for other in others:
            other._unload(self.modules & other.modules)
        sys.modules.update(self._unloaded)
        self._unloaded.clear()
        # Last on the path, so that no file here hides a standard or installed module.
        sys.path[:] = [*_usual_path(), *(str(folder.path) for folder in (self, *others) if not folder._was_on_path)]

    def check_helpers(self, helpers: Iterable[str], importers: Iterable[Path]) -> None:
        """Raise PluginError if one of the files imports a helper, and would get some other module of its name."""
        hidden = sorted(name for name in helpers if name.isidentifier() and self._is_hidden(name))
        if not hidden:
            return
        code = "\n".join(file.read_text("utf-8", "replace") for file in importers)
        for name in hidden:
            if re.search(rf"^\s*(from\s+|import\s+([\w. ]+,\s*)*){name}\b", code, re.MULTILINE):
                raise PluginError(f"its helper {name} has the name of a standard or installed module; rename it")

    def _unload(self, names: set[str]) -> None:
        """Take this folder's modules of those names out of `sys.modules`, with their submodules."""
        for name in names:
            if name in sys.modules and self._holds(sys.modules[name]):
                family = [each for each in list(sys.modules) if each == name or each.startswith(f"{name}.")]
                self._unloaded |= {each: sys.modules.pop(each) for each in family}

    def _holds(self, module: ModuleType) -> bool:
        places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
        return any(place and Path(place).parent == self.path for place in places)

    def _is_hidden(self, name: str) -> bool:
        own = PathFinder.find_spec(name, [str(self.path)])
        if not own or not own.origin:  # Only a folder of data.
            return False
        if name in sys.stdlib_module_names:
            return True
        spec = PathFinder.find_spec(name, _usual_path())
        return bool(spec and spec.origin and not Path(spec.origin).resolve().is_relative_to(self.path))


def _usual_path() -> list[str]:
    added = {str(folder.path) for folder in _folders.values() if not folder._was_on_path}
    return [entry for entry in sys.path if entry not in added]
