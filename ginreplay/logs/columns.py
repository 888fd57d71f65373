"""The columns of a table of turns, in a CSV log or in Markdown: what a heading names, and the turn in a row."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ginreplay.game.cards import JOKER
from ginreplay.language import tr, trn
from ginreplay.logs.cards import cards_in
from ginreplay.logs.grammar import ParsedStep, ParsedTurn, parse_turn
from ginreplay.logs.labels import SCORE_KINDS, kind_of
from ginreplay.logs.problems import LogError, perhaps, quoted
from ginreplay.logs.records import plain_note
from ginreplay.logs.sentences import OPPONENT
from ginreplay.logs.words import WORDS, fold, without_emoji

MOVE_COLUMNS = ("draw", "discard", "knock", "gin", "assisted")
BLANK = re.compile(r"[-:\s]*|n/?a|#n/a|nan|null|none", re.IGNORECASE)  # An empty cell, such as - or N/A.

_HEADINGS = {
    "turn": "turn turn_no turn_number move no ターン 巡 巡目 手番",
    "result": "result results ending end outcome finish round_result end_of_round how_it_ended 結果 終了 終わり"
    " 終わり方 終局 決着 上がり あがり アガリ",
    "notes": "notes note comment comments remark remarks memo メモ 備考 コメント 注",
    "match": "match 試合 マッチ",
}
_COLUMNS = {word.replace("_", ""): column for column, words in _HEADINGS.items() for word in words.split()}
_TICKS = "x✓✔☑✅○〇◯⭕"
_YES = ("true", "yes", "y", "1", "1.0", *_TICKS, "はい", "wahr", "vrai", "verdadero")
_NO = ("", "false", "no", "n", "0", "0.0", "-", "☐", "×", "いいえ", "falsch", "faux", "falso")
_TOTAL = re.compile(  # The heading of a row that sums the others up.
    r"\W*(?:(?:grand |sub ?-?|round |match )?totals?|sums?|summary|average|avg|mean|overall|gesamt|summe)\b"
    r"|\W*(?:(?:tot|max|min|all rounds)\b|[合小総累集]\s*計|計$|σ$|平\s*均|最[大小高低]|トータル)"
)
_MOVE_WORDS = ("joker", "forgotten", "knock", "gin")
_UNDERCUT = ("undercut", "アンダーカット")


@lru_cache(maxsize=4096)
def column_of(heading: str) -> str:
    """What the column under a heading holds, or nothing."""
    folded = without_emoji(fold(heading))
    if folded == "#":
        return "turn"
    name = re.sub(r"""[#"*:.]|\([^(]*\)|\bcard\b(?<!up card)""", "", folded).strip(" \t\n_'")
    if label := kind_of(name):
        order = re.search(r"\(([^(]*)\)", folded)
        joker_first = order and (OPPONENT.match(order[1]) or order[1].startswith(("joker", "ジョーカー")))
        return "" if label in SCORE_KINDS and joker_first else label
    verb = re.sub("(?:カード|札)$", "", re.split("/|・| or ", name)[0].strip(" ?"))
    kind, _ = WORDS.get(verb, ("", ""))
    if kind == "gin" and verb != name.strip(" ?"):  # Gin/knock
        return "knock"
    return kind if kind in MOVE_COLUMNS else _COLUMNS.get(re.sub(r"[\s_-]", "", name), "")


def columns_of(header: list[str]) -> list[str]:
    """What each column holds. Beside a column with the usual name, one with another word for it is not used."""
    names = [re.sub(r"[\s-]", "_", fold(heading)) for heading in header]
    usual = set(names)
    columns: list[str] = []
    for heading, name in zip(header, names, strict=True):
        column = column_of(heading)
        second_name = column != name and column in usual
        columns.append("" if second_name or (column in _HEADINGS and column in columns) else column)
    return columns


def check_header(header: list[str], columns: list[str], known: Iterable[str]) -> LogError | None:
    """One warning for all the columns that are not used. Raises LogError if two columns hold the same thing."""
    counts = Counter(columns)
    for heading, column in zip(header, columns, strict=True):
        if column and counts[column] > 1:
            raise LogError(
                tr("two columns are called {column}", column=column), mend=tr("rename one of them"), word=heading
            )
    unused = [heading for heading, column in zip(header, columns, strict=True) if heading and not column]
    if not unused:
        return None
    absent = [column for column in known if column not in columns]
    names = ", ".join(map(quoted, unused))
    message = trn("the column {names} is not used", "the columns {names} are not used", len(unused), names=names)
    hinted = (perhaps(message, fold(heading), absent) for heading in unused[:10])
    message = next((each for each in hinted if each != message), message)
    mend = tr("if a column holds a move, an ending or a count, rename it: draw, discard, knock or joker_deadwood")
    return LogError(message, mend=mend, word=unused[0], level="warning")


def turn_in(cells: Mapping[str, str]) -> ParsedTurn:
    """The turn in a row, given by column. Raises LogError."""
    turn = _turn(*(cells.get(column, "") for column in MOVE_COLUMNS))
    if "turn" not in cells and "notes" not in cells:
        return turn
    number = re.fullmatch(r"\D*(\d{1,9})(?:\.0)?\D*", fold(cells.get("turn", "")))
    return turn._replace(note=plain_note(cells.get("notes", "")), number=int(number[1]) if number else None)


def is_total(row: list[str], player: str | None = None) -> bool:
    """Whether a row sums the others up. It names no card, and the `player` of the row above may be called Max."""
    heading = next(filter(None, row), "")
    if heading == player or not _TOTAL.match(fold(heading)):
        return False
    return not any(cards_in(cell) or WORDS.get(fold(cell), ("",))[0] in _MOVE_WORDS for cell in row)


def ending_in(cell: str) -> ParsedStep | None:
    """The last step of a round, if the cell of a result column names it."""
    folded = without_emoji(fold(cell))
    if folded in _UNDERCUT:
        return ParsedStep("knock")
    try:
        steps = parse_turn(folded).steps
    except LogError:
        return None
    return steps[0] if steps in ((ParsedStep("knock"),), (ParsedStep("gin"),), (ParsedStep("draw", JOKER),)) else None


@lru_cache(maxsize=1 << 14)
def _turn(*cells: str) -> ParsedTurn:
    draw, discard, knock, gin, assisted = (without_emoji(cell).removesuffix(".") or cell for cell in map(fold, cells))
    drawn = _drawn(draw) if draw else ParsedTurn(())
    steps = list(drawn.steps)
    if not BLANK.fullmatch(discard):
        steps += _discarded(discard)
    elif steps and discard.startswith("-") and steps[-1].card != JOKER:
        steps.append(ParsedStep("discard"))
    ending = []
    if WORDS.get(knock.rstrip("!")) == ("gin", "") or _ticked(gin, "gin"):
        ending = [ParsedStep("gin")]
    elif knock in (*_UNDERCUT, "k") or _ticked(knock, "knock"):
        ending = [ParsedStep("knock")]
    if ending and steps and steps[-1].verb in ("knock", "gin"):
        ending = [ParsedStep("gin")] if ParsedStep("gin") in (steps.pop(), *ending) else ending
    return ParsedTurn((*steps, *ending), _ticked(assisted, "assisted"), nth_joker=drawn.nth_joker)


def _drawn(cell: str) -> ParsedTurn:
    turn = parse_turn("take" if kind_of(cell) == "upcard" else cell)
    if len(turn.steps) != 1 or turn.steps[0].verb not in ("take", "draw", "bare") or turn.assisted:
        raise LogError(tr("the draw column takes one card, not {word}", word=quoted(cell)), word=cell)
    step = turn.steps[0]
    return turn._replace(steps=(ParsedStep("draw", step.card) if step.verb == "bare" else step,))


def _discarded(cell: str) -> tuple[ParsedStep, ...]:
    turn = parse_turn(f"discard {cell.removeprefix('discard')}")
    verbs = [step.verb for step in turn.steps]
    if turn.assisted or verbs not in (["discard"], ["discard", "knock"], ["discard", "gin"]):
        raise LogError(tr("the discard column takes one card, not {word}", word=quoted(cell)), word=cell)
    return turn.steps


def _ticked(cell: str, column: str) -> bool:
    if cell not in _NO and cell not in _YES and WORDS.get(cell.rstrip("!")) != (column, ""):
        mend = tr("write {words}, TRUE, FALSE or nothing", words="knock, gin" if column == "knock" else column)
        raise LogError(
            tr("{word} does not belong in the {column} column", word=quoted(cell), column=column), mend=mend, word=cell
        )
    return cell not in _NO
