import errno
import os

import pytest

from ginreplay.advisors.panel import Panel
from ginreplay.advisors.plugins import load_plugins
from ginreplay.engine import Effort, engine_for
from ginreplay.game.match import Match
from ginreplay.game.rules import Rules
from ginreplay.logs import read_matches
from ginreplay.practice.actions import PlayMove
from ginreplay.practice.play import Play


@pytest.fixture(scope="session")
def replayed():
    """The matches of a log that has no errors."""

    def replay(path):
        items = list(read_matches([path]))
        assert [item for item in items if not isinstance(item, Match) and item.level == "error"] == []
        return [item for item in items if isinstance(item, Match)]

    return replay


@pytest.fixture(scope="session")
def game_in(replayed):
    """All that a log says was played, whatever its spelling and its lines."""
    return lambda path: [
        (match.player, match.score, round.deal, [event._replace(line=None) for event in round.events], round.points)
        for match in replayed(path)
        for round in match.rounds
    ]


@pytest.fixture
def record(cli):
    """Pipe lines into `record` or `coach`, which saves them in game.txt."""

    def run(lines, *options, command="record", status=0):
        piped = "\n".join([*lines, ""]) if isinstance(lines, list) else lines
        return cli(command, "--save", "game.txt", *options, input=piped, status=status)

    return run


@pytest.fixture
def panel():
    return Panel(load_plugins((), built_in_only=True), (), pytest.fail)


@pytest.fixture
def at_gin():
    """Call it for a match that has been played until gin is on offer."""

    def play_until_gin():
        for seed in range(50):
            play = Play.start(Rules(), seed)
            while not (play.round.over or play.gin):
                play.apply(PlayMove.of(engine_for(Rules()).evaluate(play.round.position, Effort(depth=0)).best.move))
            if play.gin:
                return play
            play.close()
        raise AssertionError("the engine goes gin in most rounds")

    return play_until_gin


@pytest.fixture
def full_disk(monkeypatch):
    """Call it to make every save fail halfway, and again with False to mend that."""
    real = os.fsync

    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda full=True: monkeypatch.setattr(os, "fsync", no_space if full else real)
