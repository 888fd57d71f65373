"""The app's own modules and styles, inlined into one file."""

import base64
import posixpath
import re
from importlib.resources import files

from ginreplay.language import ENGLISH, LANGUAGES_MODULE, browser_labels, current_language, languages_module

_IMPORT = re.compile(r'^(import [^;]*?)"(\.[^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


def styles_of(name: str) -> str:
    """A style sheet, with those that it imports in their places."""
    return _STYLE_IMPORT.sub(lambda found: styles_of(_beside(name, found[1])), _source(name))


def modules_of(first: str) -> dict[str, str]:
    """An import map: a `data:` address for the module, and for all that it imports.

    A module at such an address can import nothing by a relative path, so each is known by its path in `web/`.
    """
    addresses: dict[str, str] = {}

    def add(name: str) -> str:
        if name not in addresses:
            addresses[name] = ""  # Modules may import each other.
            source = _only_this_language() if name == LANGUAGES_MODULE else _source(name)
            source = _IMPORT.sub(lambda found: f'{found[1]}"{add(_beside(name, found[2]))}";', source)
            addresses[name] = _address(source.encode())
        return name

    add(first)
    return addresses


def _only_this_language() -> str:
    """A page's labels are in the language of its sentences, whoever reads it."""
    language = current_language()
    return languages_module({language: None if language == ENGLISH else _address(browser_labels(language))})


def _address(module: bytes) -> str:
    return f"data:text/javascript;base64,{base64.b64encode(module).decode()}"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _source(name: str) -> str:
    return files("ginreplay").joinpath("web", *name.split("/")).read_text(encoding="utf-8")
