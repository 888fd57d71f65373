"""Format 2: joining a round late and catching up, and the player's notes, in every format."""

import random
import re

import pytest

from ginreplay.game.cards import Card, codes
from ginreplay.game.dealer import Dealer
from ginreplay.game.holding import Holding
from ginreplay.game.match import Match
from ginreplay.game.moves import ClashError, IllegalMoveError
from ginreplay.game.round import Round
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.logs import convert_text, parse_cards, write_match

FORMATS = ("text", "json", "csv")
HELD = "2c 3c 4c 7s 7h 7d Td Jd Qd Ah"
DEAL = f"Hand: {HELD}\nUpcard: Kd\n"
LATER = "2c 3c 4c 7s 7h 7d Td Jd 9d 5s"  # Without Qd and Ah.


@pytest.mark.parametrize(
    ("text", "position"),
    [
        (f"Holding: {HELD}", f"{HELD} at most 43"),
        (f"Holding: {HELD}\nGone: Ks\nGone: 9h Ks", f"{HELD} --discards Ks,9h at most 42"),
        (f"Stock: 25\nHolding: {HELD}\nJokers drawn: 1", f"{HELD} --jokers-drawn 1 --stock 25"),
        (f"Holding: {HELD} Stock: 25 Gone: Ks", f"{HELD} --discards Ks --stock 25"),
        (f"Holding: {HELD}\nStock: 25\nHolding: {LATER}", f"{LATER} --discards Qd,Ah at most 23"),
        (
            f"Holding: {HELD}\nGone: 2s 3s 4s 5s 6s 8s 9s Ts Js Qs",
            f"{HELD} --discards 2s,3s,4s,5s,6s,8s,9s,Ts,Js,Qs at most 34",
        ),
        (f"Hand: {HELD}\nUpcard: ?\n5s -", f"{HELD} --discards 5s --stock 42"),
        (f"{DEAL}Holding: {LATER}", f"{LATER} --discards Qd,Ah,Kd at most 41"),
        (f"{DEAL}draw 5s\nHolding: {LATER}\nStock: 30", f"{LATER} --discards Kd,Qd,Ah --stock 30"),
        (f"{DEAL}? -\nHolding: {LATER}\nGone: 8h", f"{LATER} --discards Kd,Qd,Ah,8h at most 40"),
        (f"{DEAL}? -\nGone: 8h\nStock: 42", f"{HELD} --discards Kd,8h"),
        (f"{DEAL}Kh joker ? 8c -", f"{HELD} --discards Kd,Kh,8c --jokers-drawn 1 --stock 39"),
    ],
)
@pytest.mark.parametrize("to", FORMATS)
def test_where_a_round_then_stands(text, position, to, replayed):
    log = replayed.text(convert_text(text, "log", to)[0])
    [round] = log.rounds
    unknown = "" if round.position.stock_known else f" at most {round.position.stock}"
    assert (log.problems, str(round.position).replace(" --score 0-0", unknown)) == ([], position)
    assert log.games == replayed.text(text).games


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Holding: {HELD} 5s", 1, "11 cards, not 10"),
        (f"Holding: {HELD}\nGone: 2c", 2, "2c appears twice"),
        (f"Holding: {HELD}\nStock: 44", 2, "from 2 to 43"),
        (f"Holding: {HELD}\nStock: lots", 2, "whole number"),
        (f"Holding: {HELD}\nJokers drawn: 2", 2, "0 or 1"),
        (f"Holding: {HELD}\nUpcard: Kd", 2, "has no upcard"),
        (f"Holding: {HELD}\ntake 5s discard Ah", 2, "only on the first turn"),
        (f"Holding: {HELD}\nGone: Ks\nKs -", 3, "Ks is out of play, as restated on line 1"),
        (f"Holding: {HELD}\nJokers drawn: 1\njoker\n5s -", 4, "the second joker ended the round on line 3"),
        (f"{DEAL}5s -\nHolding: {LATER}", 4, "5s was discarded on line 3"),
        (f"{DEAL}? -\nHolding: {LATER}\nStock: 41", 5, "from 2 to 40"),
        (f"{DEAL}joker\nJokers drawn: 0", 4, "already been drawn"),
        (f"{DEAL}draw 5s\nStock: 30", 4, "a discard is due"),
        (f"Hand: {HELD}\nUpcard: ?\nknock", 3, "a draw is due"),
        (f"Hand: {HELD}\nUpcard: ?\ntake 5s discard Ah", 3, "cannot be a forgotten card"),
    ],
)
def test_what_cannot_be_is_refused_at_its_line(text, line, cause, replayed):
    [error] = replayed.text(text).problems
    assert (error.line, cause in error.message) == (line, True)


def test_holding_starts_a_round_unless_one_is_open(replayed):
    text = f"{DEAL}5s - knock\nHolding: {HELD}\nHolding: {LATER}\nRound 3\nHolding: {HELD}\nknock\nJoker deadwood: 9"
    rounds = replayed.text(text).rounds
    assert [(round.joined, round.partial, round.ending) for round in rounds] == [
        (False, False, "knock"),
        (True, True, "unfinished"),
        (True, True, "knock"),
    ]
    assert (rounds[2].choices, rounds[2].points) == ([], (8, 0))


def test_a_stock_outside_a_round_is_skipped_with_a_warning(replayed):
    [warning] = replayed.text(f"Stock: 43\n{DEAL}").problems
    assert (warning.level, warning.line) == ("warning", 1)


def test_confirming_the_position_loses_nothing(replayed):
    [round] = replayed.text(
        f"{DEAL}Stock: 43\nKd Qd\nHolding: 2c 3c 4c 7s 7h 7d Td Jd Kd Ah\n9d Kd\nStock: 42\nknock"
    ).rounds
    assert ([choice.move.action for choice in round.choices], round.partial) == (["take", "discard", "knock"], False)


def test_hindsight_does_not_count_across_missing_turns(replayed):
    [round] = replayed.text(f"{DEAL}Ks -\nHolding: {LATER}\n8d 5s\n6h - knock\nJoker deadwood: 9").rounds
    assert [round.count_in_hindsight(turn) for turn in (1, 2)] == [None, 10]


def test_a_clash_carries_the_earlier_turn():
    round = Round(parse_cards(HELD), Card("Kd"), Rules())
    for card in parse_cards("5s 6s"):
        round.draw(card)
        round.discard(card)
    with pytest.raises(ClashError, match="6s was discarded on turn 2") as clash:
        round.draw(Card("6s"))
    assert (clash.value.card, clash.value.earlier[:2]) == (Card("6s"), ("discarded", 2))
    before = round.copy()
    with pytest.raises(IllegalMoveError):
        round.restate(Holding(parse_cards(LATER)))
    assert vars(round) == vars(before)


@pytest.mark.parametrize("to", FORMATS)
def test_every_log_is_written_in_the_newest_format(to):
    written = convert_text(f"{DEAL}Kh 8c 6s -", "log", to)[0]
    assert re.search({"text": "^Format: 2\n", "json": '"format": 2,', "csv": ",format\n.*,2\n"}[to], written)


@pytest.mark.parametrize("note", ["Why NOT?", "=1+1", '#1, "x"; y|z', "Rules: three-jokers", "2-4", "低い"])
def test_notes_stay_on_their_turns_in_every_format(note, replayed):
    text = f"{DEAL}pass # {note}\njoker\ndraw 5s  # a\ndiscard 5s #b\n# no turn's\nKh 8c -\n6s -\nknock ＃{note}"
    for to in ("csv", "json", "text", "text"):
        assert replayed.text(text).rounds[0].notes == {1: f"{note}; a; b", 4: note}
        text = convert_text(text, "log", to)[0]


@pytest.mark.parametrize("seed", range(12))
def test_any_turns_may_be_left_out(seed, replayed):
    """The true table, restated after unwritten turns, gives the true stock and the true points."""
    chance = random.Random(seed)
    rules = chance.choice(list(PRESETS.values())).changed({"knock_limit": 30})
    real = Dealer(rules, seed, 1).play_out(lambda position: chance.choice(position.legal_moves))
    lines = write_match(Match(rules, rounds=[real])).splitlines()[1:]
    stops = [choice for choice in real.choices if choice.move.action == "discard"]
    stop = chance.choice(stops or real.choices[-1:])
    position = stop.position.after(stop.move)
    resume = next(at for at, line in enumerate(lines) if f"discard {codes([stop.move.card or Card('As')])}" in line) + 1
    kept = chance.choice([0, *range(5, resume)])
    restated = [
        f"Holding: {codes(position.hand)}",
        f"Stock: {position.stock}",
        f"Jokers drawn: {position.jokers_drawn}",
    ]
    text = "\n".join([*lines[: kept or 1], *restated, *lines[resume:], "knock" if not stops else ""])
    for to in FORMATS:
        log = replayed.text(text)
        [round] = log.rounds
        assert (log.problems, round.points, round.position.stock) == ([], real.points, real.position.stock)
        assert replayed.text(write_match(log.matches[0])).games == log.games
        text = convert_text(text, "log", to)[0]


def test_a_turn_whose_discard_was_not_written_down_ends_at_the_restatement(replayed):
    [round] = replayed.text(f"{DEAL}draw 5s # a\nHolding: {LATER}\n8d 5s # b").rounds
    assert ([choice.turn for choice in round.choices], round.notes) == ([1, 2], {1: "a", 2: "b"})
