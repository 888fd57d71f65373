"""The requests of Follow, checked against the saved log as the commands read it."""

import errno
import os
import time
from pathlib import Path

import pytest

from ginreplay import read_log
from ginreplay.storage import data_folder
from ginreplay.store import saved_games
from ginreplay.store.locks import held
from tests.app.steps import HAND, Screen, restarted, win_by_39


def test_a_throw_back_is_one_tap_and_a_swap_two(follow):
    follow.tap("Td Ks joker 3c ? 9c 8s")
    assert follow.turns == [
        "draw Td discard Td",
        "draw Ks discard Ks",
        "draw joker",
        "draw 3c discard 3c",
        "? -",
        "draw 9c discard 8s",
    ]
    assert follow.table["cards"]["stock"] == 43 - 6
    assert follow.table["cards"]["knocks"] == [{"card": None, "gin": False}]


@pytest.mark.parametrize("next_card", ["Td", "joker", "?"])
@pytest.mark.parametrize("taps", ["9h 8s 7h", "9h 8s 7h 2d"])
def test_the_next_card_never_passes_up_gin(follow, taps, next_card):
    follow.tap(taps)
    before = follow.path.read_bytes()
    go_gin, play_on = follow.attempt("tap", card=next_card)["offers"]
    assert follow.path.read_bytes() == before
    follow.do(**play_on["step"])
    assert follow.table["due"] != "count"
    follow.do("undo")
    follow.do(**go_gin["step"])
    follow.do("count", count=14)
    assert follow.table["score"] == [39, 0]


def test_the_upcard_just_taken_is_not_thrown_back(follow):
    follow.tap("9h")
    assert "upcard just taken" in follow.attempt("tap", card="Td")["message"]
    assert follow.turns == ["take 9h"]


def test_undo_takes_back_one_tap_and_after_a_restart_one_step(follow):
    follow.tap("Td Ks")
    follow.do("undo")
    assert follow.turns == ["draw Td"]
    follow.tap("Ks")
    follow = restarted(follow)
    follow.do("undo")
    assert follow.turns == ["draw Td discard Td"]


def test_joining_late_at_a_score_under_three_jokers(new):
    new.do("rules", preset="three-jokers")
    new.do("score", score=[90, 85])
    assert "stock" in new.attempt("restate", hand=HAND)["message"]
    new.do("restate", hand=HAND, gone=["Ks"], stock=25, jokers_drawn=1)
    new.tap("9h")
    [match] = read_log(new.path)
    position = match.rounds[0].position
    assert (match.rules.name, position.score, position.stock, position.jokers_drawn) == (
        "three-jokers",
        (90, 85),
        24,
        1,
    )


def test_catching_up_takes_the_new_hand_and_a_joker_that_was_missed(follow):
    follow.tap("Td 8s")
    follow.do("restate", hand=[*HAND[:9], "Ac"], stock=35, jokers_drawn=1)
    cards = follow.table["cards"]
    assert (cards["jokers_drawn"], sorted(cards["gone"]), follow.table["rounds"]) == (1, ["8s", "9h", "Td"], 1)
    follow.tap("joker")
    assert follow.table["score"] == [0, 9 + 9 + 2 + 1]


def test_the_starting_score_can_be_set_after_the_deal_and_brings_winning_chances(follow, ask):
    follow.tap("9h")
    follow.do("score", score=[100, 100])
    advice = ask("advice/move", **follow.about)
    assert advice["measure"] == "Chance to win the match"
    figures = [option["figure"] for option in advice["options"]]
    assert all(figure.endswith("%") for figure in figures)
    chances = [float(figure.strip("<>%")) for figure in figures]
    assert chances == sorted(chances, reverse=True)
    assert advice["worth"] == f"{figures[0]} to win"


def test_advice_is_hints_and_marks_only_the_turns_that_had_it(follow, ask, cli_json):
    follow.tap("9h 8s Td")
    advice = ask("advice/move", **follow.about)
    assert advice["answer"] == cli_json("hint", *advice["position"].split(), "--jobs", 1)["answer"]
    gins = [card for card, lit in ask("advice/keepers", **follow.about)["draws"].items() if lit == "gin-out"]
    assert sorted(gins) == ["3h", "7h", "9c", "Tc"]
    follow.do("advice", on=True)
    follow.do("advice", on=False)
    follow.tap("Ks Ks")
    follow.do("advice", on=True)
    follow.tap("Kd")
    assert ["assisted" in turn for turn in follow.turns] == [False, True, False, True]


def test_a_stale_tab_gets_no_advice_and_makes_no_move(follow, ask, refused):
    other = Screen(ask, follow.name, follow.state)
    follow.tap("Td")
    assert "another tab" in refused("advice/move", **other.about)["message"]
    assert "another tab" in other.attempt("tap", card="Ks")["message"]
    assert (other.table, other.turns) == (follow.table, ["draw Td"])


def test_a_game_that_a_terminal_holds_is_shown_but_not_changed(follow, ask):
    with held(follow.path):
        assert ask("follow/open")["table"] == follow.table
        assert "terminal" in follow.attempt("tap", card="Td")["message"]
    follow.tap("Ks")
    assert follow.turns == ["draw Ks"]


def test_a_failed_save_is_told_and_not_confirmed(follow, refused, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full)
        failure = refused("follow/act", **follow.about, step={"do": "tap", "card": "Td"})
    assert (failure["kind"], failure["message"]) == ("unsaved", "that was not saved: No space left on device")
    follow.tap("Ks")
    assert follow.turns == ["draw Ks"]


def test_a_game_goes_on_at_the_terminal_and_back(follow, ask, cli):
    follow.tap("Td")
    cli("record", "--save", follow.path, input="8s\nKs -\n")
    follow.state = ask("follow/open", **follow.about)
    assert "gone on" in follow.state["notice"]["message"]
    follow.tap("3c")
    assert follow.turns == ["draw Td discard 8s", "draw Ks discard Ks", "draw 3c"]


@pytest.mark.parametrize(
    "step", [{"do": "hand", "cards": ["Td", "Td"]}, {"do": "knock"}, {"do": "undo"}, {"do": "count", "count": 3}]
)
def test_a_step_before_the_deal_is_refused_and_saves_nothing(new, step):
    assert new.attempt(**step)["refused"]
    assert not saved_games()


def test_a_half_entered_deal_belongs_to_its_game(new, ask):
    new.do("rules", preset="three-jokers")
    new.do("score", score=[20, 30])
    new.tap("4h 5h As joker ? As 6h")
    assert (new.state["draft"], saved_games()) == (HAND[:3], [])
    assert ask("follow/open")["draft"] == HAND[:3]
    other = ask("follow/open", game="new")
    assert (other["draft"], other["rules"], other["table"]["score"]) == ([], None, [0, 0])
    again = restarted(new)
    again.tap(" ".join([*HAND[3:], "9h"]))
    deal = read_log(again.path)[0].rounds[0].deal
    assert ([card.code for card in deal.hand], deal.stock, deal.score) == (HAND, 44, (20, 30))


@pytest.mark.parametrize("restart", [False, True])
def test_a_first_deal_that_is_undone_keeps_its_hand_rules_and_score(new, restart):
    new.do("rules", preset="three-jokers")
    new.do("score", score=[20, 30])
    new.do("hand", cards=HAND)
    new.tap("9c")
    screen = restarted(new) if restart else new
    screen.do("undo")
    assert (screen.state["draft"], screen.table["score"], saved_games()) == (HAND, [20, 30], [])
    screen.do("score", score=[0, 0])
    screen.tap("9h")
    deal = read_log(screen.path)[0].rounds[0].deal
    assert (deal.upcard.code, deal.stock, deal.score) == ("9h", 44, (0, 0))


def test_a_deal_that_is_undone_leaves_no_score_to_the_next_match(follow, ask):
    win_by_39(follow)
    follow.tap(" ".join([*HAND, "9h"]))
    follow.do("undo")
    other = Screen(ask, follow.name, ask("follow/open", game="new"))
    assert (other.state["draft"], other.table["score"]) == ([], [0, 0])
    other.tap(" ".join([*HAND, "9h"]))
    assert read_log(other.path)[0].rounds[0].deal.score == (0, 0)
    assert restarted(follow).state["draft"] == HAND


def test_a_first_deal_that_is_sent_twice_makes_one_game(new, ask):
    new.do("hand", cards=HAND)
    Screen(ask, new.name, new.state).tap("9h")
    assert "did not count" in new.attempt("tap", card="9h")["message"]
    assert (saved_games(), new.turns, new.table["due"]) == ([new.path], [], "draw")


def test_a_score_set_after_leaving_a_round_is_the_next_rounds(follow):
    follow.tap("Td")
    before = follow.path.read_bytes()
    follow.do("hand", cards=[])
    follow.do("score", score=[30, 12])
    follow.do("undo")
    assert (follow.path.read_bytes(), follow.state["draft"], follow.table["score"]) == (before, None, [0, 0])
    follow.do("hand", cards=[])
    assert "already won" in follow.attempt("score", score=[130, 12])["message"]
    follow.do("score", score=[30, 12])
    follow.tap(" ".join([*HAND, "9h"]))
    assert [round.deal.score for round in read_log(follow.path)[0].rounds] == [(0, 0), (30, 12)]


def test_advice_on_the_upcard_marks_its_turn_after_a_restart(follow):
    follow.do("advice", on=True)
    follow = restarted(follow)
    follow.do("advice", on=False)
    follow = restarted(follow)
    follow.tap("9h 8s Td")
    assert follow.turns == ["take 9h discard 8s assisted", "draw Td"]


def test_a_game_that_was_never_dealt_leaves_no_file_after_a_day(follow, ask):
    abandoned, in_other_tab, newest = (Screen(ask, "follow/act", ask("follow/open", game="new")) for _ in range(3))
    follow.do("advice", on=True)
    abandoned.tap("As")
    for file in (data_folder() / "pending").iterdir():
        os.utime(file, (time.time() - 25 * 3600,) * 2)
    in_other_tab.tap("2s")
    newest.tap("3s")
    assert len(list((data_folder() / "pending").iterdir())) == 3
    assert ask("follow/open", game=follow.table["game"])["advice_on"]
    assert ask("follow/open", game=in_other_tab.table["game"])["draft"] == ["2s"]
