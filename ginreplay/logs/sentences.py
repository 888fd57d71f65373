"""A line that describes a move: its number, who it is about, and the turn."""

import re
from typing import NamedTuple

from ginreplay.language import tr
from ginreplay.logs.grammar import ParsedTurn, parse_turn
from ginreplay.logs.problems import LogError, TwoPlayerError
from ginreplay.logs.words import WORDS, any_of, scan

YOU = "you"
# the computer
OPPONENT = re.compile(r"(?:the |my |your )?(?:opponent|opp|computer|cpu|bot|dealer|player ?2|p2)\b|相手")
LONGEST_NAME = 2  # Words in a name that no Player line has given.

_NUMBER = re.compile(  # turn 3: 5d qh
    r"""(?: (?:turn|move|ターン|第)\s*\#?(\d{1,9})(?:ターン|巡|手)?目?(?!\w)
          | (\d{1,9})\s*(?:ターン|巡|手|回(?=目))目?
          | [(\[]?(?:t\s*)?(\d{1,9})\s*(?:[.):\]、]|-\s(?!\s*$))
          | t(\d{1,9})\s
        )[\s.):]*(?:-\s+)?""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"(\d{1,9})[\s,|]+(?=\S)")  # 3 5d qh
_VERB_KINDS = ("take", "draw", "discard", "knock", "gin", "pass", "keep")
_VERBS = [word for word, (kind, _) in WORDS.items() if kind in _VERB_KINDS and word.isascii() and word[0].isalpha()]
_PRESENT = any_of([*(verb for verb in _VERBS if verb.endswith("s") and not verb.endswith("ss")), "goes"])
_PAST = any_of([*(verb for verb in _VERBS if verb.endswith("ed")), "drew", "took", "threw", "got", "kept", "went"])
_ANY_VERB = rf"(?:{any_of([*_VERBS, 'goes', 'went', 'has', 'is', 'calls', 'declares'])})\b"
# aki draws 5d
_SUBJECT = re.compile(rf"(\S.{{0,40}}?)(?::? +(?=(?:({_PRESENT})|{_PAST})\b)|(?:さん)?[はが]|: *(?={_ANY_VERB}))")
_OPPONENT_MOVES = re.compile(rf"({OPPONENT.pattern}) (?={_ANY_VERB})")  # cpu draw 5d
_OPENING = re.compile(r"^(?:(?:and|then|but),? )+")  # and then aki drew
_GAP = re.compile(r",? +(?:- +)?")
_BEFORE_VERB = re.compile(rf" *: *|(?:さん)?[はが]| +(?={_ANY_VERB})")  # aki: 5d qh


class Sentence(NamedTuple):
    turn: ParsedTurn | None
    """None where the line has only a number, or is an opponent's move."""
    subject: str = ""
    """Who it says is playing, if anyone. The log's player is YOU."""
    number: int | None = None


def two_players(word: str = "") -> TwoPlayerError:
    message = tr("this looks like two-player gin, and ginreplay reviews only the solo game")
    return TwoPlayerError(message, mend=tr("in solo gin rummy the Joker holds no cards and makes no moves"), word=word)


def read_sentence(folded: str, player: str) -> Sentence:
    """Read a folded line, with its bullet and note removed. Raises LogError."""
    if numbered := _NUMBER.match(folded):
        number, rest = int(next(filter(None, numbered.groups()))), folded[numbered.end() :]
        return _read_move(rest, player)._replace(number=number) if rest else Sentence(None, number=number)
    try:
        return _read_move(folded, player)
    except LogError:
        # A number with no dot after it may be a rank, so it counts the turns only if nothing else fits.
        if numbered := _BARE_NUMBER.match(folded):
            sentence = _read_move(folded[numbered.end() :], player)
            if sentence.turn and sentence.turn.steps and sentence.turn.steps[0].verb != "bare":
                return sentence._replace(number=int(numbered[1]))
        raise


def _read_move(folded: str, player: str) -> Sentence:
    if (rest := _after_player(folded, player)) is not None:
        return Sentence(parse_turn(rest), YOU)
    found = _SUBJECT.match(folded) or _OPPONENT_MOVES.match(folded)
    subject, rest = (found[1].strip(), folded[found.end() :]) if found else ("", folded)
    if OPPONENT.match(subject) or (subject in ("joker", "the joker") and " " in rest and rest.isascii()):
        names_a_move = any(token.kind in ("suit", "stock", "upcard", "knock") for token in scan(rest))
        if not names_a_move:
            raise two_players(subject)
        return Sentence(None, subject)
    in_present = bool(found and found.re is _SUBJECT and found[2])
    if _is_name_like_a_card(subject, in_present) and _names_a_card(rest):
        return Sentence(parse_turn(rest), subject)
    try:
        return Sentence(parse_turn(folded), YOU if folded.startswith(("you ", "i ")) else "")
    except LogError:
        if subject and _may_be_name(subject, in_present):
            return Sentence(parse_turn(rest), subject)
        raise


def _after_player(folded: str, player: str) -> str | None:
    """The rest of a sentence that starts with the player's name, or with a part of it."""
    folded = _OPENING.sub("", folded)
    for name in (player, *re.findall(r"\w+", player), "the player", "player"):
        if not name or not folded.startswith(name):
            continue
        if found := _BEFORE_VERB.match(folded, len(name)):
            return folded[found.end() :]
        gap = _GAP.match(folded, len(name))
        if gap and WORDS.get(name) == ("joker", "") and _names_a_card(folded[gap.end() :]):
            return folded[gap.end() :]
        if gap and name == player and not _is_turn(folded):  # `Jd 8s` is a turn even if JD plays it.
            return folded[len(name) :].strip()
    return None


def _is_turn(folded: str) -> bool:
    try:
        parse_turn(folded)
    except LogError:
        return False
    return True


def _is_name_like_a_card(subject: str, in_present: bool) -> bool:
    """`Jo drew`, `JD draws` and `Will draws` start with a name, though `Jd discarded` starts with a card."""
    if not (subject.isalpha() and subject.isascii()):
        return False
    kinds = {token.kind for token in scan(subject)}
    return kinds == {"joker"} or (in_present and kinds in ({"rank", "suit"}, {"will"}))


def _names_a_card(folded: str) -> bool:
    return any(token.kind in ("suit", "it", "upcard", "knock", "gin", "joker") for token in scan(folded))


def _may_be_name(subject: str, in_present: bool) -> bool:
    """Whether the words could be a name. A word of the grammar could say more than who played."""
    words = subject.split()
    if len(words) > LONGEST_NAME or any(WORDS.get(word) == ("hedge", "") for word in words):
        return False
    if words[-1] in ("i", YOU):  # Finally I drew.
        return False
    if in_present and subject.isalpha():  # Will draws.
        return True
    kinds = {token.kind for token in scan(subject)}
    return bool(kinds & {"unknown", "rank"}) and kinds.isdisjoint(("have", "will", "declare", *_VERB_KINDS[2:]))
