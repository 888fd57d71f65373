"""From files, folders and standard input to text, however it was saved."""

import re
import sys
from pathlib import Path
from typing import BinaryIO

from ginreplay.language import template, tr
from ginreplay.logs.encodings import NAMES, Decoded, decode_text
from ginreplay.logs.problems import LogError, NoLogError, UnreadableError, perhaps

LARGEST_FILE = 64 * 2**20  # Bytes: about 150,000 rounds of text.
LONGEST_LINE = 100_000  # Characters: room for every column that a spreadsheet can save.
STANDARD_INPUT = "-"

SNIFFED = 4096  # Bytes at the start of a file that tell what kind it is.
_PIECE = 2**18  # Bytes read at a time.
_SAVE_AS = template("save it as plain text or CSV")
# The first bytes of a picture, of MP4, MOV and HEIC, and of WebM.
_RECORDING = (
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*"
    rb"|\0...(?:ftyp|moov|mdat|wide)|\x1a\x45\xdf\xa3"
)
_NOT_TEXT = [
    (
        _RECORDING,
        template("this is a picture or a video, not a log"),
        template("to read a screenshot or a recording, give its file by name"),
    ),
    (rb"%PDF-", template("this is a PDF file, not a log"), _SAVE_AS),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", template("this is a workbook, a document or an archive, not a log"), _SAVE_AS),
    (rb"\{\\rtf", template("this is rich text, not plain text"), _SAVE_AS),
    (
        rb"(?i)\s*<(?:!doctype html|html)",
        template("this is a web page, not a log"),
        template("type the game in as a text log"),
    ),
]
_DEAL = re.compile("(?i)hand|holding|手札")
LINE_END = re.compile("\r\r?\n|[\n\r\x85\u2028\u2029]")


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for "-". Raises LogError."""
    return decode(read_bytes(path))


def read_bytes(path: str | Path) -> bytes:
    """The same, not yet decoded."""
    try:
        if str(path) == STANDARD_INPUT:
            data = _read_to_the_limit(sys.stdin.buffer) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = _read_to_the_limit(file)
    except FileNotFoundError:
        raise UnreadableError(_no_such_file(Path(path))) from None
    except (OSError, ValueError) as error:
        if is_folder(path):
            raise LogError(tr("this is a folder, not a log"), mend=tr("name one file in it")) from None
        raise UnreadableError(
            tr("it cannot be read: {cause}", cause=getattr(error, "strerror", None) or error)
        ) from None
    return data


def is_recording(path: str | Path) -> bool:
    """Whether the path is a file with a video or a picture. A pipe is not looked into, as that would empty it."""
    try:
        if str(path) == STANDARD_INPUT or not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return bool(re.match(_RECORDING, file.read(SNIFFED), re.DOTALL))
    except (OSError, ValueError):
        return False


def _read_to_the_limit(file: BinaryIO) -> bytes:
    """In pieces, since one read would reserve memory for the largest log, and a browser never gives that back."""
    data = bytearray()
    while len(data) <= LARGEST_FILE and (piece := file.read(_PIECE)):
        data += piece
        if len(piece) < _PIECE:  # The end. A terminal would wait for a second Ctrl-D.
            break
    return bytes(data)


def decode(data: bytes) -> str:
    """The text of a log, in any encoding. Raises LogError if the bytes are no text, or too many."""
    return decode_with_encoding(data).text


def decode_with_encoding(data: bytes) -> Decoded:
    """The same, with the encoding that was found."""
    for pattern, message, mend in _NOT_TEXT:
        if re.match(pattern, data[:SNIFFED], re.DOTALL):
            raise NoLogError(tr(message), mend=tr(mend))
    if len(data) > LARGEST_FILE:
        raise LogError(
            tr("it is larger than the limit of {limit} MB", limit=LARGEST_FILE // 2**20),
            mend=tr("split it into several logs"),
        )
    decoded = decode_text(data)
    text = decoded.text.removeprefix("\ufeff").rstrip("\0\x1a")  # Old programs pad a file, or end it with Ctrl-Z.
    if "\0" in text[:SNIFFED] and not _DEAL.search(text[:SNIFFED]):
        raise NoLogError(tr("this is not a text file"), mend=tr(_SAVE_AS))
    return decoded._replace(text=text)


def guess_warning(decoded: Decoded) -> LogError | None:
    """If the encoding is a guess, a warning on the first line that depends on it."""
    first = re.search(r"[^\0-\x7f]+", decoded.text) if decoded.guessed else None
    if not first:
        return None
    line = len(LINE_END.findall(decoded.text, 0, first.start())) + 1
    message = tr("the file does not name its encoding, and {encoding} is a guess", encoding=NAMES[decoded.encoding])
    mend = tr("if this line is garbled, save the file as UTF-8")
    return LogError(message, line, mend=mend, word=first[0], level="warning")


def split_lines(text: str) -> list[str]:
    """The lines of a text or CSV log. Raises LogError if one is too long."""
    lines = LINE_END.split(text)
    if max(map(len, lines)) > LONGEST_LINE:
        number = next(number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE)
        kind = LogError if _DEAL.search(text) else NoLogError
        raise kind(tr("this line is longer than the limit of {limit} characters", limit=f"{LONGEST_LINE:,}"), number)
    return lines


def is_folder(path: str | Path) -> bool:
    try:
        return Path(path).is_dir()
    except (OSError, ValueError):
        return False


def _no_such_file(path: Path) -> str:
    message = tr("there is no such file or folder")
    try:
        return perhaps(message, path.name, (other.name for other in path.parent.iterdir()))
    except OSError:
        return message
