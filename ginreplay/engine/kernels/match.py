"""The chance of winning a match, by the points that each side still needs."""

from ginreplay.engine.kernels.jit import Floats, Ints, inner, kernel

# A tie at the end is played off, so its chance depends on itself. Working it out this many times settles it.
_TIE_PASSES = 30


@inner
def _chance(wins: Floats, player_needs: int, joker_needs: int) -> float:
    if player_needs > 0 and joker_needs > 0:
        return float(wins[player_needs, joker_needs])
    if player_needs == joker_needs:  # A tie at or past the target is decided as one just short of it is.
        return float(wins[1, 1])
    return 1.0 if player_needs < joker_needs else 0.0


@kernel
def chances_after(wins: Floats, player_needs: int, joker_needs: int, points: Ints, out: Floats) -> None:
    """The winning chance after each row of the player's and the Joker's points."""
    for row in range(len(points)):
        out[row] = _chance(wins, player_needs - points[row, 0], joker_needs - points[row, 1])


@kernel
def fill_table(points: Ints, chances: Floats, gains: Floats, wins: Floats, means: Floats, spreads: Floats) -> None:
    """Work back from the match's end, where a round that is played for points gives points[i] with chances[i].

    `means` and `spreads` are of the winning chance after such a round. Playing for the match adds `gains` spreads.
    """
    for player in range(1, len(wins)):
        for joker in range(1, len(wins)):
            for _ in range(_TIE_PASSES if player == joker == 1 else 1):
                # Sums are taken from a nearby chance, so that a tiny spread is not lost in rounding.
                nearby, total, squares = wins[player, joker - 1], 0.0, 0.0
                for row in range(len(points)):
                    change = _chance(wins, player - points[row, 0], joker - points[row, 1]) - nearby
                    total += chances[row] * change
                    squares += chances[row] * change * change
                means[player, joker] = nearby + total
                spreads[player, joker] = max(squares - total * total, 0.0) ** 0.5
                chance = means[player, joker] + gains[player, joker] * spreads[player, joker]
                # The gains are measured, and their noise must never make a point a handicap.
                most = wins[player - 1, joker] if player > 1 else 1.0
                wins[player, joker] = min(max(chance, nearby), most)
