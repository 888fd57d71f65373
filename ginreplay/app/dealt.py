"""What Play shows beyond the table: the draws in the hand, and the stock once the round is over."""

from itertools import combinations

from ginreplay.app.messages import Reply
from ginreplay.game.cards import JOKER, code_of
from ginreplay.game.melds import best_melds, gin_outs, meld_outs
from ginreplay.game.position import Position
from ginreplay.game.round import Round
from ginreplay.language import tr, trn
from ginreplay.practice.play import dealer_of
from ginreplay.views.model.basics import card_codes


class StockShown(Reply):
    cards: list[str]
    """From the top, down to the joker that ended the round or its count."""
    gin: list[str]
    """Those of them that would have given gin."""
    words: str


def draws_in(position: Position) -> list[list[str]]:
    """Chains of loose cards, in which each card and the next make a meld with some live card."""
    loose, unseen = best_melds(position.hand).loose, position.unseen
    pairs = [pair for pair in combinations(loose, 2) if meld_outs(pair, unseen)]
    chains = [[card] for card in loose]
    # Runs are joined first, since an order by rank already shows the pairs.
    for low, high in sorted(pairs, key=lambda pair: (pair[0].rank == pair[1].rank, pair[1].rank - pair[0].rank)):
        left, right = (next(chain for chain in chains if card in chain) for card in (low, high))
        if left is not right and low in (left[0], left[-1]) and high in (right[0], right[-1]):
            chains.remove(right)
            left[:] = (left if left[-1] is low else left[::-1]) + (right if right[0] is high else right[::-1])
    return [card_codes(chain) for chain in chains if len(chain) > 1]


def stock_shown(round: Round, seed: int) -> StockShown | None:
    dealer = dealer_of(round, seed) if round.points else None
    if not dealer:
        return None
    rest = dealer.remaining(round)
    outs = () if round.ending == "gin" else gin_outs(round.position.hand, round.position.unseen)
    turned = [JOKER] if round.ending == "joker" else rest[: dealer.count(round) + 1]
    # No card below the second joker can ever be drawn.
    jokers = [above for above, card in enumerate(rest) if card == JOKER]
    in_reach = [] if round.ending == "joker" else rest[: jokers[1 - round.position.jokers_drawn]]
    depth, out = next(((depth, card) for depth, card in enumerate(rest, 1) if card in outs), (0, None))
    if round.ending == "gin":
        words = ""
    elif not out:
        words = tr("No single card would have given you gin.")
    elif out in in_reach:
        words = trn(
            "Gin was coming: {card} lay {count} card down.",
            "Gin was coming: {card} lay {count} cards down.",
            depth,
            card=out,
        )
    else:
        words = tr("Gin was not coming: {card} lay below the joker that ends the round.", card=out)
    gin = card_codes(card for card in outs if card in turned)
    return StockShown(cards=list(map(code_of, turned)), gin=gin, words=words)
