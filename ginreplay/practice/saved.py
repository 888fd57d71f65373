"""Finding and opening saved games, whichever way they are played."""

from pathlib import Path

from ginreplay.logs import LogError, read_text
from ginreplay.logs.readers import format_of
from ginreplay.logs.text_log import headers_of
from ginreplay.practice.errors import InUseError
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play
from ginreplay.practice.saving import GameFile
from ginreplay.storage import saved_games


def open_game(path: Path, read_only: bool = False, after: Game | None = None) -> Game:
    """A Play if the log has a seed. With `read_only` it takes no lock and no action. See `Game` for `after`."""
    file = GameFile(path, read_only)
    seed = seed_of(file.text)
    return Game(file, after=after) if seed is None else Play(file, seed, after)


def seed_of(text: str) -> int | None:
    """The seed of a text log that was dealt here."""
    return headers_of(text).seed if is_text_log(text) else None


def is_text_log(text: str) -> bool:
    """Only a text log can be continued."""
    return format_of(text) == "text"


def unfinished_followed() -> Path | None:
    """The latest game that was played elsewhere, if its match can go on. One in use is passed over."""
    for path in reversed(saved_games()):
        try:
            text = read_text(path)
            if is_text_log(text) and seed_of(text) is None:
                with Game.open(path) as game:
                    return path if game.match and not game.match.winner else None
        except InUseError:
            continue
        except (LogError, OSError):
            return None
    return None
