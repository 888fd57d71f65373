"""What is loaded."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType

from ginreplay.advisors.hooks import METHODS
from ginreplay.advisors.plugins import AdvisorInfo, Plugin
from ginreplay.views.terminal import indented, labelled, text


def plugins_view(plugins: Sequence[Plugin]) -> Iterator[RenderableType]:
    for plugin in plugins:
        source = plugin.source
        name = f"{source.name} {source.version}" if source.version else source.name
        yield text(f"{name} ({source.origin})", "bold")
        yield indented(labelled(list(_rows(plugin)) or [("", "It has no hooks.")]))


def _rows(plugin: Plugin) -> Iterator[tuple[str, str]]:
    if plugin.failure:
        yield "failed", plugin.failure.message
    for info in plugin.advisors:
        if info.methods:
            yield info.name, info.description
        else:
            yield info.name, f"It does nothing: it overrides none of {', '.join(METHODS)}."
        for setting in info.settings:
            yield "", f"{setting.name}={setting.default}  {setting.description}"
    for name, _ in plugin.readers:
        yield name, "A log reader."


def plugin_json(plugin: Plugin) -> dict[str, Any]:
    return {
        "name": plugin.source.name,
        "version": plugin.source.version,
        "origin": plugin.source.origin,
        "advisors": list(map(_advisor_json, plugin.advisors)),
        "readers": [name for name, _ in plugin.readers],
        "error": plugin.failure.message if plugin.failure else None,
    }


def _advisor_json(info: AdvisorInfo) -> dict[str, Any]:
    return {
        "name": info.name,
        "description": info.description,
        "methods": list(info.methods),
        "settings": [setting._asdict() for setting in info.settings],
    }
