"""Every card and count in a reason is read back out of its words, and checked against the oracles."""

import re
from collections import Counter
from itertools import combinations, pairwise

import pytest

from ginreplay import review, testing
from ginreplay.verdicts.reasons import NO_SIMPLE_FACT
from tests import oracles, players

CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
CARDS = rf"{CARD}(?:(?:,? | and | or ){CARD})*"
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SOME = rf"(?:none|(?:only )?\w+ (?:live cards? [a-z ]+)?\({CARDS}\))"


def named(text):
    return [card.replace("10", "T").translate(str.maketrans("♠♥♦♣", "shdc")) for card in re.findall(CARD, text)]


def number(word):
    return WORDS.index(word) if word in WORDS else int(word)


def counted(text):
    """The cards of `two live cards for gin (7♦, 10♦)`, once their count is checked."""
    assert len(named(text)) == (0 if text == "none" else number(text.removeprefix("only ").split()[0]))
    return set(named(text))


def completing(held, among):
    return {card for card in among for pair in combinations(held, 2) if oracles.is_meld([*pair, card])}


def check(decision):
    """Check each claim, and return the words that are left when they are taken out."""
    position, text = decision.position, decision.reason.text
    hand, unseen = set(players.codes(position.hand)), set(players.codes(position.unseen))
    best, played = decision.evaluation.best, decision.evaluation.option(decision.played)
    waiting = played if best.move.action == "knock" else best
    waiting = hand - {waiting.move.card.code} if waiting.move.card else hand
    knock = best if best.move.action == "knock" else played
    went = {
        (each.move.card or each.position.upcard).code: each.turn
        for each in decision.earlier
        if each.move.action != "take"
    }
    swap = next((o.then_discard.code for o in decision.options if o.then_discard), None)
    taken = position.upcard and hand - {swap} | {position.upcard.code}

    def claims(pattern):
        nonlocal text
        found = [match.groups() for match in re.finditer(pattern, text)]
        text = re.sub(pattern, "", text)
        return found

    def neighbours(card):
        return {other for other in unseen if completing([card, other], unseen - {other})}

    for card, outs, other, others in claims(
        rf"Throwing ({CARD}) leaves (\w+ live cards? for gin \({CARDS}\))\. Throwing ({CARD}) leaves ({SOME})"
    ):
        assert counted(outs) == oracles.gin_outs(hand - {*named(card)}, unseen)
        assert counted(others) == oracles.gin_outs(hand - {*named(other)}, unseen)
        assert len(counted(outs)) > len(counted(others))
    for card, outs, other, others in claims(rf"Throwing ({CARD}) leaves ({SOME})\. Throwing ({CARD}) leaves ({SOME})"):
        assert counted(outs) <= completing(hand - {*named(card)}, unseen)
        assert counted(others) <= completing(hand - {*named(other)}, unseen)
        assert len(counted(outs)) > len(counted(others))
    for (outs,) in claims(rf"Playing on leaves (\w+ live cards? for gin \({CARDS}\))"):
        assert counted(outs) == oracles.gin_outs(waiting, unseen)
    for (outs,) in claims(rf"(?:Playing on leaves|the stock has) ({SOME})"):
        assert counted(outs) <= completing(waiting, unseen)
    for _ in claims("(No live card gives gin)"):
        assert not oracles.gin_outs(waiting, unseen)
    for (count,) in claims(r"among (\d+) unseen"):
        assert int(count) == len(unseen)
    for gone, turns in claims(rf"({CARDS}) went on turns? ([\d, and]*\d)"):
        turns = list(map(int, re.findall(r"\d+", turns)))
        assert list(dict.fromkeys(went[card] for card in named(gone))) == turns
    for card, partners, outs in claims(rf"({CARD}) (?:goes )?with ({CARDS})(?:, which)? (?:leaves|has) ({SOME})"):
        assert set(named(partners)) <= hand
        assert counted(outs) == {out for other in named(partners) for out in completing([*named(card), other], unseen)}
    for card, near in claims(rf"({CARD})(?:, which it would replace,)? has ({SOME})"):
        assert counted(near) == neighbours(*named(card))
    for card, meld, cost, less in claims(
        rf"Throwing ({CARD}) \w+ the meld ({CARDS}) and leaves (deadwood \d+|\w+ loose cards), not (\w+)"
    ):
        assert oracles.is_meld(named(meld)) and {*named(card)} < set(named(meld)) <= hand
        if cost.startswith("deadwood"):
            assert (int(cost.split()[1]), int(less)) == (
                oracles.deadwood(hand - {*named(card)}),
                oracles.deadwood(waiting),
            )
        else:
            assert number(cost.split()[0]) > number(less)
    for card, less, more in claims(rf"(?:Throwing|Knocking on) ({CARD}) leaves deadwood (\d+), not (\d+)"):
        assert (
            int(less)
            == oracles.deadwood(hand - {*named(card)})
            < int(more)
            == oracles.deadwood(hand - {played.move.card.code})
        )
    for card, meld in claims(rf"Throwing ({CARD}) shortens the meld ({CARDS}), and gin needs"):
        assert oracles.is_meld(named(meld)) and {*named(card)} < set(named(meld)) <= hand
    for card, out, longer, shorter in claims(
        rf"With ({CARD}), drawing ({CARD}) would make ({CARDS})\. .* only ({CARDS})"
    ):
        assert {*named(out)} <= unseen and len(named(longer)) > len(named(shorter))
        assert oracles.is_meld(named(longer)) and {*named(card), *named(out)} < set(named(longer)) <= waiting | {
            *named(out)
        }
        assert oracles.is_meld(named(shorter)) and set(named(shorter)) <= hand - {*named(card)} | {*named(out)}
    for before, after in claims(r"takes deadwood from (\d+) to (\d+)"):
        assert (int(before), int(after)) == (oracles.deadwood(hand), oracles.deadwood(taken))
    for card, meld in claims(rf"({CARD}) (?:makes the meld|in) ({CARDS})"):
        assert oracles.is_meld(named(meld)) and {*named(card)} < set(named(meld)) <= (taken or hand)
    for (melds,) in claims(rf"no live card extends ({CARDS})"):
        for start, end in pairwise(range(0, 10, 3)):
            meld = named(melds)[start:end]
            assert oracles.is_meld(meld) and not any(oracles.is_meld([*meld, card]) for card in unseen)
    for card, held, meld in claims(rf"[Ww]ith ({CARD}) you hold (\w+) of ({CARDS})"):
        assert oracles.is_meld(named(meld)) and {*named(card)} < set(named(meld)) <= waiting | unseen
        assert number(held) == len(set(named(meld)) & waiting)
    for (own,) in claims(r"(?:with deadwood|gives the Joker(?: just)?) (\d+)"):
        assert int(own) == oracles.deadwood(hand - {knock.move.card.code})
    for (chance,) in claims(r"is undercut (?:under )?(\d+)%"):
        exact = oracles.knock(position.rules, len(unseen), position.jokers_drawn, knock.deadwood)[1]
        assert int(chance) == max(1, round(100 * exact))
    for (chance,) in claims(r"within eight draws (?:over )?(\d+)%"):
        layouts = list(combinations(range(position.stock), position.jokers_left))
        second = 1 - position.jokers_drawn
        assert int(chance) == pytest.approx(
            100 * sum(each[second] - second < 8 for each in layouts) / len(layouts), abs=1
        )
    for (bonus,) in claims(r"(\d+)-point"):
        assert int(bonus) == position.rules.gin_bonus
    return text, {move.card.code for move in (best.move, played.move) if move.card} | {
        swap,
        position.upcard and position.upcard.code,
    }


@pytest.mark.parametrize("rules", [players.TWO, players.THREE], ids=str)
def test_reasons_are_true_and_mostly_specific(rules):
    matches = review(players.log(players.rounds(players.imperfect(1, slips=0.5), 90, rules)), depth=1)
    flagged = [decision for match in matches for decision in match.rounds[0].decisions if decision.reason]
    for decision in flagged:
        rest, moved = check(decision)
        assert set(named(rest)) <= moved, decision.reason.text
        assert not re.search(r"\d", re.sub(CARD, "", rest)), decision.reason.text
    assert len(flagged) > 150
    assert len(Counter(decision.reason.leak for decision in flagged)) >= 7
    assert sum(decision.reason.text == NO_SIMPLE_FACT for decision in flagged) <= 0.1 * len(flagged)


def test_dead_cards_are_named_with_their_turns():
    log = """Hand: As 2s 3s 5h 8d 9d Kd Kc Kh Ks
        Upcard: Jc
        4c Kh
        4h Ks
        2c 9d"""
    reason = review(log)[0].rounds[0].decisions[-1].reason
    assert reason.leak == "dead-cards"
    assert "K♥ and K♠ went on turns 1 and 2" in reason.text


def test_without_a_history_cards_are_just_gone():
    reason = testing.decision("As 2s 3s 4s 7h 7d 7c 9h Th Kd Kc --discards Ks Kh", "Th").reason
    assert (
        reason.text
        == "Throwing K♦ leaves two live cards for gin (8♥, J♥). Throwing 10♥ leaves none: K♠ and K♥ are gone."
    )
