"""What a plugin implements."""

from collections.abc import Iterable
from typing import ClassVar

import pluggy
from pydantic import BaseModel, ConfigDict

from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.logs import Reader
from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.reviews import RoundReview

PROJECT = "ginreplay"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a plugin's function as one of the two hooks."""


class Advisor(BaseModel):
    """Give it a `name`, add its settings as fields, and override any of the three methods."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: ClassVar[str] = ""

    def review_decision(self, decision: Decision) -> Iterable[Finding]:
        """Comment on one move, knowing only what the player could see."""
        return ()

    def review_round(self, round: RoundReview) -> Iterable[Finding]:
        """Comment on a whole round, knowing how it ended."""
        return ()

    def rank_moves(self, position: Position) -> Iterable[Move]:
        """Some or all of the legal moves, best first."""
        return ()


METHODS = ("review_decision", "review_round", "rank_moves")


def overrides(advisor: type[Advisor], method: str) -> bool:
    return getattr(advisor, method) is not getattr(Advisor, method)


class Hooks:
    @hookspec
    def ginreplay_advisors(self) -> list[type[Advisor]]:
        """The plugin's advisor classes."""
        return []

    @hookspec
    def ginreplay_readers(self) -> list[Reader | type[Reader]]:
        """The plugin's log readers, or their classes."""
        return []
