"""Where the points came from: was I unlucky, or bad?"""

from typing import Literal

from ginreplay.verdicts.reviews import Ledger, MatchReview, RoundReview
from ginreplay.views.model.basics import rounded
from ginreplay.views.model.shapes import LedgerJson
from ginreplay.views.model.shown import LedgerRowShown, LedgerShown

_NOTABLE = 0.05  # Points. Less would print as nothing.


def ledger_json(ledger: Ledger | None) -> LedgerJson | None:
    if ledger is None:
        return None
    # The residual takes up the rounding of the others, so that they still add up.
    others = sum(rounded(entry) for entry in ledger[:-1])
    return {
        "expected": rounded(ledger.expected),
        "deal": rounded(ledger.deal),
        "draws": rounded(ledger.draws),
        "jokers": rounded(ledger.jokers),
        "choices": rounded(ledger.choices),
        "residual": rounded(sum(ledger) - others),
    }


def ledger_shown(review: MatchReview | RoundReview) -> LedgerShown | None:
    ledger, given = review.ledger, review.given_for_match
    if ledger is None:
        return None
    choices = ledger.choices + given
    rows = [
        _row("Expected", "plain", "What good play makes of an average deal", ledger.expected),
        _row("Luck: deal", "luck", "How much better or worse than average the deal was", ledger.deal),
        _row("Luck: draws", "luck", "Which cards came off the stock", ledger.draws),
        _row("Luck: jokers", "luck", "When the jokers came, and the count after a knock", ledger.jokers),
        _row("Choices", "choices", "What the moves played gave up against the best ones", choices),
    ]
    luck = f"deal {ledger.deal:+z.1f}, draws {ledger.draws:+z.1f}, jokers {ledger.jokers:+z.1f}"
    parts = [f"{ledger.expected:+z.1f} expected", f"{ledger.luck:+z.1f} luck ({luck})", f"{choices:+z.1f} choices"]
    if given >= _NOTABLE:
        rows.append(_row("For the match", "plain", "Points rightly given up to win the match", -given))
        parts.append(f"{-given:+.1f} rightly given up for the match")
    rows.append(_row("Engine's error", "plain", "What is left over, as its values are not exact", ledger.residual))
    parts.append(f"{ledger.residual:+z.1f} engine's error")
    total = round(sum(ledger))
    return {
        "rows": rows,
        "total": total,
        "figure": f"{total:+}",
        "verdict": _verdict(ledger.luck, -choices),
        "line": f"{total:+} = {', '.join(parts)}",
    }


def _row(name: str, kind: Literal["plain", "luck", "choices"], meaning: str, points: float) -> LedgerRowShown:
    return {"name": name, "kind": kind, "meaning": meaning, "points": rounded(points), "figure": f"{points:+z.1f}"}


def _verdict(luck: float, lost: float) -> str:
    if luck >= 0:
        return f"Lucky by {luck:.1f} points, and choices cost {lost:z.1f}."
    if -luck > lost:
        return f"Mostly bad luck: luck cost {-luck:.1f} points, and choices {lost:z.1f}."
    return f"Mostly choices: luck cost {-luck:.1f} points, and choices {lost:z.1f}."
