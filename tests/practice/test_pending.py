"""What is kept beside a game's log."""

from pathlib import Path

import pytest

from ginreplay.practice.pending import Pending
from ginreplay.storage import data_folder


def test_logs_of_one_name_in_two_folders_share_nothing():
    Pending(advice_seen=True).save_beside(Path("mine/game.txt"))
    assert [Pending.beside(Path(folder, "game.txt")).advice_seen for folder in ("mine", "yours")] == [True, False]


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "advice_on": tr', b"\xff\0", b'{"format": 2}'])
def test_a_damaged_file_does_not_keep_the_game_from_going_on(record, damage):
    record(["As 2s 3s 7h 7d 9c Tc Jc Kd Qh 7c"])
    Pending(advice_on=True).save_beside(Path("game.txt"))
    [file] = (data_folder() / "pending").iterdir()
    file.write_bytes(damage)
    record(["7c Kd"])
    assert Path("game.txt").read_text().endswith("take 7c discard Kd\n")
