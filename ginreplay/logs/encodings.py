"""From bytes to text, and back in the same encoding."""

import re
from contextlib import suppress
from typing import NamedTuple

from ginreplay.language import tr
from ginreplay.logs.problems import LogError

SHIFT_JIS, WESTERN = "cp932", "cp1252"
NAMES = {SHIFT_JIS: "Shift-JIS", WESTERN: "Windows-1252"}

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", *NAMES)
_MARK = "\ufeff"
_GAP = re.compile(rb"[\0-?]+")  # Spaces, punctuation and digits, which are never half of a kanji.
# Kana, symbols and labels. Western text that is misread as Shift-JIS has none of them.
_SURELY_JAPANESE = re.compile("[\u2010-\u30ff\uff01-\uff5e]|[手場捨山]札|名前|日付|得点|点数")


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False


def decode_text(data: bytes) -> Decoded:
    """The text, with its byte-order mark if it has one."""
    wide = b"\0" in data.rstrip(b"\0")
    if not wide:
        with suppress(UnicodeDecodeError):  # Most logs are UTF-8, and need not wait 0.2 s for chardet to load.
            return Decoded(data.decode(), "utf-8")
        # chardet takes Japanese for Western where the same few words come again and again, as they do in a log.
        if _SURELY_JAPANESE.search(text := data.decode(SHIFT_JIS, "replace")):
            return Decoded(text, SHIFT_JIS)
    import chardet

    # Card codes would outweigh a name of two kanji, so it sees only the other words.
    sample = data if wide else b" ".join(dict.fromkeys(word for word in _GAP.split(data) if not word.isascii()))
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"
    if encoding in ("utf-16", "utf-32"):  # Name the byte order, so that the file is written back as it was.
        encoding += "-le" if data[0] == 0xFF else "-be"
    text = data.decode(encoding := encoding.removesuffix("-sig"), "replace")
    return Decoded(text, encoding, guessed=encoding in NAMES)


def encoded_like(data: bytes, text: str) -> bytes:
    """The text in the encoding of the data. Raises LogError if either does not fit that encoding."""
    old, encoding, _ = decode_text(data)
    try:
        data.decode(encoding)
        if encoding != SHIFT_JIS:
            return ((_MARK if old.startswith(_MARK) else "") + text).encode(encoding)
        # Shift-JIS has two codes for kanji such as 髙, so lines that are unchanged keep their own bytes.
        own = {line.decode(encoding): line for line in data.splitlines()}
        return b"".join(own.get(part) or part.encode(encoding) for part in re.split("([\r\n]+)", text))
    except UnicodeError:
        message = tr("this cannot be written in the log's encoding, {encoding}", encoding=NAMES.get(encoding, encoding))
        raise LogError(message, mend=tr("use plain letters, or save the log as UTF-8")) from None
