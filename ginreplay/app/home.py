"""The home screen: what to do now, the player's games a page at a time, and the rules."""

import datetime
from collections import Counter
from pathlib import Path
from typing import ClassVar, get_args

from pydantic import NonNegativeInt

from ginreplay.app.library import Library, NoSuchGameError
from ginreplay.app.messages import Reply, Request
from ginreplay.game.match import Match
from ginreplay.game.rules import PRESETS
from ginreplay.language import tr, trn
from ginreplay.logs.files import LARGEST_FILE
from ginreplay.logs.matches import source_name
from ginreplay.store import GameInfo, Kind, SavedGame, all_games, game_of_day, own_games
from ginreplay.store.info import first_deal
from ginreplay.store.names import is_generated
from ginreplay.views.lessons import lessons
from ginreplay.views.summary import rules_label

_PAGE = 10
# A page replays logs of this many bytes, about 100 rounds. Longer ones are described by requests of their own.
_READ_AT_ONCE = 50_000


class Summary(Reply):
    date: datetime.date | None
    """The date written in a log that came from elsewhere."""
    result: str
    facts: list[str]
    lost: float | None
    """Points lost, if the game has been reviewed."""
    has_moves: bool
    all_assisted: bool
    screen: Kind | None
    """Where its match goes on. None if it is over, or can only be reviewed."""
    faulty: bool


class Row(Reply):
    game: str
    title: str
    time: float | None
    """When it was last played or was added, in seconds since 1970. None for a log named on the command line."""
    summary: Summary | None = None
    """None until it is asked for."""


class Games(Reply):
    rows: list[Row]
    total: int
    unfinished: list[Row]
    """The player's latest followed game and latest played one, where they can go on."""
    deleted: list[str]
    not_backed_up: int
    largest_log: int


class ListGames(Request):
    deleted: ClassVar[bool] = False
    start: NonNegativeInt = 0

    def answer(self, library: Library) -> Games:
        games = all_games()[::-1]
        titles = _Titles(games)
        listed: list[SavedGame | str] = [] if self.deleted else [*library.given]
        listed += [game for game in games if game.info.deleted == self.deleted]
        rows, allowance = [], _READ_AT_ONCE
        for game in listed[self.start : self.start + _PAGE]:
            if isinstance(game, str):
                path, info = library.given[game], None
                row = Row(game=game, title=source_name(path.stem), time=None)
            else:
                path, info, row = game.path, game.info, titles.row(game)
            if not path.exists():
                continue  # It has just been moved.
            if (size := path.stat().st_size) <= allowance:
                allowance -= size
                row.summary = _summary(library, path, info)
            rows.append(row)

        latest = [game for kind in get_args(Kind) for game in own_games(kind, games)[:1]]
        open_rows = [titles.row(game, _summary(library, game.path, game.info)) for game in latest]
        open_rows.sort(key=lambda row: row.time or 0, reverse=True)
        return Games(
            rows=rows,
            total=len(listed),
            unfinished=[row for row in open_rows if row.summary and row.summary.screen],
            deleted=[source_name(game.path.name) for game in games if game.info.deleted],
            not_backed_up=sum(not game.info.deleted and game.info.backed_up != game.info.state for game in games),
            largest_log=LARGEST_FILE,
        )


class ListDeleted(ListGames):
    deleted = True


class Describe(Request):
    game: str
    deleted: bool = False

    def answer(self, library: Library) -> Summary:
        if self.game in library.given:
            return _summary(library, library.given[self.game], None)
        for game in all_games():
            if game.info.deleted == self.deleted and source_name(game.path.name) == self.game:
                return _summary(library, game.path, game.info)
        raise NoSuchGameError


class Day(Reply):
    game: str | None
    summary: Summary | None
    """None until that day's deal is begun."""


class DescribeDay(Request):
    day: datetime.date

    def answer(self, library: Library) -> Day:
        game = game_of_day(self.day)
        return Day(game=game and source_name(game.path.name), summary=game and _summary(library, game.path, game.info))


class PresetLessons(Reply):
    label: str
    lessons: dict[str, str]


class Lessons(Reply):
    presets: list[PresetLessons]


class TellRules(Request):
    def answer(self, library: Library) -> Lessons:
        presets = [PresetLessons(label=rules_label(rules), lessons=lessons(rules)) for rules in PRESETS.values()]
        return Lessons(presets=presets)


class _Titles:
    """A game is known by its title and its time. Those that would look alike are numbered, oldest first."""

    def __init__(self, latest_first: list[SavedGame]) -> None:
        self._counts: Counter[tuple[str, int]] = Counter()
        self._numbers: dict[SavedGame, int] = {}
        for game in reversed(latest_first):
            self._counts[look := self._look(game)] += 1
            self._numbers[game] = self._counts[look]

    def row(self, game: SavedGame, summary: Summary | None = None) -> Row:
        title = _title(game)
        if self._counts[self._look(game)] > 1:
            title = tr("{title} ({number})", title=title, number=self._numbers[game])
        return Row(game=source_name(game.path.name), title=title, time=game.info.played, summary=summary)

    @staticmethod
    def _look(game: SavedGame) -> tuple[str, int]:
        return _title(game), int(game.info.played // 60)


def _title(game: SavedGame) -> str:
    name = game.path.name
    if not is_generated(name):
        return source_name(name.rpartition(".")[0])  # The player chose it.
    if game.info.second_try:
        return tr("Second try")
    if game.info.daily:
        return tr("Deal of the day")
    if "-pasted" in name:
        return tr("Pasted log")
    return tr("Played here") if game.info.kind == "play" else tr("Followed game")


def _summary(library: Library, path: Path, info: GameInfo | None) -> Summary:
    matches, problems = library.read_file(path)
    errors = sum(problem.level == "error" for problem in problems)
    if not matches:
        causes = [problem.message for problem in problems[:1]]
        return Summary(
            date=None,
            result=tr("No game"),
            facts=causes,
            lost=None,
            has_moves=False,
            all_assisted=False,
            screen=None,
            faulty=True,
        )
    last = matches[-1]
    choices = [choice for match in matches for round in match.rounds for choice in round.choices]
    assisted = sum(choice.assisted for choice in choices)
    facts = [
        last.player,
        trn("{count} round", "{count} rounds", sum(len(match.rounds) for match in matches)),
        rules_label(last.rules),
        trn("{count} assisted move, not counted", "{count} assisted moves, not counted", assisted)
        if assisted
        else None,
        trn("{count} error in the log", "{count} errors in the log", errors) if errors else None,
    ]
    losses = [library.reviewer.saved_loss(match) for match in matches]
    kind = info.kind if info else first_deal(path.read_bytes()).kind
    result, over = _result(matches), bool(last.winner)
    if info and info.last_round:
        ended = [(round.number, round.points.lead) for match in matches for round in match.rounds if round.points]
        points, over = f"{sum(lead for _, lead in ended):+}", info.last_round in dict(ended)
        so_far = tr("{points} so far", points=points) if ended else tr("Unfinished")
        result = tr("You scored {points}", points=points) if over else so_far
    return Summary(
        date=None if info and info.own and is_generated(path.name) else last.date,
        result=result,
        facts=list(filter(None, facts)),
        lost=None if None in losses else sum(filter(None, losses)),
        has_moves=bool(choices),
        all_assisted=assisted == len(choices),
        screen=None if errors or over else kind,
        faulty=errors > 0,
    )


def _result(matches: tuple[Match, ...]) -> str:
    if len(matches) > 1:
        won = sum(match.winner == "player" for match in matches)
        return trn("Won {won} of {count} match", "Won {won} of {count} matches", len(matches), won=won)
    [match] = matches
    if match.winner:
        return (
            tr("Won {score}", score=match.score) if match.winner == "player" else tr("Lost {score}", score=match.score)
        )
    last = match.rounds[-1]
    score = match.score if last.over else last.deal.score
    return tr("Unfinished at {score}", score=score) if score else tr("Unfinished")


REQUESTS = {"list": ListGames, "deleted": ListDeleted, "describe": Describe, "day": DescribeDay, "rules": TellRules}
