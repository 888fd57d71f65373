"""Turning whatever goes wrong in a plugin's code into one message."""

import re
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ginreplay.logs import Problem

_Result = TypeVar("_Result")
_HOST_FILES = re.compile(
    rf"^<|^{re.escape(str(Path(__file__).parent.parent))}[/\\]|[/\\](pydantic|pluggy|importlib)[/\\]"
)
# Plainer words for two of pydantic's errors. They have no error code, so they are matched by their text.
_SUGGESTIONS = {
    "non-annotated attribute": "a setting needs its type, as in 'limit: int = 3'",
    "object has no field": "an advisor keeps its state in private attributes, declared as in '_seen: int = 0'",
}
_LONGEST_CAUSE = 500  # Characters. The traceback has the rest.
_MOST_ITEMS = 10_000  # Far more moves, findings or advisors than one answer can need. It stops an endless generator.


class PluginError(Exception):
    """A plugin broke its contract, or raised something, which is then this error's cause."""


@dataclass(frozen=True, slots=True)
class PluginProblem(Problem):
    traceback: str = ""
    what: str = ""
    """The message without its cause, which is the plugin's own text and may name the user's folders."""

    @staticmethod
    def of(error: PluginError, what: str, source: str, line: int | None = None) -> "PluginProblem":
        if error.__cause__ is None:
            return PluginProblem(source, line, f"{what}: {error}", what=what)
        mend, trace = "--debug shows the traceback", _traceback(error.__cause__)
        return PluginProblem(source, line, f"{what}: {error}", mend=mend, traceback=trace, what=what)


def guarded(call: Callable[[], _Result]) -> _Result:
    """Run plugin code, and turn any failure into a PluginError."""
    try:
        return call()
    except (KeyboardInterrupt, PluginError):
        raise
    except BaseException as error:
        raise PluginError(_cause(error)) from error


def _cause(error: BaseException) -> str:
    """What went wrong, and where in the plugin's own files."""
    try:
        if isinstance(error, ValidationError):
            return f"{error.title} is not valid: {complaints(error)}"
        if isinstance(error, SystemExit):
            return f"it tried to exit with {error.code!r}"
        return _first_line(error) + _place(error)
    except (Exception, SystemExit):  # str() of an exception runs the plugin's code again.
        return f"it raised {type(error).__name__}, which cannot be printed"


def _first_line(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    for phrase, suggestion in _SUGGESTIONS.items():
        if phrase in words:
            return suggestion
    first_line = words.strip().partition("\n")[0][:_LONGEST_CAUSE]
    return f"{type(error).__name__}: {first_line}" if first_line else type(error).__name__


def _place(error: BaseException) -> str:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    for file, line in reversed(places):
        if not _HOST_FILES.search(file):
            return f" ({Path(file).name}, line {line})"
    return ""


def _traceback(error: BaseException) -> str:
    try:
        return "".join(traceback.format_exception(error))
    except (Exception, SystemExit):
        return "".join(traceback.format_tb(error.__traceback__))


def complaints(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}".lstrip(": ") for each in error.errors())


def items_of(result: Any, wanted: str, fits: Callable[[Any], bool], most: int = _MOST_ITEMS) -> list[Any]:
    """What a hook returned or yielded, which must all be of the wanted kind. None stands for nothing."""
    if result is None:
        return []
    if fits(result) or isinstance(result, str | dict) or not isinstance(result, Iterable):
        raise PluginError(f"it returned {_named(result)}, not a list of {wanted}")
    items = list(islice(result, most + 1))
    if len(items) > most:
        raise PluginError(f"it gave more than {most:,} {wanted}")
    for item in items:
        if not fits(item):
            raise PluginError(f"it gave {_named(item)} among its {wanted}")
    return items


def _named(value: object) -> str:
    return f"the class {value.__name__}" if isinstance(value, type) else f"a value of type {type(value).__name__}"
