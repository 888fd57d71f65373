"""What Follow and Play share: opening a game for the length of one request, and saying why a step was not made."""

from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from ginreplay.app.library import SAMPLE, Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.app.table import Table
from ginreplay.language import tr
from ginreplay.practice.actions import Correct, Knock, PlayMove, Tap
from ginreplay.practice.errors import CannotContinueError
from ginreplay.practice.game import Game
from ginreplay.practice.saved import open_game, unfinished
from ginreplay.storage import games_folder
from ginreplay.store import Kind, is_deleted, is_new_name
from ginreplay.store.locks import InUseError

NEW = "new"
"""In place of a game's id: one that has not begun."""


class Offer(Reply):
    """A way on from a refusal: a `step` to send, or a `place` to correct, such as `deal` or `turn-3`."""

    label: str
    step: Tap | Knock | Correct | PlayMove | None = None
    place: str | None = None


class Notice(Reply):
    message: str
    mend: str = ""
    refused: bool = True
    offers: list[Offer] = Field(default_factory=list)


class State(Reply):
    table: Table
    prompt: str
    notice: Notice | None


class OpenGame(Request):
    """With no game, the latest unfinished one. `version` is the one that the tab shows, if any."""

    game: str = ""
    version: str | None = None

    def notice(self, game: Game) -> Notice | None:
        if self.version in (None, game.version):
            return None
        message = tr("The game has gone on in another tab or program.")
        return Notice(message=message, mend=tr("Here it is now."), refused=False)


def path_of(library: Library, game: str, may_begin: bool = False) -> Path:
    """With `may_begin`, the game need not have a file yet."""
    if game == SAMPLE:
        raise RefusedError(tr("the sample can only be reviewed"))
    return games_folder() / game if may_begin and is_new_name(game) and not is_deleted(game) else library.path(game)


def look_at(library: Library, path: Path) -> Game:
    """The game as its file is now, even if a terminal holds it. It is read-only."""
    last = library.last_game
    if last and last.path == path and last.is_current:
        return last  # Advice follows each tap, and need not wait for the log to be replayed again.
    with _opened(library, path, read_only=True) as game:
        return game


def latest_unfinished(library: Library, kind: Kind) -> str:
    """The player's latest game of this kind if its match can go on, or else NEW."""
    path = unfinished(kind)
    return library.game_at(path) if path else NEW


def changed_elsewhere() -> Notice:
    message = tr("The game had changed in another tab or program, so that tap did not count.")
    return Notice(message=message, mend=tr("Here it is now."))


def act_on(
    library: Library, path: Path, version: str, act: Callable[[Game], Notice | None]
) -> tuple[Game, Notice | None]:
    """Act on the game if it is still the version that the player saw. Returns the game as it then is."""
    try:
        with _opened(library, path) as game:
            if game.version != version:
                return game, changed_elsewhere()
            notice = act(game)
    except InUseError:
        mend = tr("Quit ginreplay there to go on here. No move is lost.")
        return look_at(library, path), Notice(message=tr("This game is open in a terminal."), mend=mend)
    library.last_game = game
    return game, notice


def _opened(library: Library, path: Path, read_only: bool = False) -> Game:
    try:
        return open_game(path, read_only, after=library.last_game)
    except CannotContinueError:
        mend = tr("Its log was changed, has an error or is not plain text. Home still has its review.")
        raise RefusedError(tr("This game cannot be played on."), mend, "missing") from None
