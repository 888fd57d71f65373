"""A made-up language: English in Cyrillic letters. Any Latin word on a screen in it has missed the catalogue."""

import re
from string import ascii_letters

from tools import translations

CODE = "bg"  # A browser writes dates for this code in Cyrillic too.
_LETTERS = str.maketrans(ascii_letters, "".join(chr(ord(first) + step) for first in "аА" for step in range(26)))
# What is the same in every language.
_NAMES = re.compile(
    r"""ginreplay(?:\ (?:drill|hint|train)\ .*)?  # Commands to paste.
    | \S*\.(?:txt|csv|html|zip|png|webm)\b | --[a-z-]+ | (?:two|three)-jokers | \b(?:[2-9TJQKA]|10)[shdc]\b""",
    re.VERBOSE,
)


def made_up(english):
    return re.sub(
        r"\{.*?\}|[a-zA-Z]+", lambda part: part[0] if "{" in part[0] else part[0].translate(_LETTERS), english
    )


def add_to(folder):
    """As a translator would: begin the file, fill it in, and build."""
    file = folder / CODE / "ginreplay.po"
    translations.update(file, translations.sentences_in_code())
    catalogue = translations.read(file)
    for message in catalogue:
        if message.id:
            message.string = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
    translations.write(file, catalogue)
    translations.compile_all(folder)
    return folder


def latin_words(text):
    return set(re.findall("[a-zA-Z][a-zA-Z_-]+", _NAMES.sub("", text)))
