"""Turns a function into a command: shared groups of options are spliced in, and failures become messages."""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import typer

from ginreplay.cli.run import BAD_INPUT, INTERRUPTED, Run
from ginreplay.cli.streams import reader_has_gone
from ginreplay.game.moves import IllegalMoveError
from ginreplay.language import ENGLISH, closest_language, either, languages, speaking, system_language
from ginreplay.logs import LogError, Problem

Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The language, such as en or ja. Default: GINREPLAY_LANG, or the locale."),
]


@dataclass(frozen=True)
class Built:
    """Marks an argument that this function builds from options. The function may take `Built` arguments too."""

    by: Callable[..., Any]


def as_command(function: Callable[..., None], translated: bool = False) -> Callable[..., None]:
    """Every command takes a `Run`, whose status it exits with. One that is `translated` also takes --lang."""

    def command(**options: Any) -> None:
        with speaking(_language(options) if translated else ENGLISH):
            run(options)

    def run(options: dict[str, Any]) -> None:
        built: dict[Built, Any] = {}
        try:
            try:
                _call(function, options, built)
            except (LogError, IllegalMoveError) as error:
                _run(built).fail(Problem("ginreplay", None, str(error), mend=error.mend))
            sys.stdout.flush()
        except OSError as error:
            if not reader_has_gone(error):
                _run(built).report(Problem(error.filename or "ginreplay", None, error.strerror or str(error)))
                raise typer.Exit(BAD_INPUT) from None
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        raise typer.Exit(_run(built).status)

    options = _options(function)
    if translated:
        options.setdefault(
            "lang", inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Language)
        )
    command.__name__, command.__doc__ = function.__name__, function.__doc__
    command.__signature__ = inspect.Signature(list(options.values()))  # type: ignore[attr-defined]
    command.__annotations__ = {name: option.annotation for name, option in options.items()}
    return command


def _language(options: dict[str, Any]) -> str:
    """Programs read JSON, so the environment does not change its language."""
    if options["lang"] is not None:
        return _known_language(options["lang"], "--lang")
    if options.get("json"):
        return ENGLISH
    named = os.environ.get("GINREPLAY_LANG")
    return _known_language(named, "GINREPLAY_LANG") if named else system_language()


def _known_language(name: str, source: str) -> str:
    if language := closest_language(name):
        return language
    raise typer.BadParameter(f"there is no language {name!r}; choose {either(languages())}", param_hint=source)


def _run(built: dict[Built, Any]) -> Run:
    return next(value for value in built.values() if isinstance(value, Run))


def _builder(argument: inspect.Parameter) -> Built | None:
    return next((mark for mark in get_args(argument.annotation) if isinstance(mark, Built)), None)


def _options(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The function's own options, and then those of its groups."""
    arguments = list(inspect.signature(function).parameters.values())
    options = {each.name: each.replace(kind=each.KEYWORD_ONLY) for each in arguments if not _builder(each)}
    for builder in filter(None, map(_builder, reversed(arguments))):
        options |= _options(builder.by)
    return options


def _call(function: Callable[..., Any], options: dict[str, Any], built: dict[Built, Any]) -> Any:
    arguments = {}
    for name, argument in inspect.signature(function).parameters.items():
        if (builder := _builder(argument)) and builder not in built:
            built[builder] = _call(builder.by, options, built)
        arguments[name] = built[builder] if builder else options[name]
    return function(**arguments)
