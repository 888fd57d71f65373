"""Reading matches from text, files and folders."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from ginreplay.game.match import Match
from ginreplay.language import tr, trn
from ginreplay.logs.files import STANDARD_INPUT, decode_with_encoding, guess_warning, is_folder, read_bytes
from ginreplay.logs.pointing import Source
from ginreplay.logs.problems import LogError, Problem, UnreadableError, harmless
from ginreplay.logs.readers import Reader, read_records
from ginreplay.logs.replay import Replay
from ginreplay.logs.settings import AS_WRITTEN, RulesChoice

NAMED_FILES = 3  # How many of the files passed over in a folder its warning names.


def replay_text(
    text: str, source: str, choice: RulesChoice = AS_WRITTEN, readers: Sequence[Reader] = ()
) -> Iterator[Match | Problem]:
    """The matches of a log, one at a time, each after its problems. Bad input never raises."""
    return Replay(Source(source, text), choice).run(read_records(text, readers))


def replay_bytes(
    data: bytes, source: str, choice: RulesChoice = AS_WRITTEN, readers: Sequence[Reader] = ()
) -> Iterator[Match | Problem]:
    """The same for the content of a file, with a warning if its encoding is a guess."""
    try:
        decoded = decode_with_encoding(data)
    except LogError as error:
        yield Source(source).problem(error)
        return
    guess = guess_warning(decoded)
    for item in replay_text(decoded.text, source, choice, readers):
        if guess and not (isinstance(item, Problem) and item.no_log):
            yield Source(source, decoded.text).problem(guess)
        guess = None
        yield item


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
        data = read_bytes(path)
    except LogError as error:
        yield Source(source_name(path)).problem(error)
    else:
        yield from replay_bytes(data, source_name(path), choice, readers)


def _read_folder(folder: Path, choice: RulesChoice, readers: Sequence[Reader]) -> Iterator[Match | Problem]:
    no_logs: list[Path] = []
    unreadable: list[Path] = []
    found = False
    for path in _walk(folder):
        if path.name.startswith(".") or path.name.lower().startswith("readme") or not os.path.isfile(path):  # noqa: PTH113
            (unreadable if _is_locked_folder(path) else no_logs).append(path)
            continue
        try:
            data = read_bytes(path.absolute())  # A file called "-" is not standard input.
        except UnreadableError:
            unreadable.append(path)
            continue
        items = replay_bytes(data, source_name(path), choice, readers)
        first = list(islice(items, 1))
        if first and isinstance(first[0], Problem) and first[0].no_log:
            no_logs.append(path)
        else:
            found = True
            yield from chain(first, items)
    source = source_name(folder)
    if no_logs:
        message = trn(
            "passed over {count} file that holds no log: {names}",
            "passed over {count} files that hold no log: {names}",
            len(no_logs),
            names=_first_names(no_logs),
        )
        yield Problem(source, None, message, "warning")
    if unreadable:
        yield Problem(
            source, None, tr("passed over what cannot be read: {names}", names=_first_names(unreadable)), "warning"
        )
    if not found:
        yield Problem(source, None, tr("this folder holds no log"), no_log=True)


def _first_names(paths: list[Path]) -> str:
    names = [harmless(source_name(path.name)) for path in paths[:NAMED_FILES]]
    if len(paths) > NAMED_FILES:
        names.append("...")
    return ", ".join(names)


def _is_locked_folder(path: Path) -> bool:
    return is_folder(path) and not os.access(path, os.R_OK)


def _walk(folder: Path) -> Iterator[Path]:
    """Everything under a folder, in order. Folders that are hidden, linked or locked are listed, but not entered."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path is folder or (is_folder(path) and not path.is_symlink() and not path.name.startswith(".")):
            try:
                waiting += sorted(path.iterdir(), reverse=True)
            except OSError:
                yield path
        else:
            yield path
