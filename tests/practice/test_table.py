"""Textual's pilot at the table, on a screen of 80 by 24."""

import asyncio
import logging
import threading
from contextlib import suppress

import pytest
from textual.worker import WorkerCancelled

from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort, engine_for
from ginreplay.game.moves import DRAW, TAKE
from ginreplay.game.rules import Rules
from ginreplay.logs import replay_text
from ginreplay.practice.drill import Drill, mistakes
from ginreplay.practice.play import Play
from ginreplay.storage import games_folder
from ginreplay.views.drill import tally_words
from ginreplay.views.table import table as table_module
from ginreplay.views.table.drill import DrillTable
from ginreplay.views.table.felt import CARD_KEYS, in_order
from ginreplay.views.table.play import PlayTable

QUICK = Reviewer(Effort(depth=0))


class Player:
    def __init__(self, pilot):
        self.pilot, self.table = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.table.screen._compositor.render_strips()]

    @property
    def screen(self):
        return " ".join(" ".join(self.lines).split())

    async def settle(self):
        for worker in list(self.table.workers):
            with suppress(WorkerCancelled):
                await worker.wait()
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, words, times=1):
        row, line = next((row, line) for row, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(line.index(words), row), times=times)
        await self.settle()

    def keys_for(self, move):
        if not move.card:
            return [move.action[0]]
        key = [] if move.card is self.table.chosen else [CARD_KEYS[in_order(self.table.position).index(move.card)]]
        return [*key, "k" if move.action == "knock" else "enter"]

    def options(self):
        return engine_for(self.table.position.rules).evaluate(self.table.position, QUICK.effort).options


def at(table, script):
    async def run():
        async with table.run_test(size=(80, 24)) as pilot:
            await script(Player(pilot))

    asyncio.run(run())


@pytest.fixture
def play():
    with Play.start(Rules(), 7) as play:
        yield play


def test_a_whole_match(play, panel, cli, replayed):
    async def script(player):
        while True:
            while not play.round.over:
                await player.pilot.press(*player.keys_for(player.options()[0].move))
            await player.settle()
            assert f"Round {play.number} ·" in player.screen
            assert (f"won the match {play.score}" in player.screen) == bool(play.match.winner)
            while player.table.query_one("#page").scroll_y < player.table.query_one("#page").max_scroll_y:
                await player.press("pagedown")
            assert "Ledger" in player.screen
            if play.match.winner:
                return
            await player.press("n")

    at(PlayTable(play, QUICK, panel), script)
    assert cli("check", play.path).stderr == ""
    (match,) = replayed(play.path)
    assert max(match.score) > 100 and not any(choice.assisted for round in match.rounds for choice in round.choices)


def test_review_gives_the_verdicts_that_the_tutor_gave(panel, cli_json):
    warnings = []

    async def script(player):
        for rank in (-1, -1, 0):
            await player.press(*player.keys_for(move := player.options()[rank].move))
            warning = player.table.warned
            warnings.append(warning and (warning.severity, pytest.approx(warning.loss, abs=1e-3)))
            if warning:
                assert warning.severity.upper() in player.screen
                held = play.path.read_text()
                await player.press("escape")
                assert play.path.read_text() == held and "Think again" not in player.screen
                await player.press(*player.keys_for(move))
                await player.press("y")

    with Play.start(Rules(), 7) as play:
        play.tutor = Reviewer()
        at(PlayTable(play, Reviewer(), panel), script)
    flags = [
        next(((found["severity"], each["loss"]) for found in each["findings"] if found["severity"] != "info"), None)
        for each in cli_json("review")["matches"][0]["rounds"][0]["decisions"]
    ]
    assert any(warnings) and flags == warnings
    assert all(choice.assisted for choice in play.round.choices)


def test_a_hint_marks_its_turn_alone(play, panel):
    async def script(player):
        await player.press("d", "enter", "h")
        assert "Hint: Discard" in player.screen
        await player.press("enter", "enter")

    at(PlayTable(play, QUICK, panel), script)
    assert [choice.assisted for choice in play.round.choices] == [False, False, True, False]


def test_the_mouse_and_the_arrows(play, panel):
    async def script(player):
        await player.settle()
        await player.click("Upcard")
        await player.press("left", "right")
        assert player.table.chosen is in_order(play.round.position)[0]
        await player.click("│J♣")
        await player.click("Enter Discard J♣")
        await player.click(" new", times=2)

    at(PlayTable(play, QUICK, panel), script)
    take, first, second = play.round.choices
    assert (take.move, first.move.card.code, second.move.card) == (TAKE, "Jc", second.position.hand[-1])


def test_an_illegal_move_and_a_failed_save_change_nothing(play, panel, full_disk):
    async def script(player):
        await player.press("d", "k")
        assert "over the limit" in player.screen
        before = play.path.read_text()
        full_disk()
        await player.press("enter")
        assert "No space left" in player.screen
        assert (play.path.read_text(), play.round.turn) == (before, 1)
        full_disk(False)
        await player.press("enter")
        assert "turn 2" in player.screen

    at(PlayTable(play, QUICK, panel), script)


def test_play_goes_on_while_the_engine_compiles(play, panel, monkeypatch, caplog):
    started, compiled = threading.Event(), threading.Event()

    def slow_engine(rules):
        logging.getLogger("ginreplay").info("Compiling the engine.")
        started.set()
        compiled.wait()
        return engine_for(rules)

    async def script(player):
        try:
            await asyncio.to_thread(started.wait)
            await player.pilot.press("h", "d", "enter")
            await player.pilot.pause()
            assert "Compiling" in player.screen and "turn 2" in player.screen
        finally:
            compiled.set()
        await player.settle()
        assert "Compiling" not in player.screen and "Hint:" not in player.screen

    caplog.set_level(logging.INFO, "ginreplay")
    monkeypatch.setattr(table_module, "engine_for", slow_engine)
    at(PlayTable(play, QUICK, panel), script)
    assert [(choice.move == DRAW, choice.assisted) for choice in play.round.choices] == [(True, False), (False, False)]


def test_ascii_and_the_warning_of_an_engine_for_other_rules(panel):
    async def script(player):
        await player.press("d", "h")
        assert player.screen.isascii()
        assert "no engine has been fitted" in player.screen and "Hint: Discard" in player.screen

    with Play.start(Rules(gin_bonus=3), 7) as play:
        at(PlayTable(play, QUICK, panel, ascii=True), script)


def test_gin_is_announced_and_passing_it_up_takes_a_second_key(panel, at_gin):
    async def script(player):
        await player.settle()
        turn = play.round.turn
        assert "Gin! Press k" in player.screen
        await player.press("enter", "enter")
        assert "passes up gin" in player.screen and play.round.turn == turn
        await player.press("escape", "enter", "y")
        assert play.round.turn > turn or play.round.ending == "joker"

    with at_gin() as play:
        at(PlayTable(play, QUICK, panel), script)


def test_the_second_key_may_go_gin_after_all(panel, at_gin):
    async def script(player):
        await player.press("left", "enter", "k")

    with at_gin() as play:
        at(PlayTable(play, QUICK, panel), script)
    assert play.round.ending == "gin"


def test_a_whole_drill(panel, full_disk):
    log = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n5h 2s\n"
    own = mistakes(QUICK.matches(replay_text(log, "[bold]bob.txt"), panel, pytest.fail))
    drill = Drill(own, QUICK, fresh=1)

    async def answer(player, rank):
        assert "bob" not in player.screen and "cost" not in player.screen
        await player.press(*player.keys_for(player.options()[rank].move))

    async def script(player):
        await player.settle()
        assert "2 new mistakes and 1 fresh puzzle" in player.screen
        full_disk()
        await answer(player, -1)
        assert "No space left" in player.screen
        full_disk(False)
        await answer(player, -1)
        assert "It will come back" in player.screen
        await player.press("pagedown")
        assert "[bold]bob.txt, round 1, turn 1" in player.screen
        while drill.tally.left:
            await player.press("n")
            await answer(player, 0)
            assert "RIGHT" in player.screen
        assert "n Finish" in player.screen

    at(DrillTable(drill, drill.question()), script)
    assert tally_words(drill).startswith("2 of 3 positions right at the first try; all right in the end.")
    assert not games_folder().exists()
