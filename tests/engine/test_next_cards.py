import json
import subprocess
import sys

import pytest

from ginreplay import Card, evaluate, testing
from ginreplay.engine import next_chances, next_worths
from ginreplay.engine.saving import from_plain, to_plain
from tests import oracles
from tests.players import TWO

HAND = "As 2s 3s 7h 7d 9c Tc Jc Kd Qh"
POSITIONS = [
    f"{HAND} --upcard 7c",
    f"{HAND} 7c --taken 7c",
    f"{HAND} --discards 7c 8c",
    f"{HAND} 7c --discards 8c --stock 30 --jokers-drawn 1",
    f"{HAND} 7c --discards 8c --score 90-90",
    f"{HAND} 7c --discards 8c --rules three-jokers --score 95-90 --jokers-drawn 1",
]


@pytest.mark.parametrize("words", POSITIONS)
@pytest.mark.parametrize("depth", [0, 1, None])
def test_the_next_cards_average_to_the_value_one_draw_ahead(words, depth):
    position = testing.position(words)
    evaluation = evaluate(position, depth=depth)
    for option in evaluate(position, depth=1).options:
        if option.move.action == "knock" or evaluation.option(option.move).then_discard != option.then_discard:
            continue
        worths = next_worths(position, evaluation)[option.then_discard or option.move.card or position.upcard]
        chances = next_chances(position)
        assert sum(chances) == pytest.approx(1)
        value = 100 * option.win_chance if position.score else option.value
        mean = sum(chance * worth for chance, worth in zip(chances, worths, strict=True))
        assert mean == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize("forgotten", [0, 3])
def test_gin_cards_and_the_second_joker_have_their_exact_worth(forgotten):
    position = testing.position("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Kh --discards 8c --jokers-drawn 1")
    position = position.with_stock(position.stock - forgotten)
    after_each = next_worths(position, evaluate(position))[Card("Kh")]
    worths = dict(zip([*position.unseen, "joker"], after_each, strict=True))
    gin = pytest.approx(oracles.knock(TWO, 39 - forgotten, 1, 0)[0], abs=1e-4)
    assert {card.code for card in position.unseen if worths[card] == gin} == {"4s", "7s", "Qc"}
    assert worths["joker"] == -5


@pytest.mark.parametrize("words", POSITIONS)
def test_an_evaluation_survives_json(words):
    evaluation = evaluate(words, rollouts=2)
    assert from_plain(json.loads(json.dumps(to_plain(evaluation)))) == evaluation


def test_a_saved_evaluation_needs_no_numba(root):
    script = f"""
import json, sys
from ginreplay import testing
from ginreplay.engine import engine_info, next_worths, saving
position, evaluation = testing.position({POSITIONS[4]!r}), saving.from_plain(json.load(sys.stdin))
engine_info(position.rules)
print(len(next_worths(position, evaluation)[evaluation.best.move.card]), "numba" in sys.modules)
"""
    saved = json.dumps(to_plain(evaluate(POSITIONS[4], depth=1)))
    ran = subprocess.run([sys.executable, "-c", script], input=saved, capture_output=True, text=True, cwd=root)
    assert ran.stdout.split() == ["41", "False"], ran.stderr
