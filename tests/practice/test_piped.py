from pathlib import Path
from types import SimpleNamespace

from ginreplay.practice.game import Game
from ginreplay.practice.piped import Pipe
from ginreplay.practice.recorder import Recorder

DEAL = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n"


def test_a_pipe_that_arrives_in_pieces_has_whole_lines_with_their_own_numbers():
    pieces, lines = [f"{DEAL}7c ".encode(), b"Kd\n", b"5d Qh\n8h", b" -"], []
    with Game.open(Path("game.txt")) as game:
        pipe = Pipe(SimpleNamespace(read1=lambda _: pieces.pop(0) if pieces else b""), Recorder(game))
        while pipe.wait():
            lines += pipe.arrived()
    assert lines == list(enumerate([*DEAL.splitlines(), "7c Kd", "5d Qh", "8h -"], 1))


def test_a_warning_about_a_round_is_not_repeated_on_each_turn(cli):
    later = "Round 3\nHand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n9h 8s\n# tea\nTd -\n3c -\n"
    result = cli("record", input=f"{DEAL}7c Kd\nQc Qh gin\nJoker deadwood: 20\n{later}")
    assert result.stderr.count("rounds are missing") == 1
