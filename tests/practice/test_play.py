import os
from pathlib import Path

import pytest

from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import DRAW, Move
from ginreplay.game.rules import Rules
from ginreplay.logs import LogError, RulesChoice
from ginreplay.practice.actions import PlayMove
from ginreplay.practice.play import Play
from ginreplay.practice.saved import resume_play
from ginreplay.store import saved_games

ANY = RulesChoice()


def throw_back(play):
    position = play.round.position
    play.apply(PlayMove.of(DRAW if position.upcard else Move("discard", position.hand[-1])))


def left_after(moves, seed=7, rules=None):
    with Play.start(rules or Rules(), seed) as play:
        for _ in range(moves):
            throw_back(play)
        return play


def test_a_match_resumes_with_the_same_stock():
    left = left_after(2)
    with resume_play(ANY) as play:
        assert (play.path, play.round.position) == (left.path, left.round.position)
        while not play.round.over:
            throw_back(play)
    whole = Dealer(Rules(), 7, 1).deal()
    while not whole.over:
        Dealer(Rules(), 7, 1).play(whole, DRAW if whole.position.upcard else Move("discard", whole.position.hand[-1]))
    assert play.round.position.discards == whole.position.discards


def test_only_a_match_that_fits_the_options_resumes(cli):
    three = left_after(1, seed=1, rules=Rules.preset("three-jokers"))
    two = left_after(1, seed=2)
    cli("record", input="As 2s 3s 7h 7d 9c Tc Jc Kd Qh 7c\n")
    for choice, seed, left in [(ANY, None, two), (ANY, 1, three), (RulesChoice(three.match.rules), None, three)]:
        with resume_play(choice, seed) as play:
            assert play.path == left.path
    assert resume_play(ANY, seed=3) is None


def test_a_dead_link_among_the_saved_games_is_passed_over():
    left = left_after(1)
    try:
        (left.path.parent / "zz.txt").symlink_to("nowhere")
    except OSError:
        pytest.skip("this user may not make links")
    with resume_play(ANY) as play:
        assert play.path == left.path


def test_a_finished_match_does_not_resume():
    with Play.start(Rules(points_to_win=1), 7) as play:
        while not play.round.over:
            throw_back(play)
    assert play.match.winner == "joker"
    assert resume_play(ANY) is None


def test_two_at_once_have_a_file_each():
    with Play.start(Rules(), 7) as first, Play.start(Rules(), 7) as second:
        assert resume_play(ANY) is None
        assert {first.path, second.path} == set(saved_games()) == set(first.path.parent.iterdir())
        assert first.path != second.path


def test_a_note_added_to_the_file_is_kept(replayed):
    path = left_after(2).path
    path.write_text(noted := path.read_text() + "# tired\n")
    with resume_play(ANY) as play:
        throw_back(play)
    assert path.read_text().startswith(noted)
    assert replayed(path)[0].rounds[0].turn == 3


def test_a_file_cut_short_draws_the_same_card_again():
    path = left_after(2).path
    whole = path.read_text()
    path.write_text(whole[: whole.rindex("draw")])
    resume_play(ANY).close()
    assert path.read_text() == whole


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("Seed: 7", "Seed: 8", "no longer fits"), ("draw", "drow", "line 8")]
)
def test_a_log_that_was_changed_is_refused_and_left_unlocked(old, new, cause):
    path = left_after(2).path
    whole = path.read_text()
    path.write_text(whole.replace(old, new))
    with pytest.raises(LogError, match=cause) as refusal:
        resume_play(ANY)
    assert "--new" in refusal.value.mend
    path.write_text(whole)
    with resume_play(ANY) as play:
        assert play.path == path


def test_a_folder_that_cannot_be_written_is_named(cli, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("GINREPLAY_DATA", "file")
    message = cli("record", input="As 2s 3s 7h 7d 9c Tc Jc Kd Qh 7c\n", status=1).stderr
    assert message.startswith(str(Path("file/games")))
    assert ("already exists" if os.name == "nt" else "Not a directory") in message
    with pytest.raises(OSError, match=r"play\.txt"):
        Play.start(Rules())


@pytest.mark.parametrize("command", ["play", "drill"])
def test_the_table_needs_a_terminal(cli, command):
    assert "needs a terminal" in cli(command, status=1).stderr
    assert saved_games() == []
