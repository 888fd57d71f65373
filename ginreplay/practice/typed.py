"""From a line that is typed or piped to the actions that it stands for."""

import re
from collections.abc import Sequence

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Score
from ginreplay.logs import LogError, parse_score
from ginreplay.logs.cards import cards_in
from ginreplay.logs.lines import HOLDING_KINDS, NOT_UNDERSTOOD, Entry, read_line, read_value, tidy
from ginreplay.logs.playing import moves_of, restatement
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.settings import check_format
from ginreplay.logs.turns import Step
from ginreplay.logs.turns import Turn as TurnLine
from ginreplay.logs.words import fold
from ginreplay.practice import actions
from ginreplay.practice.actions import Turn
from ginreplay.practice.corrections import turns_of
from ginreplay.practice.entering import open_round
from ginreplay.practice.scoresheet import Due, Scoresheet

_SCORE = re.compile(r"\d+\s*[-:\s]\s*\d+")
_FIX = re.compile(r"(?:fix\s+)?(?:turn\s*)?(\d{1,4}|hand|upcard|deal|score)\b[\s:.]*(.*)")
_FIX_MEND = "'fix 1 9h -' replaces turn 1, and 'show' lists the turns"
_THROWN_BACK = (Step("discard"),), (Step("discard", FORGOTTEN),)
_MOST_IN_A_TURN = 2  # Cards. More than that, between rounds, can only be meant for a hand.


def plain_words(line: str) -> str:
    """The line in lower case, without its comment."""
    return tidy(fold(line).strip())


def is_deal(line: str) -> bool:
    """Whether the line gives a whole hand, with or without its label."""
    labelled = any(entry.kind in ("hand", "holding") for entry in read_line(line).entries)
    return labelled or len(cards_in(plain_words(line)) or ()) >= HAND_SIZE


def entries_of(line: str, sheet: Scoresheet, due: Due) -> tuple[Entry, ...]:
    """What the line says: as a short answer to what is due, or else as a line of a log."""
    entries = read_line(line, sheet.upcoming.player).entries
    words = plain_words(line)
    cards = cards_in(words) or ()
    unknown = any(entry.kind == "unknown" for entry in entries)
    between_rounds = due in ("deal", "count")
    if due == "discard" and (not line.strip() or fold(line).partition("#")[0].strip() == "-"):
        return _turn(line, Step("discard"))
    if due == "discard" and len(cards) == 1:
        return _turn(line, Step("discard", cards[0]))
    if due == "draw" and words == FORGOTTEN:
        return _turn(line, Step("draw", FORGOTTEN), Step("discard"))
    if due == "upcard" and words and (len(cards) == 1 or words == FORGOTTEN or (unknown and not cards)):
        return read_value("upcard", words)
    if between_rounds and _SCORE.fullmatch(words):
        return (Entry("bare_score", parse_score(words)),)
    one_odd_word = unknown and not cards and " " not in words
    if sheet.round and between_rounds and (words.isdecimal() or (one_odd_word and due == "count")):
        return read_value("joker_deadwood", words)
    if not between_rounds and words.endswith("-"):
        return entries  # Throw-backs, however many.
    if len(cards) == HAND_SIZE + 1:
        return Entry("bare_hand", cards[:-1]), Entry("upcard", cards[-1])
    if words.endswith(FORGOTTEN) and len(hand := cards_in(words[:-1]) or ()) == HAND_SIZE:
        return Entry("bare_hand", hand), Entry("upcard", FORGOTTEN)
    if len(cards) >= HAND_SIZE or (between_rounds and len(cards) > _MOST_IN_A_TURN):
        return (Entry("bare_hand", cards),)
    return read_value("hand", words) if between_rounds and unknown and not cards else entries


def actions_of(entry: Entry, sheet: Scoresheet) -> list[actions.Entry]:
    """Raises LogError for an entry that could not be read."""
    kind, value, _ = entry
    if isinstance(value, LogError):
        raise value.at(None)
    assert kind not in NOT_UNDERSTOOD
    if kind in HOLDING_KINDS:
        holding = restatement(kind, value).holding
        return [actions.Restate(holding.hand, holding.gone, holding.stock, holding.jokers_drawn)]
    match kind:
        case "turn":
            return _turn_actions(value, open_round(sheet))
        case "hand" | "bare_hand":
            return [actions.Deal(value)]
        case "upcard":
            return [actions.TurnUp(value)]
        case "joker_deadwood":
            return [actions.Count(value)]
        case "score" | "bare_score":
            pushed = kind == "bare_score" and sheet.due == "count" and value == Score(0, 0)
            return [actions.StartAt(value) if sheet.would_start_match(value) and not pushed else actions.ScoreIs(value)]
        case "start_score":
            return [actions.StartAt(value)]
        case "final_score":
            return [actions.ScoreIs(value)]
        case "rules":
            return [actions.SetRules(value)]
        case "round":
            return [actions.SetHeader("number", value)]
        case "player" | "date" | "seed":
            return [actions.SetHeader(kind, value)]
        case "format":
            check_format(value)
    return []


def correction(words: str, sheet: Scoresheet) -> actions.Correct:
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
    return actions.Correct(turns, **deal)  # type: ignore[arg-type]


def _turn(line: str, *steps: Step) -> tuple[Entry, ...]:
    return (Entry("turn", TurnLine(steps, note=read_line(line).note)),)


def _turn_actions(turn: TurnLine, round: Round) -> list[actions.Entry]:
    last = round.events[-1] if round.events else None
    # A log may say in a line of its own that a forgotten card went back, which it has done already.
    thrown_already = isinstance(last, Draw) and last.card is None and turn.steps in _THROWN_BACK
    if not thrown_already and (moves := moves_of(turn, round)):
        return [actions.AddMoves(moves)]
    marks: list[actions.Entry] = []
    if turn.assisted and last:
        marks.append(actions.MarkAssisted())
    if turn.note:
        marks.append(actions.Comment(turn.note))
    return marks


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
    old = next((written.turn for written in turns_of(sheet) if written.number == number), None)
    if old and len(steps) == 1 and steps[0].verb == "bare" and isinstance(card := steps[0].card, Card):
        thrown_back = old.drawn in (old.discard, FORGOTTEN)
        return [old._replace(drawn=card, discard=card if thrown_back else old.discard)]
    return _turns_in(steps, sheet.round.deal.upcard if sheet.round else None)


def _turns_in(steps: Sequence[Step], upcard: Card | None) -> list[Turn]:
    turns: list[Turn] = []
    for verb, card in steps:
        last = turns[-1] if turns else None
        if verb in ("take", "draw", "bare") and (drawn := card or upcard):
            if last == Turn(JOKER):
                turns[-1] = Turn(drawn, joker_first=True)
            else:
                turns.append(Turn(drawn))
        elif last and verb == "discard" and not last.discard:
            thrown = card or last.drawn
            if thrown != last.drawn and not isinstance(thrown, Card):
                raise LogError("the card discarded must be known", mend=_FIX_MEND)
            turns[-1] = last._replace(discard=thrown if isinstance(thrown, Card) else None)
        elif last and verb in ("knock", "gin"):
            turns[-1] = last._replace(knock=True)
        elif verb != "pass":
            raise LogError("a turn is a draw, then a discard", mend=_FIX_MEND)
    if not turns:
        raise LogError("a turn is a draw, then a discard", mend=_FIX_MEND)
    return turns
