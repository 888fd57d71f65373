import pickle
from dataclasses import replace

import pytest

from ginreplay import IllegalMoveError, Move, Rules, evaluate, testing
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.remarks import cost_words

STUCK = "4d 5d 6d 9h 9s 9c Jh Qh Kh Ac 7s --discards 3d 7d 9d Th --jokers-drawn 1"
ONE_AWAY = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d Qh --discards Kd"
GIN = "As 2s 3s 4s 7h 7d 7c 9c Tc Jc Qh --discards Kd"
CLOSE = "2d 3d 4d 8h 8s 8c Js Qs Ks Ac --discards 6c 7h 8d Ts 9h Kh --jokers-drawn 1"


@pytest.mark.parametrize(
    ("position", "played", "fault", "severity"),
    [
        (STUCK, "7s", "missed-knock", "inaccuracy"),
        (STUCK, "7s knock", None, "info"),
        (STUCK, "Ac knock", "discard", "blunder"),
        (ONE_AWAY, "Qh", None, "info"),
        (ONE_AWAY, "Qh knock", "early-knock", "blunder"),
        (ONE_AWAY, "Tc", "discard", "blunder"),
        (GIN, "Qh", "missed-gin", "inaccuracy"),
        (GIN, "As knock", "missed-gin", "blunder"),
        (GIN, "Qh gin", None, "info"),
        ("As 2s 3s 7h 7d 9c Tc Jc Kd Qh --upcard 7c", "draw", "upcard", "blunder"),
        (f"{CLOSE} --score 0-0", "draw", None, "info"),
        (f"{CLOSE} --score 0-0", "knock", "early-knock", "blunder"),
        (f"{CLOSE} --score 100-100", "knock", None, "info"),
    ],
)
def test_one_error_is_one_fault(position, played, fault, severity):
    decision = testing.decision(position, played)
    assert (decision.fault, decision.severity) == (fault, severity)
    assert decision.loss >= 0


@pytest.mark.parametrize(
    ("thresholds", "starts"),
    [
        (Thresholds.usual(Rules()), (0.5, 1.5, 4)),
        (Thresholds.usual(Rules.preset("three-jokers")), (0.25, 0.75, 2)),
    ],
)
def test_grades_start_at_their_thresholds(thresholds, starts):
    assert [thresholds.severity(start) for start in starts] == ["inaccuracy", "mistake", "blunder"]
    assert [thresholds.severity(start - 0.001) for start in starts] == ["info", "inaccuracy", "mistake"]


@pytest.mark.parametrize("card", ["Kd", "Kc"])
def test_equally_good_moves_are_not_flagged(card):
    assert testing.decision("As 2s 3s 4s 7h 8h 9h 4h 5h Kd Kc", card).fault is None


def test_the_thresholds_follow_the_settings_and_not_the_name():
    assert Thresholds.usual(Rules(scoring="both")) == Thresholds.usual(Rules.preset("three-jokers"))


def test_a_decision_and_an_evaluation_give_plugins_reasons_and_leaks():
    decision, evaluation = testing.decision(ONE_AWAY, "Tc"), evaluate(ONE_AWAY)
    assert "9♣ 10♣ J♣" in decision.reason.text
    assert decision.leak == evaluation.leak(decision.played) == "broken-meld"
    assert evaluation.reason(decision.played).text == decision.reason.text
    assert evaluation.reason().text not in ("", decision.reason.text)
    assert evaluation.leak(evaluation.best.move) is None
    sound = testing.decision(ONE_AWAY, "Qh")
    assert (sound.reason, sound.leak) == (None, None)
    with pytest.raises(IllegalMoveError):
        evaluation.reason(Move("take"))


def test_a_decision_survives_being_copied_to_another_process():
    decision = testing.decision(ONE_AWAY, "Tc")
    copy = pickle.loads(pickle.dumps(decision))
    assert (copy, copy.reason.text) == (decision, decision.reason.text)


@pytest.mark.parametrize(
    ("cost", "words"), [(3.94, "3.9"), (3.999, "3.99"), (4.0, "4.0"), (1.46, "1.46"), (2.96, "3.0")]
)
def test_a_cost_is_never_rounded_up_into_the_next_grade(cost, words):
    assert cost_words(replace(testing.decision(ONE_AWAY, "Tc"), cost=cost)) == f"{words} points"
