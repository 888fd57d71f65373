"""The engine's round on the player's cards."""

from ginreplay.game.cards import JOKER
from ginreplay.game.melds import best_melds
from ginreplay.game.moves import DRAW
from ginreplay.game.round import Choice
from ginreplay.language import sentences, template, tr
from ginreplay.logs.writers import write_rounds
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import turn_words
from ginreplay.verdicts.reviews import Rival, RoundReview
from ginreplay.views.model.basics import card_codes, meld_shown, rounded, score_json
from ginreplay.views.model.shapes import RivalJson
from ginreplay.views.model.shown import RivalShown, RivalTurnShown, SideShown

# With the points scored, and with only those that it could expect.
_RESULTS = {
    "gin": (
        template("The engine went gin on turn {turn}, for {points}."),
        template("The engine went gin on turn {turn}. The count is unknown, but it could expect {points}."),
    ),
    "knock": (
        template("The engine knocked on turn {turn}, for {points}."),
        template("The engine knocked on turn {turn}. The count is unknown, but it could expect {points}."),
    ),
    "undercut": (template("The engine knocked on turn {turn} and was undercut, for {points}."),) * 2,
    "joker": (template("The engine met the second joker on turn {turn}, for {points}."),) * 2,
    "unfinished": (template("Where the known cards end, the engine was playing on with a hand worth {points}."),) * 2,
}
_PARTINGS = {
    "take": template("Your play first differed on turn {turn}, where the engine took the upcard."),
    "draw": template("Your play first differed on turn {turn}, where the engine left the upcard."),
    "discard": template("Your play first differed on turn {turn}, where the engine threw {card}."),
    "knock": template("Your play first differed on turn {turn}, where the engine threw {card} and knocked."),
    "play on": template("Your play first differed on turn {turn}, where the engine played on."),
}


def rival_json(rival: Rival) -> RivalJson:
    return {
        "log": write_rounds([rival.round]),
        "ending": rival.round.ending,
        "points": score_json(rival.round.points),
        "value": rounded(rival.value),
        "parted": rival.parted,
    }


def rival_words(round: RoundReview, rival: Rival) -> str:
    """`You +4. The engine went gin on turn 14, for +38.`, and where they parted."""
    own = tr("You {points}.", points=f"{round.points.lead:+}") if round.points else ""
    if rival.parted is None and round.points and round.points == rival.round.points:
        return sentences(own, tr("The engine made the very same moves."))
    luckier = round.points and round.points.lead > rival.value and rival.parted is not None
    return sentences(
        own,
        _result_words(rival),
        _parting_words(round, rival),
        tr("Yours was the luckier line, which changes no grade.") if luckier else "",
    )


def rival_shown(round: RoundReview, rival: Rival) -> RivalShown:
    """The two hands, turn by turn."""
    gap = min(round.resumed, default=None)  # After that the player's turns are no longer numbered as the rival's are.
    own = {each.turn: each for each in round.decisions if each.position.must_discard and not (gap and each.turn >= gap)}
    engine = {each.turn: each for each in rival.round.choices if each.position.must_discard}
    own_jokers = [draw.turn for draw in round.draws if draw.card == JOKER and not (gap and draw.turn >= gap)]
    engine_jokers = [draw.turn for draw in rival.round.draws if draw.card == JOKER]
    turns: list[RivalTurnShown] = [
        {
            "turn": turn,
            "parted": turn == rival.parted,
            "you": _side(own.get(turn), turn in own_jokers),
            "engine": _side(engine.get(turn), turn in engine_jokers),
        }
        for turn in sorted({*own, *engine})
    ]
    return {"words": rival_words(round, rival), "figure": _figure(rival), "turns": turns}


def _side(choice: Choice | Decision | None, joker: bool) -> SideShown | None:
    if choice is None:
        return None
    position, move = choice.position, choice.played if isinstance(choice, Decision) else choice.move
    assert move.card
    melds, loose, deadwood = best_melds(position.kept(move))
    return {
        "melds": list(map(meld_shown, melds)),
        "loose": card_codes(loose),
        "deadwood": deadwood,
        "drawn": position.hand[-1].code,
        "thrown": move.card.code,
        "joker": joker,
        "did": turn_words(position, move),
    }


def _figure(rival: Rival) -> str:
    return f"{rival.round.points.lead:+}" if rival.round.points else f"{rival.value:+z.1f}"


def _result_words(rival: Rival) -> str:
    round = rival.round
    scored, expected = _RESULTS[round.ending]
    turn = round.events[-1].turn if round.events else 1
    return tr(scored if round.points else expected, turn=turn, points=_figure(rival))


def _parting_words(round: RoundReview, rival: Rival) -> str:
    if rival.parted is None:
        return ""
    # The one move that can be missing from the rival's round is a first draw, of a card that is not known.
    moves = [choice.move for choice in rival.round.choices] or [DRAW]
    pairs = zip(round.decisions, moves, strict=False)
    own, move = next((decision, move) for decision, move in pairs if decision.played != move)
    kind = "play on" if move.action == "discard" and own.played.card is move.card else move.action
    # The rival looks less far ahead than a hint does, so among close moves it may choose another.
    as_good = own.grade == "best" or own.evaluation.too_close(own.evaluation.option(own.played))
    return sentences(
        tr(_PARTINGS[kind], turn=rival.parted, card=move.card),
        tr("Your own move was at least as good.") if as_good else "",
    )
