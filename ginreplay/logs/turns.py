"""The grammar of a turn: verbs, each with the card before or after it, and cards that need no verb."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ginreplay.game.cards import JOKER, Card, Joker
from ginreplay.logs.cards import join_cards
from ginreplay.logs.problems import LogError, perhaps, quoted
from ginreplay.logs.records import FORGOTTEN, Forgotten
from ginreplay.logs.words import Token, scan

Verb = Literal["take", "draw", "discard", "knock", "gin", "pass", "bare"]

_MEND = "a turn reads 'draw 5d discard Qh', or '5d Qh'; start a note with #"
_CARDS = ("card", "joker", "forgotten")
_VERBS = ("take", "draw", "discard")
_SUGGESTED = ("take", "draw", "discard", "knock", "gin", "joker", "assisted", "spades", "hearts", "diamonds", "clubs")
_TURN_NUMBER = re.compile(
    r"""(?: (?:turn|move|ターン|第)\s*\d+(?:ターン|巡|手)?目?(?!\w)
          | \d+\s*(?:ターン|巡|手)目?
          | [(\[]?(?:t\s*)?\d+\s*(?:[.):\]、]|-\s(?!\s*$))
          | t\d+\s
        )[\s.):]*(?:-\s+)?""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\d+[\s,|]+")
# Figures that the replay works out for itself: "knock with 4 deadwood", "joker (2)".
_ASIDE = re.compile(
    r"\bwith (?:(?:a )?deadwood (?:of )?\d+|\d+(?: points?)?(?:(?: of)? deadwood)?)(?=[.!)]*$)|(?<=joker) ?\(?[12]\)?$"
)


class Step(NamedTuple):
    """One action. A discard with no card throws back the card drawn. A "bare" card is alone on its line."""

    verb: Verb
    card: Card | Joker | Forgotten | None = None


class Turn(NamedTuple):
    """What one line says was played: a whole turn, or a part of one."""

    steps: tuple[Step, ...]
    assisted: bool = False
    note: str = ""
    number: int | None = None
    """The turn's number, if the line gives one."""


@lru_cache(maxsize=1 << 14)
def parse_turn(folded: str) -> Turn:
    """Read a folded line that has lost its bullet, its subject and its comment."""
    try:
        return _parse(folded)
    except LogError:
        # A number with no dot after it may be a rank, so it counts the turns only if nothing else fits.
        if (number := _BARE_NUMBER.match(folded)) and folded[number.end() :]:
            turn = _parse(folded[number.end() :])
            if turn.steps and turn.steps[0].verb != "bare":
                return turn
        raise


def without_number(folded: str) -> str:
    """The line without a turn number such as `3.` or `Turn 3:`."""
    number = _TURN_NUMBER.match(folded)
    return folded[number.end() :] if number else folded


def _parse(folded: str) -> Turn:
    tokens = scan(_ASIDE.sub("", folded))
    for token in tokens:
        if token.kind == "unknown":
            hint = perhaps(token.text, _SUGGESTED)
            raise LogError(f"{quoted(token.text)} is not a move{hint}", mend=_MEND, word=token.text)
    tokens = join_cards(tokens)
    kinds = {token.kind for token in tokens}
    if "upcard" in kinds and kinds.isdisjoint(("take", "draw", "pass")):
        raise LogError("the upcard is named, but not taken", mend="write 'take 7c discard Kd', or 'Upcard: 7c'")
    if len(kinds & {"upcard", "stock"}) == 1 and "pass" not in kinds:  # The pile says more than the verb.
        verb = "take" if "upcard" in kinds else "draw"
        tokens = [token._replace(kind=verb) if token.kind in ("take", "draw") else token for token in tokens]
    words = [token for token in tokens if token.kind not in ("filler", "assisted", "upcard", "stock")]
    shape = [token.kind for token in words]
    if len(shape) > 2 and shape[-1] == "dash" and set(shape[:-1]) <= set(_CARDS):  # Kh 8c 6s -
        thrown = [step for token in words[:-1] for step in (Step("draw", _card(token)), Step("discard"))]
        return Turn(tuple(thrown), "assisted" in kinds)
    steps = _steps(_with_verbs_first(words))
    if Step("draw") in steps:
        raise LogError("the card drawn is missing", mend="name it, or write '? -' for a forgotten card thrown back")
    if not steps and "assisted" not in kinds:
        raise LogError("this is not a move", mend=_MEND)
    return Turn(tuple(steps), "assisted" in kinds)


def _with_verbs_first(tokens: list[Token]) -> list[Token]:
    """Move each verb that follows its card, as in Japanese, to the front of it."""
    core = [token.kind for token in tokens if token.kind in _CARDS + _VERBS]
    verbs_last = bool(core) and core[0] not in ("draw", "discard") and core[-1] in _VERBS
    ordered: list[Token] = []
    claimed = True  # Whether the last card already has a verb.
    for index, token in enumerate(tokens):
        following = tokens[index + 1].kind if index + 1 < len(tokens) else ""
        opens = token.kind != "discard" and index == 1 and tokens[0].kind == "card"
        if token.kind in _VERBS and not claimed and (verbs_last or opens or following not in (*_CARDS, "it", "dash")):
            ordered.insert(-1, token)
            if token.kind == "draw" and following == "discard" and verbs_last:  # 8hを引いて捨てる
                ordered.append(token._replace(kind="it"))
            claimed = True
        elif token.kind == "throw-back":
            ordered += [token._replace(kind="discard"), token._replace(kind="it")]
            claimed = True
        else:
            has_verb = not verbs_last and bool(ordered) and ordered[-1].kind in _VERBS
            claimed = token.kind not in _CARDS or has_verb
            if verbs_last and token.kind == "take":  # It has no card, so the next one is not for it.
                ordered += [token, token._replace(kind="it")]
            else:
                ordered.append(token)
    return ordered


def _steps(tokens: list[Token]) -> list[Step]:
    steps: list[Step] = []
    bare = index = 0
    while index < len(tokens):
        token, index = tokens[index], index + 1
        holding = bool(steps) and steps[-1].verb in ("take", "draw") and steps[-1].card != JOKER
        ahead = [other.kind for other in tokens[index : index + 2]]
        if token.kind in (*_VERBS, "knock", "gin", "pass"):
            if token.kind in _VERBS and ahead[1:] == ["card"]:  # Draw - 5d. Throw back the 8h.
                index += ahead[0] in ("dash", "arrow") or tokens[index].text == "back"
            card = _card(tokens[index]) if index < len(tokens) else None
            if token.kind == "draw" and ahead == ["discard", "card"] and index + 2 == len(tokens):
                card = tokens[index + 1].card  # Draw and discard 8h.
            elif card:
                index += 1
            elif token.kind == "discard" and not _throws_back(tokens, index):
                raise LogError("the card discarded is missing", mend="name it, or write '8h -' to throw 8h back")
            steps += _said(token.kind, card)
        elif card := _card(token):
            signed = index > 1 and tokens[index - 2].kind == "dash" and not steps
            steps.append(Step("discard" if holding or signed else "draw", card))
            bare += card != JOKER and not signed
        elif token.kind == "dash" and ahead[:1] in ([], ["knock"], ["gin"]):
            if holding or not (ahead or tokens[index - 2].kind == "discard"):
                steps.append(Step("discard"))
        elif token.kind == "arrow" and not ahead:
            raise LogError("the card discarded is missing", mend=_MEND)
        elif token.text in ("back", "same") and holding and "discard" not in ahead:
            steps.append(Step("discard"))
    if bare > 2 and bare % 2:
        raise LogError(f"a turn names two cards, not {bare}", mend=_MEND)
    if bare == 1 and steps[0].verb == "draw" and all(step.verb in ("knock", "gin") for step in steps[1:]):
        steps[0] = steps[0]._replace(verb="bare")
    return steps


def _throws_back(tokens: list[Token], index: int) -> bool:
    """Whether the verb before `index` says "discard it" or "discard -"."""
    return any(token.kind == "it" for token in tokens[max(0, index - 2) : index + 1]) or (
        index < len(tokens) and tokens[index].kind == "dash"
    )


def _said(kind: str, card: Card | Joker | Forgotten | None) -> list[Step]:
    verb: Verb = kind  # type: ignore[assignment]
    if kind in ("knock", "gin") and card:  # Knock with the 5d.
        return [Step("discard", card), Step(verb)]
    return [Step("draw" if kind == "take" and card == JOKER else verb, card)]


def _card(token: Token) -> Card | Joker | Forgotten | None:
    if token.kind == "card":
        return token.card
    return JOKER if token.kind == "joker" else FORGOTTEN if token.kind == "forgotten" else None
