"""Drawing a position: the piles, the cards gone and the hand. Colour only repeats what shapes and words say."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.text import Text

from ginreplay.game.cards import SUIT_SYMBOLS, SUITS, Card, card_of
from ginreplay.game.melds import deadwood, is_set
from ginreplay.game.moves import Move
from ginreplay.game.position import Position

CARD_KEYS = "1234567890-"
"""The keyboard's top row, a key for each of the eleven cards."""

Block = list[Text]
"""Rows of equal width."""

_FACE = 4  # Columns inside a card's frame: eleven cards in four groups then fit 80.
_CARD = _FACE + 2
_THIN, _THICK = "╭─╮│╰╯", "╔═╗║╚╝"
FRAMES_IN_ASCII = str.maketrans(_THIN + _THICK + "░└┘↑↓←", "+-+|++#=####" + ":++^v<")
_PAPER, _CHOSEN_PAPER, _RED, _BLACK = "#f6f3ea", "#ffe9a0", "#c01020", "#101010"
_FAINT, _RED_ON_FELT = "#8fb8a0", "#ffb0a8"


def clickable(key: str) -> Style:
    """A click on text in this style counts as that key."""
    return Style(meta={"key": key})


def in_order(position: Position) -> list[Card]:
    """The hand from left to right."""
    melds, loose, _ = position.melds
    return [card for group in (*melds, loose) for card in group]


def piles_view(position: Position) -> Text:
    top = position.upcard or next(reversed(position.discards), None)
    stock = _framed("░" * _FACE, f"{position.stock:^{_FACE}}", Style.parse("#e8eefc on #27408b"))
    joker = _framed("JO", " KER", Style.parse(f"bold #6a1b9a on {_PAPER}"))
    top_name = "Discard" if position.discards else "Upcard"
    jokers = _beside([joker if position.jokers_drawn else _empty(), _empty()])
    piles = [
        _captioned(stock, "Stock", "d"),
        _captioned(_card(top) if top else _empty(), top_name, "t"),
        _captioned(jokers, f"Jokers left: {position.jokers_left}"),
        _gone(position),
    ]
    return _joined(_beside(piles, gap=5))


def hand_view(position: Position, chosen: Card | None) -> Text:
    """The melds, then the loose cards. The chosen card stands a row higher, in a double frame."""
    melds, loose, _ = position.melds
    keys = dict(zip(in_order(position), CARD_KEYS, strict=False))
    groups = []
    for group in filter(None, (*melds, loose)):
        cards = _beside([_held(position, card, keys[card], card is chosen) for card in group])
        name = "loose" if group is loose else "set" if is_set(group) else "run"
        line = f" {name} ".center(len(cards[0]) - 2, "─")
        groups.append([*cards, Text(f"└{line}┘" if len(group) > 1 else name.center(_CARD), _FAINT)])
    return _joined(_beside(groups, gap=2))


def deadwood_view(position: Position, chosen: Card | None) -> Text:
    left = deadwood(position.kept(Move("discard", chosen)))
    without = f" without {chosen}" if chosen else ""
    limit = f" · you may knock at {position.rules.knock_limit} or less"
    return Text.assemble((f"Deadwood {left}", "bold"), without, (limit, _FAINT))


def _held(position: Position, card: Card, key: str, chosen: bool) -> Block:
    just_drawn = position.must_discard and card is position.hand[-1]
    face = _card(card, "new" if just_drawn else "", chosen)
    label = ""
    if position.must_discard:
        label = f"[{key}]" if chosen else key
    space = Text(" " * _CARD)
    rows = [*face, space] if chosen else [space, *face]
    return _on_click([*rows, Text(label.center(_CARD), "bold" if chosen else "")], key)


def _card(card: Card, note: str = "", chosen: bool = False) -> Block:
    ink = Style(color=_RED if card.suit in "hd" else _BLACK, bgcolor=_CHOSEN_PAPER if chosen else _PAPER, bold=True)
    return _framed(str(card), note.rjust(_FACE), ink, _THICK if chosen else _THIN)


def _empty() -> Block:
    return _framed("", "", Style(color=_FAINT))


def _framed(upper: str, lower: str, ink: Style, frame: str = _THIN) -> Block:
    left, across, right, side, bottom_left, bottom_right = tuple(frame)
    rows = [left + across * _FACE + right, *(f"{side}{face:{_FACE}}{side}" for face in (upper, lower))]
    return [Text.assemble((row, ink)) for row in (*rows, bottom_left + across * _FACE + bottom_right)]


def _captioned(block: Block, caption: str, key: str = "") -> Block:
    width = max(len(block[0]), len(caption))
    rows = [Text(caption), *block]
    for row in rows:
        row.align("center", width)
    return _on_click(rows, key)


def _gone(position: Position) -> Block:
    forgotten = f", and {position.forgotten} forgotten" if position.forgotten else ""
    rows = [Text(f"Cards gone: {len(position.discards)}{forgotten}")]
    for suit, symbol in zip(SUITS, SUIT_SYMBOLS, strict=True):
        ink = f"bold {_RED_ON_FELT}" if suit in "hd" else "bold"
        rows.append(row := Text.assemble((f"{symbol} ", ink)))
        for card in (card_of(rank, suit) for rank in range(1, 14)):
            rank = str(card)[:-1]
            if card in position.discards:
                row.append(f" {rank}", ink)
            else:
                row.append(" " + ".".rjust(len(rank)), _FAINT)
    rows[0].pad_right(len(rows[1]) - len(rows[0]))
    return rows


def _on_click(block: Block, key: str) -> Block:
    for row in block:
        row.stylize(clickable(key))
    return block


def _beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    return [Text(" " * gap).join(row) for row in zip(*blocks, strict=True)]


def _joined(rows: Iterable[Text]) -> Text:
    return Text("\n", no_wrap=True, overflow="crop").join(rows)
