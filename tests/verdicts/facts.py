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
        if decision.reason.facts[-1].kind == "mostly-the-card":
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


def check_outs(scene, card, hand, rival, outs):
    """Each melds. And a card that no meld takes has no other out that would meld loose cards in this hand alone."""
    assert all(out in scene.unseen and melds_with(hand, out) for out in codes(outs))
    assert not oracles.gin_outs(rival, codes(outs))
    lone = {each for each in hand if not melds_with(hand, each)}
    if card.code in lone:
        assert {out for out in scene.unseen if melds_with(lone, out) and not melds_with(rival, out)} <= {*codes(outs)}


def outs(scene, card, other, outs=(), fewer=(), others=(), **_):
    check_outs(scene, card, scene.better, scene.worse, outs)
    check_outs(scene, other, scene.worse, scene.better, fewer or others)


def more_outs(scene, **details):
    outs(scene, **details)
    assert len(details["outs"]) > len(details.get("fewer") or details.get("others") or ())


def level_outs(scene, card, other, cards, other_cards):
    outs(scene, card, other, cards, other_cards)
    assert len(cards) == len(other_cards)


def given_up(scene, other, others=(), melds=(), **_):
    check_outs(scene, other, scene.worse, scene.better, others)
    for pair in melds:
        assert set(codes(pair)) <= scene.better
        assert any(oracles.is_meld([*codes(pair), third]) for third in scene.unseen)


def more_fours(scene, outs, fewer, **_):
    for hand, cards in ((scene.better, outs), (scene.worse, fewer)):
        assert all(any(len(meld) > 3 for meld in melds_with(hand, out)) for out in codes(cards))
    assert len(outs) > len(fewer)


def gin_outs(scene, outs, fewer=(), others=(), dead=(), **_):
    assert set(codes(outs)) == oracles.gin_outs(scene.better, scene.unseen)
    assert set(codes(fewer or others)) == oracles.gin_outs(scene.worse, scene.unseen)
    assert all(oracles.gin_outs(scene.worse, [card.code]) for card, _ in dead)


def melds_either_way(scene, draws, **_):
    assert all(melds_with(scene.worse, out) and melds_with(scene.better, out) for out in codes(draws))


def goes_with(scene, other, dead, **_):
    for card, _ in dead:
        is_near = card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) <= 3)
        assert is_near or melds_with(scene.worse, card.code)


def draw_gin(scene, draws, **_):
    assert oracles.gin_outs(scene.better, codes(draws)) == set(codes(draws))
    assert not oracles.gin_outs(scene.worse, codes(draws))


def draw_melds(scene, drawn, melds, figures=None, **_):
    assert drawn.code in scene.unseen and drawn in melds[0]
    for meld in melds:
        check_meld(meld, {*scene.better, drawn.code})
    assert len({card for meld in melds for card in meld}) == sum(map(len, melds))
    assert figures is None or figures[0] > figures[1]


def draw_longer_meld(scene, drawn, meld, shorter, **_):
    check_meld(meld, {*scene.better, drawn.code})
    check_meld(shorter, {*scene.worse, drawn.code})
    assert drawn.code in scene.unseen
    assert len(meld) > len(shorter)


def draw_lowers(scene, draws, figures, **_):
    """To a knock, or with a figure, to less than would lose the match."""
    most = figures[0] - 1 if figures else scene.rules.knock_limit
    assert not figures or figures[0] == scene.rules.points_to_win - scene.position.score.joker
    for card in codes(draws):
        better, worse = (oracles.after_best_discard([*hand, card]) for hand in (scene.better, scene.worse))
        assert better <= most < worse


def draw_nearer_gin(scene, draws, figures, **_):
    for card in codes(draws):
        assert list(figures) == [
            max(len(oracles.gin_outs({*hand, card} - {throw}, scene.unseen - {card})) for throw in {*hand, card})
            for hand in (scene.better, scene.worse)
        ]


def draw_starts(is_pair):
    def check(scene, card, draws, **_):
        for drawn in draws:
            assert (drawn.rank == card.rank) == is_pair
            assert any(oracles.is_meld([drawn.code, card.code, third]) for third in scene.unseen - {drawn.code})

    return check


def room_to_grow(scene, meld, outs, shorter, fewer, **_):
    for each, growth in ((meld, outs), (shorter, fewer)):
        live = scene.unseen - {*codes(each)}
        assert set(codes(growth)) == {card for card in live if oracles.is_meld([*codes(each), card])}
    assert len(outs) > len(fewer)
    assert len(meld) == len(shorter) == 3


def neighbours(scene, card, other, neighbours, fewer):
    for kept, hand, cards in ((card, scene.better, neighbours), (other, scene.worse, fewer)):
        for near in codes(cards):
            usable = (scene.unseen | hand) - {kept.code, near}
            assert near in scene.unseen
            assert sum(oracles.is_meld([kept.code, near, third]) for third in usable) >= 2
    assert len(neighbours) > len(fewer)


def kept_meld(scene, card, meld, loose=1, less=0, shorter=None, **_):
    check_meld(meld, scene.better)
    assert card in meld and loose > less
    if shorter:
        check_meld(shorter, scene.worse)


def spare_card(scene, other, meld, **_):
    check_meld(meld, scene.better)
    assert len(meld) >= 4
    assert melds_with(scene.worse, other.code)


def stuck_melds(scene, **_):
    assert not oracles.gin_outs(scene.worse, scene.unseen)


def saving(scene, less, more, **_):
    assert oracles.deadwood(scene.better) == less < more == oracles.deadwood(scene.worse)


def swap(scene, card, other, meld=None, deadwood=None):
    assert deadwood in (None, oracles.deadwood(scene.better))
    assert scene.position.upcard is (card if scene.best.move.action == "take" else other)
    if meld:
        check_meld(meld, scene.better)


def gin_hope(scene, draws=(), chance=None, dead=()):
    assert set(codes(draws)) == oracles.gin_outs(scene.waiting, scene.unseen)
    assert all(oracles.gin_outs(scene.waiting, [card.code]) for card, _ in dead)
    if chance:
        unseen, misses = len(scene.unseen), 0.0
        for drawn in scene.layouts():
            missed = 1.0
            for card in range(drawn):
                missed *= max(unseen - len(draws) - card, 0) / (unseen - card)
            misses += missed / len(scene.layouts())
        assert chance == pytest.approx(misses if scene.best.move.action == "knock" else 1 - misses)


def improving(scene, live):
    assert not oracles.gin_outs(scene.waiting, scene.unseen)
    assert 0 < live <= sum(bool(melds_with(scene.waiting, card)) for card in scene.unseen)


def knock_odds(scene, deadwood, chance=None, value=None, bonus=None, **_):
    assert deadwood == oracles.deadwood(scene.knock)
    true_value, undercut = oracles.knock(scene.rules, len(scene.unseen), scene.position.jokers_drawn, deadwood)
    assert chance in (None, pytest.approx(undercut))
    assert value in (None, pytest.approx(true_value))
    assert bonus in (None, scene.rules.gin_bonus)


def knock_scores(scene, count, deadwood):
    knock_odds(scene, deadwood)
    value, _ = oracles.knock(scene.rules, len(scene.unseen), scene.position.jokers_drawn, deadwood)
    assert abs(count - deadwood - value) <= 0.5 + 1e-9


def knock_thrown_away(scene, card, more, less):
    assert oracles.deadwood(scene.knock) == less < more == oracles.deadwood(scene.cards - {card.code})


def meld_instead(scene, meld, **_):
    check_meld(meld, scene.better)


def more_knocks(scene, live, less, **_):
    for hand, count in ((scene.better, live), (scene.worse, less)):
        after = [oracles.after_best_discard([*hand, drawn]) for drawn in scene.unseen]
        assert count == sum(deadwood <= scene.rules.knock_limit for deadwood in after)


def gin_in_two(scene, drawn, draws):
    assert {drawn.code, *codes(draws)} <= scene.unseen
    assert any(oracles.gin_outs(scene.waiting - {throw} | {drawn.code}, codes(draws)) for throw in scene.waiting)


def draw_pays(scene, saved, cost):
    """Together they are what drawing once and then knocking gains, were every knock legal."""
    left, now = len(scene.unseen), oracles.deadwood(scene.knock)
    total = -scene.position.jokers_left * now
    for card in scene.unseen:
        total += oracles.knock(scene.rules, left - 1, 1, 1)[0] + 1 - oracles.after_best_discard([*scene.waiting, card])
    knock_now = oracles.knock(scene.rules, left, 1, now)[0]
    assert saved - cost == pytest.approx(total / scene.position.stock - knock_now)


def lowering(scene, live, deadwood):
    assert deadwood == oracles.deadwood(scene.knock)
    assert live == sum(oracles.after_best_discard([*scene.waiting, card]) < deadwood for card in scene.unseen)


def next_draw(scene, chance=0):
    assert chance == pytest.approx(scene.layouts().count(0) / len(scene.layouts()))


def gin_was_there(scene, **_):
    assert oracles.deadwood(scene.better) == 0


def waiting_deadwood(scene, deadwood):
    assert deadwood == oracles.deadwood(scene.waiting)


def joker_loses_match(scene, less, more, **_):
    saving(scene, less, more)
    player, joker = scene.position.score
    assert joker + more >= scene.rules.points_to_win
    assert joker + less < scene.rules.points_to_win or joker + less == player


def waiting_loses_match(scene, deadwood):
    waiting_deadwood(scene, deadwood)
    assert scene.position.score.joker + deadwood >= scene.rules.points_to_win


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
    more_outs: "more-outs dead-outs shared-outs",
    outs: "neither-adds-outs outweighed-outs outweighed-lead",
    level_outs: "as-many-outs",
    given_up: "no-outs spare-outs only-threes",
    more_fours: "more-fours",
    gin_outs: "more-gin-outs dead-gin-outs",
    melds_either_way: "shared-out only-longer",
    goes_with: "dead-out",
    draw_gin: "draw-gin",
    draw_melds: "draw-melds draw-more-melded",
    draw_longer_meld: "draw-longer-meld",
    draw_lowers: "draw-knock draw-saves-match",
    draw_nearer_gin: "draw-nearer-gin",
    draw_starts(is_pair=True): "draw-pair",
    draw_starts(is_pair=False): "draw-run-draw",
    room_to_grow: "room-to-grow",
    neighbours: "neighbours",
    kept_meld: "breaks-meld shortens-meld shortens-only-four falls-back second-way",
    spare_card: "spare-in-run spare-fourth",
    stuck_melds: "melds-cannot-grow",
    saving: "deadwood-at-joker deadwood-always-counts also-deadwood deadwood-at-close-score lower-knock",
    swap: "upcard-melds upcard-allows-knock free-swap poor-swap",
    gin_hope: "gin-chance slim-gin-chance no-gin dead-gin",
    improving: "outs-to-improve",
    knock_odds: "knock-worth safe-knock knock-costs-bonus knock-costs-bonus-and-risk knock-costs-deadwood "
    "likely-undercut",
    knock_scores: "knock-scores gin-gains-little",
    knock_thrown_away: "knock-thrown-away",
    meld_instead: "meld-instead",
    more_knocks: "more-knocks",
    gin_in_two: "gin-in-two",
    draw_pays: "draw-pays",
    lowering: "cards-lower-deadwood",
    next_draw: "small-risk draw-risks-count",
    gin_was_there: "gin gin-thrown-away gin-instead upcard-gives-gin",
    waiting_deadwood: "joker-costs-less",
    joker_loses_match: "joker-loses-match",
    waiting_loses_match: "waiting-loses-match",
    match_ending("player"): "knock-wins-match knock-may-not-win",
    match_ending("joker"): "knock-loses-match",
    match_chances: "match-chances",
    nothing: "small-chances time-to-rebuild free-draw draw-shortens-count mostly-the-card draw-choice-of-melds",
}
CHECKS = {kind: check for check, kinds in _KINDS.items() for kind in kinds.split()}


def check_reason(decision):
    scene = Scene(decision)
    for fact in decision.reason.facts:
        details = fact.details
        try:
            assert "other" not in details or details["other"].code not in scene.better
            assert "card" not in details or details["card"].code not in scene.worse
            for card, turn in details.get("dead", ()):
                assert (card.code in scene.gone, turn) == (True, scene.went.get(card.code))
            CHECKS[fact.kind](scene, **details)
        except AssertionError as error:
            error.add_note(f"'{fact.text}' in {decision.position}, against {decision.played}")
            raise
