"""Headings, results and scores in words, for games that were reviewed and games that were not."""

from ginreplay.analysis.estimates import Estimate
from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.verdicts.reviews import MatchReview, RoundReview


def estimate_words(estimate: Estimate, form: str = ".1f") -> str:
    """`27.3 ± 0.4`."""
    if estimate.margin is None:
        return f"{estimate.mean:{form}}"
    return f"{estimate.mean:{form}} ± {estimate.margin:{form.lstrip('+')}}"


def heading_words(match: Match | MatchReview) -> str:
    return " · ".join(str(part) for part in (match.source, match.player, match.date, match.rules) if part)


def score_words(match: Match | MatchReview) -> str:
    if match.winner == "player":
        return f"You won the match {match.score}"
    if match.winner == "joker":
        return f"The Joker won the match {match.score}"
    if match.score is not None:
        return f"The match stands at {match.score}"
    last = match.rounds[-1]
    if last.ending == "unfinished" and last.deal.score:
        return f"The match stood at {last.deal.score} before its unfinished round"
    return "The score is unknown"


def result_words(round: Round | RoundReview) -> str:
    """`gin against the Joker's 14: +39`."""
    if round.ending == "unfinished":
        return "unfinished"
    count = "an unknown count" if round.joker_deadwood is None else f"the Joker's {round.joker_deadwood}"
    if round.ending == "joker":
        ending = f"second joker, deadwood {round.deadwood}"
    elif round.ending == "gin":
        ending = f"gin against {count}"
    else:
        ending = f"{round.ending}, deadwood {round.deadwood} against {count}"
    return f"{ending}: {round.points.lead:+}" if round.points else ending
