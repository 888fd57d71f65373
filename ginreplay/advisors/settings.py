"""An advisor as the user names it: NAME[:key=value,...], where a value may be a sweep of several."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import islice, product
from typing import TypeVar

from ginreplay.advisors.plugins import AdvisorInfo

_Item = TypeVar("_Item")

MOST_IN_A_SWEEP = 100
_NUMBER = r"(-?\d{1,9}(?:\.\d{1,9})?)"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:\.\.{_NUMBER})?")


class AdvisorChoiceError(ValueError):
    """An advisor or a setting that does not exist, or a value that it cannot take."""


def read_settings(info: AdvisorInfo, text: str) -> dict[str, str]:
    """The settings in `key=value,...`. A value may hold commas."""
    known = [setting.name for setting in info.settings]
    settings = {}
    for setting in filter(None, re.split(r",\s*(?=[\w-]+=)", text)):
        key, equals, value = setting.partition("=")
        key = key.strip().replace("-", "_")
        if key not in known:
            others = f"its settings are {', '.join(known)}" if known else "it has none"
            raise AdvisorChoiceError(f"advisor '{info.name}' has no setting '{key}'; {others}")
        if not equals:
            raise AdvisorChoiceError(f"the setting needs a value: {info.name}:{key}=VALUE")
        settings[key] = value
    return settings


def label_of(info: AdvisorInfo, settings: dict[str, str]) -> str:
    return f"{info.name}:" + ",".join(f"{key}={value}" for key, value in settings.items())


def sweep(settings: dict[str, str], keys: Collection[object]) -> list[dict[str, str]]:
    """Every combination of the values that those settings list, as in `0,3,5`, `0..5` or `0..1..0.25`."""
    choices = [_limited(_values(text)) if key in keys else [text] for key, text in settings.items()]
    return _limited(dict(zip(settings, values, strict=True)) for values in product(*choices))


def _values(text: str) -> Iterator[str]:
    for part in map(str.strip, text.split(",")):
        found = _RANGE.fullmatch(part)
        if not found:
            yield part
            continue
        value, last, step = (Decimal(number or 1) for number in found.groups())
        if value > last or step <= 0:
            raise AdvisorChoiceError(f"the range {part} must rise: write FIRST..LAST, or FIRST..LAST..STEP")
        while value <= last:
            yield f"{value:f}"
            value += step


def _limited(items: Iterator[_Item]) -> list[_Item]:
    some = list(islice(items, MOST_IN_A_SWEEP + 1))
    if len(some) > MOST_IN_A_SWEEP:
        raise AdvisorChoiceError(f"a sweep can try at most {MOST_IN_A_SWEEP} settings")
    return some
