"""What `record` and `coach` show between lines."""

from collections.abc import Iterator

from rich.console import RenderableType

from ginreplay.game.melds import deadwood
from ginreplay.game.moves import KNOCK
from ginreplay.game.round import Choice
from ginreplay.practice.recording import Recording
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.words import plural
from ginreplay.views.hint import options_table
from ginreplay.views.summary import result_words, score_words
from ginreplay.views.terminal import hand_words, indented, labelled, text

_MOVES_SHOWN = 3  # By the coach: what can be read at the speed of play.
_HELP = [
    ("The deal", "its ten cards, such as As 2s 3s 7h 7d 9c Tc Jc Kd Qh, then the upcard"),
    ("A draw", "the card, or joker; ? for a forgotten card that you threw back"),
    ("A discard", "the card, or Enter to throw back the one just drawn"),
    ("A knock", "knock or gin, after the discard"),
    ("Also", "any line of a text log, such as 5d Qh; undo; help; quit"),
]


def help_view() -> Iterator[RenderableType]:
    yield indented(labelled(_HELP))


def prompt_words(recording: Recording) -> str:
    round = recording.log.round
    if round and recording.due == "draw":
        if round.position.upcard:
            return "Turn 1, card taken or drawn> "
        may_knock = isinstance(round.events[-1], Choice) and round.position.allows(KNOCK)
        return f"Turn {round.turn}, card drawn{' (or knock)' * may_knock}> "
    if round and recording.due == "discard":
        back = "" if round.position.taken else f" (Enter: {round.position.hand[-1]})"
        return f"Turn {round.turn}, discard{back}> "
    return {"upcard": "Upcard> ", "count": "Joker's deadwood or new score (Enter skips)> "}.get(recording.due, "Deal> ")


def standing_words(recording: Recording) -> list[str]:
    """Where the game stands, with no advice."""
    log = recording.log
    if log.due == "upcard":
        return [hand_words(log.hand)]
    if not log.match or not (round := log.round):
        return []
    if log.due in ("deal", "count"):
        ended = f"Round {len(log.match.rounds)}: {result_words(round)}."
        return [ended if log.due == "count" else f"{ended} {score_words(log.match)}."]
    position = round.position
    facts = [f"deadwood {deadwood(position.hand)}"] * (not position.must_discard)
    facts += [f"upcard {position.upcard}"] * bool(position.upcard)
    facts += [f"stock {position.stock}", *[f"{plural(position.jokers_drawn, 'joker')} drawn"] * position.jokers_drawn]
    return [hand_words(position.hand), " · ".join(facts)]


def standing_view(lines: list[str]) -> Iterator[RenderableType]:
    yield from (indented(text(line, "dim" if index else "bold")) for index, line in enumerate(lines))


def advice_view(hint: Hint) -> Iterator[RenderableType]:
    evaluation = hint.evaluation
    leading = evaluation.options[:_MOVES_SHOWN]
    yield indented(text(hint.answer, "bold cyan"))
    yield indented(text(" ".join(hint.reasons)))
    yield indented(options_table(evaluation, [*leading, *[evaluation.best] * (evaluation.best not in leading)]), 4)
    if hint.advice:
        yield indented(labelled((name, str(moves[0])) for name, moves in hint.advice))
