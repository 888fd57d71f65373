"""What Follow and Play share: opening a game for the length of one request, and telling why a step was not made."""

from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from ginreplay.app.library import SAMPLE, Library
from ginreplay.app.messages import RefusedError, Reply
from ginreplay.app.table import Table
from ginreplay.practice.actions import Correct, Knock, PlayMove, Tap
from ginreplay.practice.game import Game
from ginreplay.practice.saved import open_game, unfinished
from ginreplay.practice.saving import GameFile
from ginreplay.store import Kind
from ginreplay.store.locks import InUseError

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


def latest_unfinished(library: Library, kind: Kind) -> str:
    """The player's latest game of this kind if its match can go on, or else NEW."""
    path = unfinished(kind)
    return library.game_at(path) if path else NEW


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
