"""Going back over a game at the prompt, joining it late, and typing less."""

import errno
from pathlib import Path

import pytest

from ginreplay.cli.run import Run
from ginreplay.game.cards import codes
from ginreplay.game.rules import Score
from ginreplay.logs.replay import Replay

GAME = Path("game.txt")
HAND = "As 2s 3s 7h 7d 9c Tc Jc Kd Qh"
DEAL = f"Hand: {HAND}\nUpcard: 7c\n"
FIVE_TURNS = [f"{HAND} 7c", "Td -", "Kh 8h 6s -", "5d Qh"]
HELD = "2c 3c 4c 7s 7h 7d Td Jd Qd Ah"


@pytest.fixture
def round_in(replayed):
    return lambda: replayed(GAME)[-1].rounds[-1]


def test_a_clash_names_the_earlier_turn_and_its_fix_mends_it(record, round_in):
    refused = record([*FIVE_TURNS, "Td"], status=1).stderr
    assert "Td was discarded on turn 1" in refused and "fix 1 CARD -" in refused
    record(["fix 1 Th -", "Td Kd"])
    assert codes(round_in().position.discards) == "7c Th Kh 8h 6s Qh Kd"


@pytest.mark.parametrize(
    ("slip", "offer"),
    [
        ("7c", "fix upcard CARD"),
        ("As", "fix hand CARD 2s 3s"),
        ("5d", "fix 5 CARD Qh"),
        ("Qh", "fix 5 5d CARD"),
        ("4c 5h", "fix 5 CARD Qh"),
    ],
)
def test_each_kind_of_clash_offers_its_own_fix(record, slip, offer):
    assert offer in record([*FIVE_TURNS, slip], status=1).stderr


def test_show_lists_the_turns(record):
    shown = record([*FIVE_TURNS, "joker", "?", "8c Kd # at last", "show"]).stdout
    listed = [line.split(maxsplit=1) for line in shown[shown.index("Deal") :].splitlines()]
    assert listed == [
        ["Deal", f"{HAND}, upcard 7c"],
        *(["1", "Td -"], ["2", "Kh -"], ["3", "8h -"], ["4", "6s -"], ["5", "5d Qh"]),
        ["6", "joker ? -"],
        ["7", "8c Kd  # at last"],
    ]


def test_a_fix_that_breaks_a_later_turn_says_which_and_loses_nothing(record, round_in):
    record([*FIVE_TURNS, "4c 5d"])
    before = GAME.read_bytes()
    refused = record(["fix 5 5h Qh"], status=1).stderr
    assert "turn 6 illegal" in refused and GAME.read_bytes() == before
    record([refused.partition("type: ")[2].splitlines()[0]])
    assert codes(round_in().position.discards[-2:]) == "Qh 5h"


@pytest.mark.parametrize(
    ("fix", "gone"),
    [
        ("fix 1 Th", "7c Th Kh 8h 6s Qh"),
        ("fix 2 none", "7c Td 8h 6s Qh"),
        ("fix 2 Ks Kh -", "7c Td Ks Kh 8h 6s Qh"),
        ("fix 5 4d Kd; 5 5d Qh", "7c Td Kh 8h 6s Kd Qh"),
        ("fix 1 take 7c discard Kd", "Kd Kh 8h 6s Qh"),
        ("fix 3 ?", "7c Td Kh 6s Qh"),
        ("FIX turn 1: 9♥ -; upcard 2d", "2d 9h Kh 8h 6s Qh"),
        ("fix 5 5d Kd", "7c Td Kh 8h 6s Kd"),
    ],
)
def test_the_kinds_of_fix(record, round_in, fix, gone):
    record([*FIVE_TURNS, fix])
    assert codes(round_in().position.discards) == gone


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fix", "names a turn"),
        ("fix 9 2d -", "no turn 9"),
        ("fix 1 hello", "not a move"),
        ("fix 1 2d Ks", "Ks is not in the hand"),
        ("fix 1 knock", "a draw, then a discard"),
        ("fix hand As 2s", "2 cards"),
        ("fix score 200-0", "already"),
        ("undo 9", "only 4"),
    ],
)
def test_a_bad_fix_or_undo_changes_nothing(record, round_in, line, cause):
    assert cause in record([*FIVE_TURNS, line], status=1).stderr
    assert codes(round_in().position.discards) == "7c Td Kh 8h 6s Qh"


def test_a_fix_may_bring_a_note(record, round_in):
    record([*FIVE_TURNS, "fix 1 Th - # Misread"])
    assert round_in().notes == {1: "Misread"}


def test_the_starting_score_can_be_mended(record, round_in):
    record([*FIVE_TURNS, "fix score 20-30"])
    assert round_in().deal.score == Score(20, 30)


def test_undo_counts_lines_and_takes_a_fix_back_too(record, round_in):
    record([*FIVE_TURNS, "4c -", "fix 1 Th -", "undo 3"])
    assert codes(round_in().position.discards) == "7c Td Kh 8h 6s"


def test_undo_goes_on_into_an_earlier_sitting(record, round_in):
    record(FIVE_TURNS)
    record(["undo", "Kd"])
    assert codes(round_in().position.discards[-2:]) == "6s Kd"


def test_a_fix_changes_its_own_line_alone_and_keeps_the_note(record):
    own = "Tuesday's game\r\n# on the train\r\nHand: ♠A23 ♥7Q ♦7K ♣9TJ\r\nupcard 7c\r\n"
    GAME.write_bytes(f"{own}1. +Td -Td # hm\r\n# tea\r\n2. Kh -\r\n".encode("utf-16"))
    record(["fix 1 Th -"])
    assert GAME.read_bytes() == f"{own}draw Th discard Th  # hm\r\n# tea\r\n2. Kh -\r\n".encode("utf-16")


def test_a_comment_beside_the_deal_outlasts_its_fix(record):
    GAME.write_text(f"Hand: {HAND}  # a good start\nUpcard: 7c\n")
    record([f"fix hand {HAND.replace('Qh', 'Qd')}"])
    assert GAME.read_text() == f"Hand: {HAND.replace('Qh', 'Qd')}\n# a good start\nUpcard: 7c\n"


def test_a_table_of_turns_can_be_mended_and_continued(record, round_in):
    GAME.write_text(f"{DEAL}| Draw | Discard | Notes |\n|--|--|--|\n| Td | Td |\n| Kh | Kh |\n| 5d | Qh | hm |\n")
    record(["fix 2 Ks -", "8h -"])
    assert (codes(round_in().position.discards), round_in().notes) == ("7c Td Ks Qh 8h", {3: "hm"})
    assert "| Td | Td |" in GAME.read_text()


@pytest.mark.parametrize("name", [b"\xfb\xfc\x8b\xb4", b"\xee\xe0\x8b\xb4", b"\x8eR\xfa\xb1", b"\x8eR\x93c"])
def test_shift_jis_is_continued_in_either_spelling_of_its_kanji(record, replayed, name):
    GAME.write_bytes(own := b"Player: " + name + b"\n" + DEAL.encode())
    record(["5d Qh # 髙い"])
    assert GAME.read_bytes() == own + b"draw 5d discard Qh  # " + "髙い\n".encode("cp932")
    assert replayed(GAME)[0].player == name.decode("cp932")


def test_a_round_is_joined_late(record, round_in, cli):
    record([f"Holding: {HELD}", "Gone: Ks 9h", "Stock: 25", "Jokers drawn: 1", "9d Ah gin", "7"])
    round = round_in()
    assert (round.position.stock, round.position.jokers_drawn, round.points) == (24, 1, Score(32, 0))
    assert GAME.read_text().startswith("Format: 2\n") and cli("check", GAME).stderr == ""


def test_a_forgotten_upcard(record, round_in):
    record([HAND, "?", "5d Qh"])
    assert (round_in().position.stock, round_in().position.forgotten) == (42, 1)


@pytest.mark.parametrize(("answer", "rounds", "stock"), [(["y"], 1, 36), (["n", "5s"], 2, 43), (["Upcard: 5s"], 2, 43)])
def test_a_hand_in_the_middle_of_a_round_asks_what_was_meant(record, replayed, answer, rounds, stock):
    asked = record([*FIVE_TURNS, "Hand: As 2s 3s 7h 7d 9c Tc Jc 4c 4d", *answer]).stderr
    (match,) = replayed(GAME)
    assert "Did you mean 'Holding:'" in asked
    assert (len(match.rounds), match.rounds[-1].position.stock) == (rounds, stock)


def test_until_that_is_answered_no_turn_is_taken(record, round_in):
    refused = record([*FIVE_TURNS, "Hand: As 2s 3s 7h 7d 9c Tc Jc 4c 4d", "8d", "8d -"], status=1).stderr
    assert "answer y if" in refused and round_in().turn == 6


def test_a_hand_that_stays_short_is_reported(record):
    assert "has 5 cards" in record(["Hand: As 2s 3s", "7h 7d"], status=1).stderr


def test_one_key_accepts_the_coachs_advice(record, round_in):
    shown = record([f"{HAND} 7c", "y", "y", "5d", "y", "4s", "y"], command="coach").stdout
    assert round_in().ending == "gin" and all(choice.assisted for choice in round_in().choices)
    # The hand is then three melds and 5♦, so only a card that extends a meld gives gin.
    assert "Gin with       4♠ 7♠ 8♣ Q♣" in shown


def test_record_takes_no_advice(record):
    assert "not a move" in record([f"{HAND} 7c", "y"], status=1).stderr


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL])
def test_lines_are_saved_although_nobody_reads_the_answers(record, round_in, monkeypatch, code):
    def closed(*_):
        raise OSError(code, "closed")

    monkeypatch.setattr(Run, "show", closed)
    GAME.write_text(DEAL)
    record(FIVE_TURNS[1:])
    assert round_in().turn == 6


def test_piped_rounds_are_each_replayed_no_more_often_in_a_long_log(record, monkeypatch):
    replays, real = [], Replay.add
    monkeypatch.setattr(Replay, "add", lambda *given: replays.append(1) or real(*given))

    def work(rounds):
        GAME.unlink(missing_ok=True)
        replays.clear()
        record("".join(f"Round {number}\n{DEAL}7c Kd\n5d Qh knock\n" for number in range(1, rounds + 1)))
        return len(replays)

    assert work(30) == 10 * work(3)


def test_a_fix_that_claims_gin_must_be_gin(record):
    record(["4h 5h 6h 9s 9d Jc Qc Kc 2d 8s 7c", "9h 8s"])
    before = GAME.read_bytes()
    assert "this is not gin" in record(["fix 1 9h 8s gin"], status=1).stderr
    assert GAME.read_bytes() == before


def test_a_fix_that_would_lose_a_tables_own_column_is_refused(record):
    GAME.write_text(own := f"{DEAL}| Draw | Discard | Mood |\n|--|--|--|\n| Td | Td | glum |\n| Kh | Kh | fine |\n")
    assert "column that would be lost" in record(["fix 1 Th -"], status=1).stderr
    assert GAME.read_text() == own
