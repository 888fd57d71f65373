"""An advisor that ranks moves, by a count that a person can do at the table."""

from itertools import combinations

from pydantic import Field

from ginreplay import Advisor, Card, Move, Position, best_melds, deadwood, gin_outs, hookimpl, meld_outs

# What the ten cards kept are worth. The weights were tuned on simulated rounds.
MELDED = 10  # for each card in a meld
LONG_MELD = 4  # once, for a meld of four or more, which gin needs
GIN_OUT = 7  # for each live card that gives gin
MELD_OUT = 4  # for each live card that makes a new meld
LONG_OUT = 2  # for each live card that gives a first meld of four
NEIGHBOUR = 0.5  # for each live card that would pair up with a loose one

FIRST, BETWEEN, LAST = range(3)  # A wanted knock, then playing on, then any other knock.


def worth(hand: tuple[Card, ...], live: tuple[Card, ...]) -> float:
    melds, loose, _ = best_melds(hand)
    has_long = any(len(meld) > 3 for meld in melds)
    long_outs = set() if has_long else {out for meld in melds for out in meld_outs(meld, live)}
    return (
        MELDED * (len(hand) - len(loose))
        + (LONG_MELD if has_long else 0)
        + GIN_OUT * len(gin_outs(hand, live))
        + MELD_OUT * len(meld_outs(loose, live))
        + LONG_OUT * len(long_outs)
        + NEIGHBOUR * sum(any(pair_up(card, other) for card in loose) for other in live)
    )


def pair_up(a: Card, b: Card) -> bool:
    return a.rank == b.rank or (a.suit == b.suit and abs(a.rank - b.rank) <= 2)


class MostOuts(Advisor):
    """Keeps the most melded cards and live outs, and waits for gin."""

    name = "most-outs"
    knock_at: int = Field(0, ge=0, description="Knock at this deadwood or less.")

    def rank_moves(self, position: Position) -> list[Move]:
        live = position.unseen
        if position.upcard:
            taken = max(worth((*kept, position.upcard), live) for kept in combinations(position.hand, 9))
            take = taken >= worth(position.hand, live)  # The upcard is never a joker, so it need add nothing.
            return [Move("take"), Move("draw")] if take else [Move("draw"), Move("take")]

        def order(move: Move) -> tuple[int, float, int]:
            kept = position.kept(move)
            if move.action == "knock":
                place = FIRST if deadwood(kept) <= self.knock_at else LAST
                return place, 0, deadwood(kept)
            return BETWEEN, -worth(kept, live), deadwood(kept)

        return sorted(position.legal_moves, key=order)


@hookimpl
def ginreplay_advisors() -> list[type[Advisor]]:
    return [MostOuts]
