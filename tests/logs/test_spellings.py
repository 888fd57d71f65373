"""Cards, turns, labels, rules, scores and dates, one line at a time."""

import datetime

import pytest

from ginreplay.game.cards import Card, codes
from ginreplay.game.rules import Rules
from ginreplay.logs import (
    LogError,
    RulesChoice,
    parse_card,
    parse_cards,
    parse_date,
    parse_rules,
    parse_score,
    parse_settings,
)
from ginreplay.logs.lines import read_line


def cases(table):
    return [(text, meaning) for meaning, texts in table.items() for text in texts.split(" ¦ ")]


CARDS = {
    "As": "AS ¦ Sa ¦ 1s ¦ ♤A ¦ 🂡 ¦ ａ♠️ ¦ A ♠ ¦ Spade Ace ¦ the ace of spades ¦ スペードのエース ¦ ｽﾍﾟｰﾄﾞ1",
    "2d 3d": "D2D3 ¦ 2d3d ¦ [2d] (3d) ¦ 2d|3d ¦ 2d—3d ¦ 2d、3d ¦ 23♦ ¦ a two of diamonds and a 3 of diamonds",
    "As 2s 3s": "A ♠2♠3 ♠",
    "As Ts": "1s10s ¦ s1s10 ¦ ♠110 ¦ ♠ AT ¦ ♠ A ♠ 10 ¦ A ♠ 10 ♠ ¦ As S10",
    "As 6s Ts 4h": "♠A6T ♥4 ¦ ♠A6T♥4 ¦ A6Ts 4h ¦ ♠ A 6 10 ♥ 4 ¦ ♠A,6,10 ♥4 ¦ S:A6T H:4 D:- ¦ A 6 10 of spades, 4h",
    "Js Ks": "♠JK ¦ ♠ JK ¦ 11s 13s ¦ 🂫🂮",
    "Qs 4h": "スペードの12 ハートの4 ¦ スペードの十二ハートの四",
    "As 2s 4h Th": "♠12 ♥4T",
}
NOT_CARDS = {
    "has no suit": "As 7 8h ¦ ♠A ♠6 10 ♥4 ¦ 7",
    "has no rank": "♠",
    "is not a card": "AsD2 ¦ As2 ¦ 14s2 ¦ kings ¦ 0s ¦ 🂬",
    "perhaps 'spades'": "ace of spdaes",
    "jack without its suit": "J",
    "a joker cannot": "As joker",
}
TURNS = {
    "draw 5d discard Qh": "5d Qh ¦ 5dQh ¦ D5HQ ¦ 5d - Qh ¦ 5d→Qh ¦ 5d => Qh ¦ +5d −Qh ¦ 10 5d Qh ¦ (1) 5d Qh"
    " ¦ 1 - 5d Qh ¦ T3: 5d Qh ¦ ① 5d Qh ¦ - 1. 5d Qh ¦ ・5d Qh ¦ Draw: 5d, Discard: Qh ¦ draw5d discardQh"
    " ¦ 5d drawn, Qh discarded ¦ I picked up a 5d and threw away the Qh ¦ 5dを引いてQhを捨てる ¦ 引く5d捨てるQh"
    " ¦ → 5d Qh ¦ From the stock I drew 5d and threw Qh"
    " ¦ 5d 引く 捨てる Qh ¦ 引く 5d Qh 捨てる ¦ take 5d from the stock, drop Qh ¦ 5 of diamonds Q of hearts"
    " ¦ Aki#7 draws 5d and discards Qh # note ¦ Aki: draw 5d discard Qh ¦ Akiは5dを引き、Qhを捨てた",
    "draw 8h discard": "8h - ¦ 8h— ¦ 8hー ¦ - 8h - ¦ draw 8h discard - ¦ drew 8h and threw it back ¦ 8hを引いて捨てる",
    "take discard Kd": "take discard Kd ¦ draw the upcard, discard Kd ¦ 場札を取ってKdを捨てる",
    "discard Qh": "-Qh ¦ Qh thrown back ¦ Qhを捨てる ¦ threw back the Qh",
    "discard Qh knock": "knock with the Qh ¦ Qhを捨ててノック ¦ discard Qh - knock with 4 deadwood",
    "draw 8h discard knock": "8h - knock",
    "draw joker": "JK ¦ 🃏 ¦ You draw a Joker. ¦ ジョーカーを引く ¦ second joker ¦ joker (2)",
    "draw joker draw 3d discard Qh": "joker 3d Qh ¦ joker, draw 3d discard Qh ¦ Joを引いて3dを引いてQhを捨てる",
    "draw ? discard": "? - ¦ ？－",
    "draw As": "draw A ♠ ¦ draw a ♠A ¦ You draw an ace of spades",
}
NOT_TURNS = {
    "the card discarded is missing": "draw 5d discard ¦ 5d ->",
    "the card drawn is missing": "You draw from the stock",
    "has no suit": "5 Qh",
    "two cards, not 3": "5d Qh 3c",
    "perhaps 'discard'": "draw 5d dicsard Qh",
    "perhaps 'Upcard'": "Upcrad: 7c",
    "two-player": "Opponent draws 5d ¦ The Joker discards the 5d",
    "not a round's number": "Round 1 was bad ¦ Round 1 - 5d Qh",
}


@pytest.mark.parametrize(("text", "meaning"), cases(CARDS))
def test_cards(text, meaning):
    assert codes(parse_cards(text)) == meaning


@pytest.mark.parametrize(("text", "cause"), cases(NOT_CARDS))
def test_what_is_not_cards_is_refused(text, cause):
    with pytest.raises(LogError, match=cause):
        parse_cards(text)


@pytest.mark.parametrize("text", ["", "As 2s"])
def test_one_card_is_exactly_one(text):
    with pytest.raises(LogError, match="one card"):
        parse_card(text)


@pytest.mark.parametrize(("text", "meaning"), cases(TURNS))
def test_turns(text, meaning):
    [entry] = read_line(text, "Aki#7").entries
    words = [getattr(word, "code", word) for step in entry.value.steps for word in step if word]
    assert " ".join(words) == meaning


@pytest.mark.parametrize(("text", "cause"), cases(NOT_TURNS))
def test_what_is_not_a_turn_is_refused(text, cause):
    [entry] = read_line(text).entries
    assert cause in entry.value.message


LABELS = {
    ("upcard", Card("7c")): "UP CARD : 7c ¦ upcard 7c ¦ Up-card=7c ¦ **Upcard:** 7c ¦ 場札：♣７ ¦ - Upcard: 7c # low",
    ("joker_deadwood", 14): "JokerDeadwood:14 ¦ Joker's deadwood: 14 cards ¦ joker_deadwood 14.0",
    ("round", 2): "ROUND2 ¦ Round #2 ¦ Round two ¦ == Round 2 == ¦ Round 2 (lucky) ¦ 第2ラウンド ¦ Round: 2 of 5",
    ("player", "Ａki #2"): "player:Ａki #2 ¦ **Player:** Ａki #2 ¦ 名前：　Ａki\xa0#2",
    ("score", (39, 0)): "Score 39–0 ¦ Score: 39 : 0 ¦ Score: Aki 39 - Joker 0 ¦ Score: Joker 0, me 39 ¦ スコア：39対0",
}


@pytest.mark.parametrize(("text", "meaning"), cases(LABELS))
def test_labels(text, meaning):
    assert [entry[:2] for entry in read_line(text).entries] == [meaning]


@pytest.mark.parametrize("text", ["39", "-5-3", "5 - -3", "39.5-0", "1-2-3", "Oct-05", "10月5日"])
def test_what_is_not_a_score_is_refused(text):
    with pytest.raises(LogError, match="not a score"):
        parse_score(text)


DATES = "2026/12/20 ¦ 20261220 ¦ 20.12.2026 ¦ 12/20/26 ¦ Dec 20, 2026 ¦ Sunday 20th December 2026 10:30 ¦ 20-Dec-26"
DATES += " ¦ 2026-12-20T23:00:00+09:00 ¦ ２０２６年１２月２０日（日） ¦ 令和8年12月20日 ¦ 46376"


@pytest.mark.parametrize("text", DATES.split(" ¦ "))
def test_dates(text):
    assert parse_date(text) == datetime.date(2026, 12, 20)


@pytest.mark.parametrize(
    ("text", "cause"), cases({"could be": "01/02/2026 ¦ 20/12/26", "not a date": "2026-02-30 ¦ today ¦ Foo 3 2026"})
)
def test_a_date_is_never_guessed(text, cause):
    with pytest.raises(LogError, match=cause):
        parse_date(text)


@pytest.mark.parametrize("text", ["two-jokers, knock_limit=10", "2 Jokers (knock limit = 10)", "knock-limit: 10"])
def test_rules(text):
    assert parse_rules(text) == Rules(knock_limit=10)


NOT_RULES = {
    "no rules called": "four-jokers",
    "perhaps knock_limit": "two-jokers, knok_limit=3",
    "from 0 to 30": "knock_limit=31 ¦ knock_limit=1.5",
    "set twice": "tie=push, tie=undercut",
    "not a setting": "two-jokers, three-jokers",
}


@pytest.mark.parametrize(("text", "cause"), cases(NOT_RULES))
def test_what_is_not_rules_is_refused(text, cause):
    with pytest.raises(LogError, match=cause):
        parse_rules(text)


def test_the_command_line_replaces_the_written_rules_and_then_changes_them():
    written, settings = Rules(gin_bonus=20), parse_settings(["knock_limit=9", "knock_limit=8", "tie=undercut"])
    assert RulesChoice(settings=settings).apply(written) == Rules(gin_bonus=20, knock_limit=8, tie="undercut")
    assert RulesChoice(Rules(), {"knock_limit": 8}).apply(written) == Rules(knock_limit=8)
    assert RulesChoice().apply(None) == Rules()


def test_a_name_with_a_spaced_hash_can_start_a_sentence():
    assert read_line("Aki #1 draws 5d # note", "Aki #1").entries == read_line("draw 5d # note").entries != ()
