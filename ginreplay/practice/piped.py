"""Lines that come down a pipe: keystrokes from a script, or a whole text log."""

import io
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ginreplay.game.cards import codes
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs.files import LARGEST_FILE, LINE_END, decode
from ginreplay.logs.lines import cards_in, read_line, tidy
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.turns import Step
from ginreplay.logs.words import fold
from ginreplay.practice.recording import Recording

_HEADINGS = ("round", "hand", "score", "player", "date", "rules", "seed")
_THROWN_BACK = (Step("discard"),), (Step("discard", FORGOTTEN),)


class Piped(NamedTuple):
    number: int
    text: str


def piped_lines(stream: io.BufferedIOBase, recording: Recording) -> Iterator[Piped]:
    """Each line as the prompt would take it. It looks ahead only at what has arrived, so no writer is kept waiting."""
    by_verb = False  # Whether the last line spelt its move out, as a log does.
    for waiting in _arrivals(stream):
        while waiting:
            line = waiting.popleft()
            if not line.text.strip():
                if by_verb and recording.due == "discard" and _only_spacing(waiting, recording):
                    continue
            elif _kinds(line):
                by_verb = cards_in(_words(line)) is None
                line = _joined(line, waiting, recording)
            yield line


def is_prose(text: str, recording: Recording) -> bool:
    """Whether this is a title or a remark between rounds, which a log may have. A slip has figures in it."""
    words = tidy(fold(text))
    unknown = [entry.kind for entry in recording.entries(text)] == ["unknown"]
    return (
        unknown and recording.due == "deal" and words != "undo" and not re.search(r"\d", words) and not cards_in(words)
    )


def _arrivals(stream: io.BufferedIOBase) -> Iterator[deque[Piped]]:
    """The lines that have come since the last were taken."""
    done = 0
    while data := stream.read1(LARGEST_FILE):
        while not data.endswith(b"\n") and len(data) < LARGEST_FILE and (more := stream.read1(LARGEST_FILE)):
            data += more
        lines = LINE_END.split(decode(data))
        waiting = deque(map(Piped._make, enumerate(lines if lines[-1] else lines[:-1], done + 1)))
        done += len(waiting)
        yield waiting


def _only_spacing(waiting: deque[Piped], recording: Recording) -> bool:
    """Whether a blank line after a draw is no throw-back, because the log goes on to a discard or another round."""
    round = recording.log.round
    following = next((line for line in waiting if _kinds(line)), None)
    if round and round.position.taken:
        return True
    if following is None:
        return False
    return _kinds(following)[0] in _HEADINGS or any(step.verb == "discard" for step in _steps(following)[:1])


def _joined(line: Piped, waiting: deque[Piped], recording: Recording) -> Piped:
    """A log may spread over several lines what makes sense only together."""
    kind, value, _ = read_line(line.text).entries[-1]
    if kind == "hand" and isinstance(value, tuple) and len(value) < HAND_SIZE:
        while waiting and len(value) < HAND_SIZE and (more := cards_in(_words(waiting[0]))) is not None:
            if len(value + more) > HAND_SIZE:
                break
            value += more
            line = line._replace(text=f"Hand: {codes(value)}")
            waiting.popleft()
    elif kind == "upcard" and recording.due != "upcard" and waiting and _kinds(waiting[0]) == ["hand"]:
        hand = _joined(waiting.popleft(), waiting, recording)
        waiting.appendleft(line)
        return hand
    elif _steps(line) == (Step("draw", FORGOTTEN),) and waiting and _steps(waiting[0]) in _THROWN_BACK:
        waiting.popleft()
        return line._replace(text="? -")
    return line


def _words(line: Piped) -> str:
    return tidy(fold(line.text))


def _steps(line: Piped) -> tuple[Step, ...]:
    return next((entry.value.steps for entry in read_line(line.text).entries if entry.kind == "turn"), ())


def _kinds(line: Piped) -> list[str]:
    return [entry.kind for entry in read_line(line.text).entries]
