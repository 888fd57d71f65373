"""Every piece of general advice, scored in the arena against its opposite.

Two players follow the basic strategy, except where a principle speaks. There one obeys it and the other does the
reverse, each as well as it can. Name principles on the command line to score only those.
"""

import sys
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import ginreplay as gin
from ginreplay.verdicts.principles import Principle

sys.path.append(str(Path(__file__).parent.parent / "plugins/basic-strategy"))
from ginreplay_basic_strategy import BasicStrategy, count, melds_in, worth

# Advice that seldom matters, or matters little, needs more rounds.
ROUNDS, RARE_ROUNDS, MATCHES = 60, 400, 100
BASIC = BasicStrategy()
LOW, SHORT_STOCK = 4, 12  # What "low deadwood" and "a short stock" are taken to mean.


class Turn:
    """A position with a discard due, in the principles' words."""

    def __init__(self, position):
        self.position, self.live = position, frozenset(position.unseen)
        self.usual = BASIC.rank_moves(position)[0]
        self.melds, loose, _ = position.melds
        self.loose = set(loose) - {position.taken}
        self.kept = {card: frozenset(position.hand) - {card} for card in position.hand if card is not position.taken}
        most = max(map(melds_in, self.kept.values()))
        self.free = {card for card, hand in self.kept.items() if melds_in(hand) == most}
        """The cards that can go without costing a meld."""
        self.waits = {pair: gin.meld_outs(pair, gin.DECK) for pair in combinations(loose, 2)}
        self.draws = [pair for pair, outs in self.waits.items() if self.live.intersection(outs)]
        self.in_draws = self.cards_of(self.draws)
        self.lone = self.loose - self.in_draws

    def cards_of(self, pairs):
        return {card for pair in pairs for card in pair} & self.loose

    def outs(self, card):
        """The live outs that are left after throwing the card."""
        counted = count(self.kept[card])
        return len((counted.meld_outs | counted.four_outs | counted.gin_outs) & self.live)

    def gin_outs(self, card):
        return len(count(self.kept[card]).gin_outs & self.live)

    def neighbours(self, card):
        return sum(bool(gin.meld_outs((card, other), self.live)) for other in self.live)

    def best_throw(self, cards):
        prices = BASIC.prices(self.position)
        card = max(sorted(cards), key=lambda card: (card in self.free, worth(self.kept[card], self.live, prices)))
        return gin.Move("discard", card)

    @cached_property
    def alike(self):
        """The loose cards whose throw leaves as many outs as the usual one."""
        return {card for card in self.loose & self.free if self.outs(card) == self.outs(self.usual.card)}

    @cached_property
    def knock(self):
        knocks = [move for move in self.position.legal_moves if move.action == "knock"]
        return min(knocks, key=lambda move: gin.deadwood(self.kept[move.card]), default=None)

    @property
    def deadwood(self):
        return gin.deadwood(self.kept[self.knock.card])

    @property
    def can_reach_gin(self):
        return any(map(self.gin_outs, self.free))


turn_at = lru_cache(maxsize=1 << 10)(Turn)


def split(cards, key):
    """The cards with the highest key, and the rest."""
    top = max(map(key, cards), default=None)
    best = {card for card in cards if key(card) == top}
    return best, set(cards) - best


def ends(cards, key):
    """The cards with the highest key, and those with the lowest."""
    highest, rest = split(cards, key)
    return highest, split(rest, lambda card: -key(card))[0]


def dead_draws(turn):
    return turn.cards_of(pair for pair, outs in turn.waits.items() if outs) - turn.in_draws, turn.in_draws


def one_out_draws(turn):
    two_outs = turn.cards_of(pair for pair in turn.draws if len(turn.waits[pair]) == 2)
    return turn.in_draws - two_outs, two_outs


def pairs_and_runs(turn):
    pairs = turn.cards_of(pair for pair in turn.draws if pair[0].rank == pair[1].rank)
    runs = turn.cards_of(pair for pair in turn.draws if pair[0].rank != pair[1].rank)
    return (pairs - runs) & turn.alike, (runs - pairs) & turn.alike


def shared_outs(turn):
    outs = gin.meld_outs(turn.loose, turn.live)
    shared = {card for card in turn.in_draws if gin.meld_outs(turn.loose - {card}, turn.live) == outs}
    return shared, turn.in_draws - shared


def borrowers(turn):
    lent = [card for meld in turn.melds if len(meld) > 3 for card in meld if card in turn.free]
    borrow = {card for card in turn.lone if any(gin.meld_outs((card, other), turn.live) for other in lent)}
    return turn.lone - borrow, borrow


def spare_draws(turn):
    if len(turn.melds) + len(turn.in_draws) // 2 <= 3:
        return set(), set()
    return ends(turn.in_draws, lambda card: card.pips)


def spare(turn, melds):
    """A spare card is thrown when the count says so. The opposite never gives one up."""
    cards = {card for meld in melds for card in meld} & turn.free
    return cards & {turn.usual.card}, turn.loose


def spare_fifth(turn):
    return spare(turn, [meld for meld in turn.melds if len(meld) == 5])


def spare_fourth(turn):
    fours = [meld for meld in turn.melds if len(meld) == 4]
    return spare(turn, fours if len(fours) > 1 else [])


def of_like_height(turn):
    return {card for card in turn.alike if abs(card.pips - turn.usual.card.pips) <= 2}


def the_four(turn):
    def towards_four(card):
        counted = count(turn.kept[card])
        return counted.has_four, len((counted.four_outs | counted.gin_outs) & turn.live)

    return split(turn.free, towards_four)


def throws(sides):
    """A principle that gives the cards that it would throw, and those that its opposite would."""

    def moves(turn):
        if turn.usual.action != "discard":
            return None
        right, wrong = sides(turn)
        at_issue = right and wrong and turn.usual.card in right | wrong
        return (turn.best_throw(right), turn.best_throw(wrong)) if at_issue else None

    return moves


def knocks(when):
    return lambda turn: (turn.knock, turn.best_throw(turn.free)) if turn.knock and when(turn) else None


def plays_on(when):
    def moves(turn):
        at_issue = turn.knock and turn.deadwood and when(turn)
        return (turn.best_throw(turn.free), turn.knock) if at_issue else None

    return moves


def low_after_a_joker(turn):
    return turn.position.jokers_drawn and turn.deadwood <= LOW


def last_resort(turn):
    """The opposite knocks as soon as its lowest hand has no out for gin."""
    if not turn.knock or not turn.deadwood or turn.usual.action == "knock" or turn.gin_outs(turn.knock.card):
        return None
    can_rebuild = any(map(turn.outs, turn.kept))
    return turn.usual if can_rebuild else turn.knock, turn.knock


def often_fatal(turn):
    """At the trial's score any undercut loses the match."""
    return turn.position.knock_odds(turn.deadwood).undercut_chance >= 0.15


class Trial(NamedTuple):
    moves: Callable[[Turn], tuple[gin.Move, gin.Move] | None]
    """The move that follows the principle and the one that goes against it, or None where it says nothing."""
    presets: tuple[str, ...] = ("two-jokers", "three-jokers")
    games: int = ROUNDS
    score: str | None = None


TWO, THREE = ("two-jokers",), ("three-jokers",)
TRIALS = {
    "keep-melds": Trial(throws(lambda turn: (turn.free, set(turn.kept) - turn.free))),
    "live-cards": Trial(throws(dead_draws), games=RARE_ROUNDS),
    "lone-first": Trial(throws(lambda turn: (turn.lone, turn.in_draws))),
    "more-outs": Trial(throws(lambda turn: split(turn.in_draws, turn.outs))),
    "open-ends": Trial(throws(one_out_draws)),
    "run-over-pair": Trial(throws(pairs_and_runs), games=RARE_ROUNDS),
    "count-once": Trial(throws(shared_outs), games=RARE_ROUNDS),
    "borrow": Trial(throws(borrowers), games=RARE_ROUNDS),
    "spare-draw": Trial(throws(spare_draws)),
    "spare-fifth": Trial(throws(spare_fifth), games=RARE_ROUNDS),
    "spare-fourth": Trial(throws(spare_fourth), games=RARE_ROUNDS),
    "gin-outs": Trial(throws(lambda turn: split(turn.free, turn.gin_outs))),
    "need-four": Trial(throws(the_four)),
    "neighbours": Trial(throws(lambda turn: ends(of_like_height(turn), lambda card: -turn.neighbours(card)))),
    "throw-high": Trial(throws(lambda turn: ends(turn.alike, lambda card: card.pips))),
    "take-upcard": Trial(lambda turn: None),  # Side.rank_moves has it.
    "take-gin": Trial(knocks(lambda turn: turn.deadwood == 0)),
    "wait-for-gin": Trial(plays_on(lambda turn: turn.can_reach_gin), TWO),
    "no-late-knock": Trial(plays_on(lambda turn: turn.position.stock <= SHORT_STOCK), TWO, RARE_ROUNDS),
    "last-resort": Trial(last_resort, games=RARE_ROUNDS),
    "wait-when-high": Trial(plays_on(lambda turn: not low_after_a_joker(turn)), THREE),
    "knock-when-low": Trial(knocks(lambda turn: turn.deadwood and low_after_a_joker(turn)), THREE),
    "knock-to-win": Trial(knocks(lambda turn: 0 < turn.deadwood <= LOW), games=MATCHES, score="99-99"),
    "no-fatal-knock": Trial(plays_on(often_fatal), TWO, MATCHES, "99-99"),
}


class Side(gin.Advisor):
    name = "side"
    principle: str
    follows: bool

    def rank_moves(self, position):
        if position.upcard:
            against = self.principle == "take-upcard" and not self.follows
            return BasicStrategy(ignore="upcard" if against else "nothing").rank_moves(position)
        turn = turn_at(position)
        follow, oppose = TRIALS[self.principle].moves(turn) or (turn.usual, turn.usual)
        return [follow if self.follows else oppose]


def score(preset, games, start, names):
    """One arena for all, since the players share most of their positions."""
    sides = [Side(principle=name, follows=follows) for name in names for follows in (True, False)]
    results = gin.arena(sides, rounds=games, rules=preset, score=start, jobs=1)
    pairs = {(pair.first.name, pair.second.name): pair for pair in results.pairs}
    for name, follower, opposer in zip(names, results.standings[1::2], results.standings[2::2], strict=True):
        pair = pairs[follower.name, opposer.name]
        verdict = {"first": "wins", "second": "LOSES"}.get(pair.outcome, "cannot tell")
        unit = f"percentage points from {start}" if start else "points a round"
        gap = f"{pair.difference.mean:+.2f} ± {pair.difference.margin:.2f} {unit}"
        yield f"{preset}: {name}", f"{verdict}: {gap}; it mattered in {pair.games_apart} of {games:,}"


def measure(names=()):
    if untried := set(Principle) - set(TRIALS):
        yield "principles that have no trial", ", ".join(sorted(untried))
    arenas = {}
    for name in names or TRIALS:
        trial = TRIALS[name]
        for preset in trial.presets:
            arenas.setdefault((preset, trial.games, trial.score), []).append(name)
    for (preset, games, start), some in arenas.items():
        yield from score(preset, games, start, some)


if __name__ == "__main__":
    for row in measure(sys.argv[1:]):
        print(*row, sep=": ", flush=True)
