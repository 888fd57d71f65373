"""An export: one zip file with all of a player's data, to keep or to carry to another device."""

import io
import time
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from ginreplay.language import sentences, tr, trn
from ginreplay.logs import LogError
from ginreplay.logs.files import LARGEST_FILE
from ginreplay.logs.matches import source_name
from ginreplay.practice.history import history_path, merge_history, read_history
from ginreplay.store import GameInfo, Store
from ginreplay.store.info import possible_time
from ginreplay.store.locks import InUseError
from ginreplay.store.merging import Merged, Merger, Outcome
from ginreplay.store.names import is_log_name

LAYOUT = 2
_CONTENTS, _DRILLS = "ginreplay.json", "drills.json"
_MOST_FILES = 100_000  # Ten matches a day for over twenty years.
_MOST_BYTES = 2**30  # Unpacked. With `_MOST_FILES`, it keeps a false export from filling the disk.
_UTF_8_NAME = 0x800  # A flag of a zip's entry.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class _LayoutNumber(BaseModel):
    layout: int


class Contents(_LayoutNumber):
    """What `ginreplay.json` says of the export."""

    games: dict[str, GameInfo] = Field(default_factory=dict)
    """By each log's name in the zip."""
    erased: list[GameInfo] = Field(default_factory=list)
    changed: dict[str, FiniteFloat] = Field(default_factory=dict)
    """All that layout 1 has: when each log last changed, in seconds since 1970."""


class Exported(NamedTuple):
    data: bytes
    states: list[str]
    """Those of its games, for `mark_backed_up`."""
    warnings: list[str]


def export() -> Exported:
    """Whatever this writes can be imported."""
    contents, packed, warnings = Contents(layout=LAYOUT), io.BytesIO(), []
    with Store.open() as store, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for game in store.games:
            name = f"{game.path.parent.name}/{unicodedata.normalize('NFC', source_name(game.path.name))}"
            while name in contents.games:  # Two names may differ only in their encoding.
                name = "_.".join(name.rsplit(".", 1))
            if not game.has_log:
                contents.erased += [game.info] if game.info.deleted else []
            elif game.path.stat().st_size > LARGEST_FILE:
                warnings.append(tr("{file} is left out, because it is too large for a log.", file=name))
            else:
                archive.writestr(name, game.path.read_bytes())
                contents.games[name] = game.info
        if history_path().exists():
            archive.writestr(_DRILLS, history_path().read_bytes())
            try:
                read_history()
            except LogError as error:
                warnings.append(tr("The drill history is damaged, and will not import: {cause}.", cause=error))
        archive.writestr(_CONTENTS, contents.model_dump_json(exclude={"changed"}))
        _check_size(archive.infolist())
    return Exported(packed.getvalue(), [info.state for info in contents.games.values()], warnings)


def mark_backed_up(states: Iterable[str]) -> None:
    """Call this once the export is safely with the player."""
    states = set(states)
    with Store.open() as store, suppress(OSError):  # An export from a full or read-only disk is still a good one.
        for game in store.games:
            if game.has_log and game.info.state in states and game.info.backed_up != game.info.state:
                store.update(game, game.info.but(backed_up=game.info.state))


@dataclass
class ImportReport:
    games: list[Merged] = field(default_factory=list)
    drills: bool = False
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """The games that did not come in."""

    def summary(self) -> str:
        counts = Counter(outcome for _, outcome in self.games)
        outcomes = [_outcome_words(outcome, count) for outcome, count in counts.items()]
        if self.drills:
            outcomes.append(tr("The drill history was merged."))
        return sentences(*outcomes) or tr("No game was imported.")


def is_export(path: Path) -> bool:
    """By what it holds: a workbook is a zip file too."""
    if path.is_file():
        with suppress(*_DAMAGE), zipfile.ZipFile(path) as archive:
            return _CONTENTS in dict(_entries(archive))
    return False


def import_export(file: BinaryIO) -> ImportReport:
    """Merge an export with the player's data. A damaged part is named, and the rest comes in. Raises LogError."""
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE:
        raise LogError(tr("this is not a zip file, or it is damaged"), mend=tr("export it again")) from None
    _check_size(archive.infolist())
    entries = list(_entries(archive))
    by_name = dict(entries)
    contents, report = _contents(archive, by_name.get(_CONTENTS)), ImportReport()

    # An export that was packed again may hold files such as Thumbs.db.
    entries = [(name, entry) for name, entry in entries if is_log_name(PurePosixPath(name).name)]
    # Kept games go first, so that a deleted version of one does not claim it.
    logs = [(name, entry) for folder in ("games/", "deleted/") for name, entry in entries if name.startswith(folder)]
    with Store.open() as store:
        merger = Merger(store, {info.id for info in (*contents.games.values(), *contents.erased)})
        for name, entry in logs:
            try:
                report.games.append(_merge_log(merger, contents, name, _read(archive, entry, LARGEST_FILE)))
            except InUseError:
                report.failures.append(tr("{file} is open in a terminal. Quit there, and import again.", file=name))
            except PermissionError:
                report.failures.append(tr("{file} is read-only here, and was left as it is.", file=name))
            except LogError:
                report.failures.append(tr("{file} is damaged in this export, and was left out.", file=name))
        for info in contents.erased:
            with suppress(InUseError):  # A game that is being played is not to be deleted.
                if info.deleted and (merged := merger.exported("erased", info, None)).outcome == "deleted":
                    report.games.append(merged)
    report.failures += [
        tr("{file} is missing from this export.", file=name) for name in contents.games.keys() - by_name
    ]

    if drills := by_name.get(_DRILLS):
        try:
            merge_history(_read(archive, drills, _MOST_BYTES))
            report.drills = True
        except LogError as error:
            report.warnings.append(tr("The drill history was left out: {cause}.", cause=error))
    return report


def _merge_log(merger: Merger, contents: Contents, name: str, data: bytes) -> Merged:
    file_name = PurePosixPath(name).name
    if info := contents.games.get(name):
        info = info.after_change(data)  # The log may have been edited inside the zip.
        return merger.exported(file_name, info.but(played=possible_time(info.played), backed_up=info.state), data)
    return merger.of_layout_1(file_name, data, contents.changed.get(name, time.time()))


def _check_size(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > _MOST_FILES or sum(entry.file_size for entry in entries) > _MOST_BYTES:
        message = tr(
            "an export can hold at most {size} MB, in {files} files", size=_MOST_BYTES // 2**20, files=_MOST_FILES
        )
        raise LogError(message)


def _entries(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """The files by the names that the export gave them. It may have been unpacked into a folder, and packed again."""
    paths = [(PurePosixPath(_name(entry)), entry) for entry in archive.infolist() if not entry.filename.endswith("/")]
    top = min(
        (path.parent for path, _ in paths if path.name == _CONTENTS), key=lambda path: len(path.parts), default=""
    )
    for path, entry in paths:
        if path.is_relative_to(top) and not path.name.startswith("."):
            yield str(path.relative_to(top)), entry


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and splits accents from their letters. Windows may write backslashes."""
    name = entry.filename
    if not entry.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, limit: int) -> bytes:
    # An entry can lie about its size. Only these two methods stop unpacking at the size that is asked for.
    if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and entry.file_size <= limit:
        with suppress(*_DAMAGE), archive.open(entry) as file:
            return file.read(entry.file_size)
    raise LogError(tr("{file} is damaged", file=entry.filename), mend=tr("export it again"))


def _contents(archive: zipfile.ZipFile, entry: zipfile.ZipInfo | None) -> Contents:
    data = _read(archive, entry, _MOST_BYTES) if entry else b""
    try:
        if _LayoutNumber.model_validate_json(data).layout <= LAYOUT:
            return Contents.model_validate_json(data)
    except ValidationError:
        raise LogError(tr("this zip was not exported by ginreplay"), mend=tr("unpack it, and open its logs")) from None
    raise LogError(
        tr("this export is from a newer ginreplay"), mend=tr("update this one, or unpack it and open its logs")
    )


def _outcome_words(outcome: Outcome, count: int) -> str:
    match outcome:
        case "added":
            return trn("Imported {count} game.", "Imported {count} games.", count)
        case "updated":
            return trn("Brought {count} game up to date.", "Brought {count} games up to date.", count)
        case "known":
            return trn("{count} game was here already.", "{count} games were here already.", count)
        case "restored":
            return trn("Restored {count} game.", "Restored {count} games.", count)
        case "still deleted":
            return trn("{count} deleted game stays deleted.", "{count} deleted games stay deleted.", count)
        case "both kept":
            return trn(
                "{count} game differs from the one here, so both versions are kept.",
                "{count} games differ from those here, so both versions of each are kept.",
                count,
            )
        case "earlier set aside":
            return trn(
                "{count} game had two versions. The later is kept, and the earlier is among the deleted games.",
                "{count} games had two versions. The later are kept, and the earlier are among the deleted games.",
                count,
            )
        case "deleted":
            return trn(
                "{count} game was deleted on the other device, and so here too. You can restore it.",
                "{count} games were deleted on the other device, and so here too. You can restore them.",
                count,
            )
        case "changed but deleted":
            return trn(
                "{count} game that you deleted has changed on the other device. Restore it to see the change.",
                "{count} games that you deleted have changed on the other device. Restore them to see the changes.",
                count,
            )
