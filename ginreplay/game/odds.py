"""The exact odds of a knock."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from ginreplay.game.rules import Rules


class KnockOdds(NamedTuple):
    """What a knock is worth: its expected points, the `value`, and its `undercut_chance` from 0 to 1."""

    value: float
    undercut_chance: float


@lru_cache(maxsize=1024)
def count_chances(rules: Rules, cards_left: int, jokers_drawn: int) -> tuple[tuple[int, float], ...]:
    """Each possible Joker's deadwood with its chance, when the stock holds `cards_left` cards beside its jokers."""
    jokers, counted = rules.jokers - jokers_drawn, rules.counted_joker(jokers_drawn)
    stock = cards_left + jokers
    return tuple(
        (above, comb(above, counted - 1) * comb(stock - 1 - above, jokers - counted) / comb(stock, jokers))
        for above in range(counted - 1, counted + cards_left)
    )


@lru_cache(maxsize=1 << 14)
def knock_odds(rules: Rules, cards_left: int, jokers_drawn: int, deadwood: int) -> KnockOdds:
    value = undercut = 0.0
    for count, chance in count_chances(rules, cards_left, jokers_drawn):
        ending, points = rules.score_knock(deadwood, count)
        value += chance * points.lead
        undercut += chance * (ending == "undercut")
    return KnockOdds(value, undercut)
