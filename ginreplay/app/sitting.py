"""What Follow and Play share: opening a game for the length of one request, and telling why a step was not made."""

from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from ginreplay.app.library import SAMPLE, Library
from ginreplay.app.messages import RefusedError, Reply
from ginreplay.app.table import Table
from ginreplay.logs import LogError, read_text
from ginreplay.practice.actions import Correct, Knock, PlayMove, Tap
from ginreplay.practice.errors import InUseError
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play
from ginreplay.practice.saved import is_text_log, open_game, seed_of
from ginreplay.practice.saving import GameFile
from ginreplay.storage import saved_games

NEW = "new"
"""In place of a game's id: one that has not begun."""


class Offer(Reply):
    """A way on from a refusal: a `step` to send, or a `turn` to correct. Turn 0 is the deal."""

    label: str
    step: Tap | Knock | Correct | PlayMove | None = None
    turn: int | None = None


class Notice(Reply):
    message: str
    mend: str = ""
    refused: bool = True
    offers: list[Offer] = Field(default_factory=list)


class State(Reply):
    table: Table
    prompt: str
    notice: Notice | None


def path_of(library: Library, game: str) -> Path:
    if game == SAMPLE:
        raise RefusedError("the sample can only be reviewed")
    return library.path(game)


def look_at(library: Library, game: str) -> Game:
    """The game as its file is now, even if a terminal holds it. It takes no action."""
    path, last = path_of(library, game), library.last_game
    if last and last.path == path and last.version == GameFile(path, read_only=True).version:
        return last  # Advice follows each tap, and need not wait for the log to be replayed again.
    with open_game(path, read_only=True) as opened:
        return opened


def latest_unfinished(library: Library, kind: type[Game]) -> str:
    """The latest saved game of this kind if its match can go on, or else NEW."""
    for path in reversed(saved_games()):
        try:
            text = read_text(path)
            if is_text_log(text) and (seed_of(text) is not None) == (kind is Play):
                match = look_at(library, game := library.game_at(path)).match
                return game if match and not match.winner else NEW
        except LogError:
            break
    return NEW


def moved_on() -> Notice:
    return Notice(message="the game has gone on in another tab or program", mend="here it is now", refused=False)


def act_on(
    library: Library, game: str, version: str, act: Callable[[Game], Notice | None]
) -> tuple[Game, Notice | None]:
    """Act on the game if its file is still the version that the player saw. Returns the game as it then is."""
    try:
        with open_game(path_of(library, game), after=library.last_game) as opened:
            if opened.version != version:
                message = "the game had changed in another tab or program, so that tap did not count"
                return opened, Notice(message=message, mend="here it is now")
            notice = act(opened)
    except InUseError:
        mend = "quit 'ginreplay' there to go on here. No move is lost"
        return look_at(library, game), Notice(message="this game is open in a terminal", mend=mend)
    library.last_game = opened
    return opened, notice
