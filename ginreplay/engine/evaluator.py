"""The engine's work on a round, whose decisions and luck share much of their look-ahead."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ginreplay.engine.candidates import Candidate, Candidates, states_of
from ginreplay.engine.endgame import is_solvable
from ginreplay.engine.evaluation import Effort, Evaluation, Luck, QuickVerdict, probably_wins
from ginreplay.engine.match_table import Goal
from ginreplay.engine.nets import Nets
from ginreplay.engine.search import HandValue, Search, State
from ginreplay.game.cards import JOKER, Card, from_bits, to_bits
from ginreplay.game.moves import TAKE, Move, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Score

# A quick look goes one draw ahead only for the moves that the bare net puts within this many points of the best...
_QUICK_MARGIN = 0.7
# ...unless the stock is down to this many cards, where the bare net errs more.
_QUICK_STOCK = 20
_STOCK_STEP = 2  # A stock of unknown size is tried at sizes this far apart. Gaps change little between them.


class _FirstLook(NamedTuple):
    """A position's hands, as one net first valued them."""

    search: Search
    states: list[State]
    valued: list[HandValue]

    def candidates(self, position: Position) -> Candidates:
        return Candidates(self.search, position, self.states, self.valued)


class Evaluator:
    """It caches every hand that it values, so make a new one for each round."""

    def __init__(self, nets: Nets, effort: Effort) -> None:
        self._nets, self._effort = nets, effort
        self._depth = 0 if effort.depth == 0 else 1
        self._for_points = Search(nets.net, effort.jobs)
        self._for_match: dict[Score, Search] = {}

    def prepare(self, positions: Sequence[Position]) -> None:
        """Take the first look that `evaluate` will need. Nearly all of this runs without the GIL."""
        self._first_look(positions)

    def evaluate(self, choices: Sequence[tuple[Position, Move | None]]) -> list[Evaluation]:
        """Value every move of each position. A move that was played is never left out of a harder look."""
        in_points, in_chances = self._first_look([position for position, _ in choices])
        evaluations = []
        for place, (position, played) in enumerate(choices):
            if not position.stock_known:
                evaluations.append(self._at_any_stock(position, played))
            elif place in in_chances:
                evaluations.append(self._by_the_match(position, played, in_points[place], in_chances[place]))
            else:
                evaluations.append(self._by_points(position, played, in_points[place]))
        if self._effort.looks_harder:
            self._agree_on_plans(choices, evaluations)
        return evaluations

    def quick(self, choices: Sequence[tuple[Position, Move | None]]) -> list[QuickVerdict]:
        """Nearly always the verdicts of depth 1, for a third of the work. It is quickest for many at once."""
        by_search: dict[Search, list[int]] = defaultdict(list)
        for place, (position, _) in enumerate(choices):
            score = position.score
            search = self._search_at(score) if score and self._nets.is_close(score) else self._for_points
            by_search[search].append(place)
        verdicts: dict[int, QuickVerdict] = {}
        for search, places in by_search.items():
            verdicts.update(zip(places, _quick(search, [choices[place] for place in places]), strict=True))
        return [verdicts[place] for place in range(len(choices))]

    def deal_luck(self, deal: Position) -> float:
        return self._for_points.deal(_dealt(deal)) - self._nets.mean_deal

    def luck(self, draws: Sequence[Draw]) -> list[Luck]:
        """Each draw's value less the mean over all that might have come. Its mean is zero, even if the net is wrong."""
        return _luck(self._for_points, draws)

    def adjusted_win_chance(self, round: Round, *, precise: bool = False) -> float:
        """The chance to win the match after a finished round that began with a deal, less the round's luck.

        A deal's luck in points takes out most of its luck for the match. `precise` takes out the rest too, and costs
        about a second for each new score.
        """
        score, end = round.deal.score, round.position
        assert score and round.points and round.deadwood is not None
        goal, search = self._nets.goal(score), self._search_at(score)
        if precise:
            luck = search.deal(_dealt(round.deal)) - self._nets.mean_deal_at(score)
        else:
            luck = self.deal_luck(round.deal)
        luck += sum(map(sum, _luck(search, round.draws)))
        if round.knocked:  # Its exact chance leaves out the luck of the count.
            chance = goal.chance(goal.net.knocks.item(end.jokers_drawn, end.cards_left, round.deadwood))
        else:
            chance = self._nets.win_chance(score.plus(round.points))
        return chance - luck * goal.chance_per_point

    def _first_look(self, positions: Sequence[Position]) -> tuple[list[_FirstLook], dict[int, _FirstLook]]:
        """Value every position in points. Value those at a close score in winning chance too, keyed by index."""
        states = [states_of(position) for position in positions]
        in_chances: dict[int, _FirstLook] = {}
        for score in {position.score for position in positions}:
            if score and self._nets.is_close(score):
                places = [place for place, position in enumerate(positions) if position.score == score]
                looked = _look(self._search_at(score), [states[place] for place in places], self._depth)
                in_chances.update(zip(places, looked, strict=True))
        return _look(self._for_points, states, self._depth), in_chances

    def _search_at(self, score: Score) -> Search:
        if score not in self._for_match:
            self._for_match[score] = Search(self._nets.goal(score).net, self._effort.jobs)
        return self._for_match[score]

    def _by_points(self, position: Position, played: Move | None, in_points: _FirstLook) -> Evaluation:
        candidates = in_points.candidates(position)
        candidates.refine(self._effort, played)
        options = [_option(candidate, candidate.value) for candidate in candidates.by_move().values()]
        per_point = None
        if position.score and _knock_can_win(position, options):
            goal = self._nets.goal(position.score)
            [in_chances] = _look(self._search_at(position.score), [in_points.states], self._depth)
            for_match = in_chances.candidates(position)
            if played is None or played.action == "knock":  # Only a knock is graded by these chances.
                for_match.refine(replace(self._effort, rollouts=0), played)
            values = for_match.by_move()
            options = [option._replace(win_chance=goal.chance(values[option.move].value)) for option in options]
            per_point = goal.chance_per_point
        return Evaluation(
            tuple(options),
            options[0],
            approximate=position.forgotten > 0,
            rolled_out=self._effort.rollouts > 0,
            chance_per_point=per_point,
            draw_values=self._draw_values(position, in_points.valued),
        )

    def _by_the_match(
        self, position: Position, played: Move | None, in_points: _FirstLook, in_chances: _FirstLook
    ) -> Evaluation:
        assert position.score
        goal = self._nets.goal(position.score)
        for_match, for_points = in_chances.candidates(position), in_points.candidates(position)
        for_match.refine(self._effort, played)
        # Points set no grade here, so they get no harder look that was not asked for, unless it is exact.
        if self._effort.depth == 2 or (self._effort.depth is None and is_solvable(position)):
            for_points.refine(Effort(2), played)
        chances = for_match.by_move()
        options = {move: _option(chances[move], each.value, goal) for move, each in for_points.by_move().items()}
        return Evaluation(
            tuple(options.values()),
            options[for_match.ranked[0].move],
            basis="match",
            approximate=position.forgotten > 0,
            rolled_out=self._effort.rollouts > 0,
            chance_per_point=goal.chance_per_point,
            draw_values=self._draw_values(position, in_chances.valued, goal),
        )

    def _at_any_stock(self, position: Position, played: Move | None) -> Evaluation:
        """Value each move by the least that it gains over the played one, or over the best, at any size of stock."""
        stocks = sorted({*range(position.jokers_left, position.stock, _STOCK_STEP), position.stock})
        sizes = [position.with_stock(stock) for stock in stocks]
        evaluations = Evaluator(self._nets, Effort(self._depth)).evaluate([(size, played) for size in sizes])
        gains = [_gains(evaluation, played) for evaluation in evaluations]

        def least_gain(move: Move) -> float:
            return min(each[move] for each in gains)

        best = max(gains[0], key=least_gain)
        if played and least_gain(best) > 0:  # It looks like an error, so look harder where it is smallest.
            smallest = min(range(len(sizes)), key=lambda place: gains[place][best])
            gains[smallest] = _gains(self.evaluate([(sizes[smallest], played)])[0], played)
        top = max(map(least_gain, gains[0]))
        options = [
            Option(option.move, least_gain(option.move) - top, option.deadwood, option.gin_outs)
            for option in evaluations[-1].options
        ]
        options.sort(key=lambda option: (-option.value, option.move != played))
        return Evaluation(tuple(options), options[0], approximate=True, priced=False)

    def _draw_values(self, position: Position, valued: list[HandValue], goal: Goal | None = None) -> bytes:
        if self._depth == 0:
            return b""
        draws = position.unseen_bits.bit_count() + 1
        worths = b"".join([kept.worths[:draws] for kept in valued])  # type: ignore[misc]
        if goal is None:
            return worths
        chances = goal.chance_at_zero + np.frombuffer(worths, np.float32).astype(np.float64) * goal.chance_per_point
        return (100 * chances).astype(np.float32).tobytes()

    def _agree_on_plans(self, choices: Sequence[tuple[Position, Move | None]], evaluations: list[Evaluation]) -> None:
        """Make the discard planned with the upcard the same one that is advised once it is taken."""
        for place, (position, played) in enumerate(choices):
            if not position.upcard:
                continue
            taken = position.after(TAKE)
            if place + 1 < len(choices) and choices[place + 1][0] == taken:
                evaluations[place] = _with_plan(evaluations[place], evaluations[place + 1].best)
            elif played is None or evaluations[place].best.move == TAKE:
                [then] = self.evaluate([(taken, None)])
                evaluations[place] = _with_plan(evaluations[place], then.best)


def _look(search: Search, by_position: list[list[State]], depth: int) -> list[_FirstLook]:
    """Value the hands of many positions, in one call of the kernel."""
    valued = search.hands([state for states in by_position for state in states], depth)
    looked, start = [], 0
    for states in by_position:
        looked.append(_FirstLook(search, states, valued[start : start + len(states)]))
        start += len(states)
    return looked


def _quick(search: Search, choices: Sequence[tuple[Position, Move | None]]) -> Iterator[QuickVerdict]:
    bare = _look(search, [states_of(position) for position, _ in choices], 0)
    by_choice, leaders = [], []
    for (position, played), looked in zip(choices, bare, strict=True):
        by_choice.append(looked.candidates(position))
        margin = _QUICK_MARGIN if position.cards_left > _QUICK_STOCK else math.inf
        leaders.append(by_choice[-1].leaders(margin, played))
    ahead = _look(search, [[candidate.state for candidate in chosen] for chosen in leaders], 1)
    for (_, played), candidates, chosen, looked in zip(choices, by_choice, leaders, ahead, strict=True):
        candidates.revalue(chosen, [kept.value for kept in looked.valued])
        best = candidates.ranked[0]
        yield QuickVerdict(best.move, best.value - candidates.by_move()[played].value if played else 0.0)


def _option(candidate: Candidate, value: float, goal: Goal | None = None) -> Option:
    """With a goal, the candidate's own value is a scaled winning chance."""
    kept, rollout, chance = candidate.kept, candidate.rollout, None
    if goal:
        chance = goal.chance(candidate.value)
    if goal and rollout:
        rollout = rollout._replace(
            standard_error=rollout.standard_error * goal.chance_per_point,
            gap_error=rollout.gap_error * goal.chance_per_point,
        )
    outs = from_bits(kept.gin_outs) if kept.gin_outs and not candidate.knocks else ()
    if candidate.move is TAKE:
        return Option(TAKE, value, kept.deadwood, outs, chance, rollout, candidate.thrown, candidate.knocks)
    return Option(candidate.move, value, kept.deadwood, outs, chance, rollout)


def _gains(evaluation: Evaluation, played: Move | None) -> dict[Move, float]:
    """What each move gains over the played one, or over the best. A knock may be excused by its winning chance."""
    own = evaluation.option(played) if played else evaluation.best
    measures = [evaluation.gap]
    if evaluation.chance_per_point and own.move.action == "knock":
        measures.append(evaluation.match_gap)
    return {option.move: min(gap(own) - gap(option) for gap in measures) for option in evaluation.options}


def _knock_can_win(position: Position, options: list[Option]) -> bool:
    """Whether a legal knock will probably win the match. If any will, the one with the least deadwood will."""
    deadwoods = [option.deadwood for option in options if option.move.action == "knock"]
    if not deadwoods or position.rules.winner(position.score):
        return False
    return probably_wins(position, min(deadwoods))


def _with_plan(evaluation: Evaluation, then: Option) -> Evaluation:
    take = evaluation.option(TAKE)._replace(
        deadwood=then.deadwood,
        gin_outs=then.gin_outs,
        then_discard=then.move.card,
        then_knock=then.move.action == "knock",
    )
    options = tuple(take if option.move == TAKE else option for option in evaluation.options)
    return evaluation._replace(options=options, best=take if evaluation.best.move == TAKE else evaluation.best)


def _dealt(deal: Position) -> int:
    assert deal.upcard
    return to_bits(deal.hand) | deal.upcard.bit


def _luck(search: Search, draws: Sequence[Draw]) -> list[Luck]:
    states = [states_of(draw.position)[0] for draw in draws]
    lucks = []
    for draw, (hand, unseen, drawn, forgotten), before in zip(draws, states, search.hands(states, 1), strict=True):
        if not draw.position.stock_known:
            lucks.append(Luck(0.0, 0.0))
            continue
        if_joker = before.worths.item(unseen.bit_count()) - before.value
        if draw.card == JOKER:
            lucks.append(Luck(0.0, if_joker))
            continue
        if isinstance(draw.card, Card):
            after = before.worths.item((unseen & (draw.card.bit - 1)).bit_count())
        else:
            after = search.hands([(hand, unseen, drawn, forgotten + 1)], 1)[0].value
        no_joker = -if_joker * draw.position.jokers_left / draw.position.cards_left  # The two cancel on average.
        lucks.append(Luck(after - before.value - no_joker, no_joker))
    return lucks
