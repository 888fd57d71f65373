"""The engine on the player's own deal."""

import random
from pathlib import Path
from statistics import fmean

import pytest

from ginreplay import Score, read_log, review
from ginreplay.analysis import review as reviewing
from ginreplay.analysis.review import Reviewer
from ginreplay.analysis.rival import engine_play, rival_of, rival_on
from ginreplay.game.dealer import Dealer
from ginreplay.game.round import Draw
from ginreplay.views.model.rounds import round_model
from tests import oracles, players
from tests.players import THREE, TWO

DEAL = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n"
EARLY_KNOCK = f"{DEAL}take 9h discard 2d knock\nJoker deadwood: 20\n"
PASSED_GIN = f"{DEAL}take 9h discard 2d\ndraw 7h discard 7h\ndraw Ad discard 8s knock\nJoker deadwood: 3\n"


def drawn(round):
    return [event.card for event in round.events if isinstance(event, Draw)]


def true_points(rules, round, stock):
    """Worked out from the stock alone."""
    own, rest = oracles.deadwood(frozenset(players.codes(round.position.hand))), stock[len(drawn(round)) :]
    if drawn(round).count("joker") == 2:
        return -own
    jokers = [place for place, card in enumerate(rest) if card == "joker"]
    counted = 0 if rules is THREE else 1 - drawn(round).count("joker")
    return oracles.knock_points(rules, own, jokers[counted])[0]


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_it_plays_the_players_cards_legally_and_well(cli_json, rules):
    played = players.rounds(players.imperfect(1), 25, rules, seed=5)
    matches = cli_json("review", "-", "--depth", 0, input=players.log(played))["matches"]
    replayed = []
    for own, match in zip(played, matches, strict=True):
        rival, dealer = match["rounds"][0]["rival"], Dealer(rules, 5, own.number)
        [round] = read_log(rival["log"])[0].rounds
        assert (round.deal.hand, round.deal.upcard) == (own.deal.hand, own.deal.upcard)
        assert drawn(round) == dealer.stock[: len(drawn(round))]
        assert set(drawn(round)) - {"joker"} <= set(drawn(own))
        assert rival["ending"] == round.ending
        if round.over:
            points = rival["points"]
            assert points["player"] - points["joker"] == rival["value"] == true_points(rules, round, dealer.stock)
        else:
            assert rival["points"] is None
            assert drawn(round)[: len(drawn(own))] == drawn(own)
        differ = [a.turn for a, b in zip(own.choices, round.choices, strict=False) if a.move != b.move]
        assert rival["parted"] == min(differ, default=None) or not round.choices
        replayed.append(round)
    assert {round.over for round in replayed} == {True, False}
    assert fmean(Reviewer().round(round).lost for round in replayed) < 0.1


@pytest.mark.parametrize("score", [None, Score(95, 95)])
def test_later_cards_change_no_earlier_move(score):
    luck = random.Random(0)
    for number in range(1, 7):
        dealer, other, kept = Dealer(TWO, 0, number), Dealer(TWO, 0, number), luck.randint(0, 8)
        other.stock[kept:] = luck.sample(dealer.stock[kept:], len(dealer.stock) - kept)
        first, second = (rival_on(each, each.deal(score)).round for each in (dealer, other))
        assert first.over
        assert first.points.lead == true_points(TWO, first, dealer.stock)
        before = [
            [each for each in round.choices if each.position.stock >= round.deal.stock - kept]
            for round in (first, second)
        ]
        assert before[0] == before[1] != []


def test_the_review_says_how_each_did_and_where_they_parted(cli):
    said = " ".join(cli("review", "-", input=PASSED_GIN).stdout.split())
    assert "You +2. The engine went gin on turn 2, for +29." in said
    assert "Your play first differed on turn 2, where the engine threw 8♠" in said
    assert "luckier" not in said and "at least as good" not in said


def test_a_move_that_differs_but_is_as_good_is_said_to_be():
    # Hearts and diamonds are alike in this hand, so either king will do.
    deal = "Hand: As 2s 3s 4s Ac 2c 3c 4c Kh Kd\nUpcard: 5s\n"
    rounds = [review(f"{deal}take 5s discard {king}\n")[0].rounds[0] for king in ("Kh", "Kd")]
    said = [round_model(round)["shown"]["rival"]["words"] for round in rounds]
    assert sorted(("differed" in words, "at least as good" in words) for words in said) == [
        (False, False),
        (True, True),
    ]


def test_where_the_log_ends_first_no_card_is_invented(cli, cli_json):
    [round] = cli_json("review", "-", input=EARLY_KNOCK)["matches"][0]["rounds"]
    rival, best = round["rival"], round["decisions"][-1]["options"][0]
    assert (rival["ending"], rival["points"], rival["parted"]) == ("unfinished", None, 1)
    assert rival["log"].endswith("take 9h discard 2d\n")
    assert rival["value"] == pytest.approx(best["value"], abs=0.5)


def test_a_worse_move_that_scores_more_is_called_lucky(cli):
    said = " ".join(cli("review", "-", input=f"{DEAL}take 9h discard 8s\njoker\njoker\n").stdout.split())
    assert "You -2. The engine met the second joker on turn 2, for -8." in said
    assert "Yours was the luckier line, which changes no grade." in said


def test_a_count_of_one_shows_both_jokers():
    [round] = read_log(EARLY_KNOCK.replace(": 20", ": 1"))[0].rounds
    rival = rival_of(round, engine_play(round))
    assert (rival.round.ending, rival.value) == ("joker", -8)


@pytest.mark.parametrize("log", [DEAL, f"{DEAL}take 9h\n", f"{DEAL}take 9h discard 2d\ndraw 7h\n"])
def test_it_gives_away_no_move_that_the_player_has_yet_to_make(log):
    [round] = review(log)[0].rounds
    assert len(round.rival.round.choices) == len(round.decisions)


@pytest.mark.parametrize(
    "rest", ["? -\ndraw 7h discard 8s gin\n", "Holding: 4h 5h 6h 9s 9d 9h Jc Qc Kc Ad\nStock: 30\n7h Ad gin\n"]
)
def test_it_stops_at_a_gap_in_the_log(rest):
    [round] = review(f"{DEAL}take 9h discard 2d\n{rest}Joker deadwood: 9\n")[0].rounds
    assert (round.rival.round.ending, drawn(round.rival.round), round.rival.parted) == ("unfinished", [], None)


@pytest.mark.parametrize("start", ["Holding: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nStock: 30\n", DEAL.replace("9h", "?")])
def test_there_is_none_without_the_deal(cli_json, start):
    assert cli_json("review", "-", input=f"{start}7h 8s")["matches"][0]["rounds"][0]["rival"] is None


def test_the_two_hands_stand_side_by_side():
    first, second, third = round_model(review(PASSED_GIN)[0].rounds[0])["shown"]["rival"]["turns"]
    assert first["you"] == first["engine"]
    assert (second["parted"], second["you"]["loose"], second["engine"]["loose"]) == (True, ["8s"], [])
    assert (third["you"]["drawn"], third["you"]["thrown"], third["engine"]) == ("Ad", "8s", None)


def test_it_is_played_once_and_never_for_stats(cli, cli_json, monkeypatch):
    Path("game.txt").write_text(PASSED_GIN.replace("Ad", "As"))
    calls = []
    monkeypatch.setattr(reviewing, "engine_play", lambda round: calls.append(round) or engine_play(round))
    cli("stats", "game.txt")
    assert not calls
    assert cli_json("review", "game.txt") == cli_json("review", "game.txt")
    assert len(calls) == 1


def test_a_count_after_a_gap_tells_nothing_of_the_cards_before_it():
    rest = "Holding: 4h 5h 6h 9s 9d 9h Jc Qc Kc Ad\nStock: 30\n7h Ad gin\nJoker deadwood: 1\n"
    [round] = read_log(f"{DEAL}take 9h discard 2d\n{rest}")[0].rounds
    assert drawn(rival_of(round, engine_play(round)).round) == []


def test_the_same_discard_without_the_knock_is_called_playing_on(cli):
    assert "where the engine played on." in " ".join(cli("review", "-", input=EARLY_KNOCK).stdout.split())
