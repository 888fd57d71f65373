"""Play against the engine, the deal of the day and second tries, through the app's requests."""

import datetime
import json

import pytest

from ginreplay.app.dealt import draws_in
from ginreplay.game.cards import Card
from ginreplay.game.dealer import Dealer
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules
from ginreplay.practice.actions import PlayMove
from ginreplay.practice.play import Play
from ginreplay.store import played_games, saved_games
from tests.app.steps import Screen, restarted

DAY = "2026-12-31"


@pytest.fixture
def act(ask):
    def act(state, do, **fields):
        table = state["table"]
        return ask("play/act", game=table["game"], version=table["version"], step={"do": do, **fields})

    return act


@pytest.fixture
def finish(act):
    """Play a round out: throw the highest loose card, and knock at once."""

    def finish(state):
        while not state["table"]["result"]:
            assert state["stock"] is None
            cards = state["table"]["cards"]
            if cards["upcard"]:
                state = act(state, "draw")
            elif cards["knocks"]:
                state = act(state, "knock", card=max(cards["knocks"], key=lambda knock: knock["gin"])["card"])
            else:
                state = act(state, "discard", card=cards["hand"]["loose"][-1])
        return state

    return finish


def reviewed(ask, state, **fields):
    while not (reply := ask("review/game", game=state["table"]["game"], **fields))["review"]:
        pass
    return reply


def held(state):
    hand = state["table"]["cards"]["hand"]
    return sorted(map(Card, hand["loose"] + [code for meld in hand["melds"] for code in meld["cards"]]))


def test_the_deal_of_the_day_is_three_rounds_of_the_dates_own_cards(ask, act, finish):
    assert ask("home/day", day=DAY)["summary"] is None
    state = ask("play/day", day=DAY)
    for number in (1, 2, 3):
        assert held(state) == Dealer(Rules(), 20261231, number).hand
        assert len(ask("rival/score", game=state["table"]["game"])["rounds"]) == number - 1
        assert ask("home/day", day=DAY)["summary"]["screen"] == "play"
        state = act(finish(state), "deal")
    assert state["notice"] and (state["table"]["round"], state["table"]["due"]) == (3, "nothing")
    assert ask("play/day", day=DAY)["table"] == state["table"]
    score = ask("rival/score", game=state["table"]["game"])
    you, joker = state["table"]["score"]
    assert score["you"] == you - joker
    reply = reviewed(ask, state)
    review = reply["review"]
    rivals = [round["rival"] for round in review["matches"][0]["rounds"]]
    assert [rival["value"] for rival in rivals] == [each["engine"] for each in score["rounds"]]
    assert reply["headline"] == score["verdict"]
    assert f"you {you - joker:+}, the engine {score['engine']:+}" in review["shown"]["totals"][0]
    summary = ask("home/day", day=DAY)["summary"]
    assert (summary["result"], summary["screen"]) == (f"You scored {you - joker:+}", None)
    assert "presets" in ask("play/open") and played_games() == saved_games()
    assert held(ask("play/start", seed="20261231")) == Dealer(Rules(), 20261231, 1).hand  # As a shared result says.


def test_home_gives_no_figure_for_a_game_that_has_earned_none(ask, act):
    state = act(ask("play/day", day=DAY), "draw")
    assert not ask("home/day", day=DAY)["summary"]["all_assisted"]
    act(state, "see-advice")
    summary = ask("home/day", day=DAY)["summary"]
    assert (summary["result"], summary["all_assisted"]) == ("Unfinished", True)


def test_a_days_deal_has_its_third_round_even_after_a_win(ask, act, finish):
    day = datetime.date(2026, 1, 1)
    with Play.start(Rules(points_to_win=1), 59, daily=day, last_round=3):
        pass
    state = ask("play/day", day=str(day))
    for number in (2, 3):
        state = act(finish(state), "deal")
        assert (state["table"]["round"], held(state)) == (number, Dealer(Rules(), 59, number).hand)
    assert "won the match" in reviewed(ask, state)["headline"]
    state = finish(state)
    assert state["table"]["due"] == "nothing"
    score = ask("rival/score", game=state["table"]["game"])
    assert [round["number"] for round in score["rounds"]] == [1, 2, 3]
    assert reviewed(ask, state)["headline"] == score["verdict"]
    for number in (1, 2, 3):  # Back leads to each round's review, though they are in different matches.
        [match] = reviewed(ask, state, round=number)["review"]["matches"]
        assert [round["number"] for round in match["rounds"]] == [number]


def test_a_second_try_has_the_same_cards_and_is_left_out_of_the_figures(ask, act, finish):
    def again(state):
        return ask("play/again", game=state["table"]["game"], version=state["table"]["version"])

    dealt = act(finish(ask("play/start", seed=7)), "deal")
    game = dealt["table"]["game"]
    assert again(dealt)["table"]["game"] == game  # The round is still in play.
    first = finish(dealt)
    second = again(first)
    assert [second["table"][key] for key in ("round", "score", "cards")] == [
        2,
        *map(dealt["table"].get, ("score", "cards")),
    ]
    second = finish(second)
    assert (second["table"]["result"], second["table"]["due"]) == (first["table"]["result"], "nothing")
    assert second["first_try"] == finish(again(second))["first_try"] == ask("play/open")["table"]["game"] == game
    assert ask("play/start", seed=7)["second_try"]
    assert [path.name for path in played_games()] == [game]


@pytest.mark.parametrize("rules", ["two-jokers", "three-jokers"])
def test_the_stock_is_turned_over_down_to_the_joker(ask, finish, rules):
    for seed in range(6):
        state = finish(ask("play/start", seed=seed, rules=rules))
        stock = [getattr(card, "code", card) for card in Dealer(Rules.preset(rules), seed, 1).stock]
        shown, left = state["stock"]["cards"], state["table"]["cards"]["stock"]
        assert shown == stock[-left:][: len(shown)] and shown[-1] == "joker"
        assert len(shown) == 1 or f"Joker's {len(shown) - 1}" in state["table"]["result"]


def test_loose_cards_are_grouped_by_their_live_draws():
    def draws(hand, gone=""):
        return draws_in(Position(tuple(map(Card, hand.split())), discards=tuple(map(Card, gone.split()))))

    hand = "As 2s 3s 7h 8c 8h Tc 4d Kd Ks"
    assert draws(hand) == [["7h", "8h", "8c", "Tc"], ["Ks", "Kd"]]
    assert draws(hand, gone="Kh Kc 9c") == [["7h", "8h", "8c"]]


def test_only_the_app_makes_a_seed_that_was_played_before_a_second_try(ask):
    for _ in range(2):
        with Play.start(Rules(), 7) as play:
            play.apply(PlayMove(do="draw"))
    assert len(played_games()) == 2
    assert ask("play/start", seed="7")["second_try"]
    assert not ask("play/start", seed="8")["second_try"]


def test_a_hint_on_the_upcard_marks_its_turn_after_a_restart(play):
    play.do("see-advice")
    play = restarted(play)
    play.do("draw")
    assert play.turns[0].endswith("assisted")


@pytest.fixture
def play(ask):
    return Screen(ask, "play/act", ask("play/start", seed="7"))


def test_a_played_match_is_its_seeds_and_goes_on_only_under_play(play, ask, refused):
    dealer = Dealer(Rules(), 7, 1)
    play.do("draw")
    assert (play.table["cards"]["drawn"], play.table["cards"]["gone"]) == (dealer.stock[0].code, [dealer.upcard.code])
    assert dealer.stock[1].code not in json.dumps(play.state | {"table": play.table | {"version": "", "game": ""}})
    assert ask("play/open")["table"] == play.table
    assert ask("follow/open")["table"]["rounds"] == 0
    assert "under Play" in refused("follow/open", game=play.table["game"])["message"]
    assert "not over" in play.attempt("deal")["message"]


def test_the_tutor_holds_back_the_worst_move_until_the_player_insists(play, cli_json, ask):
    play.do("draw")
    position = ask("advice/move", **play.about)["position"]
    worst = cli_json("hint", *position.split(), "--jobs", 1)["options"][-1]["card"]
    play.do("advice", on=True)
    play.name = "play/act-with-tutor"
    warning = play.attempt("discard", card=worst)
    assert "cost" in warning["message"]
    assert play.turns == [f"draw {play.table['cards']['drawn']} assisted"]
    play.do(**warning["offers"][0]["step"])
    assert play.turns[0].endswith(f"discard {worst} assisted")
