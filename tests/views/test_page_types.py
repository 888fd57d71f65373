"""The browser's types for the model of a review name only what Python sends."""

import re

from ginreplay.views.model import shapes, shown


def test_every_field_that_the_browser_expects_is_in_the_model(root):
    source = (root / "ginreplay/web/common/model.js").read_text(encoding="utf-8")
    types = source.split("@typedef {object} ")[1:]
    assert len(types) > 20
    for text in types:
        name = text.split()[0]
        fields = set(re.findall(r"@property \{.*\} \[?(\w+)", text))
        known = vars(shapes) | vars(shown)
        shapes_named = [known[each] for each in (name, f"{name}Json", f"{name}Shown") if each in known]
        assert any(fields <= shape.__annotations__.keys() for shape in shapes_named), name
