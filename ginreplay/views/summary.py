"""Headings, results and scores in words, for games that were reviewed and games that were not."""

import heapq
from dataclasses import dataclass, field

from ginreplay.analysis.estimates import Estimate
from ginreplay.game.match import Match
from ginreplay.game.round import Round
from ginreplay.verdicts.remarks import played_words as played_words
from ginreplay.verdicts.reviews import Costly, Flag, Ledger, MatchReview, RoundReview
from ginreplay.verdicts.words import plural

COSTLIEST = 3


def estimate_words(estimate: Estimate, form: str = ".1f") -> str:
    return f"{estimate.mean:{form}}" + ("" if estimate.margin is None else f" ± {estimate.margin:{form.lstrip('+')}}")


def heading_words(match: Match | MatchReview) -> str:
    return " · ".join(str(part) for part in (match.source, match.player, match.date, match.rules) if part)


def score_words(match: Match | MatchReview) -> str:
    if match.score is None:
        last = match.rounds[-1]
        going_on = last.ending == "unfinished" and last.deal.score
        return (
            f"The match stood at {last.deal.score} before its unfinished round" if going_on else "The score is unknown"
        )
    results = {"player": "You won the match", "joker": "The Joker won the match", None: "The match stands at"}
    return f"{results[match.winner]} {match.score}"


def result_words(round: Round | RoundReview) -> str:
    """`gin, Joker's deadwood 14: +39`."""
    if round.ending == "unfinished":
        return "unfinished"
    if round.ending == "joker":
        how = f"second joker, deadwood {round.deadwood}"
    else:
        count = "an unknown count" if round.joker_deadwood is None else f"the Joker's {round.joker_deadwood}"
        how = (
            f"gin against {count}"
            if round.ending == "gin"
            else f"{round.ending}, deadwood {round.deadwood} against {count}"
        )
    return f"{how}: {round.points.lead:+}" if round.points else how


def turns_words(flag: Flag) -> str:
    """`turn 4`, or `turns 4 to 6`."""
    first, last = flag.decisions[0].turn, flag.decisions[-1].turn
    if first == last:
        return f"turn {first}"
    return f"turns {first} and {last}" if last == first + 1 else f"turns {first} to {last}"


# What follows is for the old report page, and goes with it.
def luck_verdict(ledger: Ledger, given_for_match: float) -> str:
    lost, luck = -(ledger.choices + given_for_match), ledger.luck
    if luck >= 0:
        return f"Lucky by {luck:.1f} points, and choices cost {lost:z.1f}."
    blame = "Mostly bad luck" if -luck > lost else "Mostly choices"
    return f"{blame}: luck cost {-luck:.1f} points, and choices {lost:z.1f}."


def draws_words(round: RoundReview) -> str:
    draws = {"luckiest": round.luckiest, "unluckiest": round.unluckiest}
    return "; ".join(
        f"{name} {draw.card or 'a forgotten card'} (turn {draw.turn}, {draw.luck:+.1f})"
        for name, draw in draws.items()
        if draw
    )


@dataclass(slots=True)
class Totals:
    """What a review ends with, gathered as the matches stream by."""

    costliest: list[Costly] = field(default_factory=list)
    rounds: dict[str, int] = field(default_factory=dict)
    lost: dict[str, float] = field(default_factory=dict)
    """Both by rules, which are never pooled."""
    assisted: int = 0

    def add(self, match: MatchReview) -> MatchReview:
        """Count the match in, and pass it on."""
        rules = str(match.rules)
        for round in match.rounds:
            own = [decision for decision in round.decisions if not decision.assisted]
            self.assisted += len(round.decisions) - len(own)
            if own:
                self.rounds[rules] = self.rounds.get(rules, 0) + 1
                self.lost[rules] = self.lost.get(rules, 0.0) + round.lost
            self.costliest += [Costly(match.source, round.number, decision) for decision in own if decision.fault]
        self.costliest = heapq.nlargest(COSTLIEST, self.costliest, key=lambda costly: costly.decision.cost)
        return match

    def lost_words(self) -> list[str]:
        lines = [
            f"Points lost per round: {self.lost[rules] / rounds:.1f}, over {plural(rounds, 'round')} of {rules}."
            for rules, rounds in self.rounds.items()
        ]
        return lines + [f"Left out as assisted: {plural(self.assisted, 'move')}."] * bool(self.assisted)
