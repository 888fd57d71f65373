"""The arena's results."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from ginreplay.analysis.arena import Arena, Results
from ginreplay.analysis.arena.pairs import Pair
from ginreplay.analysis.arena.standings import ArenaStanding
from ginreplay.game.rules import ENDINGS
from ginreplay.language import trn
from ginreplay.storage import write_atomically
from ginreplay.verdicts.remarks import better_words, cost_words
from ginreplay.verdicts.words import move_words
from ginreplay.views.model.basics import estimate_json, hint_command, move_json, rounded, rules_json
from ginreplay.views.summary import estimate_words
from ginreplay.views.terminal import Pasteable, indented, table, text

_FINISHED = [ending for ending in ENDINGS if ending != "unfinished"]
_MOST_IN_FULL = 3  # With more advisors than this, the terminal keeps to the best. The JSON has them all.
_MOST_LEAKS = 5
_LONGEST_FILE_NAME = 100


def arena_view(arena: Arena, results: Results) -> Iterator[RenderableType]:
    advisors = results.standings[1:]
    best_first = sorted(advisors, key=lambda standing: -standing.luck_adjusted.mean)
    pairs = _pairs_to_show(results, best_first)
    yield from _tables(arena, results.standings)
    if pairs:
        yield from ("", text("Verdicts", "bold"))
    for pair in pairs:
        yield indented(text(pair.verdict))
    if len(advisors) > _MOST_IN_FULL:
        yield indented(text(f"The best of {len(advisors)} is partly lucky: try it again with another --seed."))
        yield indented(text("The two best follow. --json has every pair, and every advisor's leaks."))
        advisors, pairs = best_first[:2], pairs[:1]
    if len(advisors) > 1:  # Against the engine alone, these would repeat the costliest moves.
        for pair in pairs:
            yield from _disagreements(arena, pair)
    for standing in advisors:
        yield from _leaks(arena, standing)
        yield from _costliest(standing)


def _pairs_to_show(results: Results, best_first: list[ArenaStanding]) -> list[Pair]:
    if len(best_first) < 2:
        return results.pairs
    pairs = [pair for pair in results.pairs if pair.first is not results.standings[0]]
    if len(best_first) <= _MOST_IN_FULL:
        return pairs
    with_the_best = [pair for pair in pairs if best_first[0].name in (pair.first.name, pair.second.name)]
    return sorted(with_the_best, key=lambda pair: abs(pair.difference.mean))


def _tables(arena: Arena, standings: list[ArenaStanding]) -> Iterator[RenderableType]:
    if arena.score:
        matches = trn("{count} simulated match", "{count} simulated matches", arena.games)
        games = f"{matches} of {arena.rules} from {arena.score}"
        measure, form = "Chance of winning the match in percent", ".2f"
    else:
        games = f"{arena.games:,} simulated {'round' if arena.games == 1 else 'rounds'} of {arena.rules}"
        measure, form = "Points a round", "+.2f"
    yield text(f"{games}, seed {arena.seed}", "bold")
    yield text(f"{measure}, with 95% confidence intervals.")
    scores = table("Advisor", ">Raw", ">Luck-adjusted", ">Against the engine")
    endings = table("Advisor", *(f">{ending.title()}" for ending in _FINISHED), ">ms a move")
    engine = standings[0]
    for standing in standings:
        raw, adjusted = estimate_words(standing.raw, form), estimate_words(standing.luck_adjusted, form)
        behind = "" if standing is engine else estimate_words(standing.minus(engine), "+.2f")
        scores.add_row(text(standing.name), raw, adjusted, behind)
        shares = (f"{standing.endings[ending] / standing.endings.total():.1%}" for ending in _FINISHED)
        endings.add_row(text(standing.name), *shares, f"{1000 * standing.seconds / standing.moves:.2f}")
    yield from ("", scores, "", endings)
    for standing in standings:
        if standing.unranked:
            positions = trn("{count} position", "{count} positions", standing.unranked)
            yield text(f"{standing.name} ranked no move in {positions}; the engine played those.")


def _disagreements(arena: Arena, pair: Pair) -> Iterator[RenderableType]:
    if not pair.disagreements:
        return
    apart = f"{pair.games_apart:,} of {_games(arena, arena.games)}"
    yield from ("", text(f"Where {pair.first.name} and {pair.second.name} differ ({apart})", "bold"))
    for each in pair.disagreements:
        position, first, second, gain = each
        size = f"{abs(each.win_gain):.1f}% in winning chance" if each.win_gain else f"{abs(gain):.1f} points"
        name, move, other = (pair.first.name, first, second) if gain > 0 else (pair.second.name, second, first)
        yield indented(text(f"{size} to {name}: it would {move}; the other would {other}"))
        yield Pasteable(f"    {hint_command(position)}")


def _leaks(arena: Arena, standing: ArenaStanding) -> Iterator[RenderableType]:
    if not standing.leaks:
        return
    heading = f"Leaks of {standing.name}"
    if standing.games_explained < arena.games:
        heading = f"Leaks of {standing.name}, in its first {_games(arena, standing.games_explained)}"
    game = "match" if arena.score else "round"
    leaks = table("Leak", f">Moves a {game}", f">Points a {game}")
    for leak, moves, points in standing.leaks[:_MOST_LEAKS]:
        leaks.add_row(leak.label, f"{moves:.2f}", f"{points:.2f}")
    if rest := standing.leaks[_MOST_LEAKS:]:
        moves, points = sum(each.moves for each in rest), sum(each.points for each in rest)
        leaks.add_row("All others", f"{moves:.2f}", f"{points:.2f}")
    yield from ("", text(heading, "bold"), indented(leaks))
    if arena.score:
        yield indented(text("At a close score, these points are winning chance, scaled to points.", "dim"))


def _costliest(standing: ArenaStanding) -> Iterator[RenderableType]:
    if standing.costliest:
        yield from ("", text(f"Costliest moves of {standing.name}", "bold"))
    for decision in standing.costliest:
        played = move_words(decision.evaluation.option(decision.played))
        yield indented(text(f"{cost_words(decision)}: chose to {played}. Better: {better_words(decision)}"))
        yield Pasteable(f"    {hint_command(decision.position)}")


def _games(arena: Arena, count: int) -> str:
    if arena.score:
        return trn("{count} match", "{count} matches", count)
    return trn("{count} round", "{count} rounds", count)


def arena_json(arena: Arena, results: Results) -> dict[str, Any]:
    return {
        "rules": rules_json(arena.rules),
        "rounds": arena.games,
        "seed": arena.seed,
        "score": arena.score._asdict() if arena.score else None,
        "advisors": [_standing_json(arena, standing, results.standings[0]) for standing in results.standings],
        "pairs": list(map(_pair_json, results.pairs)),
    }


def _standing_json(arena: Arena, standing: ArenaStanding, engine: ArenaStanding) -> dict[str, Any]:
    leaks = [
        {"leak": leak.value, "label": leak.label, "moves": rounded(moves), "points": rounded(points)}
        for leak, moves, points in standing.leaks
    ]
    costliest = [
        {
            "loss": rounded(decision.loss),
            "played": move_json(decision.played),
            "best": move_json(decision.best),
            "command": hint_command(decision.position),
        }
        for decision in standing.costliest
    ]
    # Taking the luck out of a few matches can carry the mean past a certainty.
    win_chance = min(max(standing.luck_adjusted.mean / 100, 0), 1)
    return {
        "name": standing.name,
        "raw": estimate_json(standing.raw),
        "luck_adjusted": estimate_json(standing.luck_adjusted),
        "against_engine": estimate_json(standing.minus(engine)),
        "win_chance": rounded(win_chance) if arena.score else None,
        "by_round": list(map(rounded, standing.by_round)),
        "endings": {ending: standing.endings[ending] for ending in _FINISHED},
        "seconds_a_move": standing.seconds / standing.moves,
        "unranked": standing.unranked,
        "leaks": leaks,
        "costliest": costliest,
    }


def _pair_json(pair: Pair) -> dict[str, Any]:
    disagreements = [
        {
            "gain": rounded(gain),
            "first": move_json(first),
            "second": move_json(second),
            "command": hint_command(position),
        }
        for position, first, second, gain in pair.disagreements
    ]
    return {
        "first": pair.first.name,
        "second": pair.second.name,
        "difference": estimate_json(pair.difference),
        "better": pair.better,
        "rounds_needed": pair.rounds_needed,
        "verdict": pair.verdict,
        "rounds_apart": pair.games_apart,
        "disagreements": disagreements,
    }


def save_logs(arena: Arena, results: Results, folder: Path) -> list[Path]:
    """Write each advisor's games to a new file."""
    paths = []
    for standing in results.standings:
        name = re.sub(r"[^\w=]+", "-", standing.name)[:_LONGEST_FILE_NAME]
        path, copy = folder / f"{name}.txt", 1
        while path.exists():
            copy += 1
            path = folder / f"{name}-{copy}.txt"
        write_atomically(path, "\n".join([f"# Simulated rounds, arena seed {arena.seed}.", *standing.logs]))
        paths.append(path)
    return paths
