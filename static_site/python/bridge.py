"""The worker's way into Python."""

import gc
import importlib

from ginreplay.analysis import saved
from ginreplay.app import App
from ginreplay.language import speaking

# A review makes millions of small objects and hardly a cycle, so frequent collections only cost time.
gc.set_threshold(100_000)

# The cache is read into memory at every start. This is about 1,000 rounds.
saved.MOST_BYTES = 25_000_000

_app = App()


def respond(request: str, language: str) -> str:
    try:
        with speaking(language):
            return _app.respond_json(request)
    except BlockingIOError:  # The worker fetches the language, and asks again.
        return ""


def warm_up() -> None:
    """Import the engine while the player is still choosing, so that the first advice does not wait for it."""
    importlib.import_module("ginreplay.engine.engine")
