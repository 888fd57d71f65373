"""Playing a match that is dealt here."""

import datetime
from typing import Annotated

from pydantic import Field, WithJsonSchema

from ginreplay.app.dealt import StockShown, draws_in, stock_shown
from ginreplay.app.in_progress import (
    NEW,
    Notice,
    Offer,
    OpenGame,
    State,
    act_on,
    changed_elsewhere,
    latest_unfinished,
    look_at,
    path_of,
)
from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.app.refusals import cause_words
from ginreplay.app.table import gin_words, joker_came, table_of
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.language import sentences, tr
from ginreplay.logs import LogError
from ginreplay.practice.actions import NextRound, Note, PlayMove, SeeAdvice, SwitchAdvice
from ginreplay.practice.errors import PassesGinError, TutorError
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play
from ginreplay.store import all_games, game_of_day
from ginreplay.verdicts.remarks import severity_words, verdict_words
from ginreplay.views.summary import rules_label

_LARGEST_SEED = 2**64  # As `play --seed` has it.


class Playing(State):
    seed: str
    """As text, since a browser's numbers cannot hold every seed."""
    note: str
    """The player's note on the latest turn."""
    tutor_on: bool
    preset: str
    draws: list[list[str]]
    """The loose cards that are one card from a meld, in groups."""
    stock: StockShown | None
    """Only once the round is over."""
    day: datetime.date | None
    last_round: int | None
    second_try: bool
    first_try: str | None
    """Once a round has been played again, the game that it came from."""


class RulesOffered(Reply):
    name: str
    label: str
    words: str


class NotBegun(Reply):
    presets: list[RulesOffered]


class OpenPlay(OpenGame):
    def answer(self, library: Library) -> Playing | NotBegun:
        name = self.game or latest_unfinished(library, "play")
        if name == NEW:
            return NotBegun(presets=[_offered(rules) for rules in PRESETS.values()])
        game = look_at(library, path_of(library, name))
        return _playing(library, game, self.notice(game))


class StartPlay(Request):
    rules: str = Rules().name
    seed: Annotated[int, Field(ge=0, le=_LARGEST_SEED), WithJsonSchema({"type": "string"})] | None = None
    tutor: bool = False

    def answer(self, library: Library) -> Playing:
        with Play.start(Rules.preset(self.rules), self.seed) as game:
            game.mark_if_dealt_before()
            game.keep(advice_on=self.tutor)
            return _playing(library, game, None)


class OpenDay(Request):
    """The player's game of a day's deal, begun if need be. The day is the browser's, since it knows the time zone."""

    day: datetime.date

    def answer(self, library: Library) -> Playing:
        if saved := game_of_day(self.day):
            return _playing(library, look_at(library, saved.path), None)
        with Play.of_day(self.day) as game:
            game.mark_if_dealt_before()
            return _playing(library, game, None)


class TryAgain(Request):
    game: str
    version: str

    def answer(self, library: Library) -> Playing:
        first = _played(look_at(library, path_of(library, self.game)))
        # A second try of a round that is still in play would show its stock.
        if first.version != self.version or not first.round.over:
            return _playing(library, first, changed_elsewhere())
        with first.second_try() as game:
            return _playing(library, game, None)


class PlayAct(Request):
    game: str
    version: str
    step: Annotated[PlayMove | NextRound | SeeAdvice | SwitchAdvice | Note, Field(discriminator="do")]

    def answer(self, library: Library) -> Playing:
        path = path_of(library, self.game)
        return _playing(library, *act_on(library, path, self.version, lambda game: self._make(_played(game), library)))

    def _make(self, game: Play, library: Library) -> Notice | None:
        if isinstance(self.step, SwitchAdvice):
            game.keep(advice_on=self.step.on)
            return None
        game.tutor = library.reviewer if game.pending.advice_on else None
        insisted = PlayMove.of(self.step.move, insist=True) if isinstance(self.step, PlayMove) else None
        try:
            game.apply(self.step)
        except PassesGinError as error:
            gin = Offer(label=tr("Go gin"), step=PlayMove.of(error.gin))
            offers = [gin, Offer(label=tr("Pass it up"), step=insisted)]
            return Notice(message=tr("You have gin."), mend=gin_words(error.gin), offers=offers)
        except TutorError as error:
            game.apply(SeeAdvice())  # The turn stays assisted, even if the tutor is now sent away.
            decision = error.decision
            severity = severity_words(decision.severity) if decision.severity else ""
            return Notice(
                message=tr("{severity}: {verdict}.", severity=severity, verdict=verdict_words(decision)),
                mend=tr("The tutor holds it back, so that you can think again."),
                offers=[Offer(label=tr("Play it anyway"), step=insisted)],
            )
        except LogError as error:
            return Notice(message=cause_words(error))
        return None


class ActWithTutor(PlayAct):
    """The same, sent while the tutor is on."""

    thinks = True


def _played(game: Game) -> Play:
    if not isinstance(game, Play):
        raise RefusedError(tr("this game was played elsewhere, so it goes on under Follow"), kind="missing")
    return game


def _playing(library: Library, game: Game, notice: Notice | None) -> Playing:
    play = _played(game)
    turns, info, table = play.turns(), play.info, table_of(play, library.game_at(play.path))
    if play.last_round and play.round.over:
        table.due, table.outcome = "nothing" if play.is_over else "deal", None
    repeats = info.repeats if info and play.is_over else ""
    firsts = [each.path for each in all_games() if each.info.id == repeats and not each.info.deleted] if repeats else []
    return Playing(
        table=table,
        prompt=_prompt(play),
        notice=notice,
        seed=str(play.seed),
        note=turns[max(turns)].note if turns else "",
        tutor_on=play.pending.advice_on,
        preset=play.match.rules.preset_name,
        draws=draws_in(play.round.position),
        stock=stock_shown(play.round, play.seed),
        day=info.daily if info else None,
        last_round=play.last_round,
        second_try=bool(info and info.second_try),
        first_try=library.game_at(firsts[-1]) if firsts else None,
    )


def _prompt(play: Play) -> str:
    position = play.round.position
    if play.round.over:
        return tr("The round is over.")
    if position.upcard:
        return tr("Take {card}, or draw from the stock.", card=position.upcard)
    if position.taken:
        got = tr("You took {card}.", card=position.taken)
    elif joker_came(play.round):
        got = tr("You drew the first joker, and then {card}. The next joker ends the round.", card=position.hand[-1])
    else:
        got = tr("You drew {card}.", card=position.hand[-1])
    if gin := play.gin:
        return sentences(got, gin_words(gin))
    can_knock = any(move.action == "knock" for move in position.legal_moves)
    return sentences(got, tr("Choose a discard."), tr("You may knock.") if can_knock else "")


def _offered(rules: Rules) -> RulesOffered:
    limit, target = rules.knock_limit, rules.points_to_win
    if rules.scoring == "both":
        words = tr("Knock at {limit} or less, both sides score, first to {target}.", limit=limit, target=target)
    else:
        words = tr("Knock at {limit} or less, a knock can be undercut, first to {target}.", limit=limit, target=target)
    return RulesOffered(name=rules.name, label=rules_label(rules), words=words)


REQUESTS = {
    "open": OpenPlay,
    "start": StartPlay,
    "day": OpenDay,
    "again": TryAgain,
    "act": PlayAct,
    "act-with-tutor": ActWithTutor,
}
