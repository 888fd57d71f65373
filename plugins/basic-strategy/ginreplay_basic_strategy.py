"""An advisor that plays by the rules that `ginreplay strategy` prints, and by nothing else."""

from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from pydantic import Field

from ginreplay import DECK, Advisor, Card, Move, Position, best_melds, deadwood, gin_outs, hookimpl, meld_outs

Cards = frozenset[Card]
Rule = Literal["outs", "shape", "runs", "middle", "low", "upcard", "knock"]


class Prices(NamedTuple):
    """What each thing is worth, in points of deadwood. They are rounded from a fit to the engine's values."""

    out: float
    four_out: float
    gin_out: float
    four: float
    run: float
    """Added for each out that makes a new run."""
    edge: float
    """Charged for each loose ace or king."""
    knock_at: int
    """Once the first joker has come. Before that, only gin."""
    pip: float = 1


TWO_JOKERS = Prices(out=5, four_out=5, gin_out=15, four=10, run=1, edge=3, knock_at=0)
THREE_JOKERS = Prices(out=2, four_out=2, gin_out=3, four=5, run=0.01, edge=0, knock_at=4)  # A run only breaks a tie.

SETS = [frozenset(cards) for size in (3, 4) for rank in range(13) for cards in combinations(DECK[rank::13], size)]
RUNS = [frozenset(DECK[low : low + size]) for size in (3, 4) for low in range(52) if low % 13 + size <= 13]
MELDS = SETS + RUNS
MELDS_WITH = {card: [meld for meld in MELDS if card in meld] for card in DECK}


class Count(NamedTuple):
    """What a player counts in ten cards."""

    has_four: bool
    gin_outs: Cards
    meld_outs: Cards
    """The other cards that would make one more meld."""
    run_outs: Cards
    """Those of them whose meld is a run."""
    four_outs: Cards
    """The cards that would only make the first meld of four."""
    edges: int
    deadwood: int


@lru_cache(maxsize=1 << 12)
def layouts(hand: Cards) -> list[Cards]:
    """Every way to lay melds out towards four, three and three, as the cards placed."""
    ways: list[Cards] = [frozenset()]
    for meld in filter(hand.issuperset, MELDS):
        ways += [way | meld for way in ways if fits(way, meld)]
    return ways


def fits(placed: Cards, meld: Cards) -> bool:
    has_four = len(placed) % 3 == 1
    return placed.isdisjoint(meld) and not (has_four and len(meld) == 4)


def melds_in(hand: Cards) -> int:
    return max(map(len, layouts(hand))) // 3


@lru_cache(maxsize=1 << 12)
def count(hand: Cards) -> Count:
    """The outs here are all the cards that would help, whether or not they are gone."""
    ways = layouts(hand)
    placed = max(map(len, ways))
    gins = frozenset(gin_outs(hand, DECK))
    melding, running, lengthening = set(), set(), set()
    for out in set(meld_outs(hand, DECK)) - gins:
        drawn = hand | {out}
        made = list(filter(drawn.issuperset, MELDS_WITH[out]))
        gains = {meld: max(len(way) for way in ways if fits(way, meld)) + len(meld) - placed for meld in made}
        gain = max(gains.values())
        if gain == 1:
            lengthening.add(out)
        elif gain > 1:
            melding.add(out)
            if any(gains[meld] == gain and len({card.suit for card in meld}) == 1 for meld in made):
                running.add(out)
    _, loose, pips = best_melds(hand)
    edges = sum(card.rank in (1, 13) for card in loose)
    outs = map(frozenset, (melding, running, lengthening))
    return Count(placed % 3 == 1, gins, *outs, edges, pips)


def worth(hand: Cards, live: Cards, prices: Prices) -> float:
    counted = count(hand)
    return (
        prices.out * len(counted.meld_outs & live)
        + prices.run * len(counted.run_outs & live)
        + prices.four_out * len(counted.four_outs & live)
        + prices.gin_out * len(counted.gin_outs & live)
        + (prices.four if counted.has_four else 0)
        - prices.edge * counted.edges
        - prices.pip * counted.deadwood
    )


class BasicStrategy(Advisor):
    """Follows a few rules that a person can use at the table."""

    name = "basic-strategy"
    ignore: Rule | Literal["nothing"] = Field("nothing", description="Leave one rule out, to see what it is worth.")

    def rank_moves(self, position: Position) -> list[Move]:
        if position.upcard:
            return [Move("take"), Move("draw")] if self.takes(position) else [Move("draw"), Move("take")]
        moves = position.legal_moves
        knocks = [move for move in moves if move.action == "knock"]
        knock = min(knocks, key=lambda move: deadwood(position.kept(move)), default=None)
        waits = {frozenset(position.kept(move)): move for move in moves if move.action != "knock"}
        ranked = [waits[hand] for hand in self.best_first(list(waits), position)]
        if knock and self.knocks(position, deadwood(position.kept(knock))):
            return [knock, *ranked]
        return ranked

    def best_first(self, hands: list[Cards], position: Position) -> list[Cards]:
        """The hands that keep the most melds, by their count."""
        most, live = max(map(melds_in, hands)), frozenset(DECK if self.ignore == "outs" else position.unseen)
        prices = self.prices(position)
        return sorted((hand for hand in hands if melds_in(hand) == most), key=lambda hand: -worth(hand, live, prices))

    def takes(self, position: Position) -> bool:
        """Leaving the upcard is the same as taking it and throwing it straight back."""
        hand = frozenset(position.hand)
        if self.ignore == "upcard":
            return bool(meld_outs(hand, [position.upcard]))
        swaps = [hand - {card} | {position.upcard} for card in position.hand]
        return self.best_first([*swaps, hand], position)[0] != hand

    def knocks(self, position: Position, left: int) -> bool:
        if self.ignore == "knock":
            return True
        return left <= (self.prices(position).knock_at if position.jokers_drawn else 0)

    def prices(self, position: Position) -> Prices:
        prices = THREE_JOKERS if position.rules.scoring == "both" else TWO_JOKERS
        match self.ignore:
            case "shape":
                return prices._replace(four=0, four_out=0, gin_out=prices.out)
            case "runs":
                return prices._replace(run=0)
            case "middle":
                return prices._replace(edge=0)
            case "low":
                return prices._replace(pip=0)
        return prices


@hookimpl
def ginreplay_advisors() -> list[type[Advisor]]:
    return [BasicStrategy]
