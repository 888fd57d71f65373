"""Answers worked out the slow and obvious way, on plain card codes. They share no code with the package."""

from functools import cache
from itertools import combinations

RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "shdc" for rank in RANKS]


def pips(card):
    return min(RANKS.index(card[0]) + 1, 10)


def is_meld(cards):
    ranks = sorted(RANKS.index(card[0]) for card in cards)
    run = len({card[1] for card in cards}) == 1 and ranks == list(range(ranks[0], ranks[0] + len(cards)))
    return len(cards) >= 3 and (run or len(set(ranks)) == 1)


# Longer runs split into these.
GROUPS = [[card for card in DECK if mark in card] for mark in RANKS + "shdc"]
MELDS = [
    frozenset(each) for group in GROUPS for size in (3, 4, 5) for each in combinations(group, size) if is_meld(each)
]
MELDS_WITH = {card: [meld for meld in MELDS if card in meld] for card in DECK}


def deadwood(cards):
    return _deadwood(frozenset(cards))


@cache
def _deadwood(cards):
    """The first card is either loose, or in some meld."""
    if not cards:
        return 0
    first = min(cards)
    melds = [meld for meld in MELDS_WITH[first] if meld <= cards]
    return min([pips(first) + _deadwood(cards - {first}), *(_deadwood(cards - meld) for meld in melds)])


def after_best_discard(eleven):
    return min(deadwood(set(eleven) - {card}) for card in eleven)


def gin_outs(hand, candidates):
    return {card for card in candidates if after_best_discard([*hand, card]) == 0}


def lead(player, joker):
    return player - joker


def knock_points(rules, own, count):
    """The player's points minus the Joker's, and whether that is an undercut."""
    if own == 0:
        return count + rules.gin_bonus, False
    undercut = rules.scoring == "difference" and (count < own or (count == own and rules.tie == "undercut"))
    return count - own - undercut * rules.undercut_bonus, undercut


@cache
def knock(rules, cards_left, jokers_drawn, own, worth=lead):
    """A knock's mean worth and undercut chance, over every way that the jokers could lie.

    `worth` values the player's and the Joker's points.
    """
    jokers = rules.jokers - jokers_drawn
    counted = 0 if rules.scoring == "both" else 1 - jokers_drawn
    results = []
    for places in combinations(range(cards_left + jokers), jokers):
        points, undercut = knock_points(rules, own, places[counted])
        sides = (points + own, own) if rules.scoring == "both" else (max(points, 0), max(-points, 0))
        results.append((worth(*sides), undercut))
    return tuple(sum(column) / len(results) for column in zip(*results, strict=True))


@cache
def play_on(rules, hand, unseen, jokers_drawn, worth=lead, forgotten=0):
    """The exact value of drawing with ten cards, and playing perfectly after.

    Some `forgotten` cards among the unseen have left the stock, and the player never learns which.
    """
    jokers, left = rules.jokers - jokers_drawn, len(unseen) - forgotten
    after_joker = worth(0, deadwood(hand)) if jokers_drawn else play_on(rules, hand, unseen, 1, worth, forgotten)
    total = jokers * after_joker
    for card in unseen if left else ():
        eleven = hand | {card}
        best = max(keep(rules, eleven - {throw}, unseen - {card}, jokers_drawn, worth, forgotten) for throw in eleven)
        total += best * left / len(unseen)
    return total / (left + jokers)


def keep(rules, hand, unseen, jokers_drawn, worth, forgotten=0):
    value = play_on(rules, hand, unseen, jokers_drawn, worth, forgotten)
    own, left = deadwood(hand), len(unseen) - forgotten
    return max(value, knock(rules, left, jokers_drawn, own, worth)[0]) if own <= rules.knock_limit else value


def dense_hand(random, size):
    """Cards from a few neighbouring ranks, so that melds overlap."""
    width = random.randint(3, 6)
    low = random.randint(0, 13 - width)
    return random.sample([card for card in DECK if card[0] in RANKS[low : low + width]], size)
