"""What the drill remembers: every answer, and from those, when each position is due again.

Only the answers are stored. They name a position by its cards, so they outlast any engine, log name or scheduler.
"""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final, Literal

from fsrs import Card as Memory
from fsrs import Rating, Scheduler
from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError

from ginreplay.game.position import Position
from ginreplay.language import tr
from ginreplay.logs import LogError
from ginreplay.storage import data_folder, write_atomically
from ginreplay.store.locks import clear_drafts, held

FORMAT: Final = 2  # Format 1 did not name each answer's sitting.
_DAY_STARTS = datetime.timedelta(hours=4)  # Practice after midnight belongs to the evening before.
_PATIENCE = 5.0  # Seconds to wait while another drill saves its answer, which takes a few thousandths.
# A sitting repeats a missed position by itself, so the scheduler needs no steps shorter than a day.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class HistoryError(LogError):
    """A history that is damaged, or from a newer ginreplay. It is never overwritten."""


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Attempt(_Stored):
    """One answer in a drill."""

    at: AwareDatetime
    position: str
    """As `key_of` writes it."""
    right: bool
    puzzle: str | None = None
    """The leak for which the position was dealt, if it came from no game."""
    sitting: AwareDatetime | None = None
    """When the sitting that asked it started."""


class _Version(BaseModel):
    format: int


class _File(_Stored):
    format: Literal[1, 2]
    answers: list[Attempt]


def history_path() -> Path:
    return data_folder() / "drills.json"


def key_of(position: Position) -> str:
    """The arguments of `hint` for the position, whatever order its cards came in. The card just drawn stays last."""
    hand = (*sorted(position.hand[:-1]), position.hand[-1]) if position.must_discard else tuple(sorted(position.hand))
    return str(replace(position, hand=hand, discards=tuple(sorted(position.discards))))


def read_history() -> list[Attempt]:
    """Every answer, oldest first."""
    path = history_path()
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return []
    return _parsed(data, str(path), tr("restore it from a copy, or move it away to start afresh"))


def remember(attempts: Iterable[Attempt]) -> None:
    """Add answers to the file. An answer that is there already counts once."""
    with held(history_path(), _PATIENCE):
        merged = sorted(dict.fromkeys([*read_history(), *attempts]), key=lambda attempt: attempt.at)
        lines = ",\n".join(attempt.model_dump_json(exclude_none=True) for attempt in merged)
        clear_drafts(history_path())
        write_atomically(history_path(), f'{{"format": {FORMAT}, "answers": [\n{lines}\n]}}\n')


def merge_history(data: bytes) -> None:
    """Take in a history from another machine or browser, and lose nothing of either."""
    remember(_parsed(data, history_path().name, tr("export it again")))


def by_position(attempts: Iterable[Attempt]) -> dict[str, list[Attempt]]:
    grouped: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        grouped.setdefault(attempt.position, []).append(attempt)
    return grouped


def comes_back(attempts: Sequence[Attempt]) -> bool:
    """Whether a position is asked again. A puzzle is only if it was ever missed."""
    return not all(attempt.puzzle and attempt.right for attempt in attempts)


def practice_day(time: datetime.datetime) -> datetime.date:
    """By the player's own clock: an answer in the morning is a day after one the night before."""
    return (time - _DAY_STARTS).date()


def due_on(attempts: Sequence[Attempt]) -> datetime.date:
    """The day on which to ask a position again, after these answers. If the last was wrong, it is due at once."""
    memory = Memory(card_id=0)
    for attempt in attempts:
        day = datetime.datetime.combine(practice_day(attempt.at), datetime.time(), datetime.UTC)
        day = max(day, memory.last_review or day)  # Time zones can put a later answer on an earlier date.
        memory, _ = _SCHEDULER.review_card(memory, Rating.Good if attempt.right else Rating.Again, day)
    return memory.due.date() if attempts[-1].right else practice_day(attempts[-1].at)


def _parsed(data: bytes, name: str, mend: str) -> list[Attempt]:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        if (version := _Version.model_validate_json(data).format) > FORMAT:
            message = tr(
                "{file} is a drill history in format {version}, and this ginreplay reads formats up to {newest}",
                file=name,
                version=version,
                newest=FORMAT,
            )
            raise HistoryError(message, mend=tr("install a newer ginreplay"))
        return sorted(_File.model_validate_json(data).answers, key=lambda attempt: attempt.at)
    except ValidationError as error:
        message = tr("{file} is no drill history: {cause}", file=name, cause=error.errors()[0]["msg"])
        raise HistoryError(message, mend=mend) from None
