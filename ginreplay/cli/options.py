"""The options that commands share, so that the same thing has the same name everywhere."""

import datetime
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from typer import Argument, Option

from ginreplay.advisors.panel import Panel
from ginreplay.advisors.plugins import Plugin, load_plugins
from ginreplay.advisors.settings import AdvisorChoiceError
from ginreplay.analysis.review import Reviewer
from ginreplay.cli.command import Built
from ginreplay.cli.run import Run
from ginreplay.engine import Effort
from ginreplay.engine.workers import cores
from ginreplay.game.match import Match
from ginreplay.language import template, tr
from ginreplay.logs import LogError, Problem, RulesChoice, parse_rules, parse_settings, read_matches, replay_text
from ginreplay.logs.files import is_recording
from ginreplay.logs.matches import source_name
from ginreplay.storage import games_folder
from ginreplay.store import all_games, played_games, saved_games
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.reviews import MatchReview

_Given = TypeVar("_Given")
_Parsed = TypeVar("_Parsed")

_MAKE_A_LOG = template("name a log, or make one with 'ginreplay play' or 'ginreplay record'")

Logs = Annotated[
    list[str] | None,
    Argument(metavar="LOG", help="Files, folders, or - for standard input.", show_default=False),
]
OnlyRound = Annotated[int | None, Option(metavar="R", min=1, help="Only this round of each match.")]
Seed = Annotated[int, Option(metavar="N", min=0, help="The same seed gives the same deals.")]


def parsed(option: str, parse: Callable[[_Given], _Parsed], given: _Given) -> _Parsed:
    """Parse an option's value, and report a failure as a usage error."""
    try:
        return parse(given)
    except (LogError, AdvisorChoiceError) as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


def _run(ascii: Annotated[bool, Option("--ascii", help="Write suits as letters.")] = False) -> Run:
    return Run(ascii)


RunWithoutJson = Annotated[Run, Built(_run)]


def _run_with_json(
    run: RunWithoutJson, json: Annotated[bool, Option("--json", help="Print one JSON document.")] = False
) -> Run:
    run.json = json
    return run


RunWithJson = Annotated[Run, Built(_run_with_json)]


def _rules(
    rules: Annotated[
        str | None, Option(metavar="NAME", help="two-jokers or three-jokers, in place of a log's own.")
    ] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="SETTING=VALUE", help="Change one rule, such as knock_limit=10.")
    ] = None,
) -> RulesChoice:
    chosen = None if rules is None else parsed("--rules", parse_rules, rules)
    return RulesChoice(chosen, parsed("--set", parse_settings, settings or []))


ChosenRules = Annotated[RulesChoice, Built(_rules)]


def _jobs(
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, max=256, help="Threads to use. Default: every core.")
    ] = None,
) -> int:
    return jobs or cores()


Jobs = Annotated[int, Built(_jobs)]


def _effort(
    jobs: Jobs,
    depth: Annotated[
        int | None,
        Option(metavar="0|1|2", min=0, max=2, help="Draws to look ahead. Default: one, and more where in doubt."),
    ] = None,
    rollouts: Annotated[int | None, Option(metavar="N", min=2, help="Play the leading moves out N times each.")] = None,
) -> Effort:
    return Effort(depth, rollouts or 0, jobs)


ChosenEffort = Annotated[Effort, Built(_effort)]


def _thresholds(
    thresholds: Annotated[
        str | None,
        Option(
            metavar="A,B,C",
            help="Costs in points at which inaccuracy, mistake and blunder start. Default: 0.5,1.5,4, "
            "or half that under three-jokers.",
        ),
    ] = None,
) -> Thresholds | None:
    if thresholds is None:
        return None
    try:
        costs = Thresholds._make(map(float, thresholds.split(",")))
    except (TypeError, ValueError):
        costs = None
    if not costs or not 0 < costs.inaccuracy <= costs.mistake <= costs.blunder < math.inf:
        raise typer.BadParameter("give three rising costs above 0, such as 0.5,1.5,4", param_hint="--thresholds")
    return costs


ChosenThresholds = Annotated[Thresholds | None, Built(_thresholds)]


def _reviewer(
    thresholds: ChosenThresholds,
    effort: ChosenEffort,
    no_cache: Annotated[bool, Option("--no-cache", help="Analyse afresh, and neither read nor save analysis.")] = False,
) -> Reviewer:
    return Reviewer(effort, thresholds, cached=not no_cache)


ChosenReviewer = Annotated[Reviewer, Built(_reviewer)]


def _plugins(
    run: RunWithoutJson,
    plugins_dir: Annotated[
        list[Path] | None,
        Option(metavar="DIR", exists=True, help="Also load the plugins in DIR, which may be a single .py file."),
    ] = None,
    no_plugins: Annotated[bool, Option("--no-plugins", help="Load only the built-in advisors.")] = False,
    debug: Annotated[bool, Option("--debug", help="Show a failing plugin's traceback.")] = False,
) -> list[Plugin]:
    run.debug = debug
    for path in plugins_dir or ():
        if not path.is_dir() and path.suffix != ".py":
            raise typer.BadParameter(f"{path} is neither a folder nor a .py file", param_hint="--plugins-dir")
    return load_plugins(plugins_dir or (), built_in_only=no_plugins)


Plugins = Annotated[list[Plugin], Built(_plugins)]


def _panel(
    run: RunWithoutJson,
    plugins: Plugins,
    advisor: Annotated[
        list[str] | None, Option(metavar="NAME[:KEY=VALUE,...]", help="Run only the advisors named. Repeatable.")
    ] = None,
) -> Panel:
    return parsed("--advisor", lambda chosen: Panel(plugins, chosen, run.report), advisor or ())


ChosenPanel = Annotated[Panel, Built(_panel)]


@dataclass(frozen=True)
class LogInput:
    """The logs of a run, read with its plugins' readers and under its choice of rules."""

    run: RunWithoutJson
    panel: ChosenPanel
    rules: ChosenRules

    def holds_a_log(self, path: Path) -> bool:
        """Whether the file is a log, even a faulty one, a recording or an export, so that no output may replace it."""
        if not path.is_file():
            return False
        from ginreplay.practice.archive import is_export

        if is_recording(path) or is_export(path):
            return True
        items = read_matches([path], readers=self.panel.readers)
        return any(not isinstance(item, Problem) or (item.line and not item.no_log) for item in items)

    def matches(self, logs: Sequence[str | Path]) -> Iterator[Match]:
        """The logs' matches. Their problems are reported on the way."""
        for log in logs:
            if not is_recording(log):
                items = read_matches([log], self.rules, self.panel.readers)
            elif text := recorded_log(log, self.rules, self.run):
                items = replay_text(text, source_name(log))
            else:
                continue
            for item in items:
                if isinstance(item, Problem):
                    self.run.report(item)
                else:
                    yield item

    def reviews(self, matches: Iterable[Match], reviewer: Reviewer) -> Iterator[MatchReview]:
        """The matches reviewed, with a progress bar."""
        with self.run.progress(tr("Reviewing rounds")) as advance:
            yield from reviewer.matches(matches, self.panel, self.run.report, advance)


ChosenInput = Annotated[LogInput, Built(LogInput)]


def recorded_log(path: str | Path, rules: RulesChoice, run: Run) -> str:
    """The text log of a recording or a screenshot, or no text. Its doubts and errors are reported."""
    from ginreplay.video.files import read_recording

    with run.progress(tr("Reading the recording, in seconds")) as advance:
        text, problems = read_recording(path, rules, advance)
    for problem in problems:
        run.report(problem)
    return text


def saved(second_tries: bool = True) -> list[Path]:
    """The saved games, oldest first, for a command that was given no log."""
    games = saved_games() if second_tries else played_games()
    if not games:
        raise LogError(tr("no game has been saved yet in {folder}", folder=games_folder()), mend=tr(_MAKE_A_LOG))
    return games


def latest_played() -> Path:
    for game in reversed(saved()):
        if _was_played(game):
            return game
    raise LogError(tr("no game saved in {folder} has a move yet", folder=games_folder()), mend=tr(_MAKE_A_LOG))


def played_today() -> list[Path]:
    today = datetime.date.today()
    kept = (game for game in all_games() if not game.info.deleted)
    games = [game.path for game in kept if datetime.date.fromtimestamp(game.info.played) == today]
    if played := list(filter(_was_played, games)):
        return played
    raise LogError(tr("no game with a move was saved today in {folder}", folder=games_folder()), mend=tr(_MAKE_A_LOG))


def _was_played(game: Path) -> bool:
    """A game that was dealt and left has nothing to review. A damaged one counts, so that its error is reported."""
    for item in read_matches([game]):
        if isinstance(item, Problem):
            if item.level == "error" and not item.no_log:
                return True
        elif any(round.choices or round.over for round in item.rounds):
            return True
    return False
