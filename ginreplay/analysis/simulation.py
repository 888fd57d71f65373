"""Simulated play, for scripts and notebooks."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from ginreplay.advisors.answers import ranking
from ginreplay.advisors.built_in import EngineAdvisor
from ginreplay.advisors.guard import PluginError
from ginreplay.advisors.hooks import Advisor
from ginreplay.advisors.panel import Panel
from ginreplay.advisors.plugins import Plugin, load_plugins
from ginreplay.analysis.arena import ENGINE, Arena, Results, check_start
from ginreplay.analysis.review import warn_of_engine
from ginreplay.analysis.scripting import raise_or_warn
from ginreplay.engine.workers import cores
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.game.rules import Ending, Rules, Score
from ginreplay.logs import parse_rules, parse_score
from ginreplay.logs.writers import write_rounds

_GivenScore = Score | tuple[int, int] | str | None


class Deal:
    """A seeded round to step through. It is round `number` of the arena with that `seed`."""

    def __init__(
        self, seed: int = 0, number: int = 1, *, rules: Rules | str | None = None, score: _GivenScore = None
    ) -> None:
        self._dealer = Dealer(_rules(rules), seed, number)
        check_start(self._dealer.rules, _score(score))
        self._round = self._dealer.deal(_score(score))

    @property
    def position(self) -> Position:
        """What the player sees now."""
        return self._round.position

    @property
    def over(self) -> bool:
        return self._round.over

    @property
    def ending(self) -> Ending:
        return self._round.ending

    @property
    def points(self) -> Score | None:
        """What each side scored, once the round is over."""
        return self._round.points

    @property
    def log(self) -> str:
        """The round so far as a text log, which `review` takes."""
        return write_rounds([self._round])

    def play(self, move: Move) -> None:
        """Make a legal move. Cards are then drawn until the next choice, or the end."""
        if self.over:
            raise IllegalMoveError("the round is over")
        self._dealer.play(self._round, move)

    def play_out(self, advisor: Advisor | str = ENGINE) -> Score:
        """Let an advisor finish the round, and return the points. The engine moves where it ranks nothing."""
        players = _panel([advisor], sweeps=False).advisors
        while self.points is None:
            try:
                moves = ranking(players[0].advisor, self.position)
            except PluginError as error:
                raise RuntimeError(f"advisor '{players[0].label}' failed at '{self.position}': {error}") from None
            self.play((moves or EngineAdvisor().rank_moves(self.position))[0])
        return self.points


def arena(
    advisors: Sequence[Advisor | str],
    *,
    rounds: int = 500,
    seed: int = 0,
    rules: Rules | str | None = None,
    score: _GivenScore = None,
    jobs: int | None = None,
) -> Results:
    """Play the advisors and the engine on the same deals. With a `score`, play that many whole matches from it."""
    if isinstance(advisors, str | Advisor):
        advisors = [advisors]
    contest = Arena(_rules(rules), rounds, seed, jobs or cores(), _score(score))
    players = _panel(advisors, sweeps=True).advisors
    warn_of_engine(contest.rules, "ginreplay", raise_or_warn)
    return contest.run(players)


def _panel(advisors: Sequence[Advisor | str], *, sweeps: bool) -> Panel:
    """The advisors in order. Text names a built-in one, as on the command line."""
    panel = Panel([], (), raise_or_warn)
    for advisor in advisors:
        if isinstance(advisor, str):
            panel.advisors += Panel(_built_in(), [advisor], raise_or_warn, sweeps=sweeps).advisors
        elif isinstance(advisor, Advisor):
            panel.add(advisor, _label(advisor))
        else:
            raise TypeError("an advisor is an instance, such as MyAdvisor(), or the name of a built-in one")
    uses = Counter([ENGINE])
    for each in panel.advisors:
        if not each.does("rank_moves"):
            raise ValueError(f"'{each.label}' does not rank moves, so it cannot play")
        uses[each.label] += 1
        if uses[each.label] > 1 and not each.is_the_engine:
            each.label = f"{each.label}#{uses[each.label]}"
    return panel


@cache
def _built_in() -> list[Plugin]:
    return load_plugins(built_in_only=True)


def _label(advisor: Advisor) -> str:
    name = advisor.name or type(advisor).__name__
    settings = ",".join(f"{key}={value}" for key, value in advisor if key in advisor.model_fields_set)
    return f"{name}:{settings}" if settings else name


def _rules(rules: Rules | str | None) -> Rules:
    return parse_rules(rules) if isinstance(rules, str) else rules or Rules()


def _score(score: _GivenScore) -> Score | None:
    if isinstance(score, str):
        return parse_score(score)
    return None if score is None else Score(*score)
