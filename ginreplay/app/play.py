"""Playing a match that is dealt here."""

from typing import Annotated

from pydantic import Field

from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.app.sitting import NEW, Notice, Offer, State, act_on, latest_unfinished, look_at, moved_on
from ginreplay.app.table import joker_came, table_of
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.logs import LogError
from ginreplay.practice.actions import NextRound, Note, PlayMove, SeeAdvice
from ginreplay.practice.errors import PassesGinError, TutorError
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play
from ginreplay.verdicts.remarks import verdict_words

_LARGEST_SEED = 2**64  # As `play --seed` has it.


class Playing(State):
    seed: str
    """As text, since a browser's numbers cannot hold every seed."""
    note: str
    """The player's note on the latest turn."""


class NotBegun(Reply):
    presets: dict[str, str]


class Open(Request):
    """With no game, the latest unfinished one. `version` is the one that the tab shows, if any."""

    game: str = ""
    version: str | None = None

    def answer(self, library: Library) -> Playing | NotBegun:
        name = self.game or latest_unfinished(library, "play")
        if name == NEW:
            return NotBegun(presets={name: _preset_words(rules) for name, rules in PRESETS.items()})
        game = look_at(library, name)
        return _playing(library, game, None if self.version in (None, game.version) else moved_on())


class Start(Request):
    rules: str = Rules().name
    seed: Annotated[int, Field(ge=0, le=_LARGEST_SEED)] | None = None

    def answer(self, library: Library) -> Playing:
        with Play.start(Rules.preset(self.rules), self.seed) as game:
            return _playing(library, game, None)


class Act(Request):
    """`helped` marks the move as assisted."""

    game: str
    version: str
    step: Annotated[PlayMove | NextRound | SeeAdvice | Note, Field(discriminator="do")]
    helped: bool = False

    def answer(self, library: Library) -> Playing:
        return _playing(library, *act_on(library, self.game, self.version, lambda game: self._make(game, library)))

    def _make(self, game: Game, library: Library) -> Notice | None:
        game = _played(game)
        game.helped = self.helped
        game.tutor = library.reviewer if self.thinks else None
        insisted = PlayMove.of(self.step.move, insist=True) if isinstance(self.step, PlayMove) else None
        try:
            game.apply(self.step)
        except PassesGinError as error:
            offers = [Offer(label="Go gin", step=PlayMove.of(error.gin)), Offer(label="Pass it up", step=insisted)]
            return Notice(message="you have gin", mend=error.message, offers=offers)
        except TutorError as error:
            decision = error.decision
            game.apply(SeeAdvice())  # The turn stays assisted, even if the tutor is now sent away.
            return Notice(
                message=f"{decision.grade}: {verdict_words(decision)}",
                mend="the tutor holds it back, so that you can think again",
                offers=[Offer(label="Play it anyway", step=insisted)],
            )
        except LogError as error:
            return Notice(message=error.message, mend=error.mend)
        return None


class ActWithTutor(Act):
    thinks = True


def _played(game: Game) -> Play:
    if not isinstance(game, Play):
        raise RefusedError("this game was played elsewhere, so it goes on under Follow", kind="missing")
    return game


def _playing(library: Library, game: Game, notice: Notice | None) -> Playing:
    play = _played(game)
    turns = play.turns()
    return Playing(
        table=table_of(play, library.game_at(play.path)),
        prompt=_prompt(play),
        notice=notice,
        seed=str(play.seed),
        note=turns[max(turns)].note if turns else "",
    )


def _prompt(play: Play) -> str:
    position = play.round.position
    if play.round.over:
        return "The round is over."
    if position.upcard:
        return f"Take {position.upcard}, or draw from the stock."
    if position.taken:
        got = f"You took {position.taken}."
    elif joker_came(play.round):
        got = f"You drew the first joker, and then {position.hand[-1]}. The next joker ends the round."
    else:
        got = f"You drew {position.hand[-1]}."
    if gin := play.gin:
        return f"{got} Throwing {gin.card} is gin."
    can_knock = any(move.action == "knock" for move in position.legal_moves)
    return f"{got} Choose a discard. You may knock." if can_knock else f"{got} Choose a discard."


def _preset_words(rules: Rules) -> str:
    scoring = "both sides score" if rules.scoring == "both" else "a knock can be undercut"
    return f"Knock at {rules.knock_limit} or less, {scoring}, first to {rules.points_to_win}."


REQUESTS = {"open": Open, "start": Start, "act": Act, "act-with-tutor": ActWithTutor}
