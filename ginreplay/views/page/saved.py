"""A round's packed options, kept beside its saved analysis. Wording them takes longer than all else does."""

import contextlib
import gzip
import hashlib
import zlib

from ginreplay.analysis.saved import code_fingerprint, save_file
from ginreplay.engine import engine_info
from ginreplay.language import wording_version
from ginreplay.storage import cache_folder
from ginreplay.verdicts.reviews import RoundReview
from ginreplay.views.page.packing import packed_options


def saved_options(round: RoundReview) -> bytes:
    """As `packed_options`. A file that cannot be read or written only costs time."""
    path = cache_folder() / "analysis" / f"{_key(round)}.options.gz"
    with contextlib.suppress(OSError, EOFError, zlib.error):
        saved = path.read_bytes()
        if gzip.decompress(saved):  # gzip has a checksum, so damage is noticed.
            return saved
    options = packed_options(round)
    save_file(path, options)
    return options


def _key(round: RoundReview) -> str:
    versions = engine_info(round.deal.rules).fingerprint, code_fingerprint("game", "verdicts", "views")
    decisions = [
        (decision.turn, str(decision.position), decision.played, decision.fault, decision.options)
        for decision in round.decisions
    ]
    return hashlib.sha256(repr((versions, wording_version(), round.depth, decisions)).encode()).hexdigest()[:32]
