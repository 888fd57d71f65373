"""What `record` and `coach` show between lines."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from ginreplay.game.cards import JOKER, Card, code_of, codes, names
from ginreplay.game.match import Match
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import DRAW, ClashError
from ginreplay.game.round import Restated, Round
from ginreplay.logs import LogError
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.text_writer import label_line
from ginreplay.logs.turn import Turn
from ginreplay.logs.turn import labelled as restated_parts
from ginreplay.practice.actions import Correct
from ginreplay.practice.advice import Keeper
from ginreplay.practice.corrections import turns_of
from ginreplay.practice.entering import may_knock
from ginreplay.practice.errors import IllegalActionError, LaterTurnError
from ginreplay.practice.recorder import Recorder
from ginreplay.practice.scoresheet import Scoresheet
from ginreplay.verdicts.hints import Hint
from ginreplay.views.hint import options_table
from ginreplay.views.key_draws import key_draws_words
from ginreplay.views.summary import result_words, score_words
from ginreplay.views.terminal import hand_words, indented, labelled, text

HOLDING_QUESTION = "a round is under way. Did you mean 'Holding:', the cards that you hold now?"
_MOVES_SHOWN = 3  # By the coach: what can be read at the speed of play.
_HELP = [
    ("The deal", "its ten cards, such as As 2s 3s 7h 7d 9c Tc Jc Kd Qh, then the upcard"),
    ("A draw", "the card, or joker; ? for a forgotten card that you threw back"),
    ("A discard", "the card, or Enter to throw back the one just drawn"),
    ("Faster", "5d Qh is a whole turn, and Kh 8c 6s - throws back three cards"),
    ("A knock", "knock or gin, after the discard"),
    ("A slip", "show lists the turns; fix 1 9h - replaces one; undo, or undo 3"),
    ("Lost track", "Holding: and your ten cards, then Gone:, Stock: or Jokers drawn:"),
]
_PROMPTS = {
    "deal": "Deal> ",
    "upcard": "Upcard> ",
    "count": "Joker's deadwood or new score (Enter skips)> ",
    "rest of hand": "Rest of the hand> ",
    "holding meant": "y: the same round, n: a new deal> ",
}


def help_view(accept_key: str = "") -> Iterator[RenderableType]:
    rows = list(_HELP)
    if accept_key:
        rows.append(("The advice", f"{accept_key} plays it"))
    yield indented(labelled([*rows, ("Also", "any line of a text log; help; quit")]))


def unfinished_words(name: str, match: Match) -> str:
    round = match.rounds[-1]
    score = match.score or round.deal.score
    place = f"after round {round.number}" if round.over else f"in round {round.number}"
    return f"{name} was left {place}, at {score}." if score else f"{name} was left {place}."


def prompt_words(recorder: Recorder, accept_key: str = "") -> str:
    round = recorder.game.round
    if not round or recorder.asks not in ("draw", "discard"):
        return _PROMPTS[recorder.asks]
    position = round.position
    if position.upcard:
        return "Turn 1, card taken or drawn> "
    if not position.must_discard:
        return f"Turn {round.turn}, card drawn (or knock)> " if may_knock(round) else f"Turn {round.turn}, card drawn> "
    keys = []
    if not position.taken:
        keys.append(f"Enter: {position.hand[-1]}")
    if accept_key:
        keys.append(f"{accept_key}: as advised")
    return f"Turn {round.turn}, discard ({', '.join(keys)})> " if keys else f"Turn {round.turn}, discard> "


def standing_words(sheet: Scoresheet) -> list[str]:
    """Where the game stands, with no advice."""
    match, round = sheet.match, sheet.round
    if sheet.due == "upcard":
        return [hand_words(sheet.waiting_hand)]
    if not match or not round:
        return []
    if sheet.due in ("deal", "count"):
        ended = f"Round {round.number}: {result_words(round)}."
        return [ended if sheet.due == "count" else f"{ended} {score_words(match)}."]
    position = round.position
    facts = []
    if not position.must_discard:
        facts.append(f"deadwood {deadwood(position.hand)}")
    if position.upcard:
        facts.append(f"upcard {position.upcard}")
    facts.append(f"stock {position.stock if position.stock_known else 'unknown'}")
    if position.jokers_drawn:
        facts.append("1 joker drawn")
    return [hand_words(position.hand), " · ".join(facts)]


def standing_view(lines: list[str]) -> Iterator[RenderableType]:
    yield from (indented(text(line, "dim" if index else "bold")) for index, line in enumerate(lines))


def turns_view(sheet: Scoresheet) -> Iterator[RenderableType]:
    """The last round's turns, as they would be typed after `fix`."""
    round = sheet.round
    if not round:
        yield indented(text("No round has been dealt."))
        return
    restatements = [event for event in round.events if isinstance(event, Restated)]
    rows = [] if round.joined else [(0, "Deal", _deal_words(round))]
    for event in restatements:
        rows += [(event.turn, "", label_line(*part)) for part in restated_parts(event.holding).items()]
    for number, turn in turns_of(sheet).items():
        rows.append((number, str(number), f"{turn_words(turn)}  # {turn.note}" if turn.note else turn_words(turn)))
    rows.sort(key=lambda row: row[0])
    if round.joker_deadwood is not None:
        rows.append((0, "", label_line("joker_deadwood", round.joker_deadwood)))
    yield indented(labelled((label, words) for _, label, words in rows))


def turn_words(turn: Turn) -> str:
    """As it is typed: `joker 5d Qh knock`."""
    words = [JOKER] if turn.joker_first else []
    words.append(code_of(turn.drawn))
    if turn.discard:
        words.append(code_of(turn.discard))
    if turn.knock:
        words.append("knock")
    return " ".join(words)


def suggestion_words(error: LogError, sheet: Scoresheet) -> str:
    """What to type about a refused line. If an earlier turn may be wrong, that is the `fix` command for it."""
    if isinstance(error, LaterTurnError):
        if error.remedy:
            return f"nothing has been changed; to mend that turn too, type: {_fix_words(error.remedy)}"
        return f"nothing has been changed; to mend both at once, end the line with '; {error.turn}' and that turn"
    if isinstance(clash := error.__cause__, ClashError) and clash.earlier.how not in ("held", "gone"):
        turn = clash.earlier.turn if clash.earlier.how in ("drawn", "discarded") else 0
        return _fix_offer(clash.card, turn, sheet) or error.mend
    if isinstance(error, IllegalActionError) and error.lookalike:
        return "; ".join(filter(None, [error.mend, _fix_offer(*error.lookalike, sheet)]))
    return error.mend


def advice_view(hint: Hint) -> Iterator[RenderableType]:
    evaluation = hint.evaluation
    yield indented(text(hint.answer, "bold cyan"))
    if evaluation.best.move == DRAW and not hint.position.upcard:
        return  # The reasons not to knock were given with the discard.
    yield indented(text(hint.reason.text))
    yield indented(options_table(evaluation, evaluation.ranked[:_MOVES_SHOWN]), 4)
    if key_draws := key_draws_words(hint.position, evaluation):
        yield indented(text(key_draws, "dim"))
    if hint.advice:
        yield indented(labelled((name, str(moves[0])) for name, moves in hint.advice))


def keepers_view(keepers: Sequence[Keeper]) -> Iterator[RenderableType]:
    """The draws at which to stop, when racing through the stock."""
    gins = [keeper.card for keeper in keepers if keeper.gin]
    knocks = [keeper.card for keeper in keepers if keeper.move.action == "knock" and not keeper.gin]
    others = [keeper.card for keeper in keepers if keeper.move.action != "knock"]
    groups = {"Gin with": gins, "Knock with": knocks, "Worth keeping": others}
    rows = [(label, names(cards)) for label, cards in groups.items() if cards]
    yield indented(labelled([*rows, ("Throw back", "any other card" if rows else "whatever comes")]))


def _fix_offer(card: Card, number: int, sheet: Scoresheet) -> str:
    round = sheet.round
    if not round:
        return ""
    if number == 0 and card is round.deal.upcard:
        return f"if the upcard, {card.code}, was the slip, type: fix upcard CARD"
    if number == 0:
        hand = " ".join("CARD" if held is card else held.code for held in round.deal.hand)
        return f"if {card.code} in the deal was the slip, type: fix hand {hand}"
    turn = turns_of(sheet).get(number)
    if not turn:
        return ""
    blank = " ".join("CARD" if word == card.code else word for word in turn_words(turn).split())
    return f"if turn {number} ({turn_words(turn)}) was the slip, type: fix {number} {blank}"


def _fix_words(correct: Correct) -> str:
    parts = []
    if correct.hand:
        parts.append(f"hand {codes(correct.hand)}")
    if correct.upcard:
        parts.append(f"upcard {code_of(correct.upcard)}")
    if correct.score:
        parts.append(f"score {correct.score}")
    for number in sorted(correct.turns):
        parts += [f"{number} {turn_words(turn)}" for turn in correct.turns[number]] or [f"{number} none"]
    return f"fix {'; '.join(parts)}"


def _deal_words(round: Round) -> str:
    return f"{codes(round.deal.hand)}, upcard {code_of(round.deal.upcard or FORGOTTEN)}"
