"""A score as it is written, and which of its numbers is whose."""

import re

from ginreplay.game.rules import Score, Side
from ginreplay.language import template, tr
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.words import any_of, fold, without_emoji

# you 39, joker 0
_SCORE = re.compile(r"([^0-9]*)([0-9]{1,9})(?:\.0+)?(?![.0-9])([^0-9]+)([0-9]{1,9})(?:\.0+)?([^0-9]*)")
_MEND = template("write the player's points, then the Joker's: 39-0")
_NAMES: dict[Side, str] = {
    "player": "you your yours me my mine i myself self player human us we 自分 私 僕 俺 あなた プレイヤー プレーヤー",
    "joker": "joker jokers opponent opponents opp computer cpu bot ai dealer them 相手 ジョーカー コンピュータ 敵 🤖",
}
_SIDES = {name: side for side, names in _NAMES.items() for name in names.split()}
_IDLE = ("the", "to", "vs", "v", "versus", "and", "x", "s", "is", "now", "score", "total", "point", "points", "pts")
_IDLE_JAPANESE = ("対", "点", "ー", "は", "が", "の", "合計")
_JAPANESE = any_of(word for word in (*_SIDES, *_IDLE_JAPANESE) if not word.isascii())
_WORD = re.compile(rf"{_JAPANESE}|[🌀-🫿]|(?:(?!{_JAPANESE})[^\W\d_])+")
_USUAL_TARGET = 100


class UnclearScoreError(LogError):
    """A score whose words may change its meaning. `likeliest` is the best guess."""

    def __init__(self, text: str, likeliest: Score) -> None:
        super().__init__(
            tr("{word} does not make clear whose points are whose", word=quoted(text)), mend=tr(_MEND), word=text
        )
        self.likeliest = likeliest


def parse_score(text: str, player: str = "") -> Score:
    """A score such as `39-0`: the player's points first, unless the sides are named."""
    text, folded, player = text.strip(), without_emoji(fold(text)), fold(player)
    if re.search(r"[^\W\d]", player) and _SIDES.get(player) != "joker":
        folded = re.sub(rf"(?<![a-z]){re.escape(player)}(?![a-z])", " you ", folded).strip()
    found = _SCORE.fullmatch(folded)
    if not found or found[1].endswith("-") or re.search(r"[^\W点]-$|[-:,]\s+-$|月", found[3]):
        raise LogError(tr("{word} is not a score", word=quoted(text)), mend=tr(_MEND), word=text)
    as_written = Score(int(found[2]), int(found[4]))
    swapped = Score(as_written.joker, as_written.player)
    own_names = re.findall(r"\w+", player)
    before, between, after = (_sides(found[group], own_names) for group in (1, 3, 5))
    first = _first_side(before, between, after, as_written)
    out_of_target = found[3].strip() == "/" and as_written.joker == _USUAL_TARGET  # 40/100
    mistyped = re.match(r"[a-z]\b", found[5])  # 90-9x
    if first is None or mistyped or (out_of_target and not (before or after)):
        joker_leads = "joker" in before or ("joker" in after and not before and as_written.lead > 0)
        raise UnclearScoreError(text, swapped if joker_leads else as_written)
    return as_written if first == "player" else swapped


def _sides(text: str, own_names: list[str]) -> list[Side | None]:
    """The sides that the words name, in order. None stands for words that are not known."""
    sides: list[Side | None] = []
    for word in _WORD.findall(text):
        side = _SIDES.get(word) or ("player" if word in own_names else None)
        if (side or word not in (*_IDLE, *_IDLE_JAPANESE)) and sides[-1:] != [side]:
            sides.append(side)
    if re.search(r"\b(?:my|your) opp", text):
        return ["joker" if side else None for side in sides[1:]] if len(sides) == 2 else [None]
    return sides


def _first_side(
    before: list[Side | None], between: list[Side | None], after: list[Side | None], numbers: Score
) -> Side | None:
    """Whose the first number is, or None if that is not clear."""
    match before, between, after:
        case [], [], []:
            return "player"
        case ["player"], [], []:
            return "player"
        case ["joker"], [], []:  # Joker 90-10
            return "joker" if numbers.lead > 0 else None
        case [], [], ["player"]:  # "To me" says who leads.
            return "player" if numbers.lead >= 0 else None
        case [], [], ["joker"]:
            return "player" if numbers.lead <= 0 else None
        case ([first], [second], []) | ([], [first], [second]):  # Any name will do, beside a side that is known.
            if first is None and second:
                return "joker" if second == "player" else "player"
            return first if first != second else None
    named = [*before, *between, *after]
    return named[0] if named in (["player", "joker"], ["joker", "player"]) else None
