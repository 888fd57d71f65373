from ginreplay_dead_draws import DeadDraws

from ginreplay import testing

HAND = "As 2s 3s 7h 7d 7c Kd Kc 5d 9h 2c"


def flagged(position, played):
    return [finding.data for finding in DeadDraws().review_decision(testing.decision(position, played))]


def test_flags_a_pair_whose_cards_are_gone():
    assert flagged(f"{HAND} --discards Ks Kh", "9h") == [{"held": ["Kd", "Kc"], "gone": ["Ks", "Kh"]}]


def test_one_live_card_keeps_a_pair_alive():
    assert flagged(f"{HAND} --discards Ks", "9h") == []


def test_breaking_the_dead_pair_is_not_flagged():
    assert flagged(f"{HAND} --discards Ks Kh", "Kd") == []


def test_flags_a_run_with_its_middle_gone():
    assert flagged("As 2s 3s 7h 7d 7c Jd Kd 5c 9h 2c --discards Qd", "9h") == [{"held": ["Jd", "Kd"], "gone": ["Qd"]}]


def test_is_repeatable():
    testing.check_advisor(DeadDraws(), rounds=5)
