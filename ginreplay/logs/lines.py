"""One line of a text log: a label with its value, a turn, or something else."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from ginreplay.logs.cards import cards_in as cards_in
from ginreplay.logs.cards import parse_card, parse_cards
from ginreplay.logs.dates import parse_date
from ginreplay.logs.problems import LogError, TwoPlayerError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, plain_name, plain_note
from ginreplay.logs.settings import parse_number, parse_rules, parse_score
from ginreplay.logs.turns import parse_turn, without_number
from ginreplay.logs.words import LABELS, WORDS, any_of, fold, scan

YOU = "you"
HOLDING_KINDS = ("holding", "gone", "stock", "jokers_drawn")
NOT_UNDERSTOOD = ("unknown", "mislabelled")

_KINDS = {word.replace("_", ""): kind for kind, words in LABELS.items() for word in words.split()}
_LABEL = "|".join(r"[\s_-]{0,3}".join(map(re.escape, label)) for label in sorted(_KINDS, key=len, reverse=True))
_FIRST_LABEL = re.compile(rf"(?:the )?({_LABEL})(?![a-z])(?:(?:(?<=hand) \d+)?\s*([:=]))?")
_NEXT_LABEL = re.compile(
    r"(?<![a-z_])(?:hand|holding|gone|stock|jokers? drawn|up ?card|"
    r"joker(?:'?s)? ?deadwood|score|date|rules|手札|場札) ?:"
)
_SHOWN_LABELS = ("Hand", "Upcard", "Joker deadwood", "Score", "Round", "Rules", "Player", "Date", "Seed")
_BULLET = re.compile(r"(?:[-*]\s+(?:\[[ x]\]\s+)?|[•·・●○◦‣▪■□※>]\s*|\s+)*")
_EMPHASIS = re.compile(r"\*\*|__|`")
_DECORATION = re.compile(r"[-=_*~+|:.・ー═★☆\s]{3,}|```\w*|[•·・●○◦>]")
_TRIMMING = re.compile(r"(?:[-=*~_]{2,}|[\[【<*_])\s*(?=round|ラウンド|第)")
_ROUND = re.compile(r"(?:r|第)(\d{1,9})(?:ラウンド|局|回戦)?|(\d{1,9})(?:ラウンド|局|回戦)目?")
_ROUND_NUMBER = re.compile(r"(?:no\.? ?|#)?([0-9]{1,9})(?:\.0)?(?: ?(?:of|/) ?\d+)?(?:[\s\W_]*|\s*[-:(,.](.*))")
_NUMBER_WORDS = {word: rank for word, (kind, rank) in WORDS.items() if kind == "rank" and rank in "A23456789T"}
_COMMENT = re.compile(r"(?<!round)(?<!round )#|#(?!\d)")
_NOTHING = ("", "-", "?", "??", "???", "n/a", "unknown", "不明")

_VERB_KINDS = ("take", "draw", "discard", "knock", "gin", "pass")
_VERBS = [word for word, (kind, _) in WORDS.items() if kind in _VERB_KINDS and word.isascii() and word[0].isalpha()]
_TOLD = any_of(
    [verb for verb in _VERBS if verb.endswith(("s", "ed")) and verb not in ("pass", "toss")]
    + ["drew", "took", "threw", "got", "goes", "went"]
)
_SUBJECT = re.compile(rf"(\S.{{0,40}}?)(?::? +(?=(?:{_TOLD})\b)|(?:さん)?[はが]|: *(?=(?:{any_of(_VERBS)})\b))")
OPPONENT = re.compile(r"(?:the |my |your )?(?:opponent|opp|computer|cpu|bot|dealer|player ?2|p2)\b|相手")
_OPPONENT_MOVES = re.compile(rf"({OPPONENT.pattern}) (?=(?:{any_of(_VERBS)})\b)")


class Entry(NamedTuple):
    """One fact of a log. `value` is a LogError where it cannot be read.

    `kind` is a label or "turn", or else "warning", "error" or NOT_UNDERSTOOD, an error only inside a round.
    """

    kind: str
    value: Any
    line: int = 0


class Line(NamedTuple):
    """The entries on a line, and who it says is playing, if anyone. The log's player is YOU."""

    entries: tuple[Entry, ...] = ()
    subject: str = ""
    note: str = ""


@lru_cache(maxsize=1 << 14)
def read_line(text: str, player: str | None = None) -> Line:
    """Understand a line by itself. It never raises: what is wrong comes back as an entry's value."""
    line = _read_words(text, player)
    named = re.sub(re.escape(player), lambda name: "_" * len(name[0]), text, flags=re.IGNORECASE) if player else text
    hash = re.search(r"(?i)(?<!round)(?<!round )[#＃]|[#＃](?!\d)", named)
    if not hash or any(entry.kind == "player" for entry in line.entries):
        return line
    note = plain_note(text[hash.end() :].partition("\ufeff")[0])
    entries = list(line.entries)
    for index in reversed(range(len(entries))):
        if entries[index].kind == "turn":
            entries[index] = Entry("turn", entries[index].value._replace(note=note))
            break
    return Line(tuple(entries), line.subject, note)


def _read_words(text: str, player: str | None) -> Line:
    if "\ufeff" in text:  # Where files were joined, the first of them may have had no last line ending.
        return Line(tuple(entry for part in text.split("\ufeff") for entry in read_line(part, player).entries))
    whole = fold(text).strip()
    name = fold(player or "")
    whole = whole.replace(f"{name}'s hand", "hand") if name else whole
    folded = tidy(whole.replace(name, YOU) if re.search(r"\w ?#", name) else whole)
    if not folded or _DECORATION.fullmatch(whole):
        return Line()
    label = _FIRST_LABEL.match(folded)
    if label and label[2] and kind_of(label[1]) == "player":  # A name keeps its case, its width and its hashes.
        value = re.split("[:：=＝]", text, maxsplit=1)[-1]
        return Line(read_value("player", value.removeprefix("**") if whole.startswith("**") else value))
    cuts = [found.start() for found in _NEXT_LABEL.finditer(folded, label.end() if label else 1)]
    parts = [folded[start:end].strip(" \t,;|/(、") for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    first = _read_part(parts[0], name) if cuts else None
    if first is None or any(entry.kind in NOT_UNDERSTOOD for entry in first.entries):
        return _read_part(folded, name)
    rest = [entry for part in parts[1:] for entry in _read_part(part, name).entries]
    return first._replace(entries=(*first.entries, *rest))


def tidy(folded: str) -> str:
    """A folded line without its comment, its bullet and its Markdown."""
    folded = _EMPHASIS.sub("", _COMMENT.split(folded, maxsplit=1)[0]).strip()
    start = _TRIMMING.match(folded) or _BULLET.match(folded)
    return folded[start.end() :] if start else folded


def may_deal(text: str) -> bool:
    """A quick test that every line with a hand passes, and little prose does."""
    folded = tidy(fold(text))
    label = _FIRST_LABEL.match(folded)
    return bool((label and kind_of(label[1]) in ("hand", "holding")) or _NEXT_LABEL.search(folded))


def kind_of(label: str) -> str:
    """What a folded label stands for, or nothing."""
    return _KINDS.get(re.sub(r"[\s_-]", "", label), "")


def two_players(word: str = "") -> LogError:
    message = "this looks like two-player gin, and ginreplay reviews only the solo game"
    return TwoPlayerError(message, mend="in solo gin rummy the Joker holds no cards and makes no moves", word=word)


def read_value(kind: str, text: str) -> tuple[Entry, ...]:
    """The entry for a label's value, or none where the value is left blank."""
    if kind not in ("hand", "holding", "upcard", "round", "player") and fold(text).strip() in _NOTHING:
        return ()
    try:
        value = _value(kind, text.strip())
    except LogError as error:
        value = error.at(None)
    return () if (value is None and kind == "player") or (value == () and kind == "gone") else (Entry(kind, value),)


def _value(kind: str, text: str) -> object:
    match kind:
        case "hand" | "holding" | "gone":
            return parse_cards(text)
        case "upcard":
            return FORGOTTEN if WORDS.get(fold(text)) == ("forgotten", "") else parse_card(text)
        case "score" | "start_score" | "final_score":
            return parse_score(text)
        case "joker_deadwood":
            return parse_number(re.sub(r"(?:cards?|points?|pts|枚|点)\.?$", "", fold(text)), "the Joker's deadwood")
        case "round":
            return _round_number(fold(text))
        case "player":
            return plain_name(text)
        case "date":
            return parse_date(text)
        case "rules":
            return parse_rules(text)
    return parse_number(text, f"the {kind.replace('_', ' ')}")


def _round_number(folded: str) -> int | None:
    if found := _ROUND_NUMBER.fullmatch(folded):
        # A title may follow the number, but no cards: they would be lost.
        kinds = {token.kind for token in scan(found[2] or "")}
        if "unknown" in kinds or "suit" not in kinds:
            return int(found[1])
    if (word := folded.strip(" :.")) in _NUMBER_WORDS and (len(word) > 1 or not word.isascii()):
        return "A23456789T".index(_NUMBER_WORDS[word]) + 1
    if word:
        raise LogError(f"{quoted(folded)} is not a round's number", mend="write 'Round 2'", word=folded)
    return None


def _read_part(folded: str, player: str) -> Line:
    if numbered := _ROUND.fullmatch(folded.strip(" :.-=*]】")):
        return Line((Entry("round", int(numbered[1] or numbered[2])),))
    failed = None
    if (label := _FIRST_LABEL.match(folded)) and (kind := kind_of(label[1])):
        value = folded[label.end() :]
        entries = read_value(kind, value if label[2] else re.sub(r"^\s*(?:-\s|is\b|was\b|は|→)", "", value))
        failed = next((entry.value for entry in entries if isinstance(entry.value, LogError)), None)
        # Without a colon, only a value that fits tells a label from the first word of a sentence.
        sure = label[2] and kind not in ("format", "round")
        if sure or (not failed and kind != "player" and (value.strip() or kind == "round")):
            return Line(entries)
    try:
        return _read_turn(without_number(folded), player)
    except LogError as error:
        name, colon, _ = folded.partition(":")
        if colon and error.word and isinstance(error.word, str) and error.word in name:
            hint = perhaps(name.capitalize(), _SHOWN_LABELS)
            failed = failed or LogError(f"{quoted(name)} is not a label{hint}", mend="start a note with #", word=name)
        return Line((Entry("mislabelled", failed) if failed else Entry("unknown", error.at(None)),))


def _read_turn(folded: str, player: str) -> Line:
    if not folded:
        return Line()  # A turn's number on a line of its own.
    found = _SUBJECT.match(folded) or _OPPONENT_MOVES.match(folded)
    subject, rest = (found[1].strip(), folded[found.end() :]) if found else ("", folded)
    if subject and subject in ("player", "the player", player, *re.findall(r"\w+", player)):
        return Line((Entry("turn", parse_turn(rest)),), YOU)
    if OPPONENT.match(subject) or (subject in ("joker", "the joker") and " " in rest and rest.isascii()):
        named = any(token.kind in ("suit", "stock", "upcard", "knock") for token in scan(rest))
        return Line((Entry("unknown", two_players(subject)),), subject * named)
    try:
        return Line((Entry("turn", parse_turn(folded)),), YOU if folded.startswith(("you ", "i ")) else "")
    except LogError as error:
        if player and folded.startswith((f"{player} ", f"{player}:")):
            return Line((Entry("turn", parse_turn(folded.removeprefix(player))),), YOU)
        if subject and len(subject.split()) <= 2 and error.word and str(error.word) in subject:
            return Line((Entry("turn", parse_turn(rest)),), subject)
        raise
