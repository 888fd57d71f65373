"""The engine's advice on a position, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from ginreplay.engine import Evaluation
from ginreplay.game.moves import DRAW, TAKE, Move, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.reasons import NO_SIMPLE_FACT, explain
from ginreplay.verdicts.words import listed, move_words, sentence

_AS_GOOD = 0.1  # Points under two-jokers. The engine cannot tell moves apart that are this close.


class Advice(NamedTuple):
    advisor: str
    moves: tuple[Move, ...]


class Hint(NamedTuple):
    position: Position
    evaluation: Evaluation
    earlier: Sequence[Choice] = ()
    advice: tuple[Advice, ...] = ()
    """The rankings of advisors other than the engine."""

    @property
    def answer(self) -> str:
        """`Discard Q♥, and do not knock yet.`"""
        best = self.evaluation.best
        if best.move == TAKE:
            knocks = best.value == self.position.knock_odds(best.deadwood).value
            then = best._replace(move=Move("knock" if knocks else "discard", best.then_discard))
            return f"Take {self.position.upcard}, then {move_words(then)}."
        if best.move == DRAW and self.position.upcard:
            return f"Leave {self.position.upcard}, and draw from the stock."
        not_yet = best.move.action != "knock" and self.evaluation.best_knock
        return f"{sentence(move_words(best))}{', and do not knock yet' if not_yet else ''}."

    @property
    def reasons(self) -> list[str]:
        """Why this card or pile, and where a knock is legal, why knock or not."""
        evaluation, reasons = self.evaluation, []
        best, knock, waiting = evaluation.best, evaluation.best_knock, evaluation.best_wait
        if best is waiting:
            others = [option for option in evaluation.options if option is not best and option.move.action != "knock"]
            equals = [option for option in others if self._as_good(option)]
            if others:
                reason = explain(self.position, best, others[0], self.earlier)
                # A fact is worth telling even where it decides little, but a shrug beside a tie is not.
                reasons += [] if equals and reason.text == NO_SIMPLE_FACT else [reason.text]
            if equals:
                names = listed((option.move.card or option.move for option in equals), "or")
                reasons.append(f"It is nearly as good to {'discard ' * self.position.must_discard}{names}.")
        if knock:
            reasons.append(self.against(knock if best is waiting else waiting))
        return reasons or ["No knock is allowed here."]

    def against(self, option: Option) -> str:
        """What the best move has that this option lacks."""
        best = self.evaluation.best
        for_match = self.evaluation.basis == "match" and "knock" in (best.move.action, option.move.action)
        if for_match and option.win_chance is None:
            option = self.evaluation.best_wait
        elif not for_match and self._as_good(option):
            return "The best move." if option.move == best.move else "Nearly as good as the best move."
        return explain(self.position, best, option, self.earlier, for_match=for_match).text

    def _as_good(self, option: Option) -> bool:
        gap = self.evaluation.best.value - option.value
        return gap < _AS_GOOD * self.position.rules.stakes or self.evaluation.too_close(option)
