"""Reading a recording or a screenshot from a file. Only this module needs PyAV: a browser decodes for itself."""

import datetime
from collections.abc import Callable, Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from ginreplay.language import tr
from ginreplay.logs.matches import source_name
from ginreplay.logs.problems import LogError, Problem
from ginreplay.logs.settings import AS_WRITTEN, RulesChoice
from ginreplay.video.doubts import clock
from ginreplay.video.finder import Image
from ginreplay.video.reading import Reading
from ginreplay.video.watching import SAMPLES_A_SECOND, Watcher, check_length

Progress = Callable[[int, int | None], None]
"""Is called for each second that is read, with 1 and the seconds of the whole, if the file says."""


def read_recording(
    path: str | Path, choice: RulesChoice = AS_WRITTEN, progress: Progress = lambda steps, total: None
) -> tuple[str, list[Problem]]:
    """The game as a text log, with a warning for each doubt. If there is an error, there is no text."""
    source = source_name(path)
    try:
        watcher, date, problems = watch(path, progress)
        reading = Reading(watcher.stills, choice, date)
    except LogError as error:
        return "", [Problem(source, None, error.message, mend=error.mend)]
    for doubt in reading.doubts:
        message = tr("at {time}, round {round}: {doubt}", time=doubt.clock, round=doubt.round, doubt=doubt.message)
        problems.append(Problem(source, None, message, "warning"))
    return reading.log, problems


def watch(path: str | Path, progress: Progress) -> tuple[Watcher, datetime.date | None, list[Problem]]:
    """The marks of the whole file, the day that it was made, and a warning if it is damaged part way."""
    watcher, date, problems, time = None, None, [], 0.0
    try:
        # Given a name, FFmpeg would take some for addresses or patterns.
        with Path(path).open("rb") as file, av.open(file, "r", metadata_errors="replace") as video:
            date, length = _date(video), video.duration // av.time_base if video.duration else None
            shrinker, colourer, shrunk = VideoReformatter(), VideoReformatter(), None
            for time, frame in _samples(video):
                check_length(max(time, length or 0))
                turns = round(frame.rotation / 90)
                watcher = watcher or Watcher(*_turned((frame.width, frame.height), turns))
                if frame is not shrunk:
                    shrunk, grey = frame, _pixels(shrinker, frame, watcher.small, "gray", turns)
                if boxes := watcher.sample(time, grey):
                    whole = _pixels(colourer, frame, (watcher.width, watcher.height), "rgb24", turns)
                    for box in boxes:
                        watcher.look(box, whole[box.top : box.bottom, box.left : box.right])
                if time and time.is_integer():
                    progress(1, length)
    except (av.FFmpegError, OSError):
        message = tr("it is damaged at {time}, and is read only that far", time=clock(time))
        problems.append(Problem(source_name(path), None, message, "warning"))
    if not watcher:
        raise LogError(tr("no picture in it can be decoded"), mend=tr("it may be damaged, or not copied to its end"))
    return watcher, date, problems


def _samples(video: InputContainer) -> Iterator[tuple[float, av.VideoFrame]]:
    """The frame on show at each tick. A phone stores no frames while its screen stands still."""
    shown, start, tick = None, 0.0, 0
    for stream in video.streams.video[:1]:
        stream.thread_type = "AUTO"
        for frame in video.decode(stream):
            time = frame.time or 0.0
            start = start if shown else time
            while shown and tick < (time - start) * SAMPLES_A_SECOND:
                yield tick / SAMPLES_A_SECOND, shown
                tick += 1
            shown = frame
    for last in range(tick, tick + SAMPLES_A_SECOND):  # The last frame comes to rest too.
        if shown:
            yield last / SAMPLES_A_SECOND, shown


def _pixels(by: VideoReformatter, frame: av.VideoFrame, size: tuple[int, int], format: str, turns: int) -> Image:
    stored = by.reformat(frame, *_turned(size, turns), format, interpolation="AREA")
    return np.rot90(stored.to_ndarray(), turns).astype(np.uint8, copy=False)


def _turned(size: tuple[int, int], turns: int) -> tuple[int, int]:
    return (size[1], size[0]) if turns % 2 else size


def _date(video: InputContainer) -> datetime.date | None:
    try:
        return datetime.datetime.fromisoformat(video.metadata["creation_time"]).astimezone().date()
    except (KeyError, ValueError, OverflowError):
        return None
