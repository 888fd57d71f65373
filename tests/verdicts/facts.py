"""Checks each kind of fact in a reason against the oracles, on plain card codes."""

from itertools import combinations

import pytest

from tests import oracles
from tests.players import codes


class Scene:
    """A flagged move beside the best one."""

    def __init__(self, decision):
        self.position, self.rules = decision.position, decision.position.rules
        self.best, self.played = decision.evaluation.best, decision.evaluation.option(decision.played)
        self.unseen, self.gone = set(codes(self.position.unseen)), set(codes(self.position.discards))
        self.cards = set(codes(self.position.hand))
        if self.position.upcard:
            self.cards.add(self.position.upcard.code)
        if decision.reason.kind == "mostly-the-card":
            self.best = decision.evaluation.best_wait
        self.better, self.worse = self.kept(self.best), self.kept(self.played)
        knocks = self.best.move.action == "knock"
        self.knock, self.waiting = (self.better, self.worse) if knocks else (self.worse, self.better)
        self.went = {
            (choice.move.card or choice.position.upcard).code: choice.turn
            for choice in decision.earlier
            if choice.move.action != "take"
        }

    def kept(self, option):
        thrown = option.then_discard or option.move.card or self.position.upcard
        return self.cards - {thrown.code}

    def keeping(self, card):
        """The hand that alone holds the card, and the other."""
        assert (card.code in self.better) != (card.code in self.worse)
        return (self.better, self.worse) if card.code in self.better else (self.worse, self.better)

    def layouts(self):
        """Every way that the jokers could lie, as the cards drawn before the one that ends the round."""
        last = 1 - self.position.jokers_drawn
        return [places[last] - last for places in combinations(range(self.position.stock), self.position.jokers_left)]

    def match_endings(self, deadwood):
        counted = 0 if self.rules.scoring == "both" else 1 - self.position.jokers_drawn
        for places in combinations(range(self.position.stock), self.position.jokers_left):
            yield self.rules.winner(self.position.score.plus(self.rules.score_knock(deadwood, places[counted])[1]))


def melds_with(hand, card):
    return [meld for meld in oracles.MELDS_WITH[card] if meld <= {*hand, card}]


def check_meld(meld, hand):
    assert oracles.is_meld(codes(meld))
    assert set(codes(meld)) <= hand


def check_effect(scene, hand, other, card, kind, partner, figures):
    assert card in scene.unseen
    if kind == "gin":
        assert oracles.gin_outs(hand, [card])
        assert not oracles.gin_outs(other, [card])
    elif kind == "knock":
        after, other_after = (oracles.after_best_discard([*each, card]) for each in (hand, other))
        assert after <= scene.rules.knock_limit < other_after
    elif kind == "saves-match":
        after, other_after = (oracles.after_best_discard([*each, card]) for each in (hand, other))
        assert after < figures[0] == scene.rules.points_to_win - scene.position.score.joker <= other_after
    elif kind == "replaces":
        assert any(
            oracles.is_meld([*(meld - {card}), partner.code]) and melds_with(hand - meld, partner.code)
            for meld in melds_with(hand - {partner.code}, card)
        )
    elif kind == "pairs-up":
        assert partner.code in hand - other
        assert any(oracles.is_meld([card, partner.code, third]) for third in scene.unseen - {card})
    elif kind == "nearer-gin":
        most = [
            max(len(oracles.gin_outs({*each, card} - {throw}, scene.unseen - {card})) for throw in {*each, card})
            for each in (hand, other)
        ]
        assert list(figures) == most
    elif kind.endswith(("run", "set", "four")):
        size = 4 if kind.endswith("four") else 5 if kind == "long-run" else 3
        melds = [meld for meld in melds_with(hand, card) if len(meld) == size]
        assert any((len({each[0] for each in meld}) == 1) == ("set" in kind) for meld in melds)
        assert not kind.startswith("borrowed") or any(partner.code in meld for meld in melds)
    elif kind != "helps":
        assert melds_with(hand, card)


def draws(scene, card, draws, count=None, **_):
    hand, other = scene.keeping(card)
    assert count in (None, sum(len(cards) for cards, *_ in draws))
    for cards, *effect in draws:
        for drawn in cards:
            check_effect(scene, hand, other, drawn.code, *effect)


def no_outs(scene, card):
    """No live card melds it with cards that are in no meld, and would otherwise stay loose."""
    hand, other = scene.keeping(card)
    lone = {each for each in hand if not melds_with(hand, each)}
    if card.code in lone:
        assert not [out for out in scene.unseen if melds_with(lone, out) and not melds_with(other, out)]


def gin_outs(scene, card, cards):
    assert set(codes(cards)) == oracles.gin_outs(scene.keeping(card)[0], scene.unseen)


def longer_meld(scene, card, drawn, meld, shorter):
    hand, other = scene.keeping(card)
    check_meld(meld, {*hand, drawn.code})
    check_meld(shorter, {*other, drawn.code})
    assert drawn.code in scene.unseen
    assert len(meld) > len(shorter)


def shared_outs(scene, card, cards):
    hand, other = scene.keeping(card)
    for out in codes(cards):
        assert any(card.code in meld for meld in melds_with(hand, out))
        assert melds_with(other, out)


def room_to_grow(scene, meld, cards, other, fewer):
    for each, growth in ((meld, cards), (other, fewer)):
        assert set(codes(growth)) == {card for card in scene.unseen if oracles.is_meld([*codes(each), card])} - {
            *codes(each)
        }
    assert len(cards) > len(fewer)
    assert len(meld) == len(other) == 3


def neighbours(scene, card, cards):
    usable = scene.unseen | scene.keeping(card)[0]
    for near in codes(cards):
        assert near in scene.unseen
        assert sum(oracles.is_meld([card.code, near, third]) for third in usable - {card.code, near}) >= 2


def gone(scene, cards, turns=None):
    assert set(codes(cards)) <= scene.gone
    assert turns is None or list(turns) == list(dict.fromkeys(scene.went[card] for card in codes(cards)))


def broken_meld(scene, card, meld, more, less):
    check_meld(meld, scene.better)
    assert card in meld
    assert card.code not in scene.worse
    assert more > less


def fall_back(scene, card, meld, other):
    broken_meld(scene, card, meld, 1, 0)
    check_meld(other, scene.worse)


def spare_card(scene, card, meld):
    check_meld(meld, scene.better)
    assert len(meld) >= 4
    assert card.code not in scene.better
    assert melds_with(scene.worse, card.code)


def stuck_melds(scene, melds, card):
    for meld in melds:
        check_meld(meld, scene.worse)
        assert not any(oracles.is_meld([*codes(meld), other]) for other in scene.unseen)
    assert card.code not in scene.better


def saving(scene, card, less, more, **_):
    assert card.code not in scene.better
    assert oracles.deadwood(scene.better) == less < more == oracles.deadwood(scene.worse)


def swap(scene, card, other, meld=None, deadwood=None):
    assert deadwood in (None, oracles.deadwood(scene.better))
    assert card is scene.position.upcard
    assert {card.code, other.code} == scene.better ^ scene.worse
    if meld:
        check_meld(meld, scene.better)


def gin_hope(scene, cards=(), chance=None):
    assert set(codes(cards)) == oracles.gin_outs(scene.waiting, scene.unseen)
    if chance:
        unseen, outs = len(scene.unseen), len(cards)
        misses = 0.0
        for drawn in scene.layouts():
            missed = 1.0
            for card in range(drawn):
                missed *= max(unseen - outs - card, 0) / (unseen - card)
            misses += missed / len(scene.layouts())
        assert chance == pytest.approx(1 - misses)


def improving(scene, cards):
    assert not oracles.gin_outs(scene.waiting, scene.unseen)
    assert all(card in scene.unseen and melds_with(scene.waiting, card) for card in codes(cards))


def knock_odds(scene, deadwood, chance=None, value=None, bonus=None, **_):
    assert deadwood == oracles.deadwood(scene.knock)
    true_value, undercut = oracles.knock(scene.rules, len(scene.unseen), scene.position.jokers_drawn, deadwood)
    assert chance in (None, pytest.approx(undercut))
    assert value in (None, pytest.approx(true_value))
    assert bonus in (None, scene.rules.gin_bonus)


def knock_scores(scene, count, deadwood):
    knock_odds(scene, deadwood, value=count - deadwood)


def knock_thrown_away(scene, card, more, less):
    assert oracles.deadwood(scene.knock) == less < more == oracles.deadwood(scene.cards - {card.code})


def thrown_by_the_better(scene, card):
    assert scene.better == scene.cards - {card.code}


def meld_instead(scene, meld, card):
    check_meld(meld, scene.better)
    assert card.code not in scene.better


def more_knocks(scene, card, more, less):
    for hand, count in zip(scene.keeping(card), (more, less), strict=True):
        after = [oracles.after_best_discard([*hand, drawn]) for drawn in scene.unseen]
        assert count == sum(deadwood <= scene.rules.knock_limit for deadwood in after)


def gin_in_two(scene, cards):
    first, second = codes(cards)
    assert {first, second} <= scene.unseen
    assert any(oracles.gin_outs(scene.waiting - {throw} | {first}, [second]) for throw in scene.waiting)


def draw_pays(scene, saved, cost):
    """Together they are what drawing once and then knocking gains, were every knock legal."""
    left, now = len(scene.unseen), oracles.deadwood(scene.knock)
    total = -scene.position.jokers_left * now
    for card in scene.unseen:
        total += oracles.knock(scene.rules, left - 1, 1, 1)[0] + 1 - oracles.after_best_discard([*scene.waiting, card])
    knock_now = oracles.knock(scene.rules, left, 1, now)[0]
    assert saved - cost == pytest.approx(total / scene.position.stock - knock_now)


def lowering(scene, count, unseen):
    now = oracles.deadwood(scene.knock)
    assert unseen == len(scene.unseen)
    assert count == sum(oracles.after_best_discard([*scene.waiting, card]) < now for card in scene.unseen)


def next_draw(scene, chance=0):
    assert chance == pytest.approx(scene.layouts().count(0) / len(scene.layouts()))


def gin_was_there(scene, **_):
    assert oracles.deadwood(scene.better) == 0


def waiting_deadwood(scene, deadwood):
    assert deadwood == oracles.deadwood(scene.waiting)


def joker_loses_match(scene, deadwood, **_):
    hand = scene.worse
    assert deadwood == oracles.deadwood(hand)
    assert scene.position.score.joker + deadwood >= scene.rules.points_to_win


def survives(scene, card, deadwood):
    player, joker = scene.position.score
    assert deadwood == oracles.deadwood(scene.cards - {card.code})
    assert joker + deadwood < scene.rules.points_to_win or joker + deadwood == player


def match_ending(side):
    def check(scene, score, chance=0, **_):
        endings = list(scene.match_endings(oracles.deadwood(scene.knock)))
        assert score == tuple(scene.position.score)
        assert chance == pytest.approx(endings.count(side) / len(endings))

    return check


def match_chances(scene, knock, wait):
    better, worse = (knock, wait) if scene.best.move.action == "knock" else (wait, knock)
    assert (better, worse) == (scene.best.win_chance, scene.played.win_chance)


def nothing(scene, **_):
    """The fact has no card or figure that an oracle could check."""


_KINDS = {
    draws: "outs fewer-outs as-many-outs other-outs spare-outs spare-outs-no-meld outweighed-outs best-draws "
    "deciding-draws other-draws",
    no_outs: "no-outs",
    lambda scene, cards: [no_outs(scene, card) for card in cards]: "neither-adds-outs",
    gin_outs: "gin-outs fewer-gin-outs no-gin-outs",
    longer_meld: "longer-meld only-merit",
    shared_outs: "shared-outs melds-anyway",
    room_to_grow: "room-to-grow no-room-to-grow",
    neighbours: "neighbours fewer-neighbours no-neighbours",
    gone: "gone went-on-turn went-on-turns",
    broken_meld: "breaks-meld shortens-meld shortens-only-four",
    fall_back: "falls-back",
    spare_card: "spare-in-run spare-fourth",
    stuck_melds: "melds-cannot-grow",
    saving: "deadwood deadwood-decides also-deadwood deadwood-at-close-score but-deadwood-at-close-score lower-knock",
    swap: "upcard-melds upcard-allows-knock free-swap poor-swap",
    gin_hope: "gin-chance no-gin",
    improving: "outs-to-improve",
    knock_odds: "knock-worth safe-knock knock-costs-bonus knock-costs-bonus-and-risk knock-costs-deadwood "
    "likely-undercut knock-gives-joker",
    knock_scores: "knock-scores",
    knock_thrown_away: "knock-thrown-away",
    thrown_by_the_better: "mostly-the-card",
    meld_instead: "meld-instead",
    more_knocks: "more-knocks",
    gin_in_two: "gin-in-two",
    draw_pays: "draw-pays",
    lowering: "cards-lower-deadwood",
    next_draw: "small-risk draw-risks-count",
    gin_was_there: "gin gin-thrown-away gin-instead upcard-gives-gin",
    waiting_deadwood: "joker-costs-less",
    joker_loses_match: "joker-loses-match second-joker-loses-match waiting-loses-match waiting-loses-match-later",
    survives: "survives",
    match_ending("player"): "knock-wins-match safe-knock-wins-match knock-may-not-win",
    match_ending("joker"): "knock-loses-match",
    match_chances: "match-chances",
    nothing: "small-chances other-small-chances more-melded time-to-rebuild gin-gains-little offers-more free-draw "
    "both-jokers-count next-joker-counts deadwood-always-counts",
}
CHECKS = {kind: check for check, kinds in _KINDS.items() for kind in kinds.split()}


def check_reason(decision):
    scene = Scene(decision)
    for fact in decision.reason.facts:
        try:
            CHECKS[fact.kind](scene, **fact.details)
        except AssertionError as error:
            error.add_note(f"'{fact.text}' in {decision.position}, against {decision.played}")
            raise
