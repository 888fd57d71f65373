"""What a review ends with."""

from collections import Counter, defaultdict
from collections.abc import Callable

from ginreplay.game.rules import Rules
from ginreplay.language import tr, trn
from ginreplay.logs import harmless
from ginreplay.verdicts.findings import SEVERITIES
from ginreplay.verdicts.remarks import flag_words, turns_words
from ginreplay.verdicts.reviews import Counts, Flag, MatchReview, RoundReview
from ginreplay.views.model.basics import card_codes, comments_shown
from ginreplay.views.model.decisions import turn_name
from ginreplay.views.model.shown import CostlyShown, FoundShown

_FINDINGS_KEPT = 10  # Where only a few errors are kept. Each finding also stands beside its turn.


class Totals:
    """Gathered as the matches stream by. It will `keep` that many of the costliest errors, or with None all."""

    def __init__(self, keep: int | None = None) -> None:
        self.counts = Counts()
        self.matches = 0
        self.assisted = 0
        self.findings: list[FoundShown] = []
        """The plugins' findings, gravest first."""
        self.finding_count = 0
        # These three are by rules, which are never pooled.
        self.rounds: Counter[Rules] = Counter()
        self._lost: defaultdict[Rules, float] = defaultdict(float)
        self._graded_in_points: set[Rules] = set()
        self._close_rounds, self._win_lost = 0, 0.0
        self._keep = keep
        self._flags: list[tuple[tuple[int, float], CostlyShown]] = []

    def add(self, match: MatchReview) -> MatchReview:
        """Count the match in, and pass it on."""
        for place, round in enumerate(match.rounds):
            assisted = sum(decision.assisted for decision in round.decisions)
            self.assisted += assisted
            if assisted < len(round.decisions):
                self.rounds[match.rules] += 1
                self._lost[match.rules] += round.lost
                if not round.close:
                    self._graded_in_points.add(match.rules)
            if round.win_lost is not None:
                self._close_rounds += 1
                self._win_lost += round.win_lost
            self._add_flags(round, place, harmless(match.source))
            self._add_findings(round, place, harmless(match.source))
        self.counts = self.counts.plus(match.counts)
        self.matches += 1
        return match

    @property
    def costliest(self) -> list[CostlyShown]:
        """The player's own errors, gravest first."""
        self._sort()
        return [shown for _, shown in self._flags]

    def unflagged_words(self) -> str | None:
        if self._flags or not self.rounds:
            return None
        if self.assisted:
            return tr("The engine flagged no move that you made without advice.")
        return tr("The engine flagged no move of yours.")

    def lost_words(self, name_of: Callable[[Rules], str] = str) -> list[str]:
        """Points are left out where every round was graded by winning chance."""
        lines = [
            trn(
                "Points lost per round: {lost}, over {count} round ({rules}).",
                "Points lost per round: {lost}, over {count} rounds ({rules}).",
                rounds,
                lost=f"{self._lost[rules] / rounds:.1f}",
                rules=name_of(rules),
            )
            for rules, rounds in self.rounds.items()
            if rules in self._graded_in_points
        ]
        if self._close_rounds:
            lines.append(
                trn(
                    "Winning chance lost per round: {lost}, over {count} round at a close score.",
                    "Winning chance lost per round: {lost}, over {count} rounds at a close score.",
                    self._close_rounds,
                    lost=f"{self._win_lost / self._close_rounds:.1f}%",
                )
            )
        if self.assisted:
            lines.append(
                trn("Left out as assisted: {count} move.", "Left out as assisted: {count} moves.", self.assisted)
            )
        return lines

    def _add_flags(self, round: RoundReview, place: int, source: str) -> None:
        for flag in round.flags:
            if flag.worst.assisted:
                continue
            shown: CostlyShown = {
                "match": self.matches,
                "round": place,
                "decision": round.decisions.index(flag.worst),
                "source": source,
                "place": _place(round, turns_words(flag)),
                "grade": flag.worst.severity,
                "verdict": flag_words(flag),
                "hand": card_codes(flag.worst.position.hand),
            }
            self._flags.append((_gravity(flag), shown))
        if self._keep:
            self._sort()

    def _add_findings(self, round: RoundReview, place: int, source: str) -> None:
        turns = [(index, decision.findings) for index, decision in enumerate(round.decisions)]
        for index, findings in (*turns, (None, round.findings)):
            for comment in comments_shown(findings):
                turn = "" if index is None else turn_name(round.decisions[index])
                self.finding_count += 1
                self.findings.append(
                    {
                        "match": self.matches,
                        "round": place,
                        "decision": index,
                        "source": source,
                        "place": _place(round, turn),
                        "comment": comment,
                    }
                )
        self.findings.sort(key=lambda found: -SEVERITIES.index(found["comment"]["severity"]))
        if self._keep:
            del self.findings[_FINDINGS_KEPT:]

    def _sort(self) -> None:
        self._flags = sorted(self._flags, key=lambda flag: flag[0], reverse=True)[: self._keep]


def _place(round: RoundReview, turns: str) -> str:
    return " · ".join(filter(None, (tr("Round {number}", number=round.number), turns)))


def _gravity(flag: Flag) -> tuple[int, float]:
    return SEVERITIES.index(flag.worst.severity), sum(decision.cost for decision in flag.decisions)
