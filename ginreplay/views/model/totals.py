"""What a review ends with."""

from collections import defaultdict
from collections.abc import Callable

from ginreplay.analysis.shares import Losses, per_round
from ginreplay.game.rules import Rules
from ginreplay.language import template, tr, trn
from ginreplay.logs import harmless
from ginreplay.verdicts.findings import SEVERITIES
from ginreplay.verdicts.remarks import flag_words, turns_words
from ginreplay.verdicts.reviews import Counts, Flag, MatchReview, RoundReview
from ginreplay.views.model.basics import card_codes, comments_shown
from ginreplay.views.model.decisions import turn_name
from ginreplay.views.model.shown import CostlyShown, FoundShown
from ginreplay.views.summary import rounds_words

_FINDINGS_KEPT = 10  # Where only a few errors are kept. Each finding also stands beside its turn.
# For less than a round, and for more.
_POINTS_LOST = (
    template("Points lost: {lost}, in part of a round ({rules})."),
    template("Points lost per round: {lost}, over {rounds} ({rules})."),
)
_CHANCE_LOST = (
    template("Winning chance lost: {lost}%, in part of a round at a close score."),
    template("Winning chance lost per round: {lost}%, over {rounds} at a close score."),
)


class Totals:
    """Gathered as the matches stream by. It will `keep` that many of the costliest errors, or with None all."""

    def __init__(self, keep: int | None = None) -> None:
        self.counts = Counts()
        self.matches = 0
        self.assisted = 0
        self._assisted_errors = 0
        self.findings: list[FoundShown] = []
        """The plugins' findings, gravest first."""
        self.finding_count = 0
        # By rules, since losses under different rules cannot be compared.
        self._lost: defaultdict[Rules, list[Losses]] = defaultdict(list)
        self._chances_lost: defaultdict[Rules, list[Losses]] = defaultdict(list)
        self._keep = keep
        self._flags: list[tuple[tuple[int, float], CostlyShown]] = []

    def add(self, match: MatchReview) -> MatchReview:
        """Add the match to the totals, and return it."""
        for place, round in enumerate(match.rounds):
            self.assisted += sum(decision.assisted for decision in round.decisions)
            self._assisted_errors += sum(each.assisted and bool(each.fault) for each in round.decisions)
            if (losses := Losses.of(round)).by_turn:
                self._lost[match.rules].append(losses)
                if round.close:
                    self._chances_lost[match.rules].append(Losses.of(round, in_chances=True))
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
        if self._flags or not self._lost:
            return None
        if self.assisted:
            return tr("The engine flagged no move that you made without advice.")
        return tr("The engine flagged no move of yours.")

    def lost_words(self, name_of: Callable[[Rules], str] = str) -> list[str]:
        """Points are left out where every round was graded by winning chance."""
        lines = []
        for rules, rounds in self._lost.items():
            close = self._chances_lost[rules]
            if len(close) < len(rounds):
                lines.append(_mean_words(rounds, _POINTS_LOST, rules=name_of(rules)))
            if close:
                lines.append(_mean_words(close, _CHANCE_LOST))
        if self.assisted:
            lines.append(
                trn("Left out as assisted: {count} move.", "Left out as assisted: {count} moves.", self.assisted)
            )
        if errors := self._assisted_errors:
            lines.append(trn("Assisted turns had {count} error.", "Assisted turns had {count} errors.", errors))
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


def _mean_words(rounds: list[Losses], templates: tuple[str, str], **fields: str) -> str:
    """A few moves are not scaled up to a whole round."""
    lost, count = per_round(rounds)
    if round(count, 1) < 1:
        return tr(templates[0], lost=f"{lost.mean * count:.1f}", **fields)
    return tr(templates[1], lost=f"{lost.mean:.1f}", rounds=rounds_words(count), **fields)


def _place(round: RoundReview, turns: str) -> str:
    return " · ".join(filter(None, (tr("Round {number}", number=round.number), turns)))


def _gravity(flag: Flag) -> tuple[int, float]:
    return SEVERITIES.index(flag.worst.severity), sum(decision.cost for decision in flag.decisions)
