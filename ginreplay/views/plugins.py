"""What is loaded."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import to_jsonable_python
from rich.console import RenderableType

from ginreplay.advisors.hooks import METHODS, Advisor, overrides
from ginreplay.advisors.plugins import Plugin
from ginreplay.views.terminal import indented, labelled, text


def plugins_view(plugins: Sequence[Plugin]) -> Iterator[RenderableType]:
    for plugin in map(plugin_json, plugins):
        rows = [("failed", plugin["error"])] if plugin["error"] else []
        for advisor in plugin["advisors"]:
            idle = "" if advisor["methods"] else f" It does nothing: it overrides none of {', '.join(METHODS)}."
            rows.append((advisor["name"], (advisor["description"] + idle).strip()))
            rows += [("", f"{each['name']}={each['default']}  {each['description']}") for each in advisor["settings"]]
        rows += [(name, "A log reader.") for name in plugin["readers"]]
        yield text(f"{' '.join(filter(None, [plugin['name'], plugin['version']]))} ({plugin['origin']})", "bold")
        yield indented(labelled(rows or [("", "It has no hooks.")]))


def plugin_json(plugin: Plugin) -> dict[str, Any]:
    return {
        "name": plugin.source.name,
        "version": plugin.source.version,
        "origin": plugin.source.origin,
        "advisors": list(map(_advisor_json, plugin.advisors)),
        "readers": [reader.name for reader in plugin.readers],
        "error": plugin.failure and plugin.failure.message,
    }


def _advisor_json(advisor: type[Advisor]) -> dict[str, Any]:
    settings = [
        {
            "name": name,
            "default": None
            if field.is_required() or field.default_factory
            else to_jsonable_python(field.default, fallback=str),
            "description": field.description or "",
        }
        for name, field in advisor.model_fields.items()
    ]
    return {
        "name": advisor.name,
        "description": inspect.cleandoc(advisor.__doc__ or "").split("\n")[0],
        "methods": [method for method in METHODS if overrides(advisor, method)],
        "settings": settings,
    }
