"""How many positions Train would ask again today, for the home screen."""

from collections import defaultdict

from ginreplay.app.history import Gathering, history_soon
from ginreplay.app.library import Library
from ginreplay.app.messages import Reply, Request
from ginreplay.practice.drill import Drill, mistakes, now
from ginreplay.practice.history import Attempt, due_on, practice_day, read_history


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
    """By the answers alone, which is quick. A puzzle that was solved at once never comes back."""
    by_position: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in read_history():
        if not (attempt.puzzle and attempt.right) or attempt.position in by_position:
            by_position[attempt.position].append(attempt)
    return any(due_on(attempts) <= practice_day(now()) for attempts in by_position.values())


REQUESTS = {"due": CountDrills}
