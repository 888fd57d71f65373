"""The advisors and readers of one run. Each is called behind a guard, and set aside at its first failure."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from ginreplay.advisors.built_in import EngineAdvisor
from ginreplay.advisors.classic import Classic
from ginreplay.advisors.guard import PluginError, PluginProblem, complaints, guarded, items_of
from ginreplay.advisors.hooks import Advisor, overrides
from ginreplay.advisors.plugins import Plugin
from ginreplay.game.moves import IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.logs import LogError, Problem, Reader, RoundRecord
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.hints import Advice
from ginreplay.verdicts.reviews import RoundReview

Report = Callable[[Problem], None]
_Item = TypeVar("_Item")


class AdvisorChoiceError(ValueError):
    """An advisor or a setting that does not exist, or a value that it cannot take."""


def ranking(advisor: Advisor, position: Position) -> list[Move]:
    """An advisor's ranking, which must be of legal moves."""
    moves: list[Move] = items_of(advisor.rank_moves(position), "moves", lambda move: isinstance(move, Move))
    for move in moves:
        try:
            position.check(move)
        except IllegalMoveError as error:
            raise PluginError(
                f"it advised an illegal move ({move}): {error}" + f"; {error.mend}" * bool(error.mend)
            ) from None
    return moves


def findings(advisor: Advisor, method: str, subject: object) -> list[Finding]:
    """What one of the review methods reports, signed, and copied out of the advisor's reach."""
    found = items_of(getattr(advisor, method)(subject), "findings", lambda finding: isinstance(finding, Finding))
    return [
        Finding(advisor=advisor.name, kind=f.kind, severity=f.severity, message=f.message, data=f.data) for f in found
    ]


@dataclass(slots=True)
class Seat:
    """An advisor at work."""

    advisor: Advisor
    label: str
    """As the user asked for it, settings included."""
    plugin: str
    report: Report
    failed: bool = False

    def does(self, method: str) -> bool:
        return not self.failed and overrides(type(self.advisor), method)

    def rank(self, position: Position) -> list[Move]:
        return (
            self.ask(partial(ranking, self.advisor, position), position, self.plugin) if self.does("rank_moves") else []
        )

    def ask(
        self, call: Callable[[], list[_Item]], position: Position, source: str, line: int | None = None
    ) -> list[_Item]:
        try:
            return guarded(call)
        except PluginError as error:
            self.fail(error, position, source, line)
            return []

    def fail(self, error: PluginError, position: Position, source: str, line: int | None = None) -> None:
        self.failed = True
        what = f"advisor '{self.advisor.name}' of plugin '{self.plugin}' failed at '{position}', and is set aside"
        self.report(PluginProblem.of(error, what, source, line))


class Panel:
    def __init__(self, plugins: Sequence[Plugin], chosen: Sequence[str], report: Report) -> None:
        """Seat the advisors `chosen` as NAME[:key=value,...], or else all but classic."""
        for plugin in plugins:
            if plugin.failure:
                report(plugin.failure)
        known = {advisor.name: (advisor, plugin.source.name) for plugin in plugins for advisor in plugin.advisors}
        self.readers = [
            _GuardedReader(reader, plugin.source.name, report) for plugin in plugins for reader in plugin.readers
        ]
        self.seats: list[Seat] = []
        for label in dict.fromkeys(chosen) or [name for name in known if name != Classic.name]:
            name, _, settings = label.partition(":")
            if name not in known:
                message = f"there is no advisor '{name}'; the advisors are {', '.join(known)}"
                if not any(plugin.failure for plugin in plugins):
                    raise AdvisorChoiceError(message)
                report(Problem("ginreplay", None, message, "warning"))  # It is probably in the plugin that failed.
                continue
            kind, plugin_name = known[name]
            try:
                self.seats.append(Seat(guarded(partial(kind, **_settings(kind, settings))), label, plugin_name, report))
            except PluginError as error:
                if chosen and isinstance(error.__cause__, ValidationError):
                    raise AdvisorChoiceError(f"advisor '{name}': {complaints(error.__cause__)}") from None
                report(
                    PluginProblem.of(error, f"advisor '{name}' of plugin '{plugin_name}' did not start", plugin_name)
                )

    def comment(self, round: RoundReview, source: str) -> RoundReview:
        """The round with every advisor's findings."""

        def gather(method: str, subject: object, position: Position, line: int | None) -> tuple[Finding, ...]:
            return tuple(
                finding
                for seat in self.seats
                if seat.does(method)
                for finding in seat.ask(partial(findings, seat.advisor, method, subject), position, source, line)
            )

        decisions = tuple(
            replace(each, findings=found)
            if (found := gather("review_decision", each, each.position, each.line))
            else each
            for each in round.decisions
        )
        return replace(round, decisions=decisions, findings=gather("review_round", round, round.deal, round.line))

    def advice(self, position: Position) -> tuple[Advice, ...]:
        """The rankings of every advisor but the engine."""
        others = (seat for seat in self.seats if not isinstance(seat.advisor, EngineAdvisor))
        return tuple(Advice(seat.advisor.name, tuple(moves)) for seat in others if (moves := seat.rank(position)))


def _settings(advisor: type[Advisor], text: str) -> dict[str, Any]:
    settings = {}
    for setting in filter(None, re.split(r",\s*(?=[\w-]+=)", text)):
        key, equals, value = setting.partition("=")
        if (key := key.strip().replace("-", "_")) not in advisor.model_fields:
            known = f"its settings are {', '.join(advisor.model_fields)}" if advisor.model_fields else "it has none"
            raise AdvisorChoiceError(f"advisor '{advisor.name}' has no setting '{key}'; {known}")
        if not equals:
            raise AdvisorChoiceError(f"the setting needs a value: {advisor.name}:{key}=VALUE")
        settings[key] = value
    return settings


class _GuardedReader:
    def __init__(self, reader: Reader, plugin: str, report: Report) -> None:
        self.name, self._reader, self._plugin, self._report = reader.name, reader, plugin, report
        self._failed = False
        self._rounds: list[RoundRecord | LogError] = []

    def recognises(self, text: str) -> bool:
        # The reading is done here, so that the next reader gets its turn if this one fails.
        try:
            if self._failed or not guarded(lambda: bool(self._reader.recognises(text))):
                return False
            self._rounds = guarded(lambda: items_of(self._read(text), "rounds", _is_round))
        except PluginError as error:
            self._failed = True
            what = f"reader '{self.name}' of plugin '{self._plugin}' failed on a log, and is set aside"
            self._report(PluginProblem.of(error, what, self._plugin))
        return not self._failed

    def read(self, text: str) -> list[RoundRecord | LogError]:
        return self._rounds

    def _read(self, text: str) -> Iterator[RoundRecord | LogError]:
        try:
            yield from self._reader.read(text)
        except LogError as error:  # The log's fault, not the reader's.
            yield error


def _is_round(value: object) -> bool:
    return isinstance(value, RoundRecord | LogError)
