"""Real processes on a terminal, killed at random moments. KILLS=100 in the environment runs the long version."""

import os
import random
import re
import select
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.moves import DRAW, Move
from ginreplay.game.round import Draw
from ginreplay.game.rules import Rules
from ginreplay.logs import write_match
from ginreplay.store import saved_games

pty = pytest.importorskip("pty")

KILLS = int(os.environ.get("KILLS", "2"))
LONGEST_LIFE = 1.0  # Seconds after the first answer: several moves, so that kills land all through a save.
PATIENCE = 120  # Seconds. Only a process that hangs comes near it.


def killed(arguments, answer, life):
    """Type `answer(all that was shown)` at a command until it is killed, and return what it showed."""
    ours, theirs = pty.openpty()
    command, environment = [sys.executable, "-m", "ginreplay", *arguments], {"TERM": "xterm", "LINES": "24"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | environment)
    os.close(theirs)
    killer, shown = threading.Timer(life, process.kill), b""
    try:
        with suppress(OSError):  # How a terminal tells that its process has gone.
            while select.select([ours], [], [], PATIENCE)[0] and (more := os.read(ours, 1 << 16)):
                shown += more
                if keys := answer(shown.decode(errors="replace")):
                    os.write(ours, keys.encode())
                    if not killer.ident:
                        killer.start()
        assert process.wait(PATIENCE) == -9, shown.decode(errors="replace")
    finally:
        killer.cancel()
        process.kill()
        os.close(ours)
    return shown.decode(errors="replace")


def thrown_back(seed, number):
    dealer = Dealer(Rules(), seed, number)
    round = dealer.deal()
    while not round.over:
        dealer.play(round, DRAW if round.position.upcard else Move("discard", round.position.hand[-1]))
    return round


def test_a_killed_record_loses_no_line_that_it_answered(replayed):
    def game_lines(text):
        return [line for line in text.splitlines() if line.startswith(("Hand", "Upcard", "draw"))]

    script = game_lines(write_match(Match(Rules(), rounds=[thrown_back(1, number) for number in range(1, 13)])))
    chance, path, done, answered = random.Random(1), Path("0.txt"), 0, 0
    for kill in range(KILLS):
        if done > len(script) // 2:
            path, done = Path(f"{kill}.txt"), 0
        typed = []

        def answer(shown, rest=script[done:], typed=typed):
            if shown.count("> ") > len(typed) < len(rest):
                typed.append(rest[len(typed)])
                return f"{typed[-1]}\n"
            return ""

        lines = (
            killed(
                ["record", "--save", str(path), "--rules", "two-jokers"], answer, chance.uniform(0, LONGEST_LIFE)
            ).count("> ")
            - 1
        )
        saved = game_lines(path.read_text()) if path.exists() else []
        assert saved == script[: len(saved)]
        assert len(saved) >= done + lines or done + lines == 1  # A first hand is saved with its upcard.
        assert not saved or replayed(path)
        done, answered = len(saved), answered + lines
    assert answered > 0


def test_a_killed_play_loses_no_move_that_it_showed(replayed):
    def draws(round):
        return [event.card for event in round.events if isinstance(event, Draw)]

    def answer(shown):
        return "d\rn" * ("Quit" in shown)  # One of the three is always due.

    chance, seed, reached, moves = random.Random(1), 0, (0, 0), 0
    for _ in range(KILLS):
        shown = killed(["play", "--seed", str(seed), "--depth", "0"], answer, chance.uniform(0, LONGEST_LIFE))
        places = [(int(round), int(turn)) for round, turn in re.findall(r"Round (\d+) \S turn (\d+)", shown)]
        assert len(saved_games()) == seed + 1
        (match,) = replayed(saved_games()[-1])
        before, reached = reached, (len(match.rounds), match.rounds[-1].turn)
        assert reached >= max([before, *places]) and min(places, default=before) >= before
        for number, round in enumerate(match.rounds, 1):
            assert draws(round) == draws(thrown_back(seed, number))[: len(draws(round))]
        moves += len(set(places))
        if match.winner:
            seed, reached = seed + 1, (0, 0)
    assert moves >= KILLS
