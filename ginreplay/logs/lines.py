"""One line of a text log: labels with their values, a turn, or something else, and then perhaps a note."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ginreplay.game.cards import JOKER, Card
from ginreplay.language import current_language, tr
from ginreplay.logs.grammar import ParsedStep, ParsedTurn
from ginreplay.logs.labels import SCORE_KINDS, Entry, first_label, is_quoted_name, kind_of, label_starts, read_value
from ginreplay.logs.problems import LogError, TwoPlayerError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, plain_note
from ginreplay.logs.sentences import read_sentence, two_players
from ginreplay.logs.settings import PRESET
from ginreplay.logs.words import fold, without_emoji

NOT_UNDERSTOOD = ("unknown", "mislabelled")
MOST_LABELS = 50  # On one line. Any more stay in the last value, which then cannot be read.

_CODE = "[A2-9TJQK][shdc]"
# A turn as ginreplay writes it. That is most of a large log, and no player's name can change its meaning.
_WRITTEN = re.compile(  # draw 5d discard Qh knock
    rf"(?:(draw|take) ({_CODE})(?: discard ({_CODE}))?|draw (joker)|\? -)(?: (knock|gin))?( assisted)?(?:  # (.*))?"
)
_PLAYER = re.compile(r"[^:：=＝]*[:：=＝]")  # Player:
_SHOWN_LABELS = ("Hand", "Upcard", "Holding", "Joker deadwood", "Score", "Round", "Rules", "Player", "Date", "Seed")
_BULLET = re.compile(r"(?:[-*]\s+(?:\[[ x]\]\s+)?|(?:[•·・●○◎◦‣▪■□▼▽※>|→]|[-=]+>)\s*|\s+)*")  # - [x] 5d qh
_LEAD_IN = re.compile(rf"(?>{_BULLET.pattern})(?:the )?")  # - the hand:
_EMPHASIS = re.compile(r"\*\*|__|`")
_DECORATION = re.compile(r"[-=_*~+|:.・ー═★☆\s]{3,}|```\w*|[•·・●○◦>]")  # -----
_TRIMMING = re.compile(r"(?:[-=*~_]{2,}|[\[【<*_])\s*(?=round|ラウンド|第)")  # == round 2 ==
_ROUND = re.compile(r"(?:r|第)(\d{1,9})(?:ラウンド|局|回戦|戦)?|(\d{1,9})(?:ラウンド|局|回戦|戦)目?")  # 第2局
_NOTE = re.compile(r"(?<!round)(?<!round )(?<!turn )(?<!move )#|#(?!\d)|(?<=\S)\s*※")  # 5d qh # too high
_HEADING = re.compile(r"[\s*_•>|-]*([#＃]+)\s*(?=[^#＃\s])")  # ## Rules: three-jokers
_IN_BRACKETS = re.compile(
    r"(?:^\s*[\[<（]|[【［＜《〈〔「『])([^\W\d][\w' ]{0,29})[\]>）】］＞》〉〕」』]\s*[:：]?"
)  # 【手札】
_ORNAMENT = re.compile(r"^([\s#＃]*+)[🃏★☆◆◇♠-♧❤⬆⬇\ufe0f]++")  # 🃏 Hand:
_SIZED = re.compile(  # 手札（10枚）
    r"(?i)\b([^\W\d][\w' ]{0,29})(?:[(（]\d+ ?(?:枚|cards?|(?=.[:：]))[)）]|[↓⬇]\ufe0f?)[:：]?"
)
_CHANGE_RESULTS = ("rules", "joker_deadwood", *SCORE_KINDS)
_OF_CARDS = ("hand", "holding", "upcard")
_BETWEEN_LABELS = " \t　,;|/(、，；｜（"


class Line(NamedTuple):
    """The entries on a line, who it says is playing, and the player's note after its #."""

    entries: tuple[Entry, ...] = ()
    subject: str = ""
    note: str = ""
    number: int | None = None
    """A turn's number that stands alone, above its turn."""
    awaits: str = ""
    """The kind of a label that stands alone, whose value may be on the next line."""


def read_line(text: str, player: str | None = None) -> Line:
    """Understand a line by itself. It never raises: what is wrong comes back as an entry's value."""
    return _read_line(text, player, current_language())


@lru_cache(maxsize=1 << 14)
def _read_line(text: str, player: str | None, _language_of_errors: str) -> Line:
    if "\ufeff" in text:  # Where files were joined, the first of them may have had no last line ending.
        return Line(tuple(entry for part in text.split("\ufeff") for entry in read_line(part, player).entries))
    if written := _WRITTEN.fullmatch(text):
        return _written_turn(written)
    name = fold(player or "")
    words, note = split_note(_with_plain_labels(text), name)
    if not _undecorated(fold(words)) or _DECORATION.fullmatch(without_emoji(fold(words))):
        return _behind_hashes(text, player) or Line(note=note)
    line = _read_words(words, name)._replace(awaits=kind_of(_undecorated(fold(words)).rstrip(":= ")))
    is_remark = text.lstrip().startswith("※") and not PRESET.fullmatch(_undecorated(fold(text)))
    if is_remark and line.entries and line.entries[0].kind in NOT_UNDERSTOOD:
        return Line(note=plain_note(text.lstrip()[1:]))
    if "[ ]" in words and any(map(_knocks, line.entries)):
        message = tr("this box is not ticked, but the knock is read as played")
        warning = LogError(message, mend=tr("tick it, or make the line a note with #"), word="[ ]", level="warning")
        line = line._replace(entries=(*line.entries, Entry("warning", warning)))
    return line._replace(entries=_with_note(line.entries, note), note=note) if note else line


def split_note(text: str, player: str = "") -> tuple[str, str]:
    """A line's words, and its note. A # in the folded name of the `player`, or in a Player line, starts none."""
    if "#" not in (aligned := _aligned(text)) and "※" not in text:
        return text, ""
    if "#" in player[1:]:
        aligned = re.sub(re.escape(player) + r"(?![\d#])", "_" * len(player), aligned)
    for part_start, part in _parts(text):
        found = _NOTE.search(aligned, part_start, part_start + len(part))
        if found and not _names_player(part):
            return text[: found.start()], plain_note(text[found.end() :])
    return text, ""


def tidy(folded: str) -> str:
    """A folded line without its note, its bullet and its Markdown."""
    return _undecorated(_NOTE.split(folded, maxsplit=1)[0])


def may_deal(text: str) -> bool:
    """A quick test that every line with a hand passes, and little prose does."""
    folded = tidy(fold(_with_plain_labels(text)).lstrip("#"))
    label = first_label(folded)
    return bool(label and label.kind in ("hand", "holding")) or any(label_starts(folded))


def _with_plain_labels(text: str) -> str:
    """The line with each label as `Hand:`, whatever is drawn around it."""
    if ornament := _ORNAMENT.match(text):
        label = first_label(_undecorated(fold(text[ornament.end() :])))
        if label and (label.has_colon or label.kind != "stock"):  # `🃏 stock` draws a joker.
            text = ornament[1] + text[ornament.end() :]
    text = _SIZED.sub(lambda found: f"{found[1]}: " if kind_of(fold(found[1])) in _OF_CARDS else found[0], text)
    return _IN_BRACKETS.sub(lambda found: f" {found[1]}: " if kind_of(fold(found[1])) else found[0], text)


def _undecorated(folded: str) -> str:
    folded = without_emoji(_EMPHASIS.sub("", folded))
    start = _TRIMMING.match(folded) or _BULLET.match(folded)
    return folded[start.end() :] if start else folded


def _written_turn(found: re.Match[str]) -> Line:
    verb, drawn, discarded, joker, ending, assisted, note = found.groups()
    if drawn:
        steps = [ParsedStep(verb, Card(drawn))]  # type: ignore[arg-type]
    else:
        steps = [ParsedStep("draw", JOKER)] if joker else [ParsedStep("draw", FORGOTTEN), ParsedStep("discard")]
    if discarded:
        steps.append(ParsedStep("discard", Card(discarded)))
    if ending:
        steps.append(ParsedStep("gin" if ending == "gin" else "knock"))
    note = plain_note(note) if note else ""
    return Line((Entry("turn", ParsedTurn(tuple(steps), bool(assisted), note)),), note=note)


def _with_note(entries: tuple[Entry, ...], note: str) -> tuple[Entry, ...]:
    """The entries, with the note on the last turn among them."""
    turns = [index for index, entry in enumerate(entries) if entry.kind == "turn"]
    if not turns:
        return entries
    last = turns[-1]
    return *entries[:last], Entry("turn", entries[last].value._replace(note=note)), *entries[last + 1 :]


def _behind_hashes(text: str, player: str | None) -> Line | None:
    """A label under ## is a Markdown heading, and is read. What else looks like a part of the game gets a warning."""
    if not (hashes := _HEADING.match(text)):
        return None
    rest = text[hashes.end() :].replace("＃", "#").partition("#")[0]
    numbered = re.match(r"(\d{1,9})[\s.):*|-]+(.*)", fold(rest))
    line = read_line(numbered[2] if numbered else rest, player)
    kinds = {entry.kind for entry in line.entries if not isinstance(entry.value, LogError)}
    is_heading = len(hashes[1]) > 1
    folded = _undecorated(fold(rest))
    # A heading is meant to be read, so more is suspected of it than of a comment.
    suspect = is_heading and (PRESET.search(folded) or [*label_starts(folded)] or any(map(_names_card, line.entries)))
    if numbered and "turn" in kinds:
        message = tr("skipped: # starts a comment, so this turn is not read")
        mend = tr("number it as '{number}.' instead of '#{number}'", number=numbered[1])
    elif is_heading and not numbered and (kinds - {"turn"} or line.awaits):
        return line if kinds - {"turn"} else Line(awaits=line.awaits)
    elif kinds.intersection(_CHANGE_RESULTS) or PRESET.fullmatch(folded) or suspect:
        message = tr("skipped: # starts a comment, so this line is not read")
        mend = tr("if it is a part of the log, take the # away")
    else:
        return None
    warning = Entry("warning", LogError(message, mend=mend, word="#", level="warning"))
    return Line((warning,), note=plain_note(text[hashes.end(1) :]))


def _names_card(entry: Entry) -> bool:
    return entry.kind == "turn" and any(step.card for step in entry.value.steps)


def _knocks(entry: Entry) -> bool:
    return entry.kind == "turn" and any(step.verb in ("knock", "gin") for step in entry.value.steps)


def _aligned(text: str) -> str:
    """The text folded a character at a time, so that a place in one is the same place in the other."""
    if text.isascii():
        return text.lower()
    return "".join(folded if len(folded := fold(char)) == 1 else char for char in text)


def _parts(text: str) -> list[tuple[int, str]]:
    """The text cut in front of each label that has a colon, with the place of each part."""
    aligned = _aligned(text)
    if ":" not in aligned and "=" not in aligned:
        return [(0, text)]
    cuts = [0]
    for start in islice(label_starts(aligned), MOST_LABELS):
        before = text[cuts[-1] : start]
        if _names_player(before) and not _ends_name(before, text[cuts[-1] :]):
            break
        if not _LEAD_IN.fullmatch(without_emoji(_EMPHASIS.sub("", fold(before))) + " "):
            cuts.append(start)
    return [(start, text[start:end]) for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _ends_name(before: str, whole: str) -> bool:
    """Whether a label can follow this much of a Player line."""
    return not is_quoted_name(_name_in(whole).strip()) and not re.search(r"\s#(?!\d)", before)


def _names_player(text: str) -> bool:
    label = first_label(_undecorated(fold(text)))
    return bool(label and label.has_colon and label.kind == "player")


def _name_in(text: str) -> str:
    """What follows the label of a Player line. A name keeps its case, its width and its hashes."""
    label = _PLAYER.match(text)
    name = text[label.end() :] if label else text
    return name.removeprefix("**") if label and label[0].count("**") == 1 else name


def _read_words(text: str, player: str) -> Line:
    parts = [part for _, part in _parts(text)]
    if len(parts) == 1:
        return _read_part(text, player)
    lines = [_read_part(part.rstrip(_BETWEEN_LABELS), player) for part in parts[:-1]] + [_read_part(parts[-1], player)]
    entries = tuple(entry for line in lines for entry in line.entries)
    failed = [entry for entry in entries if isinstance(entry.value, LogError) and entry.kind != "warning"]
    if failed:  # The colon may belong to a sentence or a name, as in "Draw from stock: 5d".
        whole = _read_part(text, player)
        if failed[0].kind in NOT_UNDERSTOOD or (whole.entries and whole.entries[0].kind in ("turn", "player")):
            return whole
    return Line(entries, lines[0].subject)


def _read_part(text: str, player: str) -> Line:
    if _names_player(text):
        return Line(read_value("player", _name_in(text)))
    folded = _undecorated(fold(text))
    if player:
        folded = folded.replace(f"{player}'s hand", "hand")
    if not folded:
        return Line()
    if numbered := _ROUND.fullmatch(folded.strip(" :.-=*]】")):
        return Line((Entry("round", int(numbered[1] or numbered[2])),))
    failed = None
    if label := first_label(folded):
        kind, has_colon, value = label
        if not has_colon:
            value = re.sub(r"^\s*(?:-\s|is\b|was\b|は|→)", "", value)
        entries = read_value(kind, value, player)
        failed = next((entry.value for entry in entries[:1] if isinstance(entry.value, LogError)), None)
        # Without a colon, only a value that fits tells a label from the first word of a sentence.
        fits = not failed and (has_colon or (kind not in ("player", "gone") and (value.strip() or kind == "round")))
        if fits or (has_colon and kind not in ("format", "round", "stock")):
            return Line(entries)
    try:
        return _read_turn(folded, player)
    except LogError as error:
        if not isinstance(error, TwoPlayerError):
            failed = failed or _unknown_label(folded, error)
        return Line((Entry("mislabelled", failed) if failed else Entry("unknown", error.at(None)),))


def _read_turn(folded: str, player: str) -> Line:
    turn, subject, number = read_sentence(folded, player)
    if turn:
        return Line((Entry("turn", turn._replace(number=number)),), subject)
    if subject:
        return Line((Entry("unknown", two_players(subject)),), subject)
    return Line(number=number)


def _unknown_label(folded: str, error: LogError) -> LogError | None:
    """A better error, if the word that is not a move stands before a colon."""
    name, colon, _ = folded.partition(":")
    if not (colon and error.word and isinstance(error.word, str) and error.word in name):
        return None
    message = perhaps(tr("{word} is not a label", word=quoted(name)), name.capitalize(), _SHOWN_LABELS)
    return LogError(message, mend=tr("start a note with #"), word=name)
