"""The Reader protocol, and the choice of a reader by a log's content."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, runtime_checkable

from ginreplay.language import tr
from ginreplay.logs.csv_log import CsvReader
from ginreplay.logs.json_log import JsonReader
from ginreplay.logs.problems import LogError, NoLogError, check_error
from ginreplay.logs.records import RoundRecord
from ginreplay.logs.text_log import TextReader


@runtime_checkable
class Reader(Protocol):
    """Turns the text of one kind of log into rounds. It need not check the rules: the replay does."""

    @property
    def name(self) -> str:
        """What the format is called."""

    def recognises(self, text: str) -> bool:
        """Whether the text is in this reader's format."""

    def read(self, text: str) -> Iterable[RoundRecord | LogError]:
        """Each round, or the error that spoils it. Raising LogError gives up on the rest."""


BUILT_IN_READERS: tuple[Reader, ...] = (JsonReader(), CsvReader(), TextReader())


def format_of(text: str) -> str:
    """The name of a log's format: text, csv or json."""
    return next(reader.name for reader in BUILT_IN_READERS if reader.recognises(text))


def read_records(text: str, readers: Sequence[Reader] = ()) -> Iterator[RoundRecord | LogError]:
    """The rounds of a log as written, with its errors and warnings. `readers` are asked before the built-in ones."""
    try:
        if not text.lstrip("\ufeff").strip():
            raise NoLogError(tr("it is empty"))
        reader = next(reader for reader in (*readers, *BUILT_IN_READERS) if reader.recognises(text))
        for item in reader.read(text):
            if isinstance(item, LogError):
                check_error(item)
            yield item
    except LogError as error:
        check_error(error)
        yield error
