"""Why a game refused an action. Each kind has its own type, so that no screen has to parse a message."""

from typing import TYPE_CHECKING

from ginreplay.game.cards import Card
from ginreplay.game.moves import Move
from ginreplay.logs import LogError
from ginreplay.practice.actions import Correct

if TYPE_CHECKING:
    from ginreplay.verdicts.judge import Decision


class GameError(LogError):
    """The game and its file are as they were."""


class IllegalActionError(GameError):
    """The rules do not allow it, or something else is due. For an illegal move, `__cause__` is the rules' own error."""

    lookalike: tuple[Card, int] | None = None
    """If a discard is not held: a held card that may have been typed for it, and the turn that brought that card."""


class LaterTurnError(IllegalActionError):
    """A correction would make a later `turn` illegal. The `remedy` is a legal one that corrects it too."""

    def __init__(self, cause: str, turn: int, remedy: Correct | None) -> None:
        super().__init__(f"that would make turn {turn} illegal: {cause}", mend="nothing has been changed")
        self.turn = turn
        self.remedy = remedy


class MatchWonError(IllegalActionError):
    """A correction would end the match before its last round. Insist, and the later rounds are a new match."""


class PassesGinError(GameError):
    """The action passes up `gin`. Insist, to do it all the same."""

    def __init__(self, gin: Move) -> None:
        super().__init__(f"throwing {gin.card} and knocking is gin" if gin.card else "this hand is gin")
        self.gin = gin


class TutorError(GameError):
    """The tutor holds back a move that a review would flag. Insist, to play it all the same."""

    def __init__(self, decision: "Decision") -> None:
        super().__init__("the tutor holds this move back")
        self.decision = decision


class NothingToUndoError(GameError):
    """There are fewer steps to take back than were asked for."""


class ChangedError(GameError):
    """Another program has changed the file since it was opened."""


class CannotContinueError(GameError):
    """The file is no text log, has an error, or no longer fits its seed."""
