"""What every request and reply has in common."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from ginreplay.app.library import Library
from ginreplay.logs import harmless

FailureKind = Literal["refused", "missing", "unsaved", "bug"]


class Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    thinks: ClassVar[bool] = False
    """Whether it uses the engine. A transport that can do two things at once answers others meanwhile."""

    def answer(self, library: Library) -> Reply:
        raise NotImplementedError


class RefusedError(Exception):
    """A request that cannot be met. `mend` says what would help, and `details` are lines to show as they are."""

    def __init__(
        self, message: str, mend: str = "", kind: FailureKind = "refused", details: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.mend, self.kind, self.details = mend, kind, details


class Failure(Reply):
    kind: FailureKind
    message: str
    mend: str
    details: list[str]


class Failed(Reply):
    failure: Failure

    @staticmethod
    def of(kind: FailureKind, message: str, mend: str = "", details: Sequence[str] = ()) -> "Failed":
        lines = [harmless(line) for detail in details for line in detail.split("\n")]
        return Failed(failure=Failure(kind=kind, message=harmless(message), mend=harmless(mend), details=lines))


class Done(Reply):
    """The reply to a request that returns nothing."""
