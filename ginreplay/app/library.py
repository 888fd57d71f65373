"""The logs that requests may name, and the advisors and engine settings that they share."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ginreplay.advisors.panel import Panel, Report
from ginreplay.advisors.plugins import Plugin, load_plugins
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort
from ginreplay.game.match import Match
from ginreplay.language import current_language
from ginreplay.logs import LogError, Problem, replay_bytes
from ginreplay.logs.files import read_bytes
from ginreplay.logs.matches import source_name
from ginreplay.storage import games_folder
from ginreplay.store import is_new_name, saved_games

if TYPE_CHECKING:
    from ginreplay.practice.game import Game

SAMPLE = "sample"
_SAMPLE_LOG = Path(__file__).with_name("sample.txt")
_LOGS_KEPT = 32  # Replayed logs kept in memory: those of a few pages of the home screen.


class NoSuchGameError(Exception):
    """A request names a game that the library does not have."""


class Replayed(NamedTuple):
    matches: tuple[Match, ...]
    problems: tuple[Problem, ...]


class Library:
    """A game's id is a saved game's file name, `given/N` for a log named on the command line, or `sample`.

    An id is made into a path only if it has the form of `new_name`'s, so no request can name another file.
    """

    def __init__(self, logs: Sequence[Path] = (), plugins: Sequence[Plugin] | None = None) -> None:
        self.given = {f"given/{number}": path for number, path in enumerate(logs, 1)}
        self.effort = Effort()
        self.reviewer = Reviewer(self.effort, cached=True)
        self.last_game: Game | None = None
        """The game last acted on. While its file is unchanged, Undo goes back through what was done to it."""
        self._chosen_plugins = plugins
        self._replayed = lru_cache(_LOGS_KEPT)(self._replay)

    def paths(self, saved: list[Path]) -> dict[str, Path]:
        """Games by id: those given, and then these saved ones from the last back."""
        return self.given | {self.game_at(path): path for path in reversed(saved)}

    def path(self, game: str) -> Path:
        if game == SAMPLE:
            return _SAMPLE_LOG
        if is_new_name(game) and (path := games_folder() / game).is_file():
            return path  # A tap need not wait for all the games to be listed.
        if found := self.paths(saved_games()).get(game):
            return found
        raise NoSuchGameError

    def game_at(self, path: Path) -> str:
        """The id of a given or saved log."""
        return next((game for game, given in self.given.items() if given == path), source_name(path.name))

    def read(self, game: str) -> Replayed:
        """The game as its file is now. The matches are shared, so change none."""
        return self.read_file(self.path(game))

    def read_file(self, path: Path) -> Replayed:
        name = source_name(path.name)
        try:
            return self.replay(read_bytes(path), name)
        except LogError as error:
            return Replayed((), (Problem(name, error.line, error.message, mend=error.mend),))

    def replay(self, data: bytes, name: str) -> Replayed:
        return self._replayed(data, name, current_language())

    def panel(self, report: Report) -> Panel:
        return Panel(self._plugins, (), report)

    @cached_property
    def _plugins(self) -> Sequence[Plugin]:
        return load_plugins() if self._chosen_plugins is None else self._chosen_plugins

    def _replay(self, data: bytes, name: str, _language_of_problems: str) -> Replayed:
        matches: list[Match] = []
        problems: list[Problem] = []
        for item in replay_bytes(data, name, readers=self.panel(problems.append).readers):
            if isinstance(item, Problem):
                problems.append(item)
            else:
                matches.append(item)
        return Replayed(tuple(matches), tuple(problems))
