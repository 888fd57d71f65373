"""Reviewed matches, and the review as a whole."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from ginreplay.engine import engine_info
from ginreplay.game.match import Match
from ginreplay.game.rules import Score
from ginreplay.language import tr
from ginreplay.logs import Problem, harmless
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.verdicts.words import chance_figure
from ginreplay.views.model.basics import (
    FORMAT,
    counts_shown,
    engine_json,
    problem_json,
    problem_shown,
    rounded,
    rules_json,
    score_json,
)
from ginreplay.views.model.ledgers import ledger_json, ledger_shown
from ginreplay.views.model.rounds import result_json, round_json, round_model
from ginreplay.views.model.shapes import HeadingJson, MatchJson, ReviewJson, RoundJson
from ginreplay.views.model.shown import ChanceShown, MatchShown
from ginreplay.views.model.totals import Totals
from ginreplay.views.summary import heading_words, rules_label, score_words


def checked_json(match: Match) -> dict[str, Any]:
    """A match that was replayed, but not reviewed."""
    return {**_heading(match), "rounds": list(map(result_json, match.rounds))}


def match_json(match: MatchReview) -> MatchJson:
    return _match(match, list(map(round_json, match.rounds)))


def match_model(match: MatchReview, rounds: list[RoundJson] | None = None) -> MatchJson:
    """The `rounds` may have been modelled already, one at a time."""
    model = _match(match, rounds or list(map(round_model, match.rounds)))
    model["shown"] = match_shown(match)
    return model


def match_shown(match: MatchReview) -> MatchShown:
    return {
        "heading": harmless(heading_words(match, rules_label)),
        "result": score_words(match),
        "engine": engine_info(match.rules).note,
        "counts": counts_shown(match.counts),
        "ledger": ledger_shown(match.rounds),
        "partial": _partial_words(match),
        "chances": _chances(match),
        "was_close": any(round.close for round in match.rounds),
    }


def review_model(
    matches: list[MatchJson], totals: Totals, problems: Sequence[Problem], one_turn: bool = False
) -> ReviewJson:
    """The whole review, from matches that were modelled and counted as they streamed by."""
    errors = [problem for problem in problems if problem.level == "error"]
    _mark_cut_short(matches, errors)
    return {
        "format": FORMAT,
        "matches": matches,
        "complete": not errors,
        "errors": list(map(problem_json, errors)),
        "warnings": [problem_json(problem) for problem in problems if problem.level == "warning"],
        "shown": {
            "one_turn": one_turn,
            "counts": counts_shown(totals.counts),
            "totals": [] if one_turn else totals.lost_words(rules_label),
            "costliest": totals.costliest,
            "unflagged": totals.unflagged_words(),
            "findings": totals.findings,
            "problems": list(map(problem_shown, problems)),
        },
    }


def _heading(match: Match | MatchReview) -> HeadingJson:
    return {
        "source": match.source,
        "player": match.player,
        "date": match.date.isoformat() if match.date else None,
        "rules": rules_json(match.rules),
        "score": score_json(match.score),
        "winner": match.winner,
    }


def _match(match: MatchReview, rounds: list[RoundJson]) -> MatchJson:
    counts = match.counts
    return {
        **_heading(match),  # type: ignore[typeddict-item]  # For mypy, it might have extra keys.
        "engine": engine_json(match.rules),
        "counts": {"blunder": counts.blunder, "mistake": counts.mistake, "inaccuracy": counts.inaccuracy},
        "ledger": ledger_json(match.ledger),
        "rounds": rounds,
    }


def _partial_words(match: MatchReview) -> str | None:
    covered = sum(round.ledger is not None for round in match.rounds)
    if covered in (0, len(match.rounds)):
        return None
    return tr("The ledger is partial: it covers {covered} of the {all} rounds.", covered=covered, all=len(match.rounds))


def _chances(match: MatchReview) -> list[ChanceShown]:
    """The chance to win the match after each round, and before any round that does not start from the last score."""
    points: list[ChanceShown] = []
    last_score = None
    for round in match.rounds:
        chances, before, after = round.win_chances, round.deal.score, round.score_after
        if not chances or not before:
            continue
        if before != last_score:
            name = tr("Before round {number}", number=round.number) if points or round.number > 1 else tr("Start")
            points.append(_chance(name, before, chances.before))
        if after and chances.after is not None:
            points.append(_chance(tr("Round {number}", number=round.number), after, chances.after))
        last_score = after
    return points


def _chance(name: str, score: Score, chance: float) -> ChanceShown:
    return {"name": name, "score": str(score), "chance": rounded(chance), "figure": chance_figure(chance)}


def _mark_cut_short(matches: list[MatchJson], errors: list[Problem]) -> None:
    """Mark an unfinished round as cut short, if an error lies between its last move and the next round."""
    rounds = [(match["source"], round) for match in matches for round in match["rounds"]]
    for (source, round), following in zip_longest(rounds, rounds[1:]):
        if round["ending"] != "unfinished":
            continue
        start = max([round["line"] or 0, *(decision["line"] or 0 for decision in round["decisions"])])
        end = following[1]["line"] if following and following[0] == source else None
        lines = [error.line for error in errors if error.source == source and error.line]
        if within := [line for line in lines if line >= start and (end is None or line < end)]:
            round["shown"]["result"] = tr("Cut short by the error on line {line}", line=min(within))
