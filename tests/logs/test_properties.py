"""Seeded properties over simulated matches: spellings, round trips and damage."""

import datetime
import random
import re

import pytest

from ginreplay.game.cards import RANKS, SUITS, Card
from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import DRAW
from ginreplay.game.rules import Rules, Score
from ginreplay.logs import convert_text, read_records, write_match

FORMATS = ("text", "json", "csv")
RULES = [Rules(knock_limit=30), Rules.preset("three-jokers", knock_limit=30), Rules(points_to_win=1000)]
RANK_NAMES = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
JAPANESE = {"s": "スペード", "h": "ハート", "d": "ダイヤ", "c": "クラブ"}
TURN_FORMS = [
    "{0} {1}",
    "{0}—{1}",
    "+{0} -{1}",
    "1. {0} -> {1}",
    "- draw {0}, discard {1}",
    "drew {0}\n\ndiscarded {1}",
    "You draw the {0}.\nYou discard the {1} and",
    "{0}を引いて{1}を捨てる",
    "引く {0} 捨てる {1}",
]


def simulate(seed):
    """A match of careless play, with forgotten cards, advice, and rounds that are left unfinished."""
    chance = random.Random(seed)
    rules = chance.choice(RULES)
    start = chance.choice([Score(0, 0), Score(chance.randrange(99), chance.randrange(99))])
    match = Match(rules, player=f"P{seed}", date=datetime.date(2026, 1, 1 + seed % 28), score=start)
    while len(match.rounds) < 3 and not match.winner:
        dealer = Dealer(rules, seed, len(match.rounds))
        round = dealer.deal(match.score)
        while not round.over and chance.random() > 0.02:
            position = round.position
            if position.upcard and isinstance(dealer.stock[0], Card) and chance.random() < 0.1:
                round.draw(None)
                dealer.play(round, DRAW)
                continue
            moves = chance.sample(position.legal_moves, len(position.legal_moves))
            move = min(moves, key=lambda move: deadwood(position.kept(move)) if move.card else 0)
            first = round.choices[0].assisted if round.turn == 1 and round.choices else None
            assisted = chance.random() < 0.2 if first is None else first
            dealer.play(round, move, assisted)
        match.rounds.append(round)
        match.score = match.score.plus(round.points) if match.score and round.points else None
    return match


def spell(card, chance):
    rank, suit = card.code
    number, place = rank.replace("T", "10"), SUITS.index(suit)
    return chance.choice(
        [
            card.code,
            (suit + number).upper(),
            number.replace("A", "1") + "♠♥♦♣"[place] + chance.choice(["", "\ufe0f"]),
            "♤♡♢♧"[place] + "".join(chr(ord(letter) + 0xFEE0) for letter in number),
            f"{RANK_NAMES[card.rank - 1]} of {SUIT_NAMES[suit]}",
            f"{JAPANESE[suit]}の{card.rank}",
            chr(0x1F0A1 + 16 * place + RANKS.index(rank) + (card.rank > 11)),
        ]
    )


def respell(text, chance):
    text = re.sub(r"(?:draw|take) (..) discard (..)", lambda m: chance.choice(TURN_FORMS).format(*m.groups()), text)
    text = re.sub(r"draw joker", lambda _: chance.choice(["Jo", "🃏", "You draw a Joker.", "ジョーカーを引く"]), text)
    text = re.sub(r"(?<![A-Za-z])[A2-9TJQK][shdc](?![a-z])", lambda m: spell(Card(m[0]), chance), text)
    return text.replace("\n", chance.choice(["\n", "\r\n", "\xa0\n\n"]))


MATCHES = [simulate(seed) for seed in range(40)]


@pytest.mark.parametrize("seed", range(len(MATCHES)))
def test_a_match_survives_any_spelling_and_every_format(seed, replayed):
    chance = random.Random(seed)
    matches = [MATCHES[seed]] * 2 + [MATCHES[seed - 1]]
    text = respell("".join(write_match(match, seed) for match in matches), chance)
    expected = replayed(matches).games
    for to in (*chance.sample(FORMATS, 3), "text"):
        log = replayed.text(text)
        assert (log.problems, log.games) == ([], expected)
        assert next(read_records(text)).seed == seed
        text, _ = convert_text(text, "log", to)


def test_the_simulated_matches_hold_every_ending():
    endings = {round.ending for match in MATCHES for round in match.rounds}
    assert endings >= {"knock", "undercut", "joker", "unfinished"}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_line_gives_a_legal_replay_or_a_located_error(format, seed, replayed):
    chance = random.Random(seed)
    whole = convert_text(write_match(MATCHES[seed]), "log", format)[0].splitlines()
    for _ in range(25):
        lines, at = list(whole), chance.randrange(len(whole))
        cut = chance.randrange(len(lines[at]) + 1)
        garbled = lines[at][:cut] + chance.choice('x1 ,:"#-?{]\0♠の') + lines[at][cut + chance.randrange(3) :]
        lines[at : at + 1] = chance.choice([[], [lines[at]] * 2, [garbled], [lines[at][:cut]]])
        log = replayed.text("\n".join(lines))
        assert log.matches or log.errors
        assert all(error.no_log or 1 <= error.line <= len(lines) for error in log.errors)
        assert all(problem.describe().startswith("log:") for problem in log.problems)
        if not log.errors:
            again = replayed.text("".join(map(write_match, log.matches)))
            assert (again.errors, len(again.rounds)) == ([], len(log.rounds))
