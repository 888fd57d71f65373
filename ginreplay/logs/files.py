"""From files, folders and standard input to text, however it was saved."""

import codecs
import re
import sys
from pathlib import Path

from ginreplay.logs.problems import LogError, NoLogError, perhaps

LARGEST_FILE = 64 * 2**20  # Bytes: about 150,000 rounds of text.
LONGEST_LINE = 100_000  # Characters: room for every column that a spreadsheet can save.
STANDARD_INPUT = "-"
SNIFFED = 4096  # Bytes at the start of a file that tell what kind it is.

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAVE_AS = "save it as plain text or CSV"
_NOT_TEXT = [
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(?:hei|mif|avi)",
        "this is a picture, not a log",
        "ginreplay cannot read screenshots: type the game in, or use 'ginreplay record'",
    ),
    (rb"%PDF-", "this is a PDF file, not a log", _SAVE_AS),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "this is a workbook, a document or an archive, not a log", _SAVE_AS),
    (rb"\{\\rtf", "this is rich text, not plain text", _SAVE_AS),
    (rb"(?i)\s*<(?:!doctype html|html)", "this is a web page, not a log", "type the game in as a text log"),
]
# Windows-1252 read as Shift-JIS gives stray kanji and half-width kana, but none of these.
_JAPANESE = re.compile("[\u3000-\u30ff\uff01-\uff5e]|[\uff66-\uff9f]{4}|[手場]札")
LINE_END = re.compile("\r\r?\n|[\n\r\x85\u2028\u2029]")


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for "-". Raises LogError."""
    try:
        if str(path) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""
        else:
            _check_size(Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise LogError(f"there is no such file or folder{_similar(Path(path))}") from None
    except (OSError, ValueError) as error:
        if isinstance(error, LogError):
            raise
        if isinstance(error, OSError) and is_folder(path):
            raise LogError("this is a folder, not a log", mend="name one file in it") from None
        raise LogError(f"it cannot be read: {getattr(error, 'strerror', None) or error}") from None
    _check_size(len(data))
    return decode(data)


def decode(data: bytes) -> str:
    """The text in the bytes: UTF-8, UTF-16, UTF-32, Shift-JIS or Windows-1252."""
    start = data[:SNIFFED]
    for pattern, message, mend in _NOT_TEXT:
        if re.match(pattern, start, re.DOTALL):
            raise NoLogError(message, mend=mend)
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    even, odd = start[::2].count(0), start[1::2].count(0)
    if not encoding and abs(even - odd) > len(start) // 4:  # UTF-16 with no mark: most high bytes are zero.
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    text = data.decode(encoding, "replace") if encoding else _decode_bytes(data)
    text = text.removeprefix("\ufeff").rstrip("\0\x1a")  # Old programs pad a file, or end it with Ctrl-Z.
    if "\0" in text[:SNIFFED] and not re.search("(?i)hand|手札", text[:SNIFFED]):
        raise NoLogError("this is not a text file", mend=_SAVE_AS)
    return text


def split_lines(text: str) -> list[str]:
    """The lines of a text or CSV log. Raises LogError if one is too long."""
    lines = LINE_END.split(text)
    if max(map(len, lines)) > LONGEST_LINE:
        number = next(number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE)
        kind = LogError if re.search("(?i)hand|手札", text) else NoLogError
        raise kind(f"this line is longer than the limit of {LONGEST_LINE:,} characters", number)
    return lines


def _decode_bytes(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # Logs that were joined may differ in encoding, so the lines that are good UTF-8 stay so.
    lines = data.splitlines(keepends=True)
    others = b"".join(line for line in lines if not _is_utf8(line))
    as_japanese = others.decode("cp932", "replace")
    japanese = len(_JAPANESE.findall(as_japanese)) > as_japanese.count("\ufffd")
    encoding = "cp932" if japanese else "cp1252"
    return "".join(line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines)


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or line.decode(errors="ignore").encode() == line


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise LogError(f"it is larger than the limit of {LARGEST_FILE // 2**20} MB", mend="split it into several logs")


def is_folder(path: str | Path) -> bool:
    try:
        return Path(path).is_dir()
    except OSError:
        return False


def _similar(path: Path) -> str:
    try:
        return perhaps(path.name, (other.name for other in path.parent.iterdir()))
    except OSError:
        return ""
