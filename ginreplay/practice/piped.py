"""Lines that come down a pipe: keystrokes from a script, or a whole text log."""

import io
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs.cards import cards_in
from ginreplay.logs.files import LARGEST_FILE, LINE_END, decode
from ginreplay.logs.labels import SCORE_KINDS
from ginreplay.logs.lines import read_line
from ginreplay.practice.recorder import Recorder
from ginreplay.practice.typed import plain_words

_HEADINGS = ("round", "hand", "holding", *SCORE_KINDS, "player", "date", "rules", "seed")
_MOST_AT_ONCE = 200  # Lines to a save. A save writes the whole file, so one for each line would make long logs slow.


class Piped(NamedTuple):
    number: int
    text: str


class Pipe:
    """It looks only at what has arrived, so a writer that waits for each answer is never kept waiting."""

    def __init__(self, stream: io.BufferedIOBase, recorder: Recorder) -> None:
        self._stream, self._recorder = stream, recorder
        self._waiting: deque[Piped] = deque()
        self._count = 0
        self._resumes_at: tuple[str, ...] = ()  # After a refusal, the kinds of line that end the skipping.
        self._by_verb = False  # Whether the last line spelt its move out, as a log does.

    def wait(self) -> bool:
        """Block until there are lines, and return False if none will come."""
        while not self._waiting and (data := self._stream.read1(LARGEST_FILE)):
            while not data.endswith(b"\n") and len(data) < LARGEST_FILE and (more := self._stream.read1(LARGEST_FILE)):
                data += more
            lines = LINE_END.split(decode(data))
            if not lines[-1]:
                lines.pop()
            self._waiting.extend(Piped(number, text) for number, text in enumerate(lines, self._count + 1))
            self._count += len(lines)
        return bool(self._waiting)

    def arrived(self) -> Iterator[Piped]:
        """Some of the lines that have come. Enter each before asking for the next."""
        for _ in range(min(_MOST_AT_ONCE, len(self._waiting))):
            line = self._waiting.popleft()
            if self._resumes_at and not self._resumes(line.text):
                continue
            self._resumes_at = ()
            if read_line(line.text).entries:
                self._by_verb = cards_in(plain_words(line.text)) is None
            if line.text.strip() or not self._blank_is_spacing():
                yield line

    def stop_round(self, refused: Piped) -> None:
        """Skip the rest of a round after a refused line, since its turns would make a game that was never played."""
        self._recorder.leave_round()
        bad_rules = any(entry.kind == "rules" for entry in read_line(refused.text).entries)
        self._resumes_at = ("rules",) if bad_rules else tuple(kind for kind in _HEADINGS if kind != "holding")

    def _resumes(self, text: str) -> bool:
        line = read_line(text)
        kinds, words = {entry.kind for entry in line.entries}, plain_words(text)
        bare_hand = len(cards_in(words.rstrip("?")) or ()) >= HAND_SIZE and not words.endswith("-")
        if bare_hand or line.awaits == "hand":
            kinds.add("hand")
        return not kinds.isdisjoint(self._resumes_at)

    def _blank_is_spacing(self) -> bool:
        """A blank line after `draw 5d` is no throw-back if the log goes on to a discard or to another round."""
        round = self._recorder.game.round
        if not (round and self._by_verb and self._recorder.asks == "discard"):
            return False
        if round.position.taken:
            return True
        for line in self._waiting:
            for kind, value, _ in read_line(line.text).entries:
                return kind in _HEADINGS or (kind == "turn" and [step.verb for step in value.steps[:1]] == ["discard"])
        return False
