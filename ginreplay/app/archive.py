"""Export and Import."""

import io
import time

from pydantic import Base64Bytes

from ginreplay.app.games import File
from ginreplay.app.library import Library
from ginreplay.app.messages import Done, RefusedError, Reply, Request
from ginreplay.language import tr
from ginreplay.logs.files import LARGEST_FILE
from ginreplay.practice import archive


class Backup(File):
    states: list[str]
    warnings: list[str]


class Export(Request):
    def answer(self, library: Library) -> Backup:
        data, states, warnings = archive.export()
        if len(data) > LARGEST_FILE:  # The app could not import it.
            message = tr("your games make an export of more than {size} MB", size=LARGEST_FILE // 2**20)
            raise RefusedError(message, tr("erase some, or use 'ginreplay export'"))
        file = File.of(time.strftime("ginreplay-%Y-%m-%d.zip"), data)
        return Backup(name=file.name, data=file.data, states=states, warnings=warnings)


class MarkBackedUp(Request):
    """The export with these `states` has left the browser. The player may cancel before then."""

    states: list[str]

    def answer(self, library: Library) -> Done:
        archive.mark_backed_up(self.states)
        return Done()


class Imported(Reply):
    message: str
    warnings: list[str]


class Import(Request):
    data: Base64Bytes

    def answer(self, library: Library) -> Imported:
        report = archive.import_export(io.BytesIO(self.data))
        return Imported(message=report.summary(), warnings=report.failures + report.warnings)


REQUESTS = {"export": Export, "backed-up": MarkBackedUp, "import": Import}
