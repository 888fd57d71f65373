"""Finding and opening saved games, whichever way they are played."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ginreplay.game.rules import Rules
from ginreplay.logs import LogError, RulesChoice, read_text
from ginreplay.logs.settings import AS_WRITTEN
from ginreplay.logs.text_log import headers_of
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play, seed_in
from ginreplay.practice.saving import GameFile
from ginreplay.store import Kind, all_games, own_games
from ginreplay.store.locks import InUseError


def open_game(path: Path, read_only: bool = False, after: Game | None = None) -> Game:
    """A Play if the log has a seed. With `read_only` it takes no lock. See `Game` for `after`."""
    file = GameFile(path, read_only)
    seed = seed_in(file.text)
    return Game(file, after=after) if seed is None else Play(file, seed, after)


def unfinished(kind: Kind, free: bool = False) -> Path | None:
    """The player's latest game of this kind, if its match can go on. With `free`, one in use is passed over."""
    with suppress(LogError, OSError):
        if game := _open_latest(kind, read_only=not free):
            game.close()
            return game.path
    return None


def resume_play(choice: RulesChoice, seed: int | None = None) -> Play | None:
    """The same for a match with the rules and the seed asked for, opened. One that has been damaged raises."""

    def suits(path: Path) -> bool:
        try:
            headers = headers_of(read_text(path))
        except LogError:
            return False
        return (
            headers.seed is not None
            and seed in (None, headers.seed)
            and (choice == AS_WRITTEN or choice.apply(None) == (headers.rules or Rules()))
        )

    game = _open_latest("play", read_only=False, suits=suits)
    assert game is None or isinstance(game, Play)
    return game


def _open_latest(kind: Kind, read_only: bool, suits: Callable[[Path], bool] = lambda _: True) -> Game | None:
    for path in filter(suits, (saved.path for saved in own_games(kind, reversed(all_games())))):
        with suppress(InUseError):
            game = open_game(path, read_only)
            if game.match and not game.match.winner:
                return game
            game.close()
            return None
    return None
