"""The game as the app uses it: opened, acted on and closed."""

import subprocess
import sys
from pathlib import Path

import pytest

from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort, engine_for
from ginreplay.game.cards import Card
from ginreplay.game.moves import DRAW, KNOCK, Move
from ginreplay.game.rules import Rules, Score
from ginreplay.logs import parse_cards
from ginreplay.logs.positions import parse_position
from ginreplay.logs.turn import Turn
from ginreplay.practice import actions, errors
from ginreplay.practice.advice import draws_worth_keeping
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play
from ginreplay.practice.saved import open_game, unfinished
from ginreplay.storage import games_folder
from ginreplay.store.locks import InUseError

GAME = Path("game.txt")
DEAL = actions.NewDeal(hand=parse_cards("As 2s 3s 7h 7d 7c 9c Tc Jc Qh"), upcard=Card("Kd"))


def act(*some, path=GAME):
    with open_game(path) as game:
        game.apply(*some)
        return game


def tap(code, insist=False):
    return actions.Tap(card=Card(code), insist=insist)


def test_undo_works_from_the_file_alone_down_to_the_deal():
    texts = []
    for step in (DEAL, tap("5d"), actions.Discard(card=Card("Qh")), actions.Knock(), actions.Count(count=9), DEAL):
        texts.append(GAME.read_text().strip() if GAME.exists() else None)
        act(step)
    for text in reversed(texts):
        act(actions.Undo())
        assert (GAME.read_text().strip() if GAME.exists() else None) == text
    with pytest.raises(errors.NothingToUndoError):
        act(actions.Undo())


def test_a_reopened_game_can_take_over_the_last_ones_undo():
    act(DEAL, tap("5d"), tap("6h"))
    before = GAME.read_text()
    closed = act(actions.Correct(turns={1: [Turn(drawn=Card("5h"), discard=Card("5h"))]}))
    with open_game(GAME, after=closed) as game:
        game.apply(actions.Undo())
    assert GAME.read_text() == before
    with open_game(GAME, after=closed) as game:  # The file is no longer as that one left it.
        assert game.turns()[1].drawn is Card("5d")


def test_actions_sent_together_are_all_done_or_none():
    act(actions.SetRules(rules=Rules.preset("three-jokers")), actions.StartAt(score=Score(20, 30)), DEAL)
    before = GAME.read_text()
    with pytest.raises(errors.IllegalActionError) as refusal:
        act(tap("5d"), tap("6h"), tap("5d"))
    clash = refusal.value.__cause__
    assert (clash.earlier.turn, clash.card, GAME.read_text()) == (1, Card("5d"), before)
    deal = act().round.deal
    assert (deal.stock, deal.score) == (44, Score(20, 30))


def test_a_tap_never_passes_gin():
    act(DEAL, tap("4s"))
    with pytest.raises(errors.PassesGinError) as guard:
        act(tap("5d"))
    assert guard.value.gin == Move("knock", Card("Qh"))
    act(actions.Discard(card=Card("Qh")))
    with pytest.raises(errors.PassesGinError) as guard:
        act(tap("5d"))
    assert guard.value.gin == KNOCK and act(tap("5d", insist=True)).due == "discard"


def test_advice_marks_its_turn_through_a_reopening_and_an_undo():
    act(DEAL, tap("5d"), actions.SeeAdvice())
    with Game.open(GAME) as game:
        game.apply(tap("6h"), actions.Discard(), tap("Ks"))
        game.helped = True
        game.apply(actions.Discard())
    act(actions.Undo())
    assert [turn.assisted for turn in act(actions.Discard()).turns().values()] == [True, False, True]


def test_advice_before_a_move_marks_it_after_quitting(record):
    act(DEAL, actions.SeeAdvice())
    assert act(tap("5d")).turns()[1].assisted
    GAME.unlink()
    record(["As 2s 3s 7h 7d 7c 9c Tc Jc Qh Kd"], "--depth", "0", command="coach")
    record(["5d -", "6h -"])
    assert [turn.assisted for turn in act().turns().values()] == [True, False]


def test_a_held_or_changed_file_has_its_own_error():
    act(DEAL)
    with Game.open(GAME) as game:
        with pytest.raises(InUseError):
            act(tap("5d"))
        watcher = open_game(GAME, read_only=True)
        with pytest.raises(InUseError):
            watcher.apply(tap("5d"))
        GAME.write_text(GAME.read_text() + "# mine\n")
        with pytest.raises(errors.ChangedError):
            game.apply(tap("5d"))
        assert game.due == "draw" and game.version == watcher.version != open_game(GAME, read_only=True).version


def test_a_correction_in_an_earlier_round_carries_the_score_forward():
    act(DEAL, tap("5d"), actions.Knock(card=Card("Qh")), actions.Count(count=9), DEAL)
    game = act(actions.Correct(turns={1: [Turn(drawn=Card("2d"), discard=Card("Qh"), knock=True)]}, round=0))
    assert game.round.deal.score == Score(7, 0)


def test_a_match_played_here_guards_gin_and_takes_no_undo(at_gin):
    with at_gin() as play:
        gin = play.gin
    with pytest.raises(errors.PassesGinError):
        act(actions.PlayMove.of(Move("discard", gin.card)), path=play.path)
    for action in (actions.Undo(), actions.NextRound(), tap("5d"), actions.Correct(turns={1: []})):
        with pytest.raises(errors.IllegalActionError):
            act(action, path=play.path)
    assert act(actions.PlayMove.of(gin), path=play.path).round.ending == "gin"


def test_the_tutor_holds_a_bad_move_back_until_the_player_insists():
    with Play.start(Rules(), 7) as play:
        play.apply(actions.PlayMove.of(DRAW))
        play.tutor = Reviewer(Effort(depth=0))
        worst = engine_for(Rules()).evaluate(play.round.position, Effort(depth=0)).ranked[-1].move
        with pytest.raises(errors.TutorError) as held:
            play.apply(actions.PlayMove.of(worst))
        assert held.value.decision.fault and play.round.turn == 1
        play.apply(actions.PlayMove.of(worst, insist=True))
        assert play.round.choices[1].move == worst and play.round.choices[1].assisted


def test_the_draws_worth_keeping_are_those_that_the_advice_would_keep():
    position = parse_position("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Kh --discards Kd,Qh")
    keepers = {keeper.card.code: keeper for keeper in draws_worth_keeping(position)}
    assert {code for code, keeper in keepers.items() if keeper.gin} == {"4s", "7s", "8c", "Qc"}
    assert not {"Ks", "Qd", "Th"} & set(keepers)


def test_only_the_latest_followed_game_is_offered_and_only_if_unfinished():
    assert unfinished("follow") is None
    with Game.new("record") as game:
        game.apply(actions.StartAt(score=Score(90, 0)), DEAL)
    Play.start(Rules()).close()
    (games_folder() / "upload.json").write_text('{"format": 1, "rounds": []}')
    assert unfinished("follow") == game.path
    act(tap("4s"), actions.Knock(card=Card("Qh")), actions.Count(count=5), path=game.path)
    assert unfinished("follow") is None


def test_practice_needs_no_terminal_and_a_game_no_engine(root):
    modules = [f"ginreplay.practice.{path.stem}" for path in (root / "ginreplay/practice").glob("[a-z]*.py")]
    code = f"import sys, ginreplay.views.drill, {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "ginreplay.practice.game" in loaded
    assert not {"rich", "typer", "click", "textual", "readline", "numba", "numpy"} & set(loaded)
