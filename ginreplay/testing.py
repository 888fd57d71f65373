"""Help for testing an advisor."""

import random
import re
from copy import deepcopy
from functools import partial

from ginreplay.advisors.answers import findings, ranking
from ginreplay.advisors.classic import Classic
from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.hooks import Advisor, overrides
from ginreplay.analysis.hints import parse_position
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort, engine_for
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.logs import parse_card
from ginreplay.verdicts.judge import Decision, judge

__all__ = ["check_advisor", "decision", "position"]

_SLIP = 0.15  # The share of random moves in simulated games, which shows an advisor the messy hands of real players.


def position(text: str) -> Position:
    """A position written as for `ginreplay hint`: `As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd`."""
    return parse_position(text)


def decision(text: str, played: str, *, turn: int | None = None) -> Decision:
    """A judged decision in that position. `played` is `take`, `draw`, `knock`, a card, or a card and `knock`."""
    where, words = parse_position(text), played.strip().lower()
    if words in ("take", "draw"):
        move = Move("take" if words == "take" else "draw")
    else:
        card = re.sub(r"\b(discard|and|knock|gin)\b", "", words).strip()
        move = Move("knock" if re.search(r"\b(knock|gin)\b", words) else "discard", parse_card(card) if card else None)
    where.check(move)
    choice = Choice(turn or len(where.discards) + where.forgotten + 1, None, where, move)
    return judge(choice, engine_for(where.rules).evaluate(where, Effort(), move))


def check_advisor(advisor: Advisor, *, rounds: int = 20, seed: int = 0, rules: Rules | None = None) -> None:
    """Raise AssertionError unless the advisor's answers are legal and repeatable over simulated games.

    It plays `rounds` under the rules, or under each preset. Two copies of the advisor must say the same throughout.
    """
    twins, luck = (deepcopy(advisor), deepcopy(advisor)), random.Random(seed)

    def ask(method: str, subject: object, where: Position) -> list[object]:
        call = (
            partial(ranking, position=where)
            if method == "rank_moves"
            else partial(findings, method=method, subject=subject)
        )
        try:
            first, second = (list(call(twin)) for twin in twins)
        except PluginError as error:
            raise AssertionError(f"{method} at '{where}': {error}") from None
        except Exception as error:
            error.add_note(f"in {method} at '{where}'")
            raise
        if first != second:
            raise AssertionError(f"{method} at '{where}' is not repeatable: {first} and then {second}")
        return list(first)

    def choose(where: Position) -> Move:
        advised = [move for move in ask("rank_moves", where, where) if isinstance(move, Move)]
        move = (
            luck.choice(where.legal_moves)
            if luck.random() < _SLIP
            else (advised or Classic(knock_at=2).rank_moves(where))[0]
        )
        if move.action == "discard":  # `hint` also asks about ten cards: knock or draw.
            ask("rank_moves", after := where.after(move), after)
        return move

    for played in [rules] if rules else PRESETS.values():
        for number in range(1, rounds + 1):
            round = Dealer(played, seed, number).play_out(choose)
            if overrides(type(advisor), "review_decision") or overrides(type(advisor), "review_round"):
                review = Reviewer(Effort(depth=0)).round(round)
                for each in review.decisions:
                    ask("review_decision", each, each.position)
                ask("review_round", review, review.deal)
