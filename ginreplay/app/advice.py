"""Advice in a game in progress. These requests take no lock and change nothing, so they can run beside the taps."""

from ginreplay.analysis.hints import hint_in
from ginreplay.analysis.review import warn_of_engine
from ginreplay.app.in_progress import look_at, path_of
from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.game.cards import code_of
from ginreplay.game.round import Round
from ginreplay.language import tr, trn
from ginreplay.logs import Problem
from ginreplay.practice.advice import draws_worth_keeping
from ginreplay.verdicts.remarks import figure
from ginreplay.views.model.hints import hint_shown
from ginreplay.views.model.options import figures_shown

_MOVES_SHOWN = 4


class Valued(Reply):
    label: str
    figure: str


class Advice(Reply):
    answer: str
    worth: str
    reason: str
    action: str
    card: str | None
    """The card to throw."""
    measure: str
    options: list[Valued]
    remarks: list[str]
    position: str
    """As the arguments of `hint`."""


class Keepers(Reply):
    words: str
    draws: dict[str, str]
    """How each card that is worth keeping is lit."""


class _AboutGame(Request):
    thinks = True
    game: str
    version: str

    def round(self, library: Library) -> Round:
        game = look_at(library, path_of(library, self.game))
        if game.version != self.version or not game.round:
            raise RefusedError(tr("The game has gone on in another tab or program."))
        if not game.round.position.stock_known:
            raise RefusedError(tr("Advice needs the size of the stock. Give it under Joined, in the row of turns."))
        return game.round


class Advise(_AboutGame):
    def answer(self, library: Library) -> Advice:
        round = self.round(library)
        problems: list[Problem] = []
        warn_of_engine(round.deal.rules, self.game, problems.append)
        hint = hint_in(round, library.effort, library.panel(problems.append))
        evaluation, shown = hint.evaluation, hint_shown(hint)
        leading = [evaluation.options[index] for index in shown["order"][:_MOVES_SHOWN]]
        remarks = [tr("{advisor}: {advice}", advisor=each["advisor"], advice=each["words"]) for each in shown["advice"]]
        if shown["engine"]:
            remarks.append(shown["engine"])
        if evaluation.approximate:
            remarks.append(tr("Some cards are gone unseen, so the values are approximate."))
        best = figure(evaluation, evaluation.best)
        worth = (
            tr("{chance} to win", chance=best)
            if evaluation.basis == "match"
            else tr("expect {points} this round", points=best)
        )
        return Advice(
            answer=hint.answer,
            worth=worth,
            reason=hint.reason.text,
            action=evaluation.best.move.action,
            card=code_of(evaluation.best.move.card) or None,
            measure=shown["measure"],
            options=[Valued.model_validate(figures_shown(evaluation, option)) for option in leading],
            remarks=[*remarks, *(problem.message for problem in problems)],
            position=str(hint.position),
        )


class FindKeepers(_AboutGame):
    """The next draws that should not be thrown back. With eleven cards, that is after throwing back the last."""

    def answer(self, library: Library) -> Keepers:
        position = self.round(library).position
        keepers = draws_worth_keeping(position)
        gins = sum(keeper.gin for keeper in keepers)
        if not keepers:
            words = tr("No next draw is worth keeping.")
        elif len(keepers) > len(position.unseen) / 2:
            words = tr("Most draws help now. The {count} to keep are lit.", count=len(keepers))
        elif gins:
            words = trn(
                "{count} draw worth keeping. Gold gives gin.",
                "{count} draws worth keeping. Gold gives gin.",
                len(keepers),
            )
        else:
            words = trn(
                "{count} draw worth keeping, lit below.", "{count} draws worth keeping, lit below.", len(keepers)
            )
        return Keepers(words=words, draws={each.card.code: "gin-out" if each.gin else "keep" for each in keepers})


REQUESTS = {"move": Advise, "keepers": FindKeepers}
