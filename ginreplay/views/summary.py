"""Headings, results and scores in words, for games that were reviewed and games that were not."""

from collections.abc import Callable

from ginreplay.analysis.estimates import Estimate
from ginreplay.analysis.progress import rounds_figure
from ginreplay.analysis.shares import per_round
from ginreplay.analysis.stats import Stats
from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.language import template, tr, trn
from ginreplay.verdicts.reviews import MatchReview, RoundReview

# With the Joker's count, and without it.
_ENDINGS = {
    "unfinished": (template("Unfinished"),) * 2,
    "joker": (template("Second joker, deadwood {deadwood}"),) * 2,
    "gin": (template("Gin against the Joker's {count}"), template("Gin against an unknown count")),
    "knock": (
        template("Knock, deadwood {deadwood} against the Joker's {count}"),
        template("Knock, deadwood {deadwood} against an unknown count"),
    ),
    "undercut": (template("Undercut, deadwood {deadwood} against the Joker's {count}"),) * 2,
}


def estimate_words(estimate: Estimate, form: str = ".1f") -> str:
    """`27.3 ± 0.4`."""
    if estimate.margin is None:
        return f"{estimate.mean:{form}}"
    return f"{estimate.mean:{form}} ± {estimate.margin:{form.lstrip('+')}}"


def rounds_words(rounds: float) -> str:
    """`1 round`, or with a part of a round `12.4 rounds`."""
    figure = rounds_figure(rounds)
    return (
        tr("{count} rounds", context="with a decimal", count=figure)
        if "." in figure
        else trn("{count} round", "{count} rounds", round(rounds))
    )


def chances_lost_words(stats: Stats) -> str:
    """At a close score an error can cost the match and yet lose no points."""
    lost, rounds = per_round(stats.chances_lost)
    return tr(
        "At close scores you lost {lost}% in winning chance a round, over {rounds}.",
        lost=f"{lost.mean:.1f}",
        rounds=rounds_words(rounds),
    )


def rules_label(rules: Rules) -> str:
    """The rules as the browser names them: `Two jokers`. Commands use the name that `--rules` takes."""
    if rules.name not in PRESETS:
        return rules.name
    if rules.changes:
        return tr("Two jokers, with house rules") if rules.jokers == 2 else tr("Three jokers, with house rules")
    return tr("Two jokers") if rules.jokers == 2 else tr("Three jokers")


def heading_words(match: Match | MatchReview, name_of: Callable[[Rules], str] = str) -> str:
    return " · ".join(str(part) for part in (match.source, match.player, match.date, name_of(match.rules)) if part)


def score_words(match: Match | MatchReview) -> str:
    if match.winner == "player":
        return tr("You won the match {score}", score=match.score)
    if match.winner == "joker":
        return tr("The Joker won the match {score}", score=match.score)
    if match.score is not None:
        return tr("The match stands at {score}", score=match.score)
    last = match.rounds[-1]
    if last.ending == "unfinished" and last.deal.score:
        return tr("The match stood at {score} before its unfinished round", score=last.deal.score)
    return tr("The score is unknown")


def result_words(round: Round | RoundReview) -> str:
    """`Gin against the Joker's 14: +39`."""
    counted, uncounted = _ENDINGS[round.ending]
    ending = uncounted if round.joker_deadwood is None else counted
    words = tr(ending, deadwood=round.deadwood, count=round.joker_deadwood)
    return tr("{ending}: {points}", ending=words, points=f"{round.points.lead:+}") if round.points else words
