"""All of the player's games, reviewed and added up: what Progress and Train are drawn from."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from ginreplay.analysis.repeats import Repeats
from ginreplay.analysis.stats import Stats
from ginreplay.app.library import Library
from ginreplay.app.messages import Reply
from ginreplay.engine import engine_info
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules
from ginreplay.language import trn
from ginreplay.logs import LogError
from ginreplay.logs.files import read_bytes
from ginreplay.store import all_games, played_games
from ginreplay.store.info import fingerprint
from ginreplay.verdicts.reviews import Costly, MatchReview

PATIENCE = 0.25  # Seconds after which a request starts on no further round, so that its screen can show progress.


class Place(BaseModel):
    """Where a move is in a game's review. Matches count from 1."""

    game: str
    match: int
    round: int
    turn: int
    upcard: bool


class Gathering(Reply):
    """The reply while games are still being reviewed. Ask again."""

    games_done: int
    games: int


@dataclass
class History:
    stats: dict[Rules, Stats] = field(default_factory=dict)
    flagged: list[MatchReview] = field(default_factory=list)
    """The matches with only their flagged moves, since whole reviews of every game would fill a phone's memory."""
    notices: list[str] = field(default_factory=list)
    _places: dict[tuple[str, int, Position], Place] = field(default_factory=dict)

    def add(self, match: MatchReview, game: str, number: int) -> None:
        self.stats.setdefault(match.rules, Stats(match.rules)).add(match)
        rounds = [
            replace(round, decisions=tuple(decision for decision in round.decisions if decision.fault), draws=())
            for round in match.rounds
        ]
        self.flagged.append(replace(match, rounds=tuple(rounds)))
        for round in rounds:
            for decision in round.decisions:
                upcard = decision.position.upcard is not None
                place = Place(game=game, match=number, round=round.number, turn=decision.turn, upcard=upcard)
                self._places[match.source, round.number, decision.position] = place

    def place_of(self, mistake: Costly) -> Place:
        return self._places[mistake.source, mistake.round, mistake.decision.position]


class _Work(NamedTuple):
    """The history of the games as they were, or the steps that are left to it."""

    games: dict[str, str]
    rest: History | Iterator[Gathering | History]


_work: WeakKeyDictionary[Library, _Work] = WeakKeyDictionary()


def history_soon(library: Library) -> History | Gathering:
    """The history, or how far it has got in a moment. It is made again once any game has changed."""
    paths = library.paths(played_games())
    games = {game: _fingerprint(path) for game, path in paths.items()}
    work = _work.pop(library, None)
    rest = work.rest if work and work.games == games else _gather(library, paths)
    if isinstance(rest, History):
        step: History | Gathering = rest
    else:
        deadline = time.monotonic() + PATIENCE
        step = next(step for step in rest if isinstance(step, History) or time.monotonic() > deadline)
    _work[library] = _Work(games, step if isinstance(step, History) else rest)
    return step


def whole_history(library: Library) -> History:
    while isinstance(history := history_soon(library), Gathering):
        pass
    return history


def _fingerprint(path: Path) -> str:
    try:
        return fingerprint(read_bytes(path))
    except LogError:
        return ""


def _gather(library: Library, paths: dict[str, Path]) -> Iterator[Gathering | History]:
    """A step for each round, from the oldest game on."""
    history, repeats, faulty = History(), Repeats(), 0
    for path in _possible_copies(library, paths):
        for whole in library.read_file(path).matches:
            repeats.expect(whole)
        yield Gathering(games_done=0, games=len(paths))
    for done, (game, path) in enumerate(reversed(paths.items())):
        matches, problems = library.read_file(path)
        if any(problem.level == "error" for problem in problems):
            faulty += 1
        for number, whole in enumerate(matches, 1):
            if match := repeats.counted_part(whole):
                rounds = []
                for round in match.rounds:
                    rounds.append(library.reviewer.round(round))
                    yield Gathering(games_done=done, games=len(paths))
                history.add(MatchReview.of(match, rounds), game, number)

    history.notices = [warning for rules in history.stats if (warning := engine_info(rules).warning)]
    if repeats.rounds:
        history.notices.append(
            trn(
                "{count} round has the same deal and moves as another, so it is counted once.",
                "{count} rounds have the same deal and moves as others, so they are counted once.",
                repeats.rounds.total(),
            )
        )
    if faulty:
        history.notices.append(
            trn(
                "{count} log with errors counted only in part. Its review shows them.",
                "{count} logs with errors counted only in part. Their reviews show them.",
                faulty,
            )
        )
    yield history


def _possible_copies(library: Library, paths: dict[str, Path]) -> list[Path]:
    """The logs that may hold a longer copy of another. Only these are read twice."""
    if library.given:
        return list(paths.values())
    deals = {game.path: game.info.deal for game in all_games()}
    counts = Counter(deals.get(path) for path in paths.values())
    return [path for path in paths.values() if counts[deals.get(path)] > 1]
