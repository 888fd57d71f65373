"""The arena's results."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from ginreplay.analysis.arena import Arena, Standing
from ginreplay.analysis.estimates import Estimate
from ginreplay.game.rules import ENDINGS
from ginreplay.storage import write_atomically
from ginreplay.verdicts.remarks import better_words
from ginreplay.verdicts.words import move_words, plural
from ginreplay.views.documents import estimate_json, move_json, rounded, rules_json
from ginreplay.views.summary import estimate_words
from ginreplay.views.terminal import Pasteable, indented, table, text


def arena_view(arena: Arena, standings: Sequence[Standing]) -> Iterator[RenderableType]:
    yield text(f"{plural(arena.rounds, 'simulated round')} of {arena.rules}, seed {arena.seed}", "bold")
    yield text("Points a round, with 95% confidence intervals.")
    yield ""
    points = table("Advisor", ">Raw", ">Luck-adjusted", ">Against the engine")
    endings = table("Advisor", *(f">{ending.title()}" for ending in ENDINGS[:-1]), ">ms a move")
    for standing in standings:
        raw, adjusted = (
            estimate_words(Estimate.of(samples), "+.2f") for samples in (standing.points, standing.adjusted)
        )
        behind = "" if standing is standings[0] else estimate_words(standing.behind(standings[0]), "+.2f")
        points.add_row(text(standing.name), raw, adjusted, behind)
        shares = (f"{standing.endings[ending] / arena.rounds:.1%}" for ending in ENDINGS[:-1])
        endings.add_row(text(standing.name), *shares, f"{1000 * standing.seconds / standing.moves:.2f}")
    yield from (points, "", endings)
    for standing in standings:
        if standing.unranked:
            yield text(
                f"{standing.name} ranked no move in {plural(standing.unranked, 'position')}; the engine played those."
            )
    for standing in standings:
        if standing.costliest:
            yield from ("", text(f"Costliest moves of {standing.name}", "bold"))
        for decision in standing.costliest:
            played, best = move_words(decision.evaluation.option(decision.played)), better_words(decision)
            yield indented(text(f"{decision.loss:.1f} points: chose to {played}; better to {best}"))
            yield Pasteable(f"    ginreplay hint {decision.position}")


def arena_json(arena: Arena, standings: Sequence[Standing]) -> dict[str, Any]:
    advisors = [
        {
            "name": standing.name,
            "raw": estimate_json(Estimate.of(standing.points)),
            "luck_adjusted": estimate_json(Estimate.of(standing.adjusted)),
            "against_engine": estimate_json(standing.behind(standings[0])),
            "endings": {ending: standing.endings[ending] for ending in ENDINGS[:-1]},
            "seconds_a_move": standing.seconds / standing.moves,
            "unranked": standing.unranked,
            "costliest": [
                {
                    "loss": rounded(decision.loss),
                    "played": move_json(decision.played),
                    "best": move_json(decision.best),
                    "command": f"ginreplay hint {decision.position}",
                }
                for decision in standing.costliest
            ],
        }
        for standing in standings
    ]
    return {"rules": rules_json(arena.rules), "rounds": arena.rounds, "seed": arena.seed, "advisors": advisors}


def save_logs(arena: Arena, standings: Sequence[Standing], folder: Path) -> list[Path]:
    """Write each advisor's games to a new file."""
    paths = []
    for standing in standings:
        name = re.sub(r"[^\w=]+", "-", standing.name)
        names = (folder / f"{name}{f'-{copy}' * (copy > 1)}.txt" for copy in count(1))
        paths.append(next(path for path in names if not path.exists()))
        write_atomically(paths[-1], "\n".join([f"# Simulated rounds, arena seed {arena.seed}.", *standing.logs]))
    return paths
