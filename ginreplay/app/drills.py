"""How many positions Train would ask again today, for the home screen."""

from ginreplay.app.history import Gathering, history_soon
from ginreplay.app.library import Library
from ginreplay.app.messages import Reply, Request
from ginreplay.practice.drill import Drill, mistakes, now
from ginreplay.practice.history import by_position, comes_back, due_on, practice_day, read_history


class DrillsDue(Reply):
    due: int


class CountDrills(Request):
    thinks = True

    def answer(self, library: Library) -> DrillsDue | Gathering:
        if not _may_be_due():
            return DrillsDue(due=0)
        # Only the games can tell whether a position is still among the player's mistakes.
        history = history_soon(library)
        if isinstance(history, Gathering):
            return history
        return DrillsDue(due=Drill(mistakes(history.flagged), library.reviewer).plan.due)


def _may_be_due() -> bool:
    """By the answers alone, which is quick."""
    returning = filter(comes_back, by_position(read_history()).values())
    return any(due_on(attempts) <= practice_day(now()) for attempts in returning)


REQUESTS = {"due": CountDrills}
