"""Running a plugin's code so that its failure costs only itself."""

import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError

from ginreplay.logs import Problem

_Result = TypeVar("_Result")


class PluginError(Exception):
    """A plugin broke its contract, or raised something, which is then this error's cause."""


@dataclass(frozen=True, slots=True)
class PluginProblem(Problem):
    traceback: str = ""

    @staticmethod
    def of(error: PluginError, what: str, source: str, line: int | None = None) -> "PluginProblem":
        trace = "".join(traceback.format_exception(error.__cause__)) if error.__cause__ else ""
        return PluginProblem(
            source, line, f"{what}: {error}", mend="--debug shows the traceback" * bool(trace), traceback=trace
        )


def guarded(call: Callable[[], _Result]) -> _Result:
    """Run plugin code. What it prints goes to standard error, and however it fails becomes a PluginError."""
    try:
        with redirect_stdout(sys.stderr):
            return call()
    except (KeyboardInterrupt, PluginError):
        raise
    except ValidationError as error:
        raise PluginError(f"{error.title} is not valid: {complaints(error)}") from error
    except SystemExit as error:
        raise PluginError(f"it tried to exit with {error.code!r}") from error
    except BaseException as error:
        raise PluginError(traceback.format_exception_only(error)[-1].strip()) from error


def complaints(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}".lstrip(": ") for each in error.errors())


def items_of(result: Any, wanted: str, fits: Callable[[Any], bool]) -> list[Any]:
    """What a hook returned or yielded, which must all be of the wanted kind. None stands for nothing."""
    if result is not None and (fits(result) or isinstance(result, str | dict) or not isinstance(result, Iterable)):
        raise PluginError(f"it returned {_named(result)}, not a list of {wanted}")
    items = list(result or ())
    for item in items:
        if not fits(item):
            raise PluginError(f"it gave {_named(item)} among its {wanted}")
    return items


def _named(value: object) -> str:
    return f"the class {value.__name__}" if isinstance(value, type) else f"a value of type {type(value).__name__}"
