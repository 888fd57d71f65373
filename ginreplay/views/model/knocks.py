"""Every chance to knock that a player passed up, rightly or not."""

from itertools import groupby

from ginreplay.game.moves import Option
from ginreplay.language import listed, sentences, template, tr, trn
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import figure, instead_of_knocking
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.verdicts.words import percent
from ginreplay.views.model.options import measure_shown
from ginreplay.views.model.shown import KnockCall, KnockShown, KnocksShown

_CALLS: dict[KnockCall, str] = {"missed": template("missed"), "close": template("close"), "far": "", "unknown": ""}


def knocks_shown(round: RoundReview) -> KnocksShown | None:
    """The missed knocks come first, then the close calls, and then the rest, each in order of turn."""
    rows = [
        _row(place, decision, knock)
        for place, decision in enumerate(round.decisions)
        if (knock := decision.evaluation.best_knock) and decision.played.action != "knock"
    ]
    if not rows:
        return None
    rows.sort(key=lambda row: list(_CALLS).index(row["call"]))
    return {
        "summary": _summary(rows),
        "notable": rows[0]["call"] != "far" or rows[-1]["call"] == "unknown",
        "measure": measure_shown(round.decisions[rows[0]["decision"]].evaluation),
        "rows": rows,
    }


def _row(place: int, decision: Decision, knock: Option) -> KnockShown:
    evaluation, call = decision.evaluation, _call(decision, knock)
    return {
        "decision": place,
        "turn": decision.turn,
        "deadwood": knock.deadwood,
        "knock": figure(evaluation, knock) or "?",
        "wait": figure(evaluation, instead_of_knocking(decision)) or "?",
        "undercut": percent(decision.position.knock_odds(knock.deadwood).undercut_chance) if evaluation.priced else "?",
        "call": call,
        "mark": _CALLS[call] and tr(_CALLS[call]),
    }


def _call(decision: Decision, knock: Option) -> KnockCall:
    """A call is close if knocking would have been no worse than an inaccuracy."""
    if decision.missed_knock:
        return "missed"
    if not decision.evaluation.priced:
        return "unknown"
    return "close" if decision.evaluation.gap(knock) < Thresholds.usual(decision.position.rules).mistake else "far"


def _summary(rows: list[KnockShown]) -> str:
    calls = groupby(rows, key=lambda row: row["call"])
    return sentences(
        trn("You could have knocked once.", "You could have knocked {count} times.", len(rows)),
        *(_call_words(call, [row["turn"] for row in alike]) for call, alike in calls),
    )


def _call_words(call: KnockCall, numbers: list[int]) -> str:
    count, turns = len(numbers), _spans(numbers)
    if call == "missed":
        return trn("You missed a knock on turn {turns}.", "You missed knocks on turns {turns}.", count, turns=turns)
    if call == "close":
        return trn(
            "Knocking was a close call on turn {turns}.",
            "Knocking was a close call on turns {turns}.",
            count,
            turns=turns,
        )
    if call == "far":
        return trn(
            "Playing on was clearly better on turn {turns}.",
            "Playing on was clearly better on turns {turns}.",
            count,
            turns=turns,
        )
    return trn(
        "Whether to knock on turn {turns} depends on the size of the stock.",
        "Whether to knock on turns {turns} depends on the size of the stock.",
        count,
        turns=turns,
    )


def _spans(turns: list[int]) -> str:
    """`2, 3 and 7 to 24`."""
    runs: list[list[int]] = []
    for turn in turns:
        if runs and turn == runs[-1][-1] + 1:
            runs[-1].append(turn)
        else:
            runs.append([turn])
    spans: list[str] = []
    for run in runs:
        spans += [tr("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else map(str, run)
    return listed(spans)
