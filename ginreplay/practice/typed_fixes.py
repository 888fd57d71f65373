"""From a `fix` that is typed to the correction that it stands for."""

import re
from collections.abc import Sequence

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs import LogError
from ginreplay.logs.grammar import ParsedStep
from ginreplay.logs.labels import read_value
from ginreplay.logs.lines import read_line
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.turn import THROWN_BACK, Turn
from ginreplay.practice.actions import Correct
from ginreplay.practice.corrections import turns_of
from ginreplay.practice.scoresheet import Scoresheet

_FIX = re.compile(r"(?:fix\s+)?(?:turn\s*)?(\d{1,4}|hand|upcard|deal|score)\b[\s:.]*(.*)")  # fix turn 3: 9h -
_FIX_MEND = "'fix 1 9h -' replaces turn 1, and 'show' lists the turns"


def correction(words: str, sheet: Scoresheet) -> Correct:
    """`fix 1 9h -`, `fix hand ...`, `fix upcard 7c`, `fix score 20-30`, or several of these with `;` between them.

    To name a turn twice puts two in its place.
    """
    turns: dict[int, list[Turn]] = {}
    deal: dict[str, object] = {}
    for part in filter(None, map(str.strip, words.split(";"))):
        found = _FIX.fullmatch(part)
        if not found or not found[2]:
            raise LogError("a fix names a turn, and then says what was played", mend=_FIX_MEND)
        what, said = found.groups()
        if what.isdecimal() and int(what):
            turns.setdefault(int(what), []).extend(_turns_said(said, int(what), sheet))
        elif what in ("upcard", "score"):
            deal[what] = _value(what, said)
        else:
            cards = _value("hand", said)
            assert isinstance(cards, tuple)
            deal |= {"hand": cards[:-1], "upcard": cards[-1]} if len(cards) == HAND_SIZE + 1 else {"hand": cards}
    return Correct.model_validate({"turns": turns, **deal})


def _value(kind: str, words: str) -> object:
    entries = read_value(kind, words)
    if not entries:
        raise LogError(f"the {kind} is missing", mend=_FIX_MEND)
    if isinstance(entries[0].value, LogError):
        raise entries[0].value
    return entries[0].value


def _turns_said(words: str, number: int, sheet: Scoresheet) -> list[Turn]:
    """What takes the place of a turn. One card alone replaces the card drawn, and `none` takes the turn out."""
    if words == "none":
        return []
    entries = read_line("? -" if words == FORGOTTEN else words).entries
    for entry in entries:
        if isinstance(entry.value, LogError):
            raise entry.value.at(None)
    if [entry.kind for entry in entries] != ["turn"]:
        raise LogError("this is not a turn", mend=_FIX_MEND)
    steps = entries[0].value.steps
    old = turns_of(sheet).get(number)
    if old and len(steps) == 1 and steps[0].verb == "bare" and isinstance(card := steps[0].card, Card):
        return [old.changed(drawn=card)]
    return _turns_in(steps, sheet.round.deal.upcard if sheet.round else None)


def _turns_in(steps: Sequence[ParsedStep], upcard: Card | None) -> list[Turn]:
    turns: list[Turn] = []
    for verb, card in steps:
        last = turns[-1] if turns else None
        if verb in ("take", "draw", "bare") and (drawn := card or upcard):
            if last == Turn(drawn=JOKER):
                turns[-1] = Turn(drawn=drawn, joker_first=True)
            else:
                turns.append(Turn(drawn=drawn))
        elif last and verb == "discard" and not last.discard:
            thrown = card or last.drawn
            if thrown != last.drawn and not isinstance(thrown, Card):
                raise LogError("the card discarded must be known", mend=_FIX_MEND)
            turns[-1] = last.changed(discard=THROWN_BACK if thrown == last.drawn else thrown)
        elif last and verb in ("knock", "gin"):
            turns[-1] = last.changed(knock=True, gin=verb == "gin")
        elif verb != "pass":
            raise LogError("a turn is a draw, then a discard", mend=_FIX_MEND)
    if not turns:
        raise LogError("a turn is a draw, then a discard", mend=_FIX_MEND)
    return turns
