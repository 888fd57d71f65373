"""From bytes to text. A file that is not Unicode does not name its encoding, so its words must tell."""

import codecs
import re
from functools import cache
from typing import NamedTuple

SNIFFED = 4096  # Bytes at the start of a file that tell what kind it is.
SHIFT_JIS, WESTERN = "cp932", "cp1252"
NAMES = {SHIFT_JIS: "Shift-JIS", WESTERN: "Windows-1252"}

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Windows-1252 read as Shift-JIS gives stray kanji and half-width kana, but no other kana, symbol or label.
_SURELY_JAPANESE = re.compile("[\u2010-\u30ff\uff01-\uff5e]|[\uff66-\uff9f]{4}|[手場捨山]札|名前|日付|得点|点数")
_KANJI = re.compile("[\u4e00-\u9fff\uf900-\ufaff]+")
_LATIN = re.compile("[A-Za-z]")
# No Western word has three letters in a row like this, but Russian, Greek or Korean read as Western does.
_SOME_OTHER_SCRIPT = re.compile("[\xa1-\xff]{3}|\ufffd")


class Decoded(NamedTuple):
    text: str
    encoding: str | None
    """The codec's name, or None for logs in different encodings that were joined."""
    guessed: str = ""
    """The codec's name, if another could be right."""


def decode_text(data: bytes) -> Decoded:
    """The text in UTF-8, UTF-16, UTF-32, Shift-JIS or Windows-1252. A byte-order mark stays in it."""
    if encoding := _wide_encoding(data):
        return Decoded(data.decode(encoding, "replace"), encoding)
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        pass
    # Logs that were joined may differ in encoding, so the lines that are good UTF-8 stay so.
    lines = data.splitlines(keepends=True)
    unicode_lines = {line for line in lines if _is_unicode(line)}
    encoding, sure = _legacy_encoding(b"".join(line for line in lines if line not in unicode_lines))
    text = "".join(line.decode("utf-8" if line in unicode_lines else encoding, "replace") for line in lines)
    return Decoded(text, None if unicode_lines else encoding, "" if sure else encoding)


def encode(text: str, encoding: str) -> bytes:
    """The bytes that Windows would save. Raises UnicodeEncodeError."""
    if encoding != SHIFT_JIS:
        return text.encode(encoding)
    return b"".join(_ibm_kanji().get(char) or char.encode(encoding) for char in text)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:SNIFFED]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 4:  # UTF-16 with no mark: most high bytes are zero.
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_unicode(line: bytes) -> bool:
    """Whether the line is UTF-8, and more than ASCII."""
    return not line.isascii() and line.decode(errors="ignore").encode() == line


def _legacy_encoding(data: bytes) -> tuple[str, bool]:
    """Shift-JIS or Windows-1252, and whether that is sure."""
    japanese, western = data.decode(SHIFT_JIS, "replace"), data.decode(WESTERN, "replace")
    faults = japanese.count("\ufffd")
    if len(_SURELY_JAPANESE.findall(japanese)) > faults:
        return SHIFT_JIS, True
    if faults:
        return WESTERN, not _SOME_OTHER_SCRIPT.search(western)
    if "\ufffd" in western:
        return SHIFT_JIS, True
    words = list(_KANJI.finditer(japanese))
    mostly_japanese = 2 * sum(map(_is_japanese_word, words)) > len(words)
    return SHIFT_JIS if mostly_japanese else WESTERN, False


def _is_japanese_word(kanji: re.Match[str]) -> bool:
    """An accent or a curly quote swallows the next letter, and leaves a kanji in the middle of a Latin word."""
    text, (start, end) = kanji.string, kanji.span()
    touches_latin = _LATIN.search(text[max(0, start - 1) : start] + text[end : end + 1])
    if len(kanji[0]) > 1:
        return len(kanji[0]) > 2 or not touches_latin
    return not touches_latin and not re.fullmatch(rb"[\xe0-\xff][a-z]", encode(kanji[0], SHIFT_JIS))  # ça, él


@cache
def _ibm_kanji() -> dict[str, bytes]:
    """Kanji such as 髙 and 﨑 have two codes. Python writes the one in NEC's rows, and Windows the one in IBM's."""
    codes = (bytes([lead, trail]) for lead in (0xFA, 0xFB, 0xFC) for trail in range(0x40, 0xFD))
    chars = {code.decode(SHIFT_JIS, "replace"): code for code in codes}
    return {char: code for char, code in chars.items() if char.encode(SHIFT_JIS, "replace")[0] in (0xED, 0xEE)}
