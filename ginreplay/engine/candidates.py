"""The candidate moves in one position, valued by one net, and looked at harder where they are close."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ginreplay.engine.endgame import is_short, is_solvable, solve, three_ahead
from ginreplay.engine.evaluation import Effort, throws
from ginreplay.engine.rollouts import Rollouts, standard_error
from ginreplay.engine.search import HandValue, Search, State
from ginreplay.game.cards import DECK, Card, to_bits
from ginreplay.game.moves import DRAW, KNOCK, TAKE, Move, Rollout
from ginreplay.game.position import Position

# The harder look is two draws ahead, or short rollouts where the net is weak.
# These margins are in points under two-jokers, and scale with the stakes.
_CONTENDS = 4.5  # A move this close to the best gets the harder look: that covers every grade below a blunder.
_LEADS = 2.0  # With --rollouts, the moves this close to the best are played out.
_PRECISE = 0.08  # Short rollouts stop at this standard error of every gap.
_EQUAL = 0.02  # The harder look cannot tell moves apart that are this close.
_MOST_CONTENDERS, _MOST_LEADERS = 7, 4

# The net is weak, and a second draw helps little, in a hand with at most this many loose cards...
_NEARLY_FINISHED = 3
# ...that has at most this many gin outs.
_FEW_OUTS = 1
# It is also weak once the stock is down to this many cards.
_LATE = 20
# With forgotten cards the net only guesses, so rollouts of these lengths always check it. Their error is near 0.1.
_STAGES_IF_FORGOTTEN = (32, 64)

_DISCARDS = {card: Move("discard", card) for card in DECK}


class _Budget(NamedTuple):
    """How much work a played move's grade gets. Margins are in points, and scale with the stakes."""

    fine: float
    """A loss this small does not grow into a flag, unless the net is weak."""
    plain_error: float
    """A loss above this is taken as one draw ahead finds it."""
    margin: float
    """Only moves this close to the best could turn out to be the best."""
    most_moves: int
    stages: tuple[int, ...]
    """The lengths of short rollouts."""


_BUDGET = _Budget(fine=0.2, plain_error=_CONTENDS, margin=0.8, most_moves=3, stages=(16, 32, 64))
# A close score needs two nets, and puts twice as many moves in doubt, so each gets less.
_BUDGET_AT_CLOSE_SCORES = _Budget(fine=0.3, plain_error=2.2, margin=0.35, most_moves=2, stages=(12, 24))


@dataclass(slots=True, eq=False)
class Candidate:
    """A move, the card that it throws, and whether it knocks. Taking the upcard is one candidate for each discard."""

    move: Move
    thrown: Card | None
    state: State
    kept: HandValue
    value: float
    knocks: bool = False
    rollout: Rollout | None = None


def states_of(position: Position) -> list[State]:
    """The hand that each of `throws` keeps, with the stock that it faces."""
    cards = to_bits(position.hand)
    if position.upcard:
        cards |= position.upcard.bit
    unseen, drawn, forgotten = position.unseen_bits, position.jokers_drawn, position.forgotten
    return [(cards ^ card.bit if card else cards, unseen, drawn, forgotten) for card in throws(position)]


class Candidates:
    """Every way to go on from a position, kept in order with the best first."""

    def __init__(
        self, search: Search, position: Position, states: Sequence[State], valued: Sequence[HandValue]
    ) -> None:
        self._search, self._position = search, position
        self.ranked: list[Candidate] = []
        upcard, limit = position.upcard, position.rules.knock_limit
        for thrown, state, kept in zip(throws(position), states, valued, strict=True):
            if thrown is None or thrown is upcard:
                move = DRAW
            elif upcard:
                move = TAKE
            else:
                move = _DISCARDS[thrown]
            self.ranked.append(Candidate(move, thrown, state, kept, kept.value))
            if kept.deadwood <= limit and not (upcard and move is DRAW):
                value = search.net.knocks.item(position.jokers_drawn, position.cards_left, kept.deadwood)
                knock = TAKE if upcard else Move(KNOCK.action, thrown)
                self.ranked.append(Candidate(knock, thrown, state, kept, value, knocks=True))
        self._sort()

    def by_move(self) -> dict[Move, Candidate]:
        """The best candidate for each move, the best move first."""
        found: dict[Move, Candidate] = {}
        for candidate in self.ranked:
            found.setdefault(candidate.move, candidate)
        return found

    def leaders(self, margin: float, played: Move | None) -> list[Candidate]:
        """The candidates that play on near the best, and the played one."""
        return self._within(margin, len(self.ranked), played)

    def revalue(self, chosen: list[Candidate], values: list[float]) -> None:
        """Take the values that a harder look found for some of the candidates."""
        # The net's error is much the same for every candidate in a position, so the others move with these.
        drift = (sum(values) - sum(candidate.value for candidate in chosen)) / len(chosen)
        ceiling = max(values) - 2 * _EQUAL * self._position.rules.stakes  # What was not looked at never comes first.
        for candidate in self._waits():
            candidate.value = min(candidate.value + drift, ceiling)
        for candidate, value in zip(chosen, values, strict=True):
            candidate.value = value
        self._sort()

    def refine(self, effort: Effort, played: Move | None) -> None:
        """Look harder than one draw ahead, as far as the effort asks."""
        position = self._position
        if is_solvable(position) and effort.depth in (None, 2) and not effort.rollouts:
            waits = self._waits()
            self.revalue(waits, solve(self._search.net, position, [candidate.state[0] for candidate in waits]))
            return
        if effort.depth == 2:
            chosen = self.leaders(_CONTENDS, played)
            if is_short(position):
                self.revalue(chosen, [three_ahead(self._search, *candidate.state[:3]) for candidate in chosen])
            else:
                self._two_ahead(chosen)
        if effort.rollouts:
            self._roll_out(self._within(_LEADS, _MOST_LEADERS, played, least=2), (effort.rollouts,))
        elif effort.depth is None:
            self._look_harder(played)
            self._prefer_less_deadwood()
        if self._search.net.player_needs:
            self._keep_below_gin()

    def _sort(self) -> None:
        self.ranked.sort(key=lambda candidate: (-candidate.value, candidate.kept.deadwood, not candidate.knocks))

    def _waits(self) -> list[Candidate]:
        return [candidate for candidate in self.ranked if not candidate.knocks]

    def _within(self, margin: float, most: int, played: Move | None, least: int = 1) -> list[Candidate]:
        """The candidates that play on within `margin` of the best, and the played move or both upcard moves."""
        waits = self._waits()
        # Cutting by value, not by place, treats alike two discards that differ only in their suits' names.
        floor = self.ranked[0].value - margin * self._position.rules.stakes
        floor = min(max(floor, waits[:most][-1].value), waits[:least][-1].value)
        chosen = [candidate for candidate in waits if candidate.value >= floor]
        for move in [played] if played else [TAKE, DRAW]:
            first = next((candidate for candidate in waits if candidate.move == move), None)
            if first and first not in chosen:
                chosen.append(first)
        return chosen

    def _look_harder(self, played: Move | None) -> None:
        budget = _BUDGET_AT_CLOSE_SCORES if played and self._search.net.player_needs else _BUDGET
        in_doubt = self._in_doubt(played, budget) if played else self._contenders()
        if self._position.forgotten:  # The net's values may all be off, even if their order is not.
            self._roll_out(in_doubt or self._waits()[:1], _STAGES_IF_FORGOTTEN)
        elif in_doubt and self._net_is_weak():
            self._roll_out(in_doubt, budget.stages)
        elif in_doubt:
            self._two_ahead(in_doubt)

    def _lead(self) -> float:
        best = self.ranked[0]
        return best.value - next((other.value for other in self.ranked if other.move != best.move), -np.inf)

    def _contenders(self) -> list[Candidate]:
        """The candidates that a harder look could reorder."""
        # Late in a round the net can be off by several points, and rollouts are short.
        if self._lead() > _CONTENDS * self._position.rules.stakes and self._position.cards_left > _LATE:
            return []
        most = _MOST_LEADERS if self._position.forgotten else _MOST_CONTENDERS  # Those rollouts cost more.
        return self._within(_CONTENDS, most, None)

    def _in_doubt(self, played: Move, budget: _Budget) -> list[Candidate]:
        """The candidates for which a harder look could change the played move's grade."""
        stakes = self._position.rules.stakes
        loss = self.ranked[0].value - next(candidate.value for candidate in self.ranked if candidate.move == played)
        if loss > budget.plain_error * stakes:
            return []
        if loss < budget.fine * stakes and (self._lead() > budget.margin * stakes or not self._net_is_weak()):
            return []
        return self._within(budget.margin, budget.most_moves, played)

    def _net_is_weak(self) -> bool:
        kept = self._waits()[0].kept
        stuck = kept.gin_outs.bit_count() <= _FEW_OUTS and kept.loose_cards <= _NEARLY_FINISHED
        return stuck or self._position.cards_left <= _LATE

    def _prefer_less_deadwood(self) -> None:
        """Of the best discards that cannot be told apart, the one with the least deadwood comes first."""
        best = self.ranked[0]
        if best.knocks:
            return
        floor = best.value - _EQUAL * self._position.rules.stakes
        equals = [candidate for candidate in self._waits() if candidate.value >= floor]
        least = min(candidate.kept.deadwood for candidate in equals)
        if least < best.kept.deadwood:
            for candidate in equals:
                if candidate.kept.deadwood == least:
                    candidate.value = best.value
            self._sort()

    def _keep_below_gin(self) -> None:
        """Playing on never beats gin at once, but near a certain win the net's error could say that it does."""
        position, waits = self._position, self._waits()
        excess = waits[0].value - self._search.net.knocks.item(position.jokers_drawn, position.cards_left, 0)
        if excess > 0:
            for candidate in waits:  # They share the error, so their gaps stay.
                candidate.value -= excess + _EQUAL
            self._sort()

    def _two_ahead(self, chosen: list[Candidate]) -> None:
        valued = self._search.hands([candidate.state for candidate in chosen], 2)
        self.revalue(chosen, [kept.value for kept in valued])

    def _roll_out(self, chosen: list[Candidate], stages: tuple[int, ...]) -> None:
        position, stakes = self._position, self._position.rules.stakes
        hands = [candidate.state[0] for candidate in chosen]
        rollouts = Rollouts(self._search.net, position, hands, self._search.jobs)
        knocks = [candidate for candidate in self.ranked if candidate.knocks]
        for rounds in stages:
            rollouts.extend(rounds)
            # A knock's value is exact: a column of equal samples.
            samples = np.hstack([rollouts.values, np.tile([knock.value for knock in knocks], (rounds, 1))])
            means = samples.mean(axis=0)
            gaps = [standard_error(column - samples[:, means.argmax()]) for column in samples.T]
            contending = means >= means.max() - _CONTENDS * stakes
            if max(np.array(gaps)[contending]) <= _PRECISE * stakes:
                break
        for index, candidate in enumerate(chosen):
            error = standard_error(samples[:, index])
            candidate.rollout = Rollout(rounds, error, gaps[index], *rollouts.endings(index))
        for knock, gap in zip(knocks, gaps[len(chosen) :], strict=True):
            gin, undercut = float(knock.kept.deadwood == 0), position.knock_odds(knock.kept.deadwood).undercut_chance
            knock.rollout = Rollout(rounds, 0.0, gap, gin, 1 - gin - undercut, undercut, 0.0)
        self.revalue(chosen, means[: len(chosen)].tolist())
