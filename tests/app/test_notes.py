"""A note that is added in a review, to a log that the player wrote."""

import pytest

from ginreplay.storage import games_folder

PLACE = {"game": "own.csv", "match": 1, "round": 1}


@pytest.fixture
def log(root):
    games_folder().mkdir(parents=True)
    path = games_folder() / "own.csv"
    path.write_bytes((root / "tests/data/note-loses-text.csv").read_bytes())
    return path


def test_only_its_cell_changes(ask, log):
    before = log.read_bytes()
    ask("review/note", **PLACE, turn=1, text="easy")
    assert log.read_bytes() == before.replace(b"9h,8s,,,", b"9h,8s,,,easy")
    ask("review/note", **PLACE, turn=1, text="")
    assert log.read_bytes() == before


def test_a_read_only_log_is_left_alone(refused, log):
    before = log.read_bytes()
    log.chmod(0o444)
    refused("review/note", **PLACE, turn=1, text="easy")
    assert log.read_bytes() == before


def test_a_tab_does_not_overwrite_a_note_that_it_has_not_seen(ask, refused, log):
    for _ in range(2):  # The first reply may have been lost.
        ask("review/note", **PLACE, turn=1, text="easy", replaces="")
    refused("review/note", **PLACE, turn=1, text="from another tab", replaces="")
    assert log.read_bytes().count(b"easy") == 1
    ask("review/note", **PLACE, turn=1, text="hard", replaces="easy")
    assert b"hard" in log.read_bytes()


def test_a_note_does_not_land_on_a_turn_that_was_put_in_meanwhile(ask, refused, log):
    deal, hand = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n9h 8s\n", "4h 5h 6h 9s 9d Jc Qc Kc 2d 9h Td"
    log.write_text(f"{deal}3c -\nTd -\n")
    refused("review/note", **PLACE, turn=2, text="easy", hand=hand.split())
    ask("review/note", **PLACE, turn=3, text="easy", hand=hand.split())
    assert log.read_text() == f"{deal}3c -\nTd -  # easy\n"
