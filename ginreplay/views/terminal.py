"""A console that shows any text as text, and the pieces that terminal views share."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple, TextIO, cast

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.containers import Lines
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

from ginreplay.game.cards import SUIT_SYMBOLS, SUITS, Card, names
from ginreplay.game.melds import best_melds
from ginreplay.logs import harmless

WIDEST = 100  # Longer lines are hard to read.
SEVERITY_STYLES = {"info": "cyan", "inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "red"}
BARS = "▁▂▃▄▅▆▇█"
# Each stand-in is as wide as its symbol, so tables stay aligned. +/- is wider, but a column has it in every row.
TO_ASCII: dict[int, int | str] = {ord("±"): "+/-"} | str.maketrans(
    SUIT_SYMBOLS + "·─━╸╺→…" + BARS, SUITS + "|---->." + "_.-=+*%#"
)
_KANA_OR_KANJI = re.compile("[ぁ-ヿ一-鿿]")
# A figure, a card, a word in katakana or any one letter, with the marks that may not be parted from it: （-12.5）、
_UNBROKEN = re.compile(r"[（「]*(?:[!-~♠♥♦♣]+|[ァ-ー]+|.)[、。）」：？！ゃゅょっ]* *")


class _Encodable:
    """A stream that never fails on a character, and drops the padding at the ends of lines."""

    def __init__(self, stream: TextIO, ascii: bool) -> None:
        self._stream, self._encoding = stream, stream.encoding or "utf-8"
        self._ascii = ascii or "?" in SUIT_SYMBOLS.encode(self._encoding, "replace").decode(self._encoding)

    def write(self, text: str) -> int:
        text = re.sub(r"(?<! ) +\n", "\n", text.translate(TO_ASCII) if self._ascii else text)
        return self._stream.write(text.encode(self._encoding, "backslashreplace").decode(self._encoding))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class Terminal(Console):
    def __init__(self, stream: TextIO, ascii: bool = False) -> None:
        file = cast(IO[str], _Encodable(stream, ascii))
        # On Windows, rich would take a file or a pipe for an old console, and colour it by calls that cannot reach it.
        legacy = None if stream.isatty() else False
        super().__init__(file=file, markup=False, highlight=False, emoji=False, legacy_windows=legacy)
        self.width = min(self.width, WIDEST)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Pasteable(NamedTuple):
    """A command, which must stay on one line however long it is."""

    line: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        yield Segment(f"{harmless(self.line)}\n")


class _Unspaced(Text):
    """Text such as Japanese. rich would break it only at its few spaces, or else in the middle of a number."""

    def wrap(self, console: Console, width: int, **options: Any) -> Lines:
        breaks = [0]
        for unit in _UNBROKEN.finditer(self.plain):
            if unit.start() > breaks[-1] and cell_len(self.plain[breaks[-1] : unit.end()].rstrip()) > width:
                breaks.append(unit.start())
        return Lines(line for part in self.divide(breaks[1:]) for line in part.wrap(console, width, **options))


def text(words: str, style: str = "") -> Text:
    """Words with red suits in red, and nothing in them that a terminal would obey."""
    shown = (_Unspaced if _KANA_OR_KANJI.search(words) else Text)(harmless(words), style)
    shown.highlight_regex(r"(?:10|[2-9AJQK])[♥♦]", "red")
    return shown


def hand_words(hand: Iterable[Card]) -> str:
    """`[A♠ 2♠ 3♠] [7♥ 7♦ 7♣] 5♦ Q♥`."""
    melds, loose, _ = best_melds(hand)
    return " ".join([*(f"[{names(meld)}]" for meld in melds), names(loose)]).strip()


def indented(renderable: RenderableType, by: int = 2) -> Padding:
    return Padding(renderable, (0, 0, 0, by))  # `Padding.indent` would measure it first, which is slow.


def labelled(rows: Iterable[tuple[str, str | Text]]) -> Table:
    """Labels beside words that wrap."""
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for label, words in rows:
        grid.add_row(text(label), text(words) if isinstance(words, str) else words)
    return grid


def table(*headers: str) -> Table:
    """A plain table. A header that starts with `>` has its column set to the right."""
    columns = [
        Column(name.removeprefix(">"), justify="right" if name.startswith(">") else "left", overflow="fold")
        for name in headers
    ]
    return Table(*columns, box=None, header_style="dim", pad_edge=False)
