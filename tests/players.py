"""Simulated players, and their games as logs."""

import random

from ginreplay import Card, Match, Rules, Score, evaluate
from ginreplay.game.dealer import Dealer
from ginreplay.logs import write_match

TWO, THREE = Rules.preset("two-jokers"), Rules.preset("three-jokers")


def cards(codes):
    return tuple(map(Card, codes.split() if isinstance(codes, str) else codes))


def codes(cards):
    return [card.code for card in cards]


def good(position):
    return evaluate(position, depth=0).best.move


def imperfect(seed, slips=0.3):
    """Now and then it makes one of the six best moves at random, or knocks if it may."""
    luck = random.Random(seed)

    def choose(position):
        evaluation = evaluate(position, depth=0)
        if luck.random() > slips:
            return evaluation.best.move
        return luck.choice([*evaluation.options[:6], evaluation.best_knock or evaluation.best]).move

    return choose


def rounds(choose, count, rules=TWO, seed=0):
    return [Dealer(rules, seed, number).play_out(choose) for number in range(1, count + 1)]


def log(played, **headers):
    """Each round as a match of its own, so that the score never matters."""
    return "\n".join(
        write_match(Match(each.deal.rules, rounds=[each], score=Score(0, 0), **headers)) for each in played
    )
