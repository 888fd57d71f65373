"""The player's language. Every sentence for players is one whole template, which passes through here."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from pathlib import Path

ENGLISH = "en"
LOCALE_FOLDER = Path(__file__).with_name("locale")

_language = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word all sentences in this language meanwhile, on this thread."""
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


def sentences(*some: str) -> str:
    """Sentences in a row, less any that are empty. Not every language puts a space between them."""
    return _joined([each for each in some if each], template("{sentence} {next}"), "sentence")


def _list(items: Iterable[object], ending: str) -> str:
    *others, last = map(str, items)
    return tr(ending, others=_joined(others, template("{item}, {next}"), "item"), last=last) if others else last


def _joined(parts: list[str], pair: str, first: str) -> str:
    return reduce(lambda left, right: tr(pair, **{first: left, "next": right}), parts) if parts else ""


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation("ginreplay", LOCALE_FOLDER, [language])
