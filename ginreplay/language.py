"""The player's language. Every sentence for players is one whole template, which passes through here."""

import gettext
import json
import locale
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from pathlib import Path

ENGLISH = "en"
LOCALE_FOLDER = Path(__file__).with_name("locale")
"""A folder for each other language. The build compiles its `ginreplay.po` into the two files below."""
FOR_PYTHON, FOR_BROWSER = "ginreplay.mo", "browser.js"
LANGUAGES_MODULE = "common/languages.js"

_language = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.parent.name for path in LOCALE_FOLDER.glob(f"*/{FOR_PYTHON}"))]


def current_language() -> str:
    return _language.get()


def closest_language(name: str) -> str | None:
    """Ours for a name such as `ja`, `ja-JP` or `ja_JP.UTF-8`."""
    tag = name.partition(".")[0].partition("@")[0].replace("_", "-").lower()
    ours = {language.lower(): language for language in languages()}
    return ours.get(tag) or ours.get(tag.partition("-")[0])


def system_language() -> str:
    """The first of ours that the locale asks for. As in GNU gettext, LANGUAGE may list several."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not name:
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if name.partition(".")[0] in ("", "C", "POSIX"):
        return ENGLISH
    return next(filter(None, map(closest_language, (os.environ.get("LANGUAGE") or name).split(":"))), ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word all sentences in this language meanwhile, on this thread."""
    _catalogue(language)  # If it cannot be read, fail before anything has been done.
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def tr(message: str, /, context: str = "", **fields: object) -> str:
    """The translated message, with its fields filled in. `context` tells two meanings of one wording apart."""
    catalogue = _catalogue(_language.get())
    return (catalogue.pgettext(context, message) if context else catalogue.gettext(message)).format(**fields)


def trn(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """The same for a message whose form depends on `count`, which is also a field."""
    return _catalogue(_language.get()).ngettext(singular, plural, count).format(count=f"{count:,}", **fields)


def template(message: str) -> str:
    """Mark a constant for the catalogue. Pass it to `tr` when it is shown."""
    return message


def listed(items: Iterable[object]) -> str:
    """`a, b and c`."""
    return _list(items, template("{others} and {last}"))


def either(items: Iterable[object]) -> str:
    """`a, b or c`."""
    return _list(items, template("{others} or {last}"))


def commas(items: Iterable[object]) -> str:
    """`a, b, c`."""
    return _joined(list(map(str, items)), template("{item}, {next}"), "item")


def sentences(*some: str) -> str:
    """Sentences in a row, less any that are empty. Not every language puts a space between them."""
    return _joined([each for each in some if each], template("{sentence} {next}"), "sentence")


def wording_version() -> int:
    """Changes with the language and with its translation, for the keys of saved text."""
    language = _language.get()
    return 0 if language == ENGLISH else zlib.crc32((LOCALE_FOLDER / language / FOR_PYTHON).read_bytes())


def browser_labels(language: str) -> bytes:
    """The module that has the browser's share of a translation."""
    return (LOCALE_FOLDER / language / FOR_BROWSER).read_bytes()


def browser_modules(preferred: str | None = None) -> dict[str, bytes]:
    """What the app adds to `web/` to offer every language, by path."""
    addresses = {language: f"../locale/{language}.js" for language in languages()[1:]}
    modules = {address.removeprefix("../"): browser_labels(language) for language, address in addresses.items()}
    return modules | {LANGUAGES_MODULE: languages_module({ENGLISH: None, **addresses}, preferred).encode()}


def languages_module(addresses: Mapping[str, str | None], preferred: str | None = None) -> str:
    """Takes the place of `LANGUAGES_MODULE`, given the address of each language's labels."""
    offered = {}
    for language, address in addresses.items():
        with speaking(language):
            offered[language] = {"name": tr("English", context="your own language's name"), "address": address}
    return f"export const LANGUAGES = {json.dumps(offered)};\nexport const PREFERRED = {json.dumps(preferred)};\n"


def _list(items: Iterable[object], ending: str) -> str:
    *others, last = map(str, items)
    return tr(ending, others=commas(others), last=last) if others else last


def _joined(parts: list[str], pair: str, first: str) -> str:
    return reduce(lambda left, right: tr(pair, **{first: left, "next": right}), parts) if parts else ""


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    with (LOCALE_FOLDER / language / FOR_PYTHON).open("rb") as file:
        return gettext.GNUTranslations(file)
