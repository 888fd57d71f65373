"""A reviewed round."""

from ginreplay.game.cards import code_of
from ginreplay.game.round import Round
from ginreplay.language import sentences, template, tr
from ginreplay.verdicts.remarks import flag_words, hindsight_words, turns_words
from ginreplay.verdicts.reviews import Flag, LuckyDraw, RoundReview, WinChances
from ginreplay.verdicts.words import chance_figure, draw_name
from ginreplay.views.model.basics import (
    comments_shown,
    counts_shown,
    findings_json,
    position_model,
    rounded,
    score_json,
    score_shown,
)
from ginreplay.views.model.decisions import brief_options, decision_in_round, decision_json
from ginreplay.views.model.knocks import knocks_shown
from ginreplay.views.model.ledgers import ledger_json, ledger_shown
from ginreplay.views.model.rival import rival_json, rival_shown
from ginreplay.views.model.shapes import DecisionJson, DrawJson, OptionJson, ResultJson, RoundJson, WinChancesJson
from ginreplay.views.model.shown import FlagShown, RoundShown
from ginreplay.views.summary import result_words

_PARTIAL = template("Part of this round was not written down. That part is not graded, and the ledger is left out.")


def result_json(round: Round | RoundReview) -> ResultJson:
    return {
        "number": round.number,
        "line": round.line,
        "ending": round.ending,
        "deadwood": round.deadwood,
        "joker_deadwood": round.joker_deadwood,
        "points": score_json(round.points),
    }


def round_json(round: RoundReview) -> RoundJson:
    return _round(round, list(map(decision_json, round.decisions)))


def round_options(round: RoundReview) -> list[list[OptionJson]]:
    """Each decision's options, which are most of a round's model, and take most of its time."""
    return [brief_options(decision, round.depth) for decision in round.decisions]


def round_model(round: RoundReview, with_options: bool = True) -> RoundJson:
    options = round_options(round) if with_options else [[] for _ in round.decisions]
    decisions = [decision_in_round(each, round, own) for each, own in zip(round.decisions, options, strict=True)]
    model = _round(round, decisions)
    model["end"] = position_model(round.end)
    model["shown"] = round_shown(round)
    return model


def round_shown(round: RoundReview) -> RoundShown:
    return {
        "name": tr("Round {number}", number=round.number),
        "title": round_title(round),
        "result": result_words(round),
        "score_before": score_shown(round.deal.score),
        "score_after": score_shown(round.score_after),
        "chance": _chance_words(round),
        "lost": _lost_words(round),
        "counts": counts_shown(round.counts),
        "flags": [_flag_shown(flag, round) for flag in round.flags],
        "knocks": knocks_shown(round),
        "hindsight": hindsight_words(round) if round.hindsight else None,
        "rival": rival_shown(round, round.rival) if round.rival else None,
        "ledger": ledger_shown([round]),
        "partial": _partial_words(round) if round.partial else None,
        "draws": "" if round.close else _draws_words(round),
        "comments": comments_shown(round.findings),
    }


def round_title(round: RoundReview) -> str:
    score = tr("score {score}", score=round.score_after) if round.score_after else ""
    return " · ".join(filter(None, (tr("Round {number}", number=round.number), result_words(round), score)))


def _round(round: RoundReview, decisions: list[DecisionJson]) -> RoundJson:
    return {
        **result_json(round),  # type: ignore[typeddict-item]  # For mypy, it might have extra keys.
        "partial": round.partial,
        "win_chances": _win_chances_json(round.win_chances),
        "points_lost": rounded(round.lost),
        "given_for_match": rounded(round.given_for_match),
        "ledger": ledger_json(round.ledger),
        "rival": rival_json(round.rival) if round.rival else None,
        "luckiest": _draw_json(round.luckiest),
        "unluckiest": _draw_json(round.unluckiest),
        "notes": [{"turn": turn, "text": text} for turn, text in sorted(round.notes.items())],
        "findings": findings_json(round.findings),
        "decisions": decisions,
    }


def _partial_words(round: RoundReview) -> str:
    if all(decision.position.stock_known for decision in round.decisions):
        return tr(_PARTIAL)
    unknown = tr("The size of the stock was not given, so only a move that is an error at any size is flagged.")
    return sentences(tr(_PARTIAL), unknown)


def _flag_shown(flag: Flag, round: RoundReview) -> FlagShown:
    return {
        "decisions": [round.decisions.index(decision) for decision in flag.decisions],
        "worst": round.decisions.index(flag.worst),
        "name": turns_words(flag),
        "grade": flag.worst.grade,
        "verdict": flag_words(flag),
    }


def _win_chances_json(chances: WinChances | None) -> WinChancesJson | None:
    if chances is None:
        return None
    after = None if chances.after is None else rounded(chances.after)
    return {"before": rounded(chances.before), "after": after, "close": chances.close}


def _lost_words(round: RoundReview) -> str:
    if round.close:
        lost = tr("{chance} in winning chance lost", chance=f"{round.win_lost or 0:.1f}%")
    else:
        lost = tr("{points} points lost", points=f"{round.lost:.1f}")
    return tr("Unaided: {figures}", figures=lost) if any(each.assisted for each in round.decisions) else lost


def _chance_words(round: RoundReview) -> str | None:
    chances = round.win_chances
    if not chances or not chances.close:
        return None
    graded = tr("At {score}, moves are graded by your chance to win the match.", score=round.deal.score)
    before = chance_figure(chances.before)
    if round.ledger:  # It has the figures.
        return graded
    if chances.after is None:
        return sentences(graded, tr("Before this round you had a {before} chance.", before=before))
    after = chance_figure(chances.after)
    return sentences(graded, tr("This round took your chance from {before} to {after}.", before=before, after=after))


def _draw_json(draw: LuckyDraw | None) -> DrawJson | None:
    if draw is None:
        return None
    return {"turn": draw.turn, "card": code_of(draw.card) or None, "luck": rounded(draw.luck)}


def _draws_words(round: RoundReview) -> str:
    draws = {
        template("Luckiest: {card} (turn {turn}, {luck})."): round.luckiest,
        template("Unluckiest: {card} (turn {turn}, {luck})."): round.unluckiest,
    }
    return sentences(*(_draw_words(words, draw) for words, draw in draws.items() if draw))


def _draw_words(words: str, draw: LuckyDraw) -> str:
    card = draw_name(draw.card) if draw.card else tr("a forgotten card")
    return tr(words, card=card, turn=draw.turn, luck=f"{draw.luck:+.1f}")
