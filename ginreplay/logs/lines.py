"""One line of a text log: labels with their values, a turn, or something else, and then perhaps a note."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ginreplay.game.cards import JOKER, Card
from ginreplay.logs.grammar import ParsedTurn, Step
from ginreplay.logs.labels import Entry, first_label, is_quoted_name, kind_of, label_starts, read_value
from ginreplay.logs.problems import LogError, TwoPlayerError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, plain_note
from ginreplay.logs.sentences import read_sentence, two_players
from ginreplay.logs.words import fold

NOT_UNDERSTOOD = ("unknown", "mislabelled")
MOST_LABELS = 50  # On one line. Any more stay in the last value, which then cannot be read.

_CODE = "[A2-9TJQK][shdc]"
# A turn as ginreplay writes it. That is most of a large log, and no player's name can change its meaning.
_WRITTEN = re.compile(
    rf"(?:(draw|take) ({_CODE})(?: discard ({_CODE}))?|draw (joker)|\? -)(?: (knock|gin))?( assisted)?(?:  # (.*))?"
)
_PLAYER = re.compile(r"[^:：=＝]*[:：=＝]")
_SHOWN_LABELS = ("Hand", "Upcard", "Holding", "Joker deadwood", "Score", "Round", "Rules", "Player", "Date", "Seed")
_BULLET = re.compile(r"(?:[-*]\s+(?:\[[ x]\]\s+)?|(?:[•·・●○◦‣▪■□※>|→]|[-=]+>)\s*|\s+)*")
_LEAD_IN = re.compile(rf"(?>{_BULLET.pattern})(?:the )?")
_EMPHASIS = re.compile(r"\*\*|__|`")
_DECORATION = re.compile(r"[-=_*~+|:.・ー═★☆\s]{3,}|```\w*|[•·・●○◦>]")
_TRIMMING = re.compile(r"(?:[-=*~_]{2,}|[\[【<*_])\s*(?=round|ラウンド|第)")
_ROUND = re.compile(r"(?:r|第)(\d{1,9})(?:ラウンド|局|回戦)?|(\d{1,9})(?:ラウンド|局|回戦)目?")
_NOTE = re.compile(r"(?<!round)(?<!round )(?<!turn )(?<!move )#|#(?!\d)")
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


@lru_cache(maxsize=1 << 14)
def read_line(text: str, player: str | None = None) -> Line:
    """Understand a line by itself. It never raises: what is wrong comes back as an entry's value."""
    if "\ufeff" in text:  # Where files were joined, the first of them may have had no last line ending.
        return Line(tuple(entry for part in text.split("\ufeff") for entry in read_line(part, player).entries))
    if written := _WRITTEN.fullmatch(text):
        return _written_turn(written)
    name = fold(player or "")
    words, note = split_note(text, name)
    if _DECORATION.fullmatch(fold(words).strip()):
        return Line(note=note)
    if not _undecorated(fold(words)):
        return Line(_numbered_with_hash(text[len(words) :], name), note=note)
    line = _read_words(words, name)._replace(awaits=kind_of(_undecorated(fold(words)).rstrip(":= ")))
    return line._replace(entries=_with_note(line.entries, note), note=note) if note else line


def split_note(text: str, player: str = "") -> tuple[str, str]:
    """A line's words, and its note. A # in the folded name of the `player`, or in a Player line, starts none."""
    if "#" not in (aligned := _aligned(text)):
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
    folded = tidy(fold(text))
    label = first_label(folded)
    return bool(label and label.kind in ("hand", "holding")) or any(label_starts(folded))


def _undecorated(folded: str) -> str:
    folded = _EMPHASIS.sub("", folded).strip()
    start = _TRIMMING.match(folded) or _BULLET.match(folded)
    return folded[start.end() :] if start else folded


def _written_turn(found: re.Match[str]) -> Line:
    verb, drawn, discarded, joker, ending, assisted, note = found.groups()
    if drawn:
        steps = [Step(verb, Card(drawn))]  # type: ignore[arg-type]
    else:
        steps = [Step("draw", JOKER)] if joker else [Step("draw", FORGOTTEN), Step("discard")]
    if discarded:
        steps.append(Step("discard", Card(discarded)))
    if ending:
        steps.append(Step("gin" if ending == "gin" else "knock"))
    note = plain_note(note) if note else ""
    return Line((Entry("turn", ParsedTurn(tuple(steps), bool(assisted), note)),), note=note)


def _with_note(entries: tuple[Entry, ...], note: str) -> tuple[Entry, ...]:
    """The entries, with the note on the last turn among them."""
    turns = [index for index, entry in enumerate(entries) if entry.kind == "turn"]
    if not turns:
        return entries
    last = turns[-1]
    return *entries[:last], Entry("turn", entries[last].value._replace(note=note)), *entries[last + 1 :]


def _numbered_with_hash(text: str, player: str) -> tuple[Entry, ...]:
    """A warning for a line like `#1 5d Qh`, which is all a comment."""
    found = re.match(r"# ?(\d{1,9})[\s.):*|-]+(.*)", fold(text).strip())
    if found and any(entry.kind == "turn" for entry in _read_words(tidy(found[2]), player).entries):
        message = "skipped: # starts a comment, so this turn is not read"
        mend = f"number it as '{found[1]}.' instead of '#{found[1]}'"
        return (Entry("warning", LogError(message, mend=mend, word="#", level="warning")),)
    return ()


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
        if not _LEAD_IN.fullmatch(_EMPHASIS.sub("", fold(before))):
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
    hint = perhaps(name.capitalize(), _SHOWN_LABELS)
    return LogError(f"{quoted(name)} is not a label{hint}", mend="start a note with #", word=name)
