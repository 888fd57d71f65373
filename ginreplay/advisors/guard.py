"""Running a plugin's code so that its failure costs only itself."""

import re
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ginreplay.logs import Problem

_Result = TypeVar("_Result")
_NOT_THE_PLUGINS = re.compile(
    rf"^<|^{re.escape(str(Path(__file__).parent.parent))}[/\\]|[/\\](pydantic|pluggy|importlib)[/\\]"
)
# pydantic words these for its own users, who know what a field is.
_MENDS = {
    "non-annotated attribute": "a setting needs its type, as in 'limit: int = 3'",
    "object has no field": "an advisor keeps its state in private attributes, declared as in '_seen: int = 0'",
}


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
        raise PluginError(_cause(error)) from error


def _cause(error: BaseException) -> str:
    """The error, where in the plugin's own files it arose, and the mend if it is a beginner's usual one."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    frames += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    own = [f" ({Path(file).name}, line {line})" for file, line in frames if not _NOT_THE_PLUGINS.search(file)]
    said = "".join(traceback.format_exception_only(error)[-1].strip().splitlines()[:1])
    return next((mend for sign, mend in _MENDS.items() if sign in str(error)), said) + "".join(own[-1:])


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
