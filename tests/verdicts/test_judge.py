import pytest

from ginreplay import Rules, evaluate, testing
from ginreplay.verdicts.findings import Thresholds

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
        (f"{CLOSE} --score 100-100", "draw", "missed-knock", "inaccuracy"),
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
    assert [thresholds.grade(start) for start in starts] == ["inaccuracy", "mistake", "blunder"]
    assert [thresholds.grade(start - 0.001) for start in starts] == ["info", "inaccuracy", "mistake"]


@pytest.mark.parametrize("card", ["Kd", "Kc"])
def test_equally_good_moves_are_not_flagged(card):
    assert testing.decision("As 2s 3s 4s 7h 8h 9h 4h 5h Kd Kc", card).fault is None


def test_the_match_score_overrules_points():
    decision = testing.decision(f"{CLOSE} --score 100-100", "knock")
    draw, knock = decision.options
    assert (decision.evaluation.basis, decision.best.action, draw.move.action) == ("match", "knock", "draw")
    # Of the 37 places for the joker, one undercuts, one ties, and the rest win.
    assert 35 / 37 + 0.8 / 37 < knock.win_chance < 36 / 37
    assert knock.win_chance - draw.win_chance > 0.01
    assert (decision.loss > 4, decision.for_match, decision.lost) == (True, True, 0)


def test_a_knock_that_should_win_the_match_is_not_flagged():
    decision = testing.decision(f"{ONE_AWAY} --score 98-0", "Qh knock")
    assert (decision.evaluation.basis, decision.fault, decision.for_match) == ("points", None, True)


def test_a_knock_that_cannot_end_the_match_is_flagged():
    assert testing.decision(f"{ONE_AWAY} --score 40-0", "Qh knock").fault == "early-knock"


def test_cutting_deadwood_is_excused_only_where_knocking_early_pays():
    hand = "2s 3s 4s 5s 7h 7d 7c Jd Qd Ah 4c --discards 9s"
    assert testing.decision(f"{hand} --score 0-0", "Qd").fault == "discard"
    assert testing.decision(f"{hand} --score 100-100", "Qd").severity == "info"
    assert testing.decision(f"{hand} --score 100-100", "7h").fault == "discard"


def test_only_a_whole_percentage_point_overrules_points():
    gaps = {"points": [], "match": []}
    for player in range(50, 101, 5):
        evaluation = evaluate(f"2d 3d 4d 8h 8s 8c Js Qs Ks 2c --jokers-drawn 1 --score {player}-100")
        gaps[evaluation.basis].append(abs(evaluation.best_knock.win_chance - evaluation.best_wait.win_chance))
    assert 0.003 < max(gaps["points"]) < 0.01 <= min(gaps["match"])


@pytest.mark.parametrize(("score", "flagged"), [("80-0", False), ("73-0", True)])
def test_a_knock_is_excused_only_if_it_more_likely_than_not_wins_the_match(score, flagged):
    # With deadwood 5 the count must reach 26 from 80, which it does 63% of the time; from 73 it must reach 33: 41%.
    assert bool(testing.decision(f"{ONE_AWAY} --score {score}", "Qh knock").fault) == flagged


def test_equal_deadwood_is_no_excuse_at_a_close_finish():
    hand = "2s 3s 4s 5s 7h 7d 7c Jd Qd Ks 4c --discards 9s Kh Kc --score 100-100"
    assert testing.decision(hand, "Qd").fault == "discard"
