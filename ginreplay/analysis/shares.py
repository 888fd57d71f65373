"""How much of a round the player's own moves make up, where it was left, joined late or played partly with advice.

A move counts for what this player loses on that turn on average, so a player who errs only at the knock is not
flattered by leaving early. A whole round is those turns, each times the chance that a round lasts so long.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ginreplay.analysis.estimates import Estimate
from ginreplay.game.moves import TAKE
from ginreplay.game.position import Position
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.reviews import RoundReview

_TURNS = 44  # No round lasts longer.
_AVERAGE_MOVES = 2  # A prior: this many average moves join each turn's mean loss, so that none has zero weight.
# Where none of the player's rounds has got so far, a round ends on turn T with T times this chance. That gives the
# 15 turns or so that good play takes.
_ENDS = 0.007
_DIGITS = 9  # Shares are rounded to this, so that whole rounds add up to a whole number.


class Losses(NamedTuple):
    """A round's points lost on each turn. Turn 0 is the choice of the upcard."""

    by_turn: dict[int, float]
    turns: tuple[int, ...]
    """Those with a move, even one that does not count, and those from the last move to the round's end."""
    ended: bool

    @staticmethod
    def of(round: RoundReview, in_chances: bool = False) -> "Losses":
        """`in_chances` is for a round at a close score: the percentage points of winning chance lost."""
        by_turn = {
            _turn(decision): (decision.win_loss or 0.0) if in_chances else decision.lost
            for decision in round.decisions
            if is_counted(decision)
        }
        turns, ended = tuple(map(_turn, round.decisions)), round.ending != "unfinished"
        if turns and ended and (last := round.decisions[-1]).played.action != "knock":
            # Forgotten and unwritten turns may follow the last move. Each put one more card out of play.
            unseen = _gone(round.end) - _gone(last.position) - (last.played != TAKE)
            turns += tuple(range(turns[-1] + 1, turns[-1] + 1 + unseen))
        return Losses(by_turn, turns, ended)

    @property
    def total(self) -> float:
        return sum(self.by_turn.values())

    @property
    def whole(self) -> bool:
        return self.ended and len(self.by_turn) == max(self.turns) + 1


def is_counted(decision: Decision) -> bool:
    """Without the stock's size a loss is only known to be at least so much, which would flatter the mean."""
    return not decision.assisted and decision.position.stock_known


def per_round(rounds: Sequence[Losses]) -> tuple[Estimate, float]:
    """What is lost in a whole round, and how many whole rounds these add up to."""
    parts = shares(rounds)
    return Estimate.of([each.total for each in rounds], parts), sum(parts)


def shares(rounds: Sequence[Losses]) -> list[float]:
    """What each of one player's rounds counts for. Each must have a move that counts. If all are whole, all are 1."""
    weights = _turn_weights(rounds)
    whole_round = sum(weight * chance for weight, chance in zip(weights, _chances_to_reach(rounds), strict=True))
    parts = [sum(weights[turn] for turn in each.by_turn) / whole_round for each in rounds]
    # Whole rounds count alike, whether long or short.
    whole = fmean([part for each, part in zip(rounds, parts, strict=True) if each.whole] or [1])
    return [round(whole if each.whole else part, _DIGITS) for each, part in zip(rounds, parts, strict=True)]


def _turn(decision: Decision) -> int:
    """The real turn. A log counts only written turns, but the unwritten ones also put a card out of play."""
    position = decision.position
    return 0 if position.upcard else max(decision.turn, _gone(position))


def _gone(position: Position) -> int:
    return len(position.discards) + position.forgotten


def _turn_weights(rounds: Sequence[Losses]) -> list[float]:
    losses = defaultdict(list)
    for each in rounds:
        for turn, lost in each.by_turn.items():
            losses[turn].append(lost)
    average = sum(each.total for each in rounds) / max(sum(map(len, losses.values())), 1) or 1.0
    return [fmean([*losses[turn], *[average] * _AVERAGE_MOVES]) for turn in range(_TURNS)]


def _chances_to_reach(rounds: Sequence[Losses]) -> list[float]:
    """The chance that a round lasts to each turn, by the Kaplan-Meier estimate."""
    played = Counter(turn for each in rounds for turn in each.turns)
    ended = Counter(each.turns[-1] for each in rounds if each.ended)
    chances = [1.0]
    for turn in range(_TURNS - 1):
        chances.append(chances[-1] * (1 - (ended[turn] / played[turn] if played[turn] else _ENDS * turn)))
    return chances
