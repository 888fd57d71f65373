"""The table with a match on it."""

from collections.abc import Callable
from functools import partial

from rich.console import RenderableType

from ginreplay.advisors.panel import Panel
from ginreplay.analysis.hints import hint_in
from ginreplay.analysis.review import Reviewer
from ginreplay.game.cards import JOKER
from ginreplay.game.moves import Move
from ginreplay.game.round import Choice, Draw, Round
from ginreplay.game.rules import Score
from ginreplay.logs import LogError
from ginreplay.practice.play import Play
from ginreplay.practice.tutor import verdict
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import cost_words
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.verdicts.words import move_words, sentence
from ginreplay.views.review import fault_words, round_view
from ginreplay.views.summary import result_words, score_words
from ginreplay.views.table.table import Key, Table
from ginreplay.views.terminal import GRADE_STYLES, hand_words, labelled, text

_MOVES_SHOWN = 3  # In a hint: what fits on one line.


class PlayTable(Table):
    def __init__(self, play: Play, reviewer: Reviewer, panel: Panel, tutor: bool = False, ascii: bool = False) -> None:
        super().__init__(play.round.position, ascii)
        self.play, self._reviewer, self._panel, self._tutor = play, reviewer, panel, tutor
        self.warned: Decision | None = None
        """The move that the tutor is holding back."""
        self._hinted = False

    def on_mount(self) -> None:
        if self.play.resumed:
            self._show("Your match goes on where you left it. 'ginreplay play --new' starts another.")
        else:
            self._show("Every move is saved, so you can leave at any time.")
        self.redraw()

    def heading(self) -> tuple[str, Score | None, str]:
        play = self.play
        place = f"Round {play.number}" + f" · turn {play.round.turn}" * (not play.round.over)
        return place, play.score, f"{'tutor · ' * self._tutor}{play.match.rules.name} · seed {play.seed}"

    def keys(self) -> list[Key]:
        if self.play.round.over:
            return [] if self.play.match.winner else [Key("n", "Next round", partial(self._save, self.play.deal))]
        hint = Key("h", "Hint", self._ask_for_hint)
        if self.warned:
            anyway = partial(self._make, self.warned.played)
            return [Key("escape", "Think again", self._think_again), Key("y", "Play it anyway", anyway), hint]
        return [*self.move_keys(), hint]

    def pick(self, move: Move) -> None:
        if not self._tutor:
            self._make(move)
            return
        round = self.play.round
        judging = partial(verdict, self._reviewer, Choice(round.turn, None, round.position, move), round.choices)
        self.think("Checking...", judging, self._heed)
        self.waiting = True

    def _heed(self, decision: Decision) -> None:
        if not decision.fault:
            self._make(decision.played)
            return
        self.warned = decision
        move = move_words(decision.evaluation.option(decision.played))
        grade = f"{decision.severity.upper()}: {fault_words(decision)}"
        self.say(
            text(f"Tutor · {grade}", f"bold {GRADE_STYLES[decision.severity]}"),
            text(f"To {move} would cost {cost_words(decision)}. Think again?"),
        )

    def _think_again(self) -> None:
        self.warned = None
        self.say(text("Choose another move, or ask for a hint."))

    def _make(self, move: Move) -> None:
        # The tutor's silence is advice too. Counting only the moves that it lets by would flatter the player.
        self._save(partial(self.play.move, move, assisted=self._hinted or self._tutor))

    def _save(self, step: Callable[[], None]) -> None:
        self.warned = None
        try:
            step()
        except (OSError, LogError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.say(
                text("That was not played, because the match could not be saved.", "bold red"),
                text(f"{self.play.path}: {cause}"),
                text("The file is as it was. You can try again."),
            )
        else:
            self._hinted = False
            self._show()

    def _show(self, *remarks: str) -> None:
        round = self.play.round
        if not round.over:
            self.lay(round.position, *map(text, _turn_words(round)), *(text(remark, "dim") for remark in remarks))
            return
        self.lay(round.position, *self._ending(), text(f"Round {self.play.number} · {result_words(round)}", "bold"))
        self.felt_hidden = True
        source = str(self.play.path)
        self.think(
            "Reviewing...",
            lambda: self._panel.comment(self._reviewer.round(round), source),
            self._show_review,
        )

    def _ending(self) -> list[RenderableType]:
        match = self.play.match
        result: list[RenderableType] = [text(f"{score_words(match)}.", "bold reverse"), ""] if match.winner else []
        return ["", *result, labelled([("Your last hand", hand_words(self.play.round.position.hand))]), ""]

    def _show_review(self, review: RoundReview) -> None:
        self.say(*self._ending(), round_view(review))
        if not any(decision.fault for decision in review.decisions):
            self.notes += ["", text("No move of yours was flagged.", "green")]

    def _ask_for_hint(self) -> None:
        self.warned = None
        self.think(
            "Thinking...", partial(hint_in, self.play.round, self._reviewer.effort, self._panel), self._show_hint
        )

    def _show_hint(self, hint: Hint) -> None:
        self._hinted = True
        leading = hint.evaluation.options[:_MOVES_SHOWN]
        values = " · ".join(f"{move_words(option)} {option.value:+.1f}" for option in leading)
        self.say(
            text(f"Hint: {hint.answer}", "bold"),
            text(" ".join(hint.reasons)),
            text(sentence(values), "dim"),
            *(text(f"{name}: {moves[0]}", "dim") for name, moves in hint.advice),
        )


def _turn_words(round: Round) -> list[str]:
    position = round.position
    if position.upcard:
        return [f"Take the upcard {position.upcard}, or draw from the stock."]
    if position.taken:
        return [f"You took {position.taken}. Choose another card to discard, by the key under it or a click."]
    joker = any(isinstance(event, Draw) and event.card == JOKER for event in round.events[-2:])
    how = " Choose a discard, by the key under it or a click." * (round.turn == 1)
    return [
        *["You drew the first joker, and set it aside. The next one ends the round."] * joker,
        f"You drew {position.hand[-1]}.{how}",
    ]
