"""Fresh puzzles: simulated positions with one clear answer, and a tempting move that shows a given leak.

Simulated rounds soon turn one up for a common leak. For a rare one, a position that shows the leak but has no clear
answer is changed a card at a time, for as long as that makes it clearer.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final, NamedTuple

from ginreplay.engine import Effort, engine_for
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import Move, Option
from ginreplay.game.position import Position
from ginreplay.game.rules import PRESETS, Rules, Score
from ginreplay.verdicts.explained import ExplainedEvaluation
from ginreplay.verdicts.leaks import Leak

# Points under two-jokers by which the answer beats every other move: the least that a review flags, and half as much
# again for the engine's own error.
CLEAR = 0.75
PROMISING = 0.2  # A smaller lead is seldom made clear by changing cards.
OBVIOUS = 5.0  # A discard that loses more than this tempts nobody, unless it comes from overlooking a meld.
RIVALS = 2  # Only the next best moves are tempting.
MOST_TRIES = 6000  # Positions: some ten seconds. Under some rules, a leak never costs enough for a clear answer.
PATIENCE = 80  # Changes that make a position no clearer, before it is given up.
LATE_IN_MATCH = 0.75  # Of the points to win. With both sides past this, a knock is often right before gin.

COMMON_LEAKS: Final = (
    Leak.BROKEN_DRAW,
    Leak.WEAKER_DRAW,
    Leak.DEAD_CARDS,
    Leak.HIGH_CARDS,
    Leak.EARLY_KNOCK,
    Leak.LATE_KNOCK,
    Leak.UPCARD,
)
"""Where a player with no games starts."""

_QUICK = (Effort(depth=0), Effort(depth=1))
_CAREFUL = (Effort(),)


class Puzzle(NamedTuple):
    position: Position
    answer: Move
    trap: Move
    leak: Leak
    """The one that the trap shows."""
    clarity: float
    """The answer's lead over the next best move, in points under two-jokers."""


def deal_puzzle(leak: Leak, rules: Rules, seed: int | str) -> Puzzle:
    """The same seed gives the same puzzle. Where the rules leave the leak no room, it is dealt under a preset."""
    chance = random.Random(seed)
    wanted = [(leak, rules), *((leak, preset) for preset in PRESETS.values()), (Leak.BROKEN_DRAW, Rules())]
    for shown, played in wanted:
        for quick in islice(_candidates(shown, played, chance), MOST_TRIES):
            if quick and quick.clarity >= CLEAR and (puzzle := _puzzle(quick.position, shown, CLEAR, _CAREFUL)):
                return puzzle
    raise AssertionError("one position in twenty shows a broken draw")


def trap_in(evaluation: ExplainedEvaluation, leak: Leak) -> Move | None:
    """The most tempting move that shows the leak, if there is one."""
    return next((option.move for option in _tempting(evaluation, leak) if evaluation.leak(option.move) == leak), None)


def _tempting(evaluation: ExplainedEvaluation, leak: Leak) -> list[Option]:
    knocks = evaluation.best.move.action == "knock"
    if leak == Leak.EARLY_KNOCK:
        return [evaluation.best_knock] if evaluation.best_knock and not knocks else []
    if leak == Leak.LATE_KNOCK:
        return [evaluation.best_wait] if knocks else []
    if leak == Leak.SPARE_CARD and evaluation.best.move.card in evaluation.position.melds.loose:
        return []  # This leak is so rare that it pays to rule it out before asking for reasons.
    rivals = evaluation.ranked[1 : 1 + RIVALS]
    limit = OBVIOUS * evaluation.position.rules.stakes
    return [option for option in rivals if leak == Leak.BROKEN_MELD or evaluation.gap(option) <= limit]


def _puzzle(position: Position, leak: Leak, least_clarity: float, efforts: Sequence[Effort]) -> Puzzle | None:
    """The position as a puzzle, if it is clear enough at each effort and shows the leak. The cheap tests come first."""
    for effort in efforts:
        evaluation = ExplainedEvaluation.of(position, engine_for(position.rules).evaluate(position, effort))
        clarity = evaluation.gap(evaluation.ranked[1]) / position.rules.stakes
        if clarity <= least_clarity or not _tempting(evaluation, leak):
            return None
    if not (trap := trap_in(evaluation, leak)):
        return None
    return Puzzle(position, evaluation.best.move, trap, evaluation.leak(trap) or leak, clarity)


def _candidates(leak: Leak, rules: Rules, chance: random.Random) -> Iterator[Puzzle | None]:
    """One for each position that is tried."""
    for position in _simulated(leak, rules, chance):
        clearest = _puzzle(position, leak, PROMISING, _QUICK)
        yield clearest
        failures = 0
        while clearest and clearest.clarity < CLEAR and failures < PATIENCE:
            clearer = _puzzle(_with_a_card_changed(clearest.position, chance), leak, clearest.clarity, _QUICK)
            yield clearer
            if clearer:
                clearest, failures = clearer, 0
            else:
                failures += 1


def _simulated(leak: Leak, rules: Rules, chance: random.Random) -> Iterator[Position]:
    """Positions from rounds that the engine plays, of the kind in which the leak can show."""
    engine = engine_for(rules)
    while True:
        dealer = Dealer(rules, chance.getrandbits(64), 1)
        if leak == Leak.UPCARD:
            yield dealer.deal().position
            continue
        score = _late_score(rules, chance) if leak == Leak.LATE_KNOCK else None
        round = dealer.play_out(lambda position: engine.evaluate(position, Effort(depth=0)).best.move, score)
        positions = [choice.position for choice in round.choices if choice.position.must_discard]
        chance.shuffle(positions)
        yield from positions


def _late_score(rules: Rules, chance: random.Random) -> Score:
    late = range(int(LATE_IN_MATCH * rules.points_to_win), rules.points_to_win)
    return Score(chance.choice(late), chance.choice(late))


def _with_a_card_changed(position: Position, chance: random.Random) -> Position:
    """One card of the hand, or one that is gone, changes places with a card in the stock."""
    old = chance.choice([card for card in (*position.hand, *position.discards) if card is not position.taken])
    new = chance.choice(position.unseen or (old,))
    return replace(
        position,
        hand=tuple(new if card is old else card for card in position.hand),
        discards=tuple(new if card is old else card for card in position.discards),
    )
