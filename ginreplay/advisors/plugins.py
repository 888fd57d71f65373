"""Loading plugins through pluggy, one at a time so that one failure does not stop the rest."""

import inspect
import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import pluggy
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from ginreplay.advisors import built_in
from ginreplay.advisors.discovery import PluginSource, find_plugins
from ginreplay.advisors.guard import PluginError, PluginProblem, guarded, items_of
from ginreplay.advisors.hooks import METHODS, PROJECT, Advisor, Hooks, overrides
from ginreplay.logs import BUILT_IN_READERS, Reader

HOOKS = tuple(name for name in vars(Hooks) if name.startswith(PROJECT))


class Setting(NamedTuple):
    name: str
    default: Any
    """As a JSON value."""
    description: str


class AdvisorInfo(NamedTuple):
    """An advisor class and its description. Reading that runs plugin code, so it is done once, behind the guard."""

    advisor: type[Advisor]
    name: str
    description: str
    methods: tuple[str, ...]
    settings: tuple[Setting, ...]


class Plugin(NamedTuple):
    source: PluginSource
    advisors: tuple[AdvisorInfo, ...] = ()
    readers: tuple[tuple[str, Reader], ...] = ()
    """Each with its name."""
    failure: PluginProblem | None = None


def load_plugins(paths: Sequence[Path] = (), *, built_in_only: bool = False) -> list[Plugin]:
    """The built-in advisors, the installed plugins, and those in the files and folders at `paths`."""
    sources = [PluginSource(PROJECT, version(PROJECT), "built in", lambda: built_in, guarded)]
    if not built_in_only:
        sources += find_plugins(paths)
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    owners = {("reader", reader.name): PROJECT for reader in BUILT_IN_READERS}
    plugins = []
    for source in sources:
        try:
            plugin = source.guard(partial(_load, manager, source))
            owners |= _names_taken(plugin, owners)
        except PluginError as error:
            failure = PluginProblem.of(error, f"plugin '{source.name}' did not load", source.origin)
            plugin = Plugin(source, failure=failure)
        plugins.append(plugin)
    return plugins


def _load(manager: pluggy.PluginManager, source: PluginSource) -> Plugin:
    """A plugin is registered only while its hooks are called, so every answer is known to be its own."""
    module = source.load()
    try:
        manager.register(module, source.name)
        manager.check_pending()
        _check_hooks(manager, module, source)
        advisors = _items(manager.hook.ginreplay_advisors(), "Advisor classes", _is_advisor)
        readers = _items(manager.hook.ginreplay_readers(), "readers", _is_reader)
    finally:
        manager.unregister(name=source.name)
    readers = [reader() if isinstance(reader, type) else reader for reader in readers]
    return Plugin(source, tuple(map(_describe, advisors)), tuple((_name("reader", each), each) for each in readers))


def _check_hooks(manager: pluggy.PluginManager, module: object, source: PluginSource) -> None:
    for hook in HOOKS:
        if hasattr(module, hook) and not getattr(manager.hook, hook).get_hookimpls():
            raise PluginError(f"{hook} lacks its @hookimpl decorator")
    if manager.get_hookcallers(module):
        return
    if source.kind != "found file" or any(_is_advisor(getattr(module, name)) for name in dir(module)):
        raise PluginError(f"it has neither hook, {' nor '.join(HOOKS)}")


def _items(results: list[Any], wanted: str, fits: Callable[[Any], bool]) -> list[Any]:
    return [item for result in results for item in items_of(result, wanted, fits)]


def _is_advisor(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Advisor) and value is not Advisor


def _is_reader(value: Any) -> bool:
    return all(hasattr(value, part) for part in ("name", "recognises", "read"))


def _name(kind: str, member: Any) -> str:
    name = member.name
    if not isinstance(name, str) or not re.fullmatch(r"[^\s:,]+", name):
        raise PluginError(f'each {kind} needs a line such as name = "my-{kind}", with no space, colon or comma')
    return name


def _describe(advisor: type[Advisor]) -> AdvisorInfo:
    description = inspect.cleandoc(str(advisor.__doc__ or "")).partition("\n")[0]
    methods = tuple(method for method in METHODS if overrides(advisor, method))
    fields = advisor.model_fields.items()
    settings = tuple(Setting(name, _default(field), str(field.description or "")) for name, field in fields)
    return AdvisorInfo(advisor, _name("advisor", advisor), description, methods, settings)


def _default(field: FieldInfo) -> Any:
    """A setting's default, or None if it has none that JSON can hold."""
    if field.is_required() or field.default_factory:
        return None
    try:
        return json.loads(json.dumps(to_jsonable_python(field.default, fallback=str), allow_nan=False))
    except Exception:  # It is only for show, so it is no reason to refuse the advisor.
        return None


def _names_taken(plugin: Plugin, owners: dict[tuple[str, str], str]) -> dict[tuple[str, str], str]:
    """The names that the plugin takes, which must all be free."""
    wanted = [("advisor", info.name) for info in plugin.advisors] + [("reader", name) for name, _ in plugin.readers]
    taken: dict[tuple[str, str], str] = {}
    for kind, name in wanted:
        if owner := (owners | taken).get((kind, name)):
            raise PluginError(f"the {kind} name '{name}' is already used by {owner}")
        taken[kind, name] = plugin.source.name
    return taken
