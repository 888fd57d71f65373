"""What a review ends with."""

from collections import Counter, defaultdict

from ginreplay.logs import harmless
from ginreplay.verdicts.findings import SEVERITIES
from ginreplay.verdicts.remarks import flag_words, turns_words
from ginreplay.verdicts.reviews import Counts, Flag, MatchReview
from ginreplay.verdicts.words import plural, sentence
from ginreplay.views.model.shown import CostlyShown


class Totals:
    """Gathered as the matches stream by. It will `keep` that many of the costliest errors, or with None all."""

    def __init__(self, keep: int | None = None) -> None:
        self.counts = Counts()
        self.matches = 0
        self.assisted = 0
        # Both by rules, which are never pooled.
        self.rounds: Counter[str] = Counter()
        self._lost: defaultdict[str, float] = defaultdict(float)
        self._close_rounds, self._win_lost = 0, 0.0
        self._keep = keep
        self._flags: list[tuple[tuple[int, float], CostlyShown]] = []

    def add(self, match: MatchReview) -> MatchReview:
        """Count the match in, and pass it on."""
        rules = str(match.rules)
        for round in match.rounds:
            assisted = sum(decision.assisted for decision in round.decisions)
            self.assisted += assisted
            if assisted < len(round.decisions):
                self.rounds[rules] += 1
                self._lost[rules] += round.lost
            if round.win_lost is not None:
                self._close_rounds += 1
                self._win_lost += round.win_lost
        self._add_flags(match)
        self.counts = self.counts.plus(match.counts)
        self.matches += 1
        return match

    @property
    def costliest(self) -> list[CostlyShown]:
        """The player's own errors, gravest first."""
        self._sort()
        return [shown for _, shown in self._flags]

    def lost_words(self) -> list[str]:
        lines = [
            f"Points lost per round: {self._lost[rules] / rounds:.1f}, over {plural(rounds, 'round')} of {rules}."
            for rules, rounds in self.rounds.items()
        ]
        if self._close_rounds:
            lost, rounds = self._win_lost / self._close_rounds, plural(self._close_rounds, "round")
            lines.append(f"Winning chance lost per round: {lost:.1f}%, over {rounds} at a close score.")
        if self.assisted:
            lines.append(f"Left out as assisted: {plural(self.assisted, 'move')}.")
        return lines

    def _add_flags(self, match: MatchReview) -> None:
        for place, round in enumerate(match.rounds):
            for flag in round.flags:
                if flag.worst.assisted:
                    continue
                shown: CostlyShown = {
                    "match": self.matches,
                    "round": place,
                    "decision": round.decisions.index(flag.worst),
                    "source": harmless(match.source),
                    "place": f"Round {round.number}, {turns_words(flag)}",
                    "grade": flag.worst.grade,
                    "verdict": sentence(flag_words(flag)),
                }
                self._flags.append((_gravity(flag), shown))
        if self._keep:
            self._sort()

    def _sort(self) -> None:
        self._flags = sorted(self._flags, key=lambda flag: flag[0], reverse=True)[: self._keep]


def _gravity(flag: Flag) -> tuple[int, float]:
    return SEVERITIES.index(flag.worst.severity), sum(decision.cost for decision in flag.decisions)
