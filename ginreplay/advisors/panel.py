"""The advisors and readers of one run. Each is called behind a guard, and set aside at its first failure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from pydantic import ValidationError

from ginreplay.advisors import answers
from ginreplay.advisors.built_in import EngineAdvisor
from ginreplay.advisors.classic import Classic
from ginreplay.advisors.discovery import PluginSource
from ginreplay.advisors.guard import PluginError, PluginProblem, complaints
from ginreplay.advisors.hooks import Advisor, overrides
from ginreplay.advisors.isolation import Guard, isolated
from ginreplay.advisors.plugins import AdvisorInfo, Plugin
from ginreplay.advisors.settings import AdvisorChoiceError, label_of, read_settings, sweep
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.logs import LogError, Problem, Reader, RoundRecord
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.hints import Ranking
from ginreplay.verdicts.reviews import RoundReview

Report = Callable[[Problem], None]
_Item = TypeVar("_Item")


@dataclass(slots=True)
class GuardedAdvisor:
    advisor: Advisor
    label: str
    """As the user asked for it, settings included."""
    plugin: str
    report: Report
    guard: Guard = isolated
    failed: bool = False

    @property
    def name(self) -> str:
        return self.label.partition(":")[0]

    @property
    def is_the_engine(self) -> bool:
        return type(self.advisor) is EngineAdvisor

    def does(self, method: str) -> bool:
        return not self.failed and overrides(type(self.advisor), method)

    def rank(self, position: Position) -> list[Move]:
        if not self.does("rank_moves"):
            return []
        return self._ask(partial(answers.ranking, self.advisor, position), position, self.plugin, None)

    def review(self, method: str, subject: object, position: Position, source: str, line: int | None) -> list[Finding]:
        if not self.does(method):
            return []
        return self._ask(partial(answers.findings, self.advisor, method, subject), position, source, line)

    def fail(self, error: PluginError, position: Position, source: str, line: int | None = None) -> None:
        self.failed = True
        what = f"advisor '{self.name}' of plugin '{self.plugin}' failed at '{position}', and is set aside"
        self.report(PluginProblem.of(error, what, source, line))

    def _ask(self, call: Callable[[], list[_Item]], position: Position, source: str, line: int | None) -> list[_Item]:
        try:
            return self.guard(call)
        except PluginError as error:
            self.fail(error, position, source, line)
            return []


class GuardedReader:
    def __init__(self, name: str, reader: Reader, plugin: PluginSource, report: Report) -> None:
        self.name, self._reader, self._plugin, self._report = name, reader, plugin, report
        self._failed = False
        self._rounds: list[RoundRecord | LogError] = []

    def recognises(self, text: str) -> bool:
        # The reading is done here, so that the next reader gets its turn if this one fails.
        try:
            if self._failed or not self._plugin.guard(lambda: bool(self._reader.recognises(text))):
                return False
            self._rounds = self._plugin.guard(partial(answers.rounds, self._reader, text))
        except PluginError as error:
            self._failed = True
            what = f"reader '{self.name}' of plugin '{self._plugin.name}' failed on a log, and is set aside"
            self._report(PluginProblem.of(error, what, self._plugin.name))
        return not self._failed

    def read(self, text: str) -> list[RoundRecord | LogError]:
        return self._rounds


class Panel:
    def __init__(
        self, plugins: Sequence[Plugin], chosen: Sequence[str], report: Report, *, sweeps: bool = False
    ) -> None:
        """Start the advisors `chosen` as NAME[:key=value,...], or else all but classic."""
        self._report, self._sweeps, self._by_choice = report, sweeps, bool(chosen)
        self.advisors: list[GuardedAdvisor] = []
        self.readers = [
            GuardedReader(name, reader, plugin.source, report) for plugin in plugins for name, reader in plugin.readers
        ]
        failures = [plugin.failure for plugin in plugins if plugin.failure]
        for failure in failures:
            report(failure)
        known = {info.name: (info, plugin.source) for plugin in plugins for info in plugin.advisors}
        for label in chosen or [name for name in known if name != Classic.name]:
            name, _, settings = label.partition(":")
            if name in known:
                info, source = known[name]
                self._start(label, info, read_settings(info, settings), source)
                continue
            message = f"there is no advisor '{name}'; the advisors are {', '.join(known)}"
            if not failures:
                raise AdvisorChoiceError(message)
            report(Problem("ginreplay", None, message, "warning"))  # It is probably in the plugin that failed.

    def add(self, advisor: Advisor, label: str = "") -> None:
        """Add a script's own advisor."""
        self.advisors.append(GuardedAdvisor(advisor, label or advisor.name, type(advisor).__module__, self._report))

    def comment(self, round: RoundReview, source: str) -> RoundReview:
        """The round with every advisor's findings."""

        def gather(method: str, subject: object, position: Position, line: int | None) -> tuple[Finding, ...]:
            return tuple(
                finding for each in self.advisors for finding in each.review(method, subject, position, source, line)
            )

        decisions = []
        for decision in round.decisions:
            found = gather("review_decision", decision, decision.position, decision.line)
            decisions.append(replace(decision, findings=found) if found else decision)
        on_the_round = gather("review_round", round, round.deal, round.line)
        return replace(round, decisions=tuple(decisions), findings=on_the_round)

    def advice(self, position: Position) -> tuple[Ranking, ...]:
        """The rankings of every advisor but the engine."""
        rankings = ((each.name, each.rank(position)) for each in self.advisors if not each.is_the_engine)
        return tuple(Ranking(name, tuple(moves)) for name, moves in rankings if moves)

    def _start(self, label: str, info: AdvisorInfo, settings: dict[str, str], source: PluginSource) -> None:
        if any(each.label == label for each in self.advisors):
            return
        try:
            advisor = source.guard(partial(info.advisor, **settings))
        except PluginError as error:
            if self._by_choice and isinstance(error.__cause__, ValidationError):
                self._start_sweep(info, settings, source, error.__cause__)
            else:
                what = f"advisor '{info.name}' of plugin '{source.name}' did not start"
                self._report(PluginProblem.of(error, what, source.name))
        else:
            self.advisors.append(GuardedAdvisor(advisor, label, source.name, self._report, source.guard))

    def _start_sweep(
        self, info: AdvisorInfo, settings: dict[str, str], source: PluginSource, error: ValidationError
    ) -> None:
        """A value is read as a sweep only if it fails validation, so a text setting can still hold `a,b`."""
        refused = {complaint["loc"][0] for complaint in error.errors() if complaint["loc"]}
        variants = sweep(settings, refused) if self._sweeps else [settings]
        if variants == [settings]:
            raise AdvisorChoiceError(f"advisor '{info.name}': {complaints(error)}") from None
        for variant in variants:
            self._start(label_of(info, variant), info, variant, source)
