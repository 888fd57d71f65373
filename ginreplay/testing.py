"""Help for testing an advisor."""

import random
import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import TypeVar

from ginreplay.advisors.answers import findings, ranking
from ginreplay.advisors.classic import Classic
from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.hooks import Advisor, overrides
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import DRAW, TAKE, Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Round
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.logs import parse_card
from ginreplay.logs.positions import parse_position
from ginreplay.verdicts.judge import Decision

__all__ = ["check_advisor", "decision", "position"]

_Answer = TypeVar("_Answer")
_SLIP = 0.15  # The share of random moves in simulated games, which shows an advisor the messy hands of real players.
_STAND_IN_KNOCKS_AT = 2  # Low, so that rounds run long enough to reach every kind of ending.


def position(text: str) -> Position:
    """A position written as for `ginreplay hint`: `As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd`."""
    return parse_position(text)


def decision(text: str, played: str, *, turn: int | None = None) -> Decision:
    """A judged decision in that position. `played` is `take`, `draw`, `knock`, a card, or a card and `knock`."""
    where, move = parse_position(text), _move(played.strip().lower())
    where.check(move)
    turn = turn or len(where.discards) + where.forgotten + 1
    return Reviewer(Effort()).decision(Choice(turn, None, where, move))


def _move(words: str) -> Move:
    if words in ("take", "draw"):
        return TAKE if words == "take" else DRAW
    card = re.sub(r"\b(discard|and|knock|gin)\b", "", words).strip()
    knocks = re.search(r"\b(knock|gin)\b", words)
    return Move("knock" if knocks else "discard", parse_card(card) if card else None)


def check_advisor(advisor: Advisor, *, rounds: int = 20, seed: int = 0, rules: Rules | None = None) -> None:
    """Raise AssertionError unless the advisor's answers are legal and repeatable over simulated games.

    It plays `rounds` under the rules, or under each preset. Two copies of the advisor must say the same throughout.
    """
    twins = _Twins(advisor, seed)
    reviews = overrides(type(advisor), "review_decision") or overrides(type(advisor), "review_round")
    for each in [rules] if rules else PRESETS.values():
        for number in range(1, rounds + 1):
            round = Dealer(each, seed, number).play_out(twins.choose)
            if reviews:
                twins.review(round)


class _Twins:
    """Two copies of an advisor, asked the same things."""

    def __init__(self, advisor: Advisor, seed: int) -> None:
        self._copies, self._random = (deepcopy(advisor), deepcopy(advisor)), random.Random(seed)

    def choose(self, where: Position) -> Move:
        advised = self._rank(where)
        if self._random.random() < _SLIP:
            move = self._random.choice(where.legal_moves)
        else:
            move = (advised or Classic(knock_at=_STAND_IN_KNOCKS_AT).rank_moves(where))[0]
        if move.action == "discard":  # `hint` also asks about ten cards: knock or draw.
            self._rank(where.after(move))
        return move

    def review(self, round: Round) -> None:
        review = Reviewer(Effort(depth=0)).round(round)
        for each in review.decisions:
            self._ask(partial(findings, method="review_decision", subject=each), "review_decision", each.position)
        self._ask(partial(findings, method="review_round", subject=review), "review_round", review.deal)

    def _rank(self, where: Position) -> list[Move]:
        return self._ask(partial(ranking, position=where), "rank_moves", where)

    def _ask(self, call: Callable[[Advisor], _Answer], method: str, where: Position) -> _Answer:
        try:
            first, second = (call(copy) for copy in self._copies)
        except PluginError as error:
            raise AssertionError(f"{method} at '{where}': {error}") from None
        except Exception as error:
            error.add_note(f"in {method} at '{where}'")
            raise
        if first != second:
            raise AssertionError(f"{method} at '{where}' is not repeatable: {first} and then {second}")
        return first
