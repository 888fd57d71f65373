from ginreplay_most_outs import MostOuts

from ginreplay import Card, Move, testing


def first(position, **settings):
    return MostOuts(**settings).rank_moves(testing.position(position))[0]


def test_breaks_the_dead_pair_and_keeps_the_live_one():
    assert first("As 2s 3s 4s 7h 7d 7c Kd Kc 9h Th --discards Ks Kh").card.rank == 13
    assert first("As 2s 3s 4s 7h 7d 7c Kd Kc 9h Th --discards 8h Jh").card.rank in (9, 10)


def test_knocks_only_at_its_setting():
    position = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d Qh"
    assert first(position).action == "discard"
    assert first(position, knock_at=5) == Move("knock", Card("Qh"))


def test_takes_an_upcard_that_melds():
    assert first("As 2s 3s 7h 7d 9c Tc Jc Kd Qh --upcard 7c") == Move("take")
    assert first("As 2s 3s 7h 7d 9c Tc Jc 5d 6d --upcard Kh") == Move("draw")


def test_is_legal_and_repeatable():
    testing.check_advisor(MostOuts(), rounds=5)
