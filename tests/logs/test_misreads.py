"""Whatever could change the game is understood or reported, never skipped."""

import csv
import random
from pathlib import Path

import pytest

from ginreplay.logs import LogError, parse_score

DATA = Path(__file__).parent.parent / "data"
SAMPLES = list(csv.DictReader((DATA / "misread.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))
CAUSES = {
    "match-already-over.txt": "already won",
    "turns-behind-hashes.txt": "# starts a comment",
    "turns-newest-first.txt": "go backwards, from 3 to 2",
    "turns-missing.txt": "skip from 2 to 7",
}
HAND = "4h 5h 6h 9s 9d Jc Qc Kc 2d 8s"
DEAL = f"Hand: {HAND}\nUpcard: 9h\n"
TURNS = "9h 8s\nTd -\n7h 2d gin\n"
GAME = f"{DEAL}{TURNS}Joker deadwood: 17\n"
TABLE = f"1,{HAND},9h,9h,8s,{{0}},\n1,,,Td,Td,{{1}},\n1,,,7h,2d,{{2}},17\n"


@pytest.mark.parametrize("row", SAMPLES, ids=lambda row: row["file"])
def test_the_samples(row, replayed):
    log = replayed.files(DATA / "misread" / row["file"])
    if row["must"] == "tell":
        assert CAUSES[row["file"]] in log.problems[0].message
    elif row["must"] == "read" or not log.problems:
        assert (log.problems, log.games) == ([], replayed.files(DATA / "misread" / row["right"]).games)
    assert all(problem.line for problem in log.problems)


@pytest.mark.parametrize(
    "turns",
    [
        "take 9h discard 8s?\ndraw Td discard Td??\ndraw 7h!? discard 2d gin!!",
        "9h 8s ?!\nTd -?\n7h 2d? gin?!",
        "9h 8s, Td -; 7h 2d gin",
        "keep 9h, discard 8s\nI'll draw Td but throw it back\ndrew 7h and kept it, threw 2d away to go gin",
        "9h 8s\ndraw Td, discard it again\ndraw 7h, discard 2d, it is gin",
        "9h 8s\nTd -\ndraw 7h discard 2d gin it",
        "9h 8s\nTd -\ndraw 7h discard 2d knock for gin",
        "take the upcard: 9h, discard 8s\nStock: Td, Discard: Td\ndraw 7h, discard 2d for gin",
        "Turn #1: 9h 8s\nTurn 2\ndraw Td\ndiscard it\nTurn 3\n7h 2d gin",
        "1. take 9h\n2. discard 8s\n3. draw Td\n4. discard Td\n5. 7h 2d\n6. gin",
        "Will takes the upcard\nWill discards 8s\nWill drew Td and threw it back\n7h 2d\nWill goes gin",
        "| # | Discard | Draw | Result |\n|:-|-|-|-|\n| 1 | 8s | 9h | |\n| 2 | - | Td | |\n| 3 | 2d | 7h | Gin! |",
        "Turn\tDrew\tThrew\n1\t9h\t8s\n2\tTd\tTd\n3\t7h\t2d gin",
        "take\t9h\tdiscard\t8s\nDraw: | Td | Discard: | Td\n7h 2d gin  # a|draw|discard",
        "Stock: 43\n9h 8s\nTd - (Stock: 42)\nHolding: 4h 5h 6h 9s 9d 9h Jc Qc Kc 2d\n7h 2d gin",
    ],
)
def test_turns_that_are_read(turns, replayed):
    log = replayed.text(f"{DEAL}{turns}\nOpponent's deadwood: 17")
    assert (log.problems, log.moves, log.scores) == ([], replayed.text(GAME).moves, [(42, 0)])


@pytest.mark.parametrize(
    ("upcard", "turn", "meant"),
    [
        ("9h (taken)", "8s\n2. Td -", "9h 8s\nTd -"),
        ("9h (taken)", "discard 8s\n2. Td -", "9h 8s\nTd -"),
        ("9h - took it", "take 9h discard 8s", "9h 8s"),
        ("9h (not taken)", "Td -", "Td -"),
        ("♥9 パス", "Td -", "Td -"),
    ],
)
def test_the_upcard_may_say_what_became_of_it(upcard, turn, meant, replayed):
    log = replayed.text(f"Hand: {HAND}\nUpcard: {upcard}\n{turn}")
    assert (log.problems, log.games) == ([], replayed.text(DEAL + meant).games)


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        ("Td - (going to knock)", "'going'"),
        ("Td -, have a knock", "'have'"),
        ("Td - (knock?)", "question mark"),
        ("Td -\nalmost knocked", "'almost'"),
        ("Td -\nstupidly knocked", "not the player's name"),
        ("Td -\nCoach: knock", "not the player's name"),
        ("Td - and go out", "'go'"),
        ("draw Td\nwill discard 2d", "'will'"),
        ("draw Td keeping 2d", "the card kept"),
        ("Td 2d (7h Qc)", "in brackets"),
        ("draw Td discard 2d 7h", "7h is neither drawn nor discarded"),
        ("Td - ?", "must be known"),
        ("second joker", "the first joker that is written down"),
        ("Td - 7h 2d 3c Qc", "several turns"),
        ("2. Td - 3. 7h 2d", "several turns"),
        ("7h 2d Td -", "its own line"),
        ("4h 5h 6h 9s 9d 9h Jc Qc Kc 2d", "the hand written out again"),
        ("Td - -> 4h 5h 6h 9s 9d 9h Jc Qc Kc 2d", "the hand written out again"),
        ("Hand: 4h 5h 6h 9s 9d 9h Jc Qc Kc 2d\nTd -", "the hand written out again"),
        ("Hand: 4h 5h 6h 9s 9d 9h Jc Qc Kc 2d\nUpcard: 3c\nTd -", "written out again"),
        ("| Draw | Discard | Then |\n|-|-|-|\n| Td | Td | knock |", "'Then' is not used"),
        ("2. Td -\n4. 3c -", "skip from 2 to 4"),
        ("**#2** Td -", "# starts a comment"),
        ("# 2. draw Td", "# starts a comment"),
        ("5. Td -", "start at 5"),
        ("Turn 2\nTd -\nTurn 1\n3c -", "backwards"),
    ],
)
def test_turns_that_are_reported(turns, cause, replayed):
    [problem] = replayed.text(f"{DEAL}9h 8s\n{turns}").problems
    assert cause in f"{problem.message} {problem.mend}"
    assert problem.line > 3


def test_an_upcard_that_was_passed_is_not_then_taken(replayed):
    assert "declined" in replayed.text(f"{DEAL}pass\n9h 8s").errors[0].message


@pytest.mark.parametrize(
    "turns",
    [
        "1. Td -\n2. joker\n3. 3c -",
        "1. Td -\n2. joker\n2. 3c -",
        "1. joker (first)\n1. 3c -\n2. joker again",
        "0. Td -\n1. 3c -",
        "1. Td 3c 4s -\n4. 5s -",
        "1. Td -\n3c -\n3. 4s -",
        f"1. Td -\nHolding: {HAND}\nStock: 30\n14. 3c -",
        f"1. Td -\n2. joker\njoker\nRound 2\n{DEAL}3. Td -",
    ],
)
def test_turn_numbers_that_fit_draw_no_warning(turns, replayed):
    assert replayed.text(DEAL + turns).problems == []


@pytest.mark.parametrize("name", ["Jo", "JK", "Jo Smith", "Wild", "JD", "As", "Drew", "Gin", "ババ"])
@pytest.mark.parametrize("sentence", ["{} drew 3d and discarded 8s", "{}: 3d 8s", "1. Then {} draws 3d, discards 8s"])
def test_the_players_name_wins_at_the_start_of_a_sentence(name, sentence, replayed):
    log = replayed.text(f"Player: {name}\n{DEAL}{sentence.format(name.split()[0])}\njoker\nJd -")
    assert (log.problems, log.moves) == ([], replayed.text(f"{DEAL}3d 8s\njoker\nJd -").moves)


@pytest.mark.parametrize(
    "text",
    [
        "Opponent 90 - You 10",
        "CPU 90, me 10",
        "90 (joker) - 10 (Mika)",
        "Joker's 90, Aki 10",
        "Bob 90 - Mika 10",
        "my opponent 90, me 10",
        "90-10 (opp-you)",
        "10-90 Joker",
        "相手90点-自分10点",
        "10 to 90",
        "🤖 90 - 🙂 10",
        "10 🙂 90 🤖",
        "🎉 10-90 🎉",
        "10 🆚 90",
        "🤖 CPU 90 - 🙂 me 10",
    ],
)
def test_the_sides_of_a_score_go_by_their_names(text, replayed):
    assert parse_score(text, "Mika") == (10, 90)
    log = replayed.text(f"Player: Mika\nScore: {text}\n{DEAL}")
    assert (log.problems, log.rounds[0].deal.score) == ([], (10, 90))


@pytest.mark.parametrize(
    "text",
    ["down 90-10", "Bob 90 - Ann 10", "90-10 Joker", "40/100", "30 of 101", "me 9, you 1", "🐱 90 - 🐶 10", "90-9x"],
)
def test_a_score_with_other_words_is_reported(text, replayed):
    with pytest.raises(LogError, match="whose points"):
        parse_score(text)
    message = replayed.text(f"Score: {text}\n{DEAL}").warnings[0].message
    assert "whose points" in message and text.lower() in message


@pytest.mark.parametrize(
    "heading",
    [
        "Player: Mika, Rules: three-jokers, Score: 5-9",
        "Score: 5-9 Rules: three-jokers | Player: Mika",
        "**Player:** Mika **Rules:** three-jokers\nRound 1 (score: Joker 9 - Mika 5)",
        "名前：Mika　ルール：three-jokers\nRound 1, score 5-9  # Player: Bob",
    ],
)
def test_several_labels_on_one_line(heading, replayed):
    log = replayed.text(f"{heading}\n{GAME}")
    assert (log.problems, log.games) == (
        [],
        replayed.text(f"Player: Mika\nRules: three-jokers\nScore: 5-9\n{GAME}").games,
    )


@pytest.mark.parametrize(
    ("heading", "cause"),
    [
        ("Player: Mika (three-jokers)", "a part of the name"),
        ("Player: Mika Rules: three-jockers", "a part of the name"),
        ("Player: Mika, round 2", "a part of the name"),
        ("Date: 2026-11-03 10:30 three-jokers", "a part of the date"),
        ("Round 5 (95-90)", "after the round's number"),
        ("Final score: 42-0", "no round comes before"),
        ("Rules: points_to_win=50\nScore: 3-50", "already won"),
    ],
)
def test_a_heading_that_hides_something_is_reported(heading, cause, replayed):
    [warning] = replayed.text(f"{heading}\n{GAME}").problems
    assert cause in warning.message


@pytest.mark.parametrize(
    ("between", "causes"),
    [("Round 2", ["backwards"]), ("Round 6", ["skip from 3 to 6"]), ("Round 4", []), ("Score: 42-0\nRound 6", [])],
)
def test_round_numbers_that_go_backwards_or_skip(between, causes, replayed):
    problems = replayed.text(f"Round 3\n{GAME}{between}\n{GAME}").problems
    assert [cause in problem.message for cause, problem in zip(causes, problems, strict=True)] == [True] * len(causes)


def test_a_start_that_has_already_won_names_no_winner(replayed):
    assert replayed.text(f"Score: 95-101\n{GAME}").scores == [None]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Result,Opponent deadwood", ("", "", "gin")),
        ("Outcome,Count", ("gin", "gin", "gin")),
        ("Ending,Joker count", ("Knock", "", "")),
        ("Gin/Knock,Opp. deadwood", ("", "", "knock")),
        ("結果,相手のデッドウッド", ("", "", "ジン")),
    ],
)
def test_common_headings_for_the_ending_and_the_count(headings, cells, replayed):
    log = replayed.text(f"round,hand,upcard,draw,discard,{headings}\n{TABLE.format(*cells)}")
    assert (log.problems, log.games) == ([], replayed.text(GAME).games)


def test_one_warning_names_the_columns_that_are_not_used(replayed):
    header = "round,hand,upcard,draw,discard,knock,joker_deadwood,Mood,Score (opp-you),stock\n"
    [warning] = replayed.text(header + TABLE.format("", "", "gin")).problems
    assert (warning.line, warning.message[:59]) == (1, "the columns 'Mood', 'Score (opp-you)', 'stock' are not used")


@pytest.mark.parametrize(
    ("headings", "cell", "cause"),
    [("result", "won", "'won' is not used"), ("result", "joker", "'joker' is not used"), ("", "gin", "has no column")],
)
def test_an_ending_that_is_not_read_is_reported(headings, cell, cause, replayed):
    table = TABLE.format("", "", cell).replace(",17", ",")
    [warning] = replayed.text(f"round,hand,upcard,draw,discard,{headings}\n{table}").problems
    assert (warning.line, cause in warning.message) == (4, True)


def test_the_turn_column_is_checked(replayed):
    table = f"turn,hand,upcard,draw,discard\n1,{HAND},9h,Td,Td\n3,,,3c,3c\n"
    assert "skip from 1 to 3" in replayed.text(table).warnings[0].message


MEANING = """not no never don't didn't can't cannot won't will would could should might maybe almost nearly if unless
    until instead except without rather keep keeps kept keeping hold holding held have had want wanted need hope hoping
    wait waiting going aiming for to with out again later next before after last either or undo oops wrong opponent
    gone ない 残す キープ 予定 待ち 相手"""
LEGAL = [
    f"Player: Mika\nScore: 10-90\nRound 1\n{DEAL}take 9h discard 8s\ndraw Td discard Td\ndraw 7h discard 2d gin\n"
    "Joker deadwood: 17",
    f"Rules: three-jokers\n{DEAL}9h 8s\njoker\nKh 8c 6s -\n? -\nTd - knock",
    f"{DEAL}Aki takes the 9h.\nAki discards the 8s.\nAki drew Td and threw it back\nAki knocked",
    f"{DEAL}9h 8s\ndraw 3c\ndiscard Qc\n5dを引いて 2dを捨てる\ndraw 4s",
    f"Holding: {HAND}\nGone: Ks 9h\nStock: 25\nJokers drawn: 1\n1. 9c 8s\n2. joker",
    f"round,hand,upcard,draw,discard,knock,joker_deadwood,start_score\n{TABLE.format('', '', 'gin')}".replace(
        "8s,,\n", "8s,,,10-90\n"
    ),
]


@pytest.mark.parametrize("text", LEGAL, ids=range(len(LEGAL)))
def test_one_word_of_meaning_anywhere_gives_the_same_game_or_a_located_message(text, replayed):
    meant = replayed.text(text)
    assert meant.problems == []
    edges = [at for at in range(len(text) + 1) if text[at - 1 : at] in " ,\n" or text[at : at + 1] in " ,\n"]
    chance = random.Random(text)
    for at in edges:
        for word in chance.sample(MEANING.split(), 8):
            form = chance.choice([" {} ", " {} ", " ({}) ", "\n{}\n"] if "," not in text else [" {} "])
            changed = text[:at] + form.format(word) + text[at:]
            log = replayed.text(changed)
            same = (log.moves, log.scores) == (meant.moves, meant.scores)
            assert same or any(problem.line for problem in log.problems), changed
