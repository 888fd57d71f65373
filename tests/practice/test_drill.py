import random

import pytest

from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort
from ginreplay.game.melds import deadwood
from ginreplay.logs import replay_text
from ginreplay.practice.drill import COMES_BACK_AFTER, Drill, mistakes
from ginreplay.verdicts.leaks import Leak

QUICK = Reviewer(Effort(depth=0))
DEAL = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n"
CARELESS = f"{DEAL}5h 2s\n4d Tc\n{DEAL}7c 7h\n{DEAL}7c Kd\n4s Qh\n{DEAL}7c Kd\n2d Qh knock\n"


@pytest.fixture
def found(panel):
    return lambda log, leak=None: mistakes(QUICK.matches(replay_text(log, "log"), panel, pytest.fail), leak)


def test_the_costliest_come_first_and_each_once(found):
    costs = [mistake.decision.cost for mistake in found(CARELESS)]
    assert len(costs) > COMES_BACK_AFTER + 1 and costs == sorted(costs, reverse=True)
    assert len(found(f"Round 1\n{CARELESS}" * 2)) == len(costs)


def test_one_leak_alone(found):
    assert [mistake.decision.fault for mistake in found(CARELESS, Leak.EARLY_KNOCK)] == ["early-knock"]


def test_assisted_moves_are_not_the_players_own(found):
    assert found(f"{DEAL}5h 2s\n") and not found(f"{DEAL}5h 2s assisted\n")


def test_the_shuffle_changes_every_card_and_no_verdict(found):
    for question in Drill(found(CARELESS), random.Random(1)).queue:
        then, shown = question.mistake.decision, question.position
        assert all(card is not real for card, real in zip(shown.hand, then.position.hand, strict=True))
        assert deadwood(shown.hand) == deadwood(then.position.hand)
        move = then.played._replace(card=then.played.card and question.shown(then.played.card))
        again = question.judge(move, QUICK)
        assert (again.played, again.severity, again.loss) == (then.played, then.severity, then.loss)
        assert question.in_shown_suits(str(then.played)) == str(move)


def test_a_missed_position_comes_back_later_in_other_suits(found):
    drill = Drill(found(CARELESS), random.Random(1))
    missed = drill.queue[0]
    drill.settle(missed.mistake.decision)
    back = drill.queue[COMES_BACK_AFTER]
    assert back.mistake is missed.mistake and back.suits != missed.suits
    assert (len(drill.queue), drill.asked, drill.right_at_once) == (drill.total, 1, 0)
