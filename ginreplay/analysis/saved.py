"""Saved analysis: a file for each round, in the cache folder. One that cannot be read or written only costs time.

A file is two lines of JSON, compressed. The first has its key and the points lost, and the second the analysis.
"""

import contextlib
import gzip
import hashlib
import itertools
import json
import os
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from ginreplay.analysis.rival import RivalPlay
from ginreplay.analysis.rounds import Analysis
from ginreplay.engine import Effort, Luck, engine_info
from ginreplay.engine.saving import MOVES, from_plain, to_plain
from ginreplay.game.cards import Card
from ginreplay.game.round import Choice, Draw, Event, Round
from ginreplay.storage import cache_folder, write_atomically
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import Fact, Reason
from ginreplay.verdicts.reviews import RoundReview, WinChances

MOST_BYTES = 200_000_000
"""Some 7,000 rounds. Beyond this, those saved longest ago are deleted."""
_SAVES_BETWEEN_TRIMS = 200  # Measuring a full folder takes about as long as analysing one round.

_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError, AttributeError)
_PACKAGE = Path(__file__).parent.parent
_saves = itertools.count()

Reasons = dict[int, Reason]
"""The reasons of the flagged moves, by their index in the round."""


class SavedRound:
    """The file of one round's analysis. Its name is a hash of all that the analysis depends on."""

    def __init__(self, round: Round, effort: Effort) -> None:
        rules = round.deal.rules
        # Reasons and points lost are saved too, so the code that makes them counts, as the engine's does.
        versions = engine_info(rules).fingerprint, code_fingerprint("verdicts", "analysis")
        game = repr(rules), str(round.deal), *map(_event_key, round.events), round.ending, round.points
        self._key = hashlib.sha256(repr((versions, effort.depth, effort.rollouts, game)).encode()).hexdigest()[:32]
        self._path = cache_folder() / "analysis" / f"{self._key}.json.gz"

    def lost(self) -> float | None:
        """The points lost in the round, if it is saved."""
        try:
            return self._read()[0]
        except _UNREADABLE:
            return None

    def load(self) -> tuple[Analysis, Reasons] | None:
        try:
            plain = json.loads(self._read()[1])
            return _analysis(plain), {int(place): _reason(*parts) for place, parts in plain["reasons"].items()}
        except _UNREADABLE:
            return None

    def save(self, analysis: Analysis, review: RoundReview) -> None:
        reasons = {place: decision.reason for place, decision in enumerate(review.decisions) if decision.reason}
        plain = {**analysis._asdict(), "evaluations": list(map(to_plain, analysis.evaluations)), "reasons": reasons}
        if analysis.rival:
            plain["rival"] = list(map(MOVES.index, analysis.rival.moves)), analysis.rival.value
        lines = json.dumps([self._key, review.lost]), json.dumps(plain, separators=(",", ":"), default=_plain_card)
        # Most of it is floats, which no higher level shrinks.
        save_file(self._path, gzip.compress("\n".join(lines).encode(), compresslevel=1))

    def _read(self) -> tuple[float, bytes]:
        # gzip has a checksum, so damage is noticed.
        heading, _, body = gzip.decompress(self._path.read_bytes()).partition(b"\n")
        key, lost = json.loads(heading)
        if key != self._key:
            raise ValueError("this is another round's file")
        return float(lost), body


def save_file(path: Path, content: bytes) -> None:
    """Write a file of the cache, if that can be done, and now and then make room."""
    with contextlib.suppress(OSError):
        write_atomically(path, content)
        if next(_saves) % _SAVES_BETWEEN_TRIMS == 0:
            trim(path.parent, MOST_BYTES)


def trim(folder: Path, most_bytes: int) -> None:
    """Delete the oldest files until the rest fit. Another process may be doing the same."""
    files = []
    for entry in os.scandir(folder):
        with contextlib.suppress(OSError):
            status = entry.stat()
            files.append((status.st_mtime_ns, status.st_size, entry.path))
    kept = 0
    for _, size, path in sorted(files, reverse=True):
        kept += size
        if kept > most_bytes:
            with contextlib.suppress(OSError):
                Path(path).unlink()


def _event_key(event: Event) -> tuple[object, ...]:
    """All but its line, so that a converted or annotated log shares the analysis."""
    if isinstance(event, Choice):
        return event.turn, event.move.action, str(event.move.card), event.assisted
    if isinstance(event, Draw):
        return event.turn, str(event.card)
    return event.turn, str(event.after), event.after.stock_known


@cache
def code_fingerprint(*folders: str) -> str:
    """Changes with the code in these folders of the package."""
    digest = hashlib.sha256()
    for folder in folders:
        for source in sorted((_PACKAGE / folder).rglob("*.py*")):
            if source.parent.name != "__pycache__":
                digest.update(source.read_bytes())
    return digest.hexdigest()


def _analysis(plain: dict[str, Any]) -> Analysis:
    return Analysis(
        evaluations=list(map(from_plain, plain["evaluations"])),
        lucks=[Luck(*luck) for luck in plain["lucks"]],
        mean_deal=plain["mean_deal"],
        deal_luck=plain["deal_luck"],
        win_chances=WinChances(*plain["win_chances"]) if plain["win_chances"] else None,
        rival=RivalPlay([MOVES[move] for move in plain["rival"][0]], plain["rival"][1]) if plain["rival"] else None,
    )


def _plain_card(card: Card) -> dict[str, str]:
    return {"card": card.code}


def _reason(facts: list[Any], principle: str | None) -> Reason:
    rebuilt = (Fact(kind, {name: _detail(value) for name, value in details.items()}) for kind, details in facts)
    return Reason(tuple(rebuilt), Principle(principle) if principle else None)


def _detail(plain: Any) -> Any:
    if isinstance(plain, dict):
        return Card(plain["card"])
    return tuple(map(_detail, plain)) if isinstance(plain, list) else plain
