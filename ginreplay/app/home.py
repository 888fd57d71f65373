"""The home screen: the player's games, a page at a time, and the rules."""

import datetime
import re
from pathlib import Path
from typing import Literal

from pydantic import NonNegativeInt

from ginreplay.app.library import Library
from ginreplay.app.messages import Reply, Request
from ginreplay.game.match import Match
from ginreplay.game.rules import PRESETS
from ginreplay.logs import read_text
from ginreplay.logs.files import LARGEST_FILE
from ginreplay.logs.matches import source_name
from ginreplay.practice.saved import is_text_log, seed_of
from ginreplay.store import all_games
from ginreplay.verdicts.words import plural
from ginreplay.views.lessons import lessons

_PAGE = 10
# A page replays logs of this many bytes, about 100 rounds. Longer ones are described by requests of their own.
_READ_AT_ONCE = 50_000
_NAMED_BY_US = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-(?:[0-9a-f]{8}-)?(follow|record|coach|play|pasted)(?:-\d+)?\.txt")
_TITLES = {"play": "Played here", "pasted": "Pasted log"}


class Summary(Reply):
    date: datetime.date
    result: str
    facts: str
    lost: str | None
    """Points lost, if the game has been reviewed."""
    screen: Literal["follow", "play"] | None
    """Where a game of its kind goes on. None for a log that can only be reviewed."""
    open: bool
    """Whether its match is still to be finished."""


class Row(Reply):
    game: str
    title: str
    given: bool
    summary: Summary | None
    """None until it is asked for."""


class Games(Reply):
    rows: list[Row]
    total: int
    deleted: list[str]
    largest_log: int


class ListGames(Request):
    start: NonNegativeInt = 0

    def answer(self, library: Library) -> Games:
        paths = library.paths()
        rows, allowance = [], _READ_AT_ONCE
        for game, path in list(paths.items())[self.start : self.start + _PAGE]:
            try:
                size = path.stat().st_size
            except OSError:
                continue  # It has just been moved.
            summary = None
            if size <= allowance:
                allowance -= size
                summary = _summary(library, path)
            rows.append(Row(game=game, title=_title(path), given=game in library.given, summary=summary))
        deleted = [source_name(game.path.name) for game in reversed(all_games()) if game.info.deleted]
        return Games(rows=rows, total=len(paths), deleted=deleted, largest_log=LARGEST_FILE)


class Describe(Request):
    game: str

    def answer(self, library: Library) -> Summary:
        return _summary(library, library.path(self.game))


class Lessons(Reply):
    presets: dict[str, dict[str, str]]


class TellRules(Request):
    def answer(self, library: Library) -> Lessons:
        return Lessons(presets={name: lessons(rules) for name, rules in PRESETS.items()})


def _title(path: Path) -> str:
    if named := _NAMED_BY_US.fullmatch(path.name):
        return _TITLES.get(named[1], "Followed game")
    return source_name(path.name)


def _summary(library: Library, path: Path) -> Summary:
    matches, problems = library.read_file(path)
    errors = sum(problem.level == "error" for problem in problems)
    date = datetime.date.fromtimestamp(path.stat().st_mtime)
    if not matches:
        cause = problems[0].message if problems else ""
        return Summary(date=date, result="No game", facts=cause, lost=None, screen=None, open=False)
    last = matches[-1]
    facts = [plural(sum(len(match.rounds) for match in matches), "round"), str(last.rules)]
    if last.player:
        facts.insert(0, last.player)
    if errors:
        facts.append(plural(errors, "error"))
    losses = [library.reviewer.saved_loss(match) for match in matches]
    return Summary(
        date=last.date or date,
        result=_result(matches),
        facts=" · ".join(facts),
        lost=None if None in losses else f"{sum(filter(None, losses)):.1f}",
        screen=None if errors else _screen(path),
        open=not last.winner,
    )


def _screen(path: Path) -> Literal["follow", "play"] | None:
    text = read_text(path)
    if not is_text_log(text):
        return None
    return "follow" if seed_of(text) is None else "play"


def _result(matches: tuple[Match, ...]) -> str:
    if len(matches) > 1:
        return f"Won {sum(match.winner == 'player' for match in matches)} of {len(matches)} matches"
    [match] = matches
    if match.winner:
        return f"Won {match.score}" if match.winner == "player" else f"Lost {match.score}"
    last = match.rounds[-1]
    score = match.score if last.over else last.deal.score
    return f"Unfinished at {score}" if score else "Unfinished"


REQUESTS = {"list": ListGames, "describe": Describe, "rules": TellRules}
