"""The table with a match on it."""

from functools import partial

from rich.console import RenderableType

from ginreplay.advisors.panel import Panel
from ginreplay.analysis.hints import hint_in
from ginreplay.analysis.review import Reviewer
from ginreplay.game.cards import JOKER
from ginreplay.game.moves import Move
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Score
from ginreplay.logs import LogError
from ginreplay.practice.actions import Action, NextRound, PlayMove, SeeAdvice
from ginreplay.practice.play import Play
from ginreplay.verdicts.hints import Hint
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import cost_words, fault_words, figure
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.verdicts.words import move_words, sentence
from ginreplay.views.key_draws import key_draws_words
from ginreplay.views.review import round_view
from ginreplay.views.summary import result_words, score_words
from ginreplay.views.table.table import Key, TableApp
from ginreplay.views.terminal import SEVERITY_STYLES, hand_words, labelled, text

_MOVES_SHOWN = 3  # In a hint: what fits on one line.


class PlayTable(TableApp):
    def __init__(self, play: Play, reviewer: Reviewer, panel: Panel, ascii: bool = False) -> None:
        super().__init__(play.round.position, ascii)
        self.play, self._reviewer, self._panel = play, reviewer, panel
        self.warned: Decision | None = None
        """The move that the tutor is holding back."""
        self.passing: Move | None = None
        """The move that passes up gin, until a second key confirms it."""

    def on_mount(self) -> None:
        if self.play.resumed:
            self._show("Your match goes on where you left it. 'ginreplay play --new' starts another.")
        else:
            self._show("Every move is saved, so you can leave at any time.")
        self.redraw()

    def heading(self) -> tuple[str, Score | None, str]:
        play = self.play
        place = f"Round {play.number}" if play.round.over else f"Round {play.number} · turn {play.round.turn}"
        remark = f"{play.match.rules.name} · seed {play.seed}"
        return place, play.score, f"tutor · {remark}" if play.tutor else remark

    def keys(self) -> list[Key]:
        if self.play.round.over:
            return [] if self.play.match.winner else [Key("n", "Next round", partial(self._act, NextRound()))]
        hint = Key("h", "Hint", self._ask_for_hint)
        if self.passing and (gin := self.play.gin):
            go_gin, pass_up = partial(self._make, gin), partial(self._make, self.passing)
            return [Key("k", "Go gin", go_gin), Key("y", "Pass it up", pass_up), Key("escape", "Back", self._show)]
        if self.warned:
            anyway = partial(self._make, self.warned.played)
            return [Key("escape", "Think again", self._think_again), Key("y", "Play it anyway", anyway), hint]
        return [*self.move_keys(), hint]

    def pick(self, move: Move) -> None:
        if self.play.passes_gin(move):
            self.passing = move
            self.say(text(f"To {move} passes up gin.", "bold yellow"), text("Press k to go gin, or y to pass it up."))
        elif self.play.tutor:
            self.think("Checking...", partial(self.play.objection, move), partial(self._after_tutor, move))
            self.waiting = True
        else:
            self._make(move)

    def _after_tutor(self, move: Move, decision: Decision | None) -> None:
        if not decision:
            self._make(move)
            return
        self.warned = decision
        words = move_words(decision.evaluation.option(move))
        fault = f"{decision.severity.upper()}: {fault_words(decision)}"
        self.say(
            text(f"Tutor · {fault}", f"bold {SEVERITY_STYLES[decision.severity]}"),
            text(f"To {words} would cost {cost_words(decision)}. Think again?"),
        )

    def _think_again(self) -> None:
        self.warned = None
        self.say(text("Choose another move, or ask for a hint."))

    def _make(self, move: Move) -> None:
        self._act(PlayMove.of(move, insist=True))

    def _act(self, action: Action) -> None:
        if self._saved(action):
            self._show()

    def _saved(self, action: Action) -> bool:
        """Apply the action, and say whether it was saved. Any warning from the tutor or about gin is over."""
        self.warned = self.passing = None
        try:
            self.play.apply(action)
        except (OSError, LogError) as error:
            cause = f"{self.play.path}: {error.strerror}" if isinstance(error, OSError) else sentence(str(error))
            self.say(
                text("That was not played, because the match could not be saved.", "bold red"),
                text(cause),
                text("The file is as it was. You can try again."),
            )
            return False
        return True

    def _show(self, *remarks: str) -> None:
        round, self.passing = self.play.round, None
        if not round.over:
            notes = [text(words) for words in _turn_words(round)]
            if gin := self.play.gin:
                notes.append(text(f"Gin! Press k to throw {gin.card} and go gin.", "bold green"))
            self.show_position(round.position, *notes, *(text(remark, "dim") for remark in remarks))
            if gin:
                self.chosen = gin.card
            return
        self.show_position(
            round.position, *self._ending(), text(f"Round {self.play.number} · {result_words(round)}", "bold")
        )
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
        if not self._saved(SeeAdvice()):
            return
        leading = hint.evaluation.ranked[:_MOVES_SHOWN]
        values = " · ".join(f"{move_words(option)} {figure(hint.evaluation, option)}" for option in leading)
        details = [sentence(values), key_draws_words(hint.position, hint.evaluation)]
        details += [f"{name}: {moves[0]}" for name, moves in hint.advice]
        notes = [text(f"Hint: {hint.answer}", "bold"), text(hint.reason.text)]
        if hint.reason.principle:
            notes.append(text(hint.reason.principle.text, "italic"))
        self.say(*notes, *(text(detail, "dim") for detail in details if detail))


def _turn_words(round: Round) -> list[str]:
    position = round.position
    if position.upcard:
        return [f"Take the upcard {position.upcard}, or draw from the stock."]
    if position.taken:
        return [f"You took {position.taken}. Choose another card to discard, by the key under it or a click."]
    lines = []
    if any(isinstance(event, Draw) and event.card == JOKER for event in round.events[-2:]):
        lines.append("You drew the first joker, and set it aside. The next one ends the round.")
    if round.turn == 1:
        lines.append(f"You drew {position.hand[-1]}. Choose a discard, by the key under it or a click.")
    else:
        lines.append(f"You drew {position.hand[-1]}.")
    return lines
