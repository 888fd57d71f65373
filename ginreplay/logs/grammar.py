"""The grammar of a turn. Every word of a line must have its place in it, or the line is refused.

A line is matched by its shape, which has a letter for each word: `draw 5d discard Qh` is DcXc.
"""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.game.melds import HAND_SIZE
from ginreplay.language import template, tr
from ginreplay.logs.cards import join_cards
from ginreplay.logs.problems import LogError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, Forgotten
from ginreplay.logs.words import Token, scan

Verb = Literal["take", "draw", "discard", "knock", "gin", "pass", "keep", "bare", "taken"]

MOST_WORDS = 250  # In a line: a whole round of short turns has fewer.
_TURN_MEND = template("a turn reads 'draw 5d discard Qh', or '5d Qh'; start a note with #")

_LETTERS = {
    "card": "c",
    "joker": "j",
    "forgotten": "f",
    "it": "i",
    "back": "b",
    "upcard": "u",
    "stock": "s",
    "draw": "D",
    "take": "T",
    "discard": "X",
    "throw-back": "B",
    "keep": "H",
    "pass": "P",
    "knock": "K",
    "gin": "G",
    "dash": "-",
    "arrow": ">",
    "aside": "a",
    "for": "r",
    "with": "w",
    "to": "t",
    "away": "o",
    "have": "h",
    "will": "l",
    "declare": "d",
    "first": "1",
    "second": "2",
}
# Words that add nothing where they stand. Anywhere else they could change the move, and no clause takes them.
_IDLE = re.compile(
    r"""  h(?=[DTXHPG])                # has drawn, was discarded
        | l(?=[DT])                    # I'll take: a draw cannot be named before it is made
        | d(?=[KG])                    # go gin, call knock
        | (?<=[cioK])r(?=G) | w(?=G)   # discard 2d for gin, knock for gin
        | (?<=c)i(?=hG) | (?<=[KG])i$  # discard 2d, it is gin; gin it
        | (?<=[cio])t(?=[XKGd]|$)      # discard 2d to knock
        | (?<=X[ci])t?u                # discard Qh to the discard pile
        | (?<=X)o | (?<=X[ci])o        # throw away, toss it out
        | (?<=Dcc)o                    # draw 5d, Qh out
        | [12](?=[DTj]) | (?<=j)[12]   # second joker, joker (first)
        | (?<=D)2 | (?<=Xi)2           # draw again, discard it again
    """,
    re.VERBOSE,
)
_SUGGESTED = ("take", "draw", "discard", "knock", "gin", "joker", "assisted", "spades", "hearts", "diamonds", "clubs")
# The replay works the deadwood out for itself.
# knock with 5 deadwood
_DEADWOOD = re.compile(r"\bwith (?:(?:a )?deadwood (?:of )?\d+|\d+(?: points?)?(?:(?: of)? deadwood)?)(?=[.!)]*$)")
_NUMBERED_JOKER = re.compile(r"joker ?\(?([12])\)?$")  # joker (2)
_THROWN_BACK = re.compile(r"[cjf]{2,}-|[cjf]{3,}-[KG]|(?:[cjf]-){2,}")  # Kh 8c 6s -
_BRACKETED = re.compile(r"[(\[].*")  # (or 5d qh)
_FIGURE_AFTER_KNOCK = re.compile(r"(?:knock|gin|ノック|ジン)\D{1,20}(\d{1,3})(?![\dshdc♠♥♦♣])\D{0,12}$")  # gin (17)
_LATER_NUMBER = re.compile(r"\S\s+(?:turn )?\d+[.):]\s")  # 5d qh 2. 8h -


class ParsedStep(NamedTuple):
    """One action. A discard with no card throws back the card drawn.

    A "bare" card is alone on its line. An upcard marked "taken" may be named again by the first turn.
    """

    verb: Verb
    card: Card | Joker | Forgotten | None = None


class ParsedTurn(NamedTuple):
    """What one line says was played: a turn, a part of one, or several."""

    steps: tuple[ParsedStep, ...]
    assisted: bool = False
    note: str = ""
    number: int | None = None
    """The turn's number, if the line gives one."""
    nth_joker: int | None = None
    """1 or 2, if the line says which joker it draws."""


class _Clause(NamedTuple):
    """Words of this `shape` are a step with this `verb`, if the clause before them is one that they can follow."""

    name: str
    follows: str
    shape: str
    verb: Verb | None


_DRAW_DUE = "start pass joker aside"
_HOLDING = "draw draw-last bare"
_THROWN = "discard pair"
# The shapes use the letters of _LETTERS. Where a line can be read in two ways, the earlier clause wins.
_CLAUSES = (
    _Clause("pass", "start", "(?:Pu?c?i?|u?c?P)[->]?", "pass"),  # pass 7c
    _Clause("joker", f"{_DRAW_DUE} {_THROWN}", "s?[DT][->]?s?js?|s?js?", "draw"),  # draw joker
    _Clause("joker", f"{_DRAW_DUE} {_THROWN}", "s?js?[DT]", "draw"),  # joker drawn
    _Clause("aside", "joker", "a[ij]?a?|X[jib-]b?|[ib]X|[->]j?", None),  # joker set aside
    _Clause("draw", f"{_DRAW_DUE} {_THROWN}", "[->]?[us]?[DT][->]?[us]?[cf][us]?", "draw"),  # draw 5d
    _Clause("draw-last", f"{_DRAW_DUE} {_THROWN}", "[us]?[cf][us]?[DT][us]?", "draw"),  # 5d drawn
    _Clause("draw", "start", "[DT]u|u[DT]|Ti?", "take"),  # take the upcard
    _Clause("discard", "start", "cXb", "discard"),  # 8h thrown back
    _Clause("bare", f"{_DRAW_DUE} pair", "s?[cf]s?", "draw"),  # 5d
    _Clause("keep", f"start {_HOLDING}", "[->]?H[ic]?|[ic]H", "keep"),  # draw 5d keep it
    _Clause("discard", f"start keep {_HOLDING}", "[->]?Xb?[->]?[cjf]b?", "discard"),  # discard qh
    _Clause("discard", f"start keep {_HOLDING}", "[->]?[cf]b?Xb?", "discard"),  # qh discarded
    _Clause("discard", f"start {_HOLDING}", "[->]?(?:X[ib-]b?|[ib]+Xb?|B)", "discard"),  # discard it
    _Clause("discard", "draw-last", "X", "discard"),  # 8hを引いて捨てる
    _Clause("discard", "start", "-[cf]|-$", "discard"),  # -qh
    _Clause("discard", "draw draw-last", "[->rt]?[cjf]", "discard"),  # draw 5d qh
    _Clause("discard", "draw draw-last", "-|i?b", "discard"),  # draw 5d -
    _Clause("pair", "bare", "[->rt]?[cjf]", "discard"),  # 5d qh
    _Clause("pair", "bare", "-(?![cjf])|i?b", "discard"),  # 5d -
    _Clause("knock", f"start keep knock {_HOLDING} {_THROWN}", "[->]?[KG](?:w?c)?", "knock"),  # knock with 5d
)
_FOLLOWERS = {
    name: [(clause, re.compile(clause.shape)) for clause in _CLAUSES if name in clause.follows.split()]
    for name in ("start", *(clause.name for clause in _CLAUSES))
}


@lru_cache(maxsize=1 << 14)
def parse_turn(folded: str) -> ParsedTurn:
    """Read a folded line, with its bullet, number, subject and note removed."""
    parts = [part for part in re.split("[,;、]", folded, maxsplit=MOST_WORDS) if part.strip()]
    if len(parts) > 1 and (turns := _whole_turns(parts)) and not _BRACKETED.search(folded):
        steps = tuple(step for turn in turns for step in turn.steps)
        return ParsedTurn(steps, any(turn.assisted for turn in turns), nth_joker=_last_nth_joker(turns))
    try:
        return _parse(folded)
    except LogError:
        if _LATER_NUMBER.search(folded):
            raise _several_turns() from None
        if figure := _FIGURE_AFTER_KNOCK.search(folded):
            message = tr("{number} could be your deadwood, the Joker's, or the points won", number=figure[1])
            mend = tr("for the Joker's, write 'Joker deadwood: {number}' on the next line", number=figure[1])
            raise LogError(message, mend=mend, word=figure[1]) from None
        raise


def hand_written_again() -> LogError:
    mend = tr("leave it out, make it a note with #, or restate the ten cards held before a draw after 'Holding:'")
    return LogError(tr("this looks like the hand written out again"), mend=mend)


def _whole_turns(parts: list[str]) -> list[ParsedTurn]:
    """The parts of a line, if each is a whole turn: `9h 8s, Td -, 7h 2d gin`."""
    turns = []
    for part in parts:
        try:
            turn = _parse(part)
        except LogError:
            return []
        verbs = [step.verb for step in turn.steps]
        if verbs[:2] not in (["draw", "discard"], ["take", "discard"]) and turn.steps != (ParsedStep("draw", JOKER),):
            return []
        turns.append(turn)
    return turns


def _last_nth_joker(turns: list[ParsedTurn]) -> int | None:
    with_joker = [turn for turn in turns if ParsedStep("draw", JOKER) in turn.steps]
    return with_joker[-1].nth_joker if with_joker else None


def _parse(folded: str) -> ParsedTurn:
    numbered = _NUMBERED_JOKER.search(folded)
    tokens = _words(_DEADWOOD.sub("", _NUMBERED_JOKER.sub("joker", folded)))
    assisted = any(token.kind == "assisted" for token in tokens)
    tokens = _without_marks([token for token in tokens if token.kind != "assisted"], folded)
    shape = _shape(tokens)
    nth_joker = int(numbered[1]) if numbered else _nth_joker(shape)
    idle = {index for found in _IDLE.finditer(shape) for index in range(*found.span())}
    tokens = [token for index, token in enumerate(tokens) if index not in idle]
    if not tokens and not assisted:
        raise LogError(tr("this is not a move"), mend=tr(_TURN_MEND))
    if re.fullmatch("D?cD?>X[KG]?", _shape(tokens)):  # "♦10→捨て" says "discard it".
        tokens = [token._replace(kind="throw-back") if token.kind == "discard" else token for token in tokens]
    steps = _steps(tokens)
    draws = [step for step in steps if step.verb in ("take", "draw") and step.card != JOKER]
    if len(draws) > 1 and _BRACKETED.search(folded):  # It is likelier a remark than another turn.
        raise LogError(tr("the cards in brackets have no place in the turn"), mend=tr(_TURN_MEND))
    return ParsedTurn(tuple(steps), assisted, nth_joker=nth_joker)


def _words(folded: str) -> list[Token]:
    """The words that say something, with ranks and suits joined into cards."""
    tokens = scan(folded)
    if len(tokens) > 2 * MOST_WORDS:
        raise _several_turns()
    for token in tokens:
        if token.kind == "hedge":
            raise _out_of_place(token)
        if token.kind == "unknown":
            message = perhaps(tr("{word} is not a move", word=quoted(token.text)), token.text, _SUGGESTED)
            raise LogError(message, mend=tr(_TURN_MEND), word=token.text)
    tokens = [token for token in join_cards(tokens) if token.kind != "filler"]
    if len(tokens) > MOST_WORDS:
        raise _several_turns()
    return tokens


def _shape(tokens: list[Token]) -> str:
    return "".join(_LETTERS[token.kind] for token in tokens)


def _without_marks(tokens: list[Token], folded: str) -> list[Token]:
    """Drop each ? that judges a move, as in chess, and is not a forgotten card."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if not (token.text.startswith("?") and kept and _is_mark(kept, token, tokens[index + 1 : index + 2], folded)):
            kept.append(token)
        elif kept[-1].kind == "knock" or (kept[-1].kind == "gin" and "!" not in folded[kept[-1].end :]):
            message = tr("the question mark leaves it unclear whether the round ended here")
            raise LogError(message, mend=tr("take it away, or make the question a note with #"), word=token.text)
    return kept


def _is_mark(before: list[Token], mark: Token, after: list[Token], folded: str) -> bool:
    last, shape = before[-1], _shape(before[-3:])
    touches = not folded[last.end : mark.start].strip("!")
    if last.kind in ("knock", "gin") or (touches and last.kind in ("card", "joker")):
        return True
    if after and after[0].kind not in ("knock", "gin"):
        return False
    if shape.endswith("c-"):  # In `5d - ?` and `+5d -?`, the card discarded is forgotten.
        spaced = before[-2].end < last.start and not folded.startswith("+")
        return spaced and (touches or folded[mark.start - 1 : mark.end + 1].strip() != "?")
    return bool(re.search("(?:cc|[X>-]c|X[ib]|[ic]b)$", shape))


def _nth_joker(shape: str) -> int | None:
    found = re.search("([12])j[^j]*$|j([12])[^j]*$", shape)
    return int(found[1] or found[2]) if found and not shape.startswith("D", found.start() + 2) else None


def _steps(tokens: list[Token]) -> list[ParsedStep]:
    shape = _shape(tokens)
    if _THROWN_BACK.fullmatch(shape):
        drawn = [_card([token]) for token in tokens if _card([token])]
        steps = [step for card in drawn for step in (ParsedStep("draw", card), ParsedStep("discard"))]
        return steps + _clause_steps("knock", tokens[-1:]) if shape[-1] in "KG" else steps
    if shape == "DXc":  # Draw and discard 8h.
        return [ParsedStep("draw", _card(tokens)), ParsedStep("discard")]
    clauses = _clauses(tokens)
    steps = [step for clause, words in clauses if clause.verb for step in _clause_steps(clause.verb, words)]
    if re.fullmatch("[cf]>?[KG]*", shape):
        steps[0] = steps[0]._replace(verb="bare")
    return steps


def _clauses(tokens: list[Token]) -> list[tuple[_Clause, list[Token]]]:
    """The line cut into clauses. Raises LogError at the word that no reading gets past."""
    shape = _shape(tokens)
    furthest = 0

    @cache
    def cut(at: int, before: str) -> list[tuple[_Clause, list[Token]]] | None:
        nonlocal furthest
        furthest = max(furthest, at)
        if at == len(shape):
            return []
        for clause, pattern in _FOLLOWERS[before]:
            found = pattern.match(shape, at)
            if not found or (rest := cut(found.end(), clause.name)) is None:
                continue
            # After one turn, a card alone is not the start of another.
            if not (before == "pair" and clause.name == "bare" and (not rest or rest[0][0].name == "knock")):
                return [(clause, tokens[at : found.end()]), *rest]
        return None

    clauses = cut(0, "start")
    if clauses is None:
        raise _refusal(tokens, min(furthest, len(tokens) - 1))
    return clauses


def _clause_steps(verb: Verb, words: list[Token]) -> list[ParsedStep]:
    card, kinds = _card(words), {word.kind for word in words}
    if verb == "knock":
        ending = ParsedStep("gin" if "gin" in kinds else "knock")
        return [ParsedStep("discard", card), ending] if card else [ending]  # Knock with the 5d.
    if verb == "draw" and card != JOKER and "stock" not in kinds and kinds & {"take", "upcard"}:
        return [ParsedStep("take", card)]  # The pile says more than the verb.
    return [ParsedStep(verb, card)]


def _card(words: list[Token]) -> Card | Joker | Forgotten | None:
    for word in words:
        if word.kind == "card":
            return word.card
        if word.kind in ("joker", "forgotten"):
            return JOKER if word.kind == "joker" else FORGOTTEN
    return None


def _refusal(tokens: list[Token], at: int) -> LogError:
    """Why the line makes no sense at this word."""
    shape, word = _shape(tokens), tokens[at]
    cards = shape.count("c")
    if cards >= HAND_SIZE:
        return hand_written_again()
    if word.kind in ("discard", "arrow") and re.fullmatch("[KG]*", shape[at + 1 :]):
        return LogError(tr("the card discarded is missing"), mend=tr("name it, or write '8h -' to throw 8h back"))
    if re.match("[DT]s?(?:[XKG]|$)", shape[at:]) or re.search("Ts$", shape[: at + 1]):
        return LogError(
            tr("the card drawn is missing"), mend=tr("name it, or write '? -' for a forgotten card thrown back")
        )
    if word.kind == "upcard":
        return LogError(
            tr("the upcard is named, but not taken"), mend=tr("write 'take 7c discard Kd', or 'Upcard: 7c'")
        )
    if cards > 2 and not set(shape) - set("cjf->KG"):
        mend = tr("write each turn on its own line; a line that ends in - throws back every card on it")
        return (
            LogError(tr("a turn names two cards, not {count}", count=cards), mend=mend)
            if cards == 3
            else _several_turns()
        )
    return _out_of_place(word)


def _out_of_place(word: Token) -> LogError:
    if word.kind == "card":
        return LogError(
            tr("{card} is neither drawn nor discarded here", card=word.card.code), mend=tr(_TURN_MEND), word=word.card
        )
    mend = tr("write only what was played, and start a note with #")
    return LogError(tr("{word} leaves it unclear what was played", word=quoted(word.text)), mend=mend, word=word.text)


def _several_turns() -> LogError:
    return LogError(tr("several turns are on this line"), mend=tr("write each turn on its own line"))
