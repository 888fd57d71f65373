"""Reading matches from text, files and folders."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ginreplay.game.match import Match
from ginreplay.logs.files import STANDARD_INPUT, is_folder, read_text
from ginreplay.logs.pointing import Source
from ginreplay.logs.problems import LogError, Problem
from ginreplay.logs.readers import Reader, read_records
from ginreplay.logs.replay import Replay
from ginreplay.logs.settings import RulesChoice

AS_WRITTEN = RulesChoice()
NAMED_FILES = 3  # How many of the files passed over in a folder its warning names.


def replay_text(
    text: str, source: str, choice: RulesChoice = AS_WRITTEN, readers: Sequence[Reader] = ()
) -> Iterator[Match | Problem]:
    """The matches of a log, one at a time, each after its problems. Bad input never raises."""
    return Replay(Source(source, text), choice).run(read_records(text, readers))


def read_matches(
    paths: Iterable[str | Path], choice: RulesChoice = AS_WRITTEN, readers: Sequence[Reader] = ()
) -> Iterator[Match | Problem]:
    """The same for files, folders and "-", which is standard input."""
    for path in paths:
        if str(path) != STANDARD_INPUT and is_folder(path):
            yield from _read_folder(Path(path), choice, readers)
        else:
            yield from _read_file(path, choice, readers)


def source_name(path: str | Path) -> str:
    """What messages call a path. A name that is not valid text is made printable."""
    return "<stdin>" if str(path) == STANDARD_INPUT else os.fsencode(path).decode(errors="replace")


def _read_file(path: str | Path, choice: RulesChoice, readers: Sequence[Reader]) -> Iterator[Match | Problem]:
    try:
        text = read_text(path)
    except LogError as error:
        yield Source(source_name(path)).problem(error)
    else:
        yield from replay_text(text, source_name(path), choice, readers)


def _read_folder(folder: Path, choice: RulesChoice, readers: Sequence[Reader]) -> Iterator[Match | Problem]:
    passed_over, found = [], False
    for path in _walk(folder):
        if isinstance(path, Problem):
            yield path
        elif path.name.startswith(".") or path.name.lower().startswith("readme") or not os.path.isfile(path):  # noqa: PTH113
            passed_over.append(path)
        else:
            for index, item in enumerate(_read_file(path.absolute() if str(path) == "-" else path, choice, readers)):
                if isinstance(item, Problem) and item.no_log and not index:
                    passed_over.append(path)
                else:
                    found = True
                    yield item
    if passed_over:
        count = len(passed_over)
        names = ", ".join(source_name(path.name) for path in passed_over[:NAMED_FILES]) + ", ..." * (
            count > NAMED_FILES
        )
        files = "1 file that holds" if count == 1 else f"{count} files that hold"
        yield Source(source_name(folder)).problem(LogError(f"passed over {files} no log: {names}", level="warning"))
    if not found:
        yield Problem(source_name(folder), None, "this folder holds no log", no_log=True)


def _walk(folder: Path) -> Iterator[Path | Problem]:
    """Everything under a folder, in order. Hidden folders and links to folders are listed, but not entered."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path is folder or (is_folder(path) and not path.is_symlink() and not path.name.startswith(".")):
            try:
                waiting += sorted(path.iterdir(), reverse=True)
            except OSError as error:
                yield Problem(source_name(path), None, f"it cannot be read: {error.strerror}")
        else:
            yield path
