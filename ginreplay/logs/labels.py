"""The labels of a text log, which also name the columns of a CSV log, and the values that follow them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ginreplay.language import template, tr
from ginreplay.logs.cards import parse_card, parse_cards
from ginreplay.logs.dates import parse_date
from ginreplay.logs.grammar import ParsedStep, ParsedTurn
from ginreplay.logs.problems import LogError, clauses, quoted
from ginreplay.logs.records import FORGOTTEN, plain_name
from ginreplay.logs.settings import PRESET, parse_number, parse_rules
from ginreplay.logs.sides import UnclearScoreError, parse_score
from ginreplay.logs.words import LABELS, WORDS, any_of, fold, scan, without_emoji

HOLDING_KINDS = ("holding", "gone", "stock", "jokers_drawn")
SCORE_KINDS = ("score", "start_score", "final_score")

_KINDS = {word.replace("_", ""): kind for kind, words in LABELS.items() for word in words.split()}
_LONGEST_LABEL = 30  # Characters, with room for spaces.
_GAPS = str.maketrans("", "", " \t_-*")
_WORD_END = re.compile(r"[a-z](?![a-z])|[^\x00-\x7f]")
_WORD_START = re.compile(r"(?<![a-z_'*])(?<!'s )(?:\*\*)?[^\W\d_]")

_NOTHING = ("", "-", "?", "??", "???", "n/a", "unknown", "不明")
_ROUND_NUMBER = re.compile(
    r"""(?:no\.?\ ?|\#)? ([0-9]{1,9}) (?:\.0)? (?:\ ?(?:of|/)\ ?\d+)?   # No. 2 of 5
        (?: [\s\W_]* | (?:\s*[-:(,.]|\s+(?=score)) (.*) )             # and perhaps a title""",
    re.VERBOSE,
)
_NUMBER_WORDS = {word: rank for word, (kind, rank) in WORDS.items() if kind == "rank" and rank in "A23456789T"}
_SCORE_IN_TITLE = re.compile(rf"\W*(?:{any_of(LABELS['score'].split())})\W*(.*?)[\s)\]=*-]*")  # (score 39-0)
# What a round's title or a name may hide: a figure, the rules, or the start of a match.
_HEADER_IN_TITLE = re.compile(r"\d|jokers|rules|match|game|ルール|試合")  # three jokers
_HEADER_IN_NAME = re.compile(rf"{PRESET.pattern}|(?<![a-z])score\W*\d|(?<=\W)round ?\d")  # aki, score 39-0
_TAKEN = any_of([*(word for word, (kind, _) in WORDS.items() if kind == "take"), "picked up"])
_DECLINED = any_of([*(word for word, (kind, _) in WORDS.items() if kind == "pass"), "not taken", "left", "取らない"])
_UPCARD_FATE = re.compile(  # 7c (declined)
    rf"(.{{1,40}}?)[\s(\[,;:→>-]{{0,9}}(?<![a-z])(?:i )?(?:({_TAKEN})|{_DECLINED})(?: it)?[)\].!]*"
)


class Entry(NamedTuple):
    """One thing that a log says. `value` is a LogError where it cannot be read.

    `kind` is a label, "turn", "warning" or "error". A line that is "unknown" or "mislabelled" is an error only inside
    a round.
    """

    kind: str
    value: Any
    line: int = 0


class Label(NamedTuple):
    kind: str
    has_colon: bool
    value: str


def kind_of(label: str) -> str:
    """What a folded label stands for, or nothing."""
    return _KINDS.get(label.translate(_GAPS), "")


def first_label(folded: str) -> Label | None:
    """The longest label that the text starts with."""
    folded = folded.removeprefix("the ")
    for word in reversed(list(_WORD_END.finditer(folded[: _LONGEST_LABEL + 1]))):
        if folded[0].isalpha() and (kind := kind_of(folded[: word.end()])):
            rest = folded[word.end() :]
            colon = re.match(r"(?: \d+)?\s*[:=]" if kind == "hand" else r"\s*[:=]", rest)
            return Label(kind, bool(colon), rest[colon.end() :] if colon else rest)
    return None


def label_starts(folded: str) -> Iterator[int]:
    """Where each label that has a colon starts."""
    for colon in re.finditer("[:=]", folded):
        for word in _WORD_START.finditer(folded, max(0, colon.start() - _LONGEST_LABEL), colon.start()):
            if kind_of(folded[word.start() : colon.start()]):
                yield word.start()
                break


def read_value(kind: str, text: str, player: str = "") -> tuple[Entry, ...]:
    """The entry for a label's value, then any that the words beside it bring. A blank value gives none."""
    text = text.strip()
    if kind != "player" and (plain := without_emoji(folded := fold(text))) != folded:
        text = plain
    if kind not in ("hand", "holding", "upcard", "round", "player") and fold(text) in _NOTHING:
        return ()
    try:
        return _entries(kind, text, player)
    except UnclearScoreError as error:
        score = error.likeliest
        read_as = tr("it is read as {player} for the player and {joker} for the Joker", **score._asdict())
        mend = clauses(read_as, error.mend)
        return Entry(kind, score), _warning(error.message, mend, text)
    except LogError as error:
        return (Entry(kind, error.at(None)),)


def _entries(kind: str, text: str, player: str) -> tuple[Entry, ...]:
    match kind:
        case "hand" | "holding":
            return (Entry(kind, parse_cards(text)),)
        case "gone":
            cards = () if fold(text) == "none" else parse_cards(text)
            return (Entry(kind, cards),) if cards else ()
        case "upcard":
            return _upcard(fold(text))
        case "round":
            return _round(fold(text), player)
        case "score" | "start_score" | "final_score":
            return (Entry(kind, parse_score(text, player)),)
        case "player":
            name = plain_name(_unquoted(text))
            return (Entry(kind, name), *_swallowed(kind, text)) if name else ()
        case "date":
            return Entry(kind, parse_date(text)), *_swallowed(kind, text)
        case "rules":
            return (Entry(kind, parse_rules(text)),)
    return (Entry(kind, parse_number(re.sub(r"(?:cards?|points?|pts|枚|点)\.?$", "", fold(text)))),)


def quoted_name(name: str) -> str:
    """A name as a Player line writes it: in quotation marks, if a part of it would be taken for a label."""
    return f'"{name}"' if _header_in(name) else name


def is_quoted_name(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] == '"' and bool(_header_in(text[1:-1]))


def _header_in(text: str) -> str:
    """The end of a text, from where it looks like a label, a score or the rules. Or nothing."""
    folded = fold(text)
    starts = [*label_starts(folded), *(found.start() for found in _HEADER_IN_NAME.finditer(folded))]
    return folded[min(starts) :].rstrip(")") if starts else ""


def _unquoted(text: str) -> str:
    return text[1:-1] if is_quoted_name(text) else text


def _swallowed(kind: str, text: str) -> tuple[Entry, ...]:
    """A warning if a name or a date, which can hold any words, seems to hold another header."""
    found = "" if is_quoted_name(text) else _header_in(text)
    if not found:
        return ()
    part = (
        template("{word} is read as a part of the name")
        if kind == "player"
        else template("{word} is read as a part of the date")
    )
    return (_warning(tr(part, word=quoted(found)), tr("give each label its own line"), found),)


def _upcard(folded: str) -> tuple[Entry, ...]:
    fate = _UPCARD_FATE.fullmatch(folded)
    spelt = fate[1] if fate else folded
    upcard = Entry("upcard", FORGOTTEN if WORDS.get(spelt) == ("forgotten", "") else parse_card(spelt))
    if not fate:
        return (upcard,)
    return upcard, Entry("turn", ParsedTurn((ParsedStep("taken" if fate[2] else "pass"),)))


def _round(folded: str, player: str) -> tuple[Entry, ...]:
    word = folded.strip(" :.")
    if not word:
        return (Entry("round", None),)
    if word in _NUMBER_WORDS and (len(word) > 1 or not word.isascii()):
        return (Entry("round", "A23456789T".index(_NUMBER_WORDS[word]) + 1),)
    found = _ROUND_NUMBER.fullmatch(folded)
    title = (found and found[2]) or ""
    kinds = {token.kind for token in scan(title)}
    if not found or ("suit" in kinds and "unknown" not in kinds):  # Cards in a title would be lost.
        raise LogError(
            tr("{word} is not a round's number", word=quoted(folded)), mend=tr("write 'Round 2'"), word=folded
        )
    round = Entry("round", int(found[1]))
    if score := _SCORE_IN_TITLE.fullmatch(title):
        return round, *read_value("score", score[1], player)
    if _HEADER_IN_TITLE.search(title):
        title = title.strip(" ()[]=*-")
        mend = tr("give a score or the rules a line of their own, such as 'Score: 39-0', and start a note with #")
        return round, _warning(tr("skipped: {word}, after the round's number", word=quoted(title)), mend, title)
    return (round,)


def _warning(message: str, mend: str, word: str) -> Entry:
    return Entry("warning", LogError(message, mend=mend, word=word, level="warning"))
