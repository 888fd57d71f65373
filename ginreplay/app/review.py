"""A game's review, made a round to a request."""

from ginreplay.analysis.hints import hint_at
from ginreplay.app.library import Library
from ginreplay.app.messages import Done, Request
from ginreplay.game.cards import DECK
from ginreplay.game.position import Position


class WarmUp(Request):
    """Load the engine before anyone waits for it."""

    thinks = True

    def answer(self, library: Library) -> Done:
        hint_at(Position(DECK[:44:4]), library.effort)
        return Done()


REQUESTS = {"warm-up": WarmUp}
