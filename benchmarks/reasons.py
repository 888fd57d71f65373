"""Whether reasons name the true cause, and what they cost in time, on simulated imperfect play."""

import random
import time
from collections import Counter
from dataclasses import replace
from statistics import median

from ginreplay import Move, evaluate
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort
from ginreplay.game.cards import card_of
from ginreplay.game.dealer import Dealer
from ginreplay.game.rules import PRESETS
from ginreplay.verdicts.reasons import why_card

ROUNDS, TIMED_ROUNDS = 130, 20
SLIPS = 0.2  # The share of the careless player's moves picked at random from the six best, or a knock.
BLUR = 0.5  # The keen player misjudges each move by about this many points under two-jokers.
NEARLY_AS_LARGE = 0.8


def careless(rules):
    luck = random.Random(0)

    def choose(position):
        evaluation = evaluate(position, depth=0)
        slips = [*evaluation.options[:6], evaluation.best_knock or evaluation.best]
        return (luck.choice(slips) if luck.random() < SLIPS else evaluation.best).move

    return choose


def keen(rules):
    luck = random.Random(0)

    def choose(position):
        options = evaluate(position, depth=0).options
        return max(options, key=lambda option: option.value + luck.gauss(0, BLUR * rules.stakes)).move

    return choose


def play(rules, player, rounds):
    choose = player(rules)
    return [Dealer(rules, 15, number).play_out(choose) for number in range(1, rounds + 1)]


def flags(rounds, effort):
    reviewer = Reviewer(effort)
    return [decision for round in rounds for decision in reviewer.round(round).decisions if decision.fault]


def names_the_top_draw(decision):
    """None unless the discard loses under 4 points, and a draw stands 3 points above the median of its map."""
    draws = why_card(decision.position, decision.evaluation, decision.played.card).draws
    usual = median(draw.gain for draw in draws)
    top = max(draw.gain for draw in draws) - usual
    if decision.loss >= 4 or top < 3:
        return None
    text = decision.reason.text.replace("Joker", "joker")
    return any(str(draw.card) in text for draw in draws if draw.gain - usual >= NEARLY_AS_LARGE * top)


def deadwood_share(decision):
    """The share of the gap that deadwood makes, or None where this cannot tell.

    Mirroring the ranks, ace for king, changes every card's pips and no meld, so it shows what a pip is worth.
    """
    position, cards = decision.position, (decision.best.card, decision.played.card)
    mirrored = replace(
        position, hand=tuple(map(mirror, position.hand)), discards=tuple(map(mirror, position.discards)), taken=None
    )
    gap, saved = gap_and_saving(position, *cards)
    mirrored_gap, mirrored_saved = gap_and_saving(mirrored, *map(mirror, cards))
    if saved - mirrored_saved < saved or gap <= 0:
        return None
    return saved * (gap - mirrored_gap) / (saved - mirrored_saved) / gap


def mirror(card):
    return card_of(14 - card.rank, card.suit)


def gap_and_saving(position, better_card, worse_card):
    evaluation = evaluate(position, depth=1)
    better, worse = (evaluation.option(Move("discard", card)) for card in (better_card, worse_card))
    return better.value - worse.value, worse.deadwood - better.deadwood


def share(hits):
    hits = [hit for hit in hits if hit is not None]
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.1%})"


def time_share(rounds):
    """A default review, and then its reasons, in seconds of CPU."""
    flags(rounds[-3:], Effort())  # So that no kernel is compiled or loaded on the clock.
    start = time.process_time()
    flagged = flags(rounds, Effort())
    reviewed = time.process_time()
    for decision in flagged:
        assert decision.reason.text
    review, reasons = reviewed - start, time.process_time() - reviewed
    return f"{reasons / review:.1%} ({reasons:.2f} s for {len(flagged)} reasons, on {review:.2f} s)"


def measure():
    for rules in PRESETS.values():
        for player in (careless, keen):
            name, rounds = f"{rules}, {player.__name__} player", play(rules, player, ROUNDS)
            yield f"{name}: time that reasons add to a default review", time_share(rounds[:TIMED_ROUNDS])
            flagged = flags(rounds, Effort(depth=1))
            discards = [each for each in flagged if each.played.action == each.best.action == "discard"]
            yield f"{name}: reasons that name the draw that stands out", share(map(names_the_top_draw, discards))
            blamed = [each for each in discards if each.leak in ("high-cards", "spare-draw")]
            shares = [found for found in map(deadwood_share, blamed) if found is not None]
            yield f"{name}: deadwood blamed, and most of the gap", share(found >= 0.5 for found in shares)
            yield f"{name}: flags with a principle", share(each.reason.principle is not None for each in flagged)
            [(leak, count)] = Counter(each.leak for each in flagged).most_common(1)
            yield f"{name}: commonest leak", f"{leak}, {count / len(flagged):.0%} of flags"


if __name__ == "__main__":
    for name, figure in measure():
        print(f"{name}: {figure}", flush=True)
