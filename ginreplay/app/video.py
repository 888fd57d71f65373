"""Reading a recording or a screenshot, which the browser decodes and sends a piece at a time.

Until its game is saved, a recording is only in memory, as the marks that were found in it.
"""

import base64
import secrets
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np
from pydantic import Base64Bytes, Field, FiniteFloat

from ginreplay.app.games import Add, Added
from ginreplay.app.library import Library
from ginreplay.app.messages import Done, RefusedError, Reply, Request
from ginreplay.game.rules import PRESETS
from ginreplay.language import template, tr
from ginreplay.video.doubts import Doubt, Kind
from ginreplay.video.finder import Image
from ginreplay.video.reading import Reading
from ginreplay.video.watching import SAMPLES_A_SECOND, Box, Watcher, check_length
from ginreplay.views.summary import rules_label

_KEPT = 4  # Recordings in memory. Each tab has one at most, and may have left it.
_LONGEST_SIDE = 4096  # Pixels. The browser shrinks its frames to less.

# By kind and answer, or by kind alone for a number.
_LABELS = {
    "start deal": template("It is the deal"),
    "start late": template("It is later in the round"),
    "joker none": template("No first joker"),
    "joker 0": template("Before the recording"),
    "joker": template("Turn {number}"),
    "turn read": template("Keep the turn"),
    "turn gap": template("Leave a gap"),
    "ending knock": template("A knock"),
    "ending joker": template("The second joker"),
    "ending unfinished": template("Unfinished"),
    "count unknown": template("Not known"),
}


@dataclass
class _Recording:
    watcher: Watcher
    _reading: Reading | None = None

    @property
    def reading(self) -> Reading:
        self._reading = self._reading or Reading(self.watcher.stills)
        return self._reading


_recordings: dict[str, _Recording] = {}


class Watching(Reply):
    recording: str
    small: tuple[int, int]
    step: float
    """Seconds between samples."""


class Watch(Request):
    width: int = Field(gt=0, le=_LONGEST_SIDE)
    height: int = Field(gt=0, le=_LONGEST_SIDE)
    seconds: FiniteFloat

    def answer(self, library: Library) -> Watching:
        check_length(self.seconds)
        for oldest in list(_recordings)[: 1 - _KEPT]:
            del _recordings[oldest]
        name, watcher = secrets.token_hex(8), Watcher(self.width, self.height)
        _recordings[name] = _Recording(watcher)
        return Watching(recording=name, small=watcher.small, step=1 / SAMPLES_A_SECOND)


class _OnRecording(Request):
    thinks = True
    recording: str

    def _found(self) -> _Recording:
        if self.recording not in _recordings:
            raise RefusedError(tr("what was read has been lost"), tr("open the recording again"))
        return _recordings[self.recording]


class Wanted(Reply):
    boxes: list[tuple[int, int, int, int]]


class Sample(_OnRecording):
    time: FiniteFloat
    grey: Base64Bytes

    def answer(self, library: Library) -> Wanted:
        watcher = self._found().watcher
        return Wanted(boxes=[*watcher.sample(self.time, _image(self.grey, *watcher.small[::-1]))])


class Look(_OnRecording):
    box: tuple[int, int, int, int]
    rgb: Base64Bytes

    def answer(self, library: Library) -> Done:
        box = Box(*self.box)
        self._found().watcher.look(box, _image(self.rgb, box.bottom - box.top, box.right - box.left, 3))
        return Done()


class AnswerOffered(Reply):
    answer: str
    label: str


class Query(Reply):
    """A doubt as it is put to the player. The best reading is the first choice."""

    id: str
    kind: Kind
    round: int
    time: float
    box: tuple[int, int, int, int] | None
    message: str
    choices: list[AnswerOffered]

    @staticmethod
    def of(doubt: Doubt) -> "Query":
        choices = [
            AnswerOffered(answer=each, label=_label(doubt.kind, each)) for each in (doubt.reading, *doubt.alternatives)
        ]
        return Query(**doubt._asdict(), message=doubt.message, choices=choices)


class LastSeen(Reply):
    """The table at the end, which is all that a screenshot shows."""

    hand: list[str]
    upcard: str
    discards: list[str]
    jokers_drawn: int


class Checking(Reply):
    query: Query | None
    doubts: int
    can_undo: bool
    seen: LastSeen


class Check(_OnRecording):
    """The next doubt, after these answers by id. An answer to a doubt that is not open is passed over."""

    answers: dict[str, str] = Field(default={})
    undo: bool = False

    def answer(self, library: Library) -> Checking:
        reading = self._found().reading
        if self.undo and reading.answers:
            reading.take_back()
        for doubt in reading.doubts:
            if (given := self.answers.get(doubt.id)) and given in (doubt.reading, *doubt.alternatives):
                reading.answer(doubt, given)
        position = reading.rounds[-1].position
        seen = LastSeen(
            hand=[card.code for card in position.hand],
            upcard=position.upcard.code if position.upcard else "",
            discards=[card.code for card in position.discards],
            jokers_drawn=position.jokers_drawn,
        )
        query = Query.of(reading.doubts[0]) if reading.doubts else None
        return Checking(query=query, doubts=len(reading.doubts), can_undo=bool(reading.answers), seen=seen)


class Save(_OnRecording):
    name: str
    modified: FiniteFloat

    def answer(self, library: Library) -> Added:
        log = base64.b64encode(self._found().reading.log.encode())
        return Add(name=f"{PurePath(self.name).stem}.txt", data=log, modified=self.modified).answer(library)


def _image(data: bytes, *shape: int) -> Image:
    return np.frombuffer(data, np.uint8).reshape(shape)


def _label(kind: Kind, answer: str) -> str:
    if kind == "rules":
        return rules_label(PRESETS[answer])
    label = _LABELS.get(f"{kind} {answer}") or _LABELS.get(kind)
    return tr(label, number=answer) if label else answer


REQUESTS = {"watch": Watch, "sample": Sample, "look": Look, "check": Check, "save": Save}
