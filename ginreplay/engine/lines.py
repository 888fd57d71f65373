"""The lines of play in one position, valued ever more carefully."""

from dataclasses import dataclass

import numpy as np

from ginreplay.engine import Effort
from ginreplay.engine.endgame import SOLVABLE, solve
from ginreplay.engine.kernels.jit import Floats
from ginreplay.engine.rollouts import Rollouts, standard_error
from ginreplay.engine.search import Search, State
from ginreplay.game.cards import from_bits, to_bits
from ginreplay.game.melds import best_melds
from ginreplay.game.moves import DRAW, KNOCK, TAKE, Move, Option, Rollout
from ginreplay.game.odds import knock_odds
from ginreplay.game.position import Position

# These margins are in points under two-jokers, and scale with the stakes.
_CONTENDS = 4.5  # A move this close to the best gets the harder look: that covers every grade below a blunder.
_RIVALS = 0.8  # To grade one move, only those this close to the best could turn out to be the best.
_FINE = 0.2  # A loss this small does not grow into a flag, unless the net is weak.
_LEADS = 2.0  # With --rollouts, the moves this close to the best are played out.
_PRECISE = 0.08  # Short rollouts stop at this standard error of every gap.
_MOST_CONTENDERS, _MOST_RIVALS, _MOST_LEADERS = 7, 3, 4
_STAGES = (16, 32, 64)
# The net is weak, and a second draw helps little, when a nearly finished hand has at most this many gin outs...
_NEARLY_FINISHED, _FEW_OUTS = 3, 1
_LATE = 20  # ...and when the stock is down to this many cards.


@dataclass(slots=True)
class _Line:
    """A move, the ten cards that it keeps, and whether it knocks. Taking the upcard has a line for each discard."""

    move: Move
    kept: int
    value: float
    deadwood: int
    gin_outs: int
    knocks: bool = False
    rollout: Rollout | None = None


def plays(position: Position) -> list[tuple[Move, State]]:
    """Every way to play on."""
    hand, rest = to_bits(position.hand), (position.unseen_bits, position.forgotten)
    if position.must_discard:
        cards = [card for card in from_bits(hand) if card is not position.taken]
        return [(Move("discard", card), (hand ^ card.bit, *rest)) for card in cards]
    takes = (
        [(TAKE, (hand ^ card.bit | position.upcard.bit, *rest)) for card in position.hand] if position.upcard else []
    )
    return [(DRAW, (hand, *rest)), *takes]


class Lines:
    def __init__(self, search: Search, position: Position, ways: list[tuple[Move, State]], depth: int) -> None:
        self._search, self._position = search, position
        self._lines = []
        valued = search.hands([state for _, state in ways], depth)
        for (move, state), (values, deadwood, outs) in zip(ways, valued, strict=True):
            self._lines.append(_Line(move, state[0], values[position.jokers_drawn], deadwood, outs))
            if deadwood <= position.rules.knock_limit and not (move == DRAW and position.upcard):
                knock = TAKE if move == TAKE else KNOCK._replace(card=move.card)
                self._lines.append(_Line(knock, state[0], position.knock_odds(deadwood).value, deadwood, 0, True))
        self._lines.sort(key=lambda line: (-line.value, line.deadwood, not line.knocks))

    def options(self) -> tuple[Option, ...]:
        options: dict[Move, Option] = {}
        for line in self._lines:
            if line.move not in options:
                then = from_bits(to_bits(self._position.hand) & ~line.kept)[0] if line.move == TAKE else None
                outs = from_bits(line.gin_outs)
                options[line.move] = Option(line.move, line.value, line.deadwood, outs, None, line.rollout, then)
        return tuple(options.values())

    def refine(self, effort: Effort, played: Move | None) -> None:
        """Look harder than one draw ahead, as far as the effort asks."""
        position = self._position
        solvable = position.cards_left <= SOLVABLE and not position.forgotten
        if solvable and effort.depth in (None, 2) and not effort.rollouts:
            waits = [line for line in self._lines if not line.knocks]
            self._revalue(waits, solve(position, [line.kept for line in waits]))
            return
        if effort.depth == 2:
            self._deepen(self._within(_CONTENDS, len(self._lines), played))
        if effort.rollouts:
            self._roll_out(self._within(_LEADS, _MOST_LEADERS, played, least=2), (effort.rollouts,))
        elif effort.depth is None and not position.forgotten and (lines := self._in_doubt(played)):
            if self._net_is_weak():
                self._roll_out(lines, _STAGES)
            else:
                self._deepen(lines)

    def _within(self, margin: float, most: int, played: Move | None, least: int = 1) -> list[_Line]:
        """The lines that play on within `margin` of the best, and the played one."""
        waits = [line for line in self._lines if not line.knocks]
        floor = self._lines[0].value - margin * self._position.rules.stakes
        lines = waits[: max(least, sum(line.value >= floor for line in waits[:most]))]
        wanted = [played] if played else [TAKE, DRAW]
        missing = [move for move in wanted if all(line.move != move for line in lines)]
        return lines + [line for move in missing for line in [line for line in waits if line.move == move][:1]]

    def _in_doubt(self, played: Move | None) -> list[_Line]:
        """The lines that a harder look could reorder, or whose grade it could change."""
        best, stakes = self._lines[0], self._position.rules.stakes
        lead = best.value - next((line.value for line in self._lines if line.move != best.move), -np.inf)
        # Late in a round the net can be off by several points, and rollouts are short.
        if lead > _CONTENDS * stakes and (played or self._position.cards_left > _LATE):
            return []
        if played is None:
            return self._within(_CONTENDS, _MOST_CONTENDERS, None)
        loss = best.value - next(line.value for line in self._lines if line.move == played)
        plainly_fine = loss < _FINE * stakes and (lead > _RIVALS * stakes or not self._net_is_weak())
        return [] if plainly_fine or loss > _CONTENDS * stakes else self._within(_RIVALS, _MOST_RIVALS, played)

    def _net_is_weak(self) -> bool:
        best = next(line for line in self._lines if not line.knocks)
        stuck = (
            best.gin_outs.bit_count() <= _FEW_OUTS and len(best_melds(from_bits(best.kept)).loose) <= _NEARLY_FINISHED
        )
        return stuck or self._position.cards_left <= _LATE

    def _deepen(self, lines: list[_Line]) -> None:
        states = [(line.kept, self._position.unseen_bits, self._position.forgotten) for line in lines]
        self._revalue(lines, [valued.values[self._position.jokers_drawn] for valued in self._search.hands(states, 2)])

    def _revalue(self, lines: list[_Line], values: list[float]) -> None:
        # The net's error is much the same for every line of a position, so the others move with these.
        drift = float(np.mean(values)) - float(np.mean([line.value for line in lines]))
        others = [line for line in self._lines if not line.knocks and all(line is not known for known in lines)]
        for line in others:
            line.value = min(line.value + drift, max(values))
        for line, value in zip(lines, values, strict=True):
            line.value = value
        self._lines = lines + [line for line in self._lines if line.knocks] + others
        self._lines.sort(key=lambda line: -line.value)

    def _roll_out(self, lines: list[_Line], stages: tuple[int, ...]) -> None:
        position = self._position
        rollouts = Rollouts(self._search.net, position, [line.kept for line in lines], self._search.jobs)
        knocks = [line for line in self._lines if line.knocks]
        for rounds in stages:
            rollouts.extend(rounds)
            # A knock's value is exact: a column of equal samples.
            points = np.hstack([rollouts.points, np.tile([line.value for line in knocks], (rounds, 1))])
            means = points.mean(axis=0)
            gaps = [standard_error(column - points[:, means.argmax()]) for column in points.T]
            near = means >= means.max() - _CONTENDS * position.rules.stakes
            if max(np.array(gaps)[near]) <= _PRECISE * position.rules.stakes:
                break
        for index, line in enumerate(lines):
            ends = self._endings(rollouts.knocks[index] / rounds)
            line.rollout = Rollout(rounds, standard_error(points[:, index]), gaps[index], *ends)
        for line, gap in zip(knocks, gaps[len(lines) :], strict=True):
            gin, undercut = float(line.deadwood == 0), position.knock_odds(line.deadwood).undercut_chance
            line.rollout = Rollout(rounds, 0.0, gap, gin, 1 - gin - undercut, undercut, 0.0)
        self._revalue(lines, means[: len(lines)].tolist())

    def _endings(self, knocks: Floats) -> tuple[float, float, float, float]:
        """The chances of gin, a knock, an undercut and the second joker."""
        gin, total = float(knocks[..., 0].sum()), float(knocks.sum())
        undercut = sum(
            float(knocks[drawn, left, deadwood])
            * knock_odds(self._position.rules, left, drawn, deadwood).undercut_chance
            for drawn, left, deadwood in np.argwhere(knocks).tolist()
        )
        return gin, max(total - gin - undercut, 0.0), undercut, 1 - total
