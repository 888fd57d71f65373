"""One file that holds all of a player's data, to keep or to carry to another device."""

import io
import os
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from ginreplay.app.games import File, save_new
from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.logs.files import LARGEST_FILE
from ginreplay.logs.matches import source_name
from ginreplay.practice.history import history_path, merge_history
from ginreplay.storage import saved_games
from ginreplay.verdicts.words import plural

LAYOUT = 1
_CONTENTS, _GAMES, _DRILLS = "ginreplay.json", "games", "drills.json"
_CLUTTER = (".DS_Store", "._")  # What macOS adds to a folder that it packs.
_MOST_FILES = 50_000  # Ten matches a day for over ten years.


class Contents(BaseModel):
    """What `ginreplay.json` says of the archive."""

    layout: int
    changed: dict[str, float] = Field(default_factory=dict)
    """When each file last changed, in seconds since 1970. It orders the games, and a zip's own times have no zone."""


class Export(Request):
    def answer(self, library: Library) -> File:
        contents, packed = Contents(layout=LAYOUT), io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in saved_games():
                name = f"{_GAMES}/{source_name(path.name)}"
                archive.writestr(name, path.read_bytes())
                contents.changed[name] = path.stat().st_mtime
            if history_path().exists():
                archive.writestr(_DRILLS, history_path().read_bytes())
            archive.writestr(_CONTENTS, contents.model_dump_json(indent=1))
        return File.of(time.strftime("ginreplay-%Y-%m-%d.zip"), packed.getvalue())


class Imported(Reply):
    told: str


class Import(Request):
    """Add an archive's games and drill answers. Nothing is replaced, and what is here already is not added again."""

    data: Base64Bytes

    def answer(self, library: Library) -> Imported:
        files = _unpack(self.data)
        games = list(_games(files, _contents(files)))
        if drills := dict(files).get(_DRILLS):
            merge_history(drills)
        here = {source_name(path.name): path.read_bytes() for path in saved_games()}
        copies = set(here.values())
        added = 0
        for game in games:
            has_gone_on = here.get(PurePosixPath(game.name).name, b"").startswith(game.data.rstrip())
            if game.data not in copies and not has_gone_on:
                os.utime(save_new(game.name, game.data), (game.changed, game.changed))
                added += 1
        told = f"Imported {plural(added, 'game')}{', and the drill history' if drills else ''}."
        if added < len(games):
            told += f" Already here: {len(games) - added}."
        return Imported(told=told)


class _Packed(NamedTuple):
    name: str
    data: bytes
    changed: float


def _unpack(data: bytes) -> list[tuple[str, bytes]]:
    """Every file's name and bytes. All are read before any is saved, so a damaged archive changes nothing."""
    too_large = RefusedError(f"this archive holds more than {LARGEST_FILE // 2**20} MB, or {_MOST_FILES:,} files")
    if len(data) > LARGEST_FILE:
        raise too_large
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            if len(entries) > _MOST_FILES or sum(entry.file_size for entry in entries) > LARGEST_FILE:
                raise too_large
            return [(entry.filename, _read(archive, entry)) for entry in entries]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise RefusedError("this is not a zip file, or it is damaged", "export it again") from None


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # An entry can lie about its size. Only these two methods stop unpacking at the size that is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _contents(files: list[tuple[str, bytes]]) -> Contents:
    try:
        contents = Contents.model_validate_json(dict(files).get(_CONTENTS, b""))
    except ValidationError:
        raise RefusedError("this archive was not exported by ginreplay", "unpack it, and open its logs") from None
    if contents.layout > LAYOUT:
        raise RefusedError("this archive is from a newer ginreplay", "update this one, or unpack it and open its logs")
    return contents


def _games(files: list[tuple[str, bytes]], contents: Contents) -> Iterator[_Packed]:
    now = time.time()
    for name, data in files:
        if name.startswith(f"{_GAMES}/") and not PurePosixPath(name).name.startswith(_CLUTTER):
            changed = contents.changed.get(name, now)
            yield _Packed(name, data, changed if 0 <= changed <= now else now)


REQUESTS = {"export": Export, "import": Import}
