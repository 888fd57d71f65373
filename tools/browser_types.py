"""Print the JSON schema of every request of the app and its reply. `npm run types` makes the browser's types of it."""

import json
import re
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, get_type_hints
from unittest.mock import patch

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, SkipJsonSchema

from ginreplay import app
from ginreplay.app.messages import Failure


class Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # Each title would become a type.

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A reply has all its fields, even those with defaults."""
        if self.mode == "serialization" and field["type"] != "typed-dict-field":
            return True
        return super().field_is_required(field, total)


def type_name(definition: str) -> str:
    """The class's own name, but `Setup-Input` is `SetupInput`, and one of two `Open`s is `FollowOpen`."""
    *modules, name = definition.removesuffix("-Output").replace("-", "").split("__")
    return re.sub(r"[\W_]", "", "".join(modules[-1:]).title() + name)


def record(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def schema() -> dict[str, Any]:
    requests = {
        f"{module}/{name}": request
        for _, module, _ in iter_modules(app.__path__)
        for name, request in getattr(import_module(f"ginreplay.app.{module}"), "REQUESTS", {}).items()
    }
    replies = {name: get_type_hints(request.answer)["return"] for name, request in requests.items()}
    # What `--json` leaves out is always there in the app.
    with patch.object(SkipJsonSchema, "__get_pydantic_json_schema__", lambda _, core, make: make(core) | {"app": True}):
        schemas, whole = TypeAdapter.json_schemas(
            [(name, "validation", TypeAdapter(request)) for name, request in requests.items()]
            + [(name, "serialization", TypeAdapter(reply)) for name, reply in (replies | {"": Failure}).items()],
            schema_generator=Generator,
        )
    for name, definition in whole["$defs"].items():
        definition["title"] = type_name(name)
        for key, field in definition.get("properties", {}).items():
            if field.get("app"):
                definition.setdefault("required", []).append(key)
            if "$ref" in field:  # With a default beside it, the type would be copied under a new name.
                definition["properties"][key] = {"$ref": field["$ref"]}
    exchanges = {
        name: record({"request": schemas[name, "validation"], "reply": schemas[name, "serialization"]})
        for name in requests
    }
    return whole | record(exchanges) | {"title": "Requests"}


if __name__ == "__main__":
    print(json.dumps(schema()).replace('"prefixItems"', '"items"'))  # json2ts knows tuples by their older name.
