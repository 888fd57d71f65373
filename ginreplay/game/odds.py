"""The exact odds of a knock, and of the second joker."""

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
        if ending == "undercut":
            undercut += chance
    return KnockOdds(value, undercut)


def joker_risk(rules: Rules, cards_left: int, jokers_drawn: int, draws: int) -> float:
    """The chance that the second joker comes before that many more cards."""
    none_drawn = 0.0 if jokers_drawn else 1.0  # The chance that no joker has come yet.
    alive = 1.0  # The chance that at most one has.
    for left in range(cards_left, max(cards_left - draws, -1), -1):
        none_drawn *= left / (left + rules.jokers)
        alive = none_drawn + (alive - none_drawn) * left / (left + rules.jokers - 1)
    return 1 - alive
