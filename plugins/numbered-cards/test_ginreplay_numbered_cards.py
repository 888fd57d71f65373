from pathlib import Path

import pytest
from ginreplay_numbered_cards import NumberedCards

from ginreplay import LogError, parse_cards, read_log

EXAMPLE = Path(__file__).with_name("example.gin").read_text()


def test_reads_the_example():
    [match] = read_log(EXAMPLE, readers=[NumberedCards()])
    assert match.rounds[0].deal.hand == parse_cards("As 2s 3s 7h 7d 9c Tc Jc Kd Qh")
    assert (match.rounds[0].ending, match.score) == ("gin", (39, 0))


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [("OUT 99", "'99' is not a card number"), ("PASS", "not an event"), ("OUT 12", "Ks is not in the hand")],
)
def test_an_error_has_its_line(wrong, cause):
    with pytest.raises(LogError, match=f":6: {cause}"):
        read_log(EXAMPLE.replace("OUT 24", wrong), readers=[NumberedCards()])
