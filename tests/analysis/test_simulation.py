import pytest

import ginreplay as gin


class Cheat(gin.Advisor):
    name = "cheat"

    def rank_moves(self, position):
        return [gin.Move("knock", position.hand[0])]


def test_the_deck():
    assert {card.code for card in gin.DECK} == {rank + suit for rank in "A23456789TJQK" for suit in "shdc"}


def test_a_deal_is_stepped_through_and_its_log_replays():
    deal = gin.Deal(seed=4, rules="three-jokers", score="10-20")
    assert (deal.position.stock, deal.position.score, deal.ending, deal.points) == (44, (10, 20), "unfinished", None)
    with pytest.raises(gin.IllegalMoveError):
        deal.play(gin.Move("knock"))
    while not deal.over:
        assert gin.read_log(deal.log)[0].rounds[0].ending == "unfinished"
        deal.play(deal.position.legal_moves[-1])
    [match] = gin.read_log(deal.log)
    assert (match.rounds[0].ending, match.score) == (deal.ending, (10 + deal.points.player, 20 + deal.points.joker))
    with pytest.raises(gin.IllegalMoveError, match="over"):
        deal.play(gin.Move("draw"))


def test_deals_are_the_arenas_rounds():
    engine, classic = gin.arena(["classic"], rounds=5, seed=9).standings
    assert engine.results == [gin.Deal(9, number).play_out().lead for number in range(1, 6)]
    assert classic.results == [gin.Deal(9, number).play_out("classic").lead for number in range(1, 6)]


def test_advisors_of_one_name_are_told_apart():
    pair = gin.arena(["classic", "classic"], rounds=4).pairs[-1]
    assert (pair.first.name, pair.second.name, pair.better, pair.difference.mean) == ("classic", "classic#2", None, 0)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gin.arena([Cheat()], rounds=1), RuntimeError, "illegal move"),
        (lambda: gin.Deal().play_out(Cheat()), RuntimeError, "illegal move"),
        (lambda: gin.arena([Cheat]), TypeError, "an instance"),
        (lambda: gin.arena(["nobody"]), ValueError, "there is no advisor"),
        (lambda: gin.arena(["knock"]), ValueError, "does not rank moves"),
        (lambda: gin.arena([], rounds=0), ValueError, "at least one round"),
        (lambda: gin.Deal(score=(101, 0)), ValueError, "no match goes on"),
    ],
)
def test_misuse_is_explained(call, error, message):
    with pytest.raises(error, match=message):
        call()
