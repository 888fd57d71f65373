"""The app as one function from a request to a reply. A server calls it, or a worker inside the browser."""

import json
import logging
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from ginreplay.advisors.guard import complaints
from ginreplay.advisors.plugins import Plugin
from ginreplay.app.library import Library, NoSuchGameError
from ginreplay.app.messages import Failed, RefusedError, Reply, Request
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.rules import RulesError
from ginreplay.language import tr
from ginreplay.logs import LogError

# Each is imported at its first request, so that no screen waits for what another needs.
_MODULES = (
    "home",
    "games",
    "archive",
    "follow",
    "play",
    "rival",
    "advice",
    "review",
    "board",
    "train",
    "drills",
    "progress",
    "video",
)


class App:
    """The player's files are its only state: another tab or a terminal may change them between two requests."""

    def __init__(self, logs: Sequence[Path] = (), plugins: Sequence[Plugin] | None = None) -> None:
        self._library = Library(logs, plugins)

    def respond(self, request: Request) -> Reply:
        """The reply, which is `Failed` if the request could not be met."""
        try:
            return request.answer(self._library)
        except Exception as error:
            return failed(error)

    def respond_json(self, text: str) -> str:
        """The same from JSON to JSON. It never raises."""
        try:
            return self.respond(read_request(text)).model_dump_json()
        except Exception as error:
            return failed(error).model_dump_json()


def read_request(text: str | bytes) -> Request:
    """The request in `{"ask": "MODULE/NAME", ...}`. Raises RefusedError."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise RefusedError("this request is not JSON") from None
    if not isinstance(fields, dict):
        raise RefusedError("a request is a JSON object")
    module, _, name = str(fields.pop("ask", "")).partition("/")
    known: dict[str, type[Request]] = import_module(f"{__name__}.{module}").REQUESTS if module in _MODULES else {}
    if name not in known:
        raise RefusedError(tr("there is no such request"), tr("reload the page"))
    try:
        return known[name].model_validate(fields)
    except ValidationError as error:
        raise RefusedError(complaints(error)) from None


def failed(error: Exception) -> Failed:
    """The reply that reports an error."""
    match error:
        case RefusedError():
            return Failed.of(error.kind, str(error), error.mend, error.details)
        case NoSuchGameError():
            return Failed.of("missing", tr("there is no such game"), tr("it may have been deleted or renamed"))
        case LogError() | IllegalMoveError():
            return Failed.of("refused", str(error), error.mend)
        case RulesError():
            return Failed.of("refused", str(error))
        case OSError():
            details = [str(error.filename)] if error.filename else []
            return Failed.of("unsaved", tr("that was not saved: {cause}", cause=error.strerror or error), "", details)
    logging.getLogger("ginreplay").error("The app could not answer a request.", exc_info=error)
    return Failed.of("bug", tr("the app has a fault here"), tr("your saved games are unharmed"), [repr(error)])
