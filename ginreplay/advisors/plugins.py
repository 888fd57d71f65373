"""Loading plugins through pluggy, each on its own so that one's failure spares the rest."""

import re
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from ginreplay.advisors import built_in
from ginreplay.advisors.discovery import Source, find_plugins
from ginreplay.advisors.guard import PluginError, PluginProblem, guarded, items_of
from ginreplay.advisors.hooks import PROJECT, Advisor, Hooks
from ginreplay.logs import BUILT_IN_READERS, Reader

HOOKS = tuple(name for name in vars(Hooks) if name.startswith(PROJECT))


class Plugin(NamedTuple):
    source: Source
    advisors: tuple[type[Advisor], ...] = ()
    readers: tuple[Reader, ...] = ()
    failure: PluginProblem | None = None


def load_plugins(folders: Sequence[Path] = (), *, built_in_only: bool = False) -> list[Plugin]:
    plugins: list[Plugin] = []
    owners = {("reader", reader.name): PROJECT for reader in BUILT_IN_READERS}
    own = Source(PROJECT, version(PROJECT), "built in", lambda: built_in)
    for source in [own] if built_in_only else [own, *find_plugins(folders)]:
        try:
            plugin = guarded(partial(_load, source))
            owners |= _claims(plugin, owners)
        except PluginError as error:
            plugin = Plugin(
                source, failure=PluginProblem.of(error, f"plugin '{source.name}' did not load", source.origin)
            )
        plugins.append(plugin)
    return plugins


def _load(source: Source) -> Plugin:
    module = source.load()
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(module, source.name)
    manager.check_pending()
    for hook in HOOKS:
        if hasattr(module, hook) and not getattr(manager.hook, hook).get_hookimpls():
            raise PluginError(f"{hook} lacks its @hookimpl decorator")
    members = (getattr(module, name) for name in dir(module))
    if not manager.get_hookcallers(module) and (not source.loose or any(map(_is_advisor, members))):
        raise PluginError(f"it has neither hook, {' nor '.join(HOOKS)}")
    advisors = [items_of(result, "Advisor classes", _is_advisor) for result in manager.hook.ginreplay_advisors()]
    readers = [items_of(result, "readers", _is_reader) for result in manager.hook.ginreplay_readers()]
    return Plugin(
        source,
        tuple(advisor for some in advisors for advisor in some),
        tuple(reader() if isinstance(reader, type) else reader for some in readers for reader in some),
    )


def _is_advisor(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Advisor) and value is not Advisor


def _is_reader(value: Any) -> bool:
    return all(hasattr(value, part) for part in ("name", "recognises", "read"))


def _claims(plugin: Plugin, owners: dict[tuple[str, str], str]) -> dict[tuple[str, str], str]:
    """The names that the plugin takes, which must all be free."""
    claims: dict[tuple[str, str], str] = {}
    for kind, members in (("advisor", plugin.advisors), ("reader", plugin.readers)):
        for member in members:
            if not isinstance(member.name, str) or not re.fullmatch(r"[^\s:,]+", member.name):
                raise PluginError(f'each {kind} needs a line such as name = "my-{kind}", with no space, colon or comma')
            if owner := (owners | claims).get((kind, member.name)):
                raise PluginError(f"the {kind} name '{member.name}' is already used by {owner}")
            claims[kind, member.name] = plugin.source.name
    return claims
