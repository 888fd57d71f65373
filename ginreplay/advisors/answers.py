"""Calling a plugin and validating its answer, both behind the guard, so that a bad value cannot fail later."""

import json
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel

from ginreplay.advisors.guard import PluginError, items_of
from ginreplay.advisors.hooks import Advisor
from ginreplay.game.moves import IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.logs import LogError, MoveRecord, Reader, RoundRecord
from ginreplay.logs.problems import check_error
from ginreplay.verdicts.findings import Finding

_Record = TypeVar("_Record", bound=BaseModel)
_MOST_ROUNDS = 1_000_000  # Several times what the largest log can hold. It stops an endless generator.


def ranking(advisor: Advisor, position: Position) -> list[Move]:
    """An advisor's ranking, which must be of legal moves."""
    given = items_of(advisor.rank_moves(position), "moves", lambda move: isinstance(move, Move))
    moves = [Move(*move) for move in given]
    for move in moves:
        try:
            position.check(move)
        except IllegalMoveError as error:
            cause = f"{error}; {error.mend}" if error.mend else str(error)
            raise PluginError(f"it advised an illegal move ({move}): {cause}") from None
    return moves


def findings(advisor: Advisor, method: str, subject: object) -> list[Finding]:
    """A review method's findings, with the advisor's name. They are copies, so it cannot change them later."""
    given = items_of(getattr(advisor, method)(subject), "findings", lambda finding: isinstance(finding, Finding))
    copies = [_checked_copy(Finding, finding, advisor=advisor.name) for finding in given]
    for finding in copies:
        try:
            json.dumps([finding.kind, finding.message, finding.data], allow_nan=False)
        except ValueError:
            raise PluginError(f"its finding '{finding.kind}' holds a number too large to print") from None
    return copies


def rounds(reader: Reader, text: str) -> list[RoundRecord | LogError]:
    """The rounds and errors that a reader finds in a log."""
    given = items_of(_read(reader, text), "rounds", lambda item: isinstance(item, RoundRecord | LogError), _MOST_ROUNDS)
    return list(map(_checked, given))


def _read(reader: Reader, text: str) -> Iterator[RoundRecord | LogError]:
    try:
        yield from reader.read(text)
    except LogError as error:  # The log's fault, not the reader's.
        yield error


def _checked(item: RoundRecord | LogError) -> RoundRecord | LogError:
    if isinstance(item, LogError):
        check_error(item)
        return item
    round = _checked_copy(RoundRecord, item)
    moves = tuple(_checked_copy(MoveRecord, move) for move in round.moves)
    return round.model_copy(update={"moves": moves})


def _checked_copy(kind: type[_Record], record: _Record, **changes: object) -> _Record:
    """Validate the record again, since `model_copy` and the like skip pydantic's checks."""
    return kind.model_validate({name: getattr(record, name) for name in kind.model_fields} | changes)
