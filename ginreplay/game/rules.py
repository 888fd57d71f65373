"""The settings of the game, its presets, and how a round and a match are scored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, Final, Literal, NamedTuple, get_args

from ginreplay.language import either, listed, tr

Ending = Literal["gin", "knock", "undercut", "joker", "unfinished"]
ENDINGS: Final[tuple[Ending, ...]] = get_args(Ending)
Side = Literal["player", "joker"]
DEFAULT_PRESET: Final = "two-jokers"

ALLOWED: Final[Mapping[str, range | tuple[str, ...]]] = {
    "jokers": range(2, 4),
    "scoring": ("difference", "both"),
    "knock_limit": range(31),
    "gin_bonus": range(101),
    "undercut_bonus": range(101),
    "tie": ("push", "undercut"),
    "points_to_win": range(1, 1001),
}


class RulesError(ValueError):
    """A preset or a setting that does not exist, or a value that it cannot take."""


class UnknownSettingError(RulesError):
    """A setting that does not exist."""


class Score(NamedTuple):
    """Points for the `player` and for the `joker`, in a round or in a match."""

    player: int
    joker: int

    @property
    def lead(self) -> int:
        """The player's points minus the Joker's."""
        return self.player - self.joker

    def plus(self, other: "Score") -> "Score":
        return Score(self.player + other.player, self.joker + other.joker)

    def __str__(self) -> str:
        return f"{self.player}-{self.joker}"


@dataclass(frozen=True, slots=True)
class Rules:
    """The settings of a game. `Rules()` is two-jokers; `Rules.preset("three-jokers", knock_limit=9)` makes others."""

    name: str = DEFAULT_PRESET
    jokers: int = 2
    scoring: Literal["difference", "both"] = "difference"
    knock_limit: int = 11
    gin_bonus: int = 25
    undercut_bonus: int = 25
    tie: Literal["push", "undercut"] = "push"
    points_to_win: int = 101

    def __post_init__(self) -> None:
        for setting, allowed in ALLOWED.items():
            value = getattr(self, setting)
            if not isinstance(allowed, range):
                if value not in allowed:
                    raise RulesError(
                        tr(
                            "{setting} must be {values}, not {value}",
                            setting=setting,
                            values=either(allowed),
                            value=repr(value),
                        )
                    )
            elif type(value) is not int or value not in allowed:
                raise RulesError(
                    tr(
                        "{setting} must be a number from {least} to {most}, not {value}",
                        setting=setting,
                        least=allowed[0],
                        most=allowed[-1],
                        value=repr(value),
                    )
                )

    @staticmethod
    def preset(name: str, /, **settings: int | str) -> "Rules":
        """A preset by its name, with any settings changed."""
        if name not in PRESETS:
            raise RulesError(
                tr(
                    "there are no rules called {name}; the presets are {presets}",
                    name=repr(name),
                    presets=listed(PRESETS),
                )
            )
        return PRESETS[name].changed(settings)

    def changed(self, settings: Mapping[str, Any]) -> "Rules":
        """These rules with some settings changed."""
        for setting in settings:
            if setting not in ALLOWED:
                close = get_close_matches(setting, ALLOWED, n=1)
                if close:
                    message = tr("there is no setting {word}; perhaps {name}", word=repr(setting), name=close[0])
                else:
                    message = tr(
                        "there is no setting {word}; the settings are {names}",
                        word=repr(setting),
                        names=", ".join(ALLOWED),
                    )
                raise UnknownSettingError(message)
        return replace(self, **settings)

    @property
    def preset_name(self) -> str:
        """The preset that `changes` starts from: the default, for rules with a name of their own."""
        return self.name if self.name in PRESETS else DEFAULT_PRESET

    @property
    def changes(self) -> dict[str, int | str]:
        """The settings that differ from the preset's."""
        preset = PRESETS[self.preset_name]
        return {name: getattr(self, name) for name in ALLOWED if getattr(self, name) != getattr(preset, name)}

    def __str__(self) -> str:
        return ", ".join([self.name, *(f"{name}={value}" for name, value in self.changes.items())])

    @property
    def stakes(self) -> float:
        """How much a round is worth beside one of two-jokers. Grades and the engine's margins scale with it."""
        return 0.5 if self.scoring == "both" else 1.0  # Counting only to the next joker about halves a round's swing.

    def counted_joker(self, jokers_drawn: int) -> int:
        """Which of the jokers still in the stock the count after a knock runs to: 1 is the topmost."""
        return 1 if self.scoring == "both" else 2 - jokers_drawn

    def score_knock(self, deadwood: int, joker_deadwood: int) -> tuple[Ending, Score]:
        """The ending and the points of a knock."""
        if deadwood == 0:
            return "gin", Score(joker_deadwood + self.gin_bonus, 0)
        if self.scoring == "both":
            return "knock", Score(joker_deadwood, deadwood)
        if joker_deadwood < deadwood or (joker_deadwood == deadwood and self.tie == "undercut"):
            return "undercut", Score(0, deadwood - joker_deadwood + self.undercut_bonus)
        return "knock", Score(joker_deadwood - deadwood, 0)

    def winner(self, score: Score | None) -> Side | None:
        """The side that has won the match at this score, if any."""
        if score is None or max(score) < self.points_to_win or score.lead == 0:
            return None
        return "player" if score.lead > 0 else "joker"


PRESETS: Final[Mapping[str, Rules]] = {
    "two-jokers": Rules(),
    "three-jokers": Rules("three-jokers", 3, "both", knock_limit=10, gin_bonus=0, undercut_bonus=0, points_to_win=100),
}
