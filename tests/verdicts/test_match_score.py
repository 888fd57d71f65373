"""Near a match's end: one rule, and one exception."""

import random
import re

import pytest

from ginreplay import Match, Score, evaluate, review, testing
from ginreplay.game.dealer import Dealer
from ginreplay.logs import write_match
from tests import players

ONE_AWAY = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d Qh --discards Kd"
LAST_ACE = "2d 3d 4d 8h 8s 8c Js Qs Ks Ac"
UPCARD = "2d 3d 4d 8h 8s Js Qs Ks Ac 9h --upcard 8c"
SUIT_ORDERS = ("shdc", "hdcs", "cshd", "dsch")


def in_suits(words, order):
    return re.sub(r"\b([2-9TJQKA])([shdc])\b", lambda card: card[1] + order["shdc".index(card[2])], words)


def matches_at(score, choose, count):
    rounds = (Dealer(players.TWO, 14, number).play_out(choose, score) for number in range(1, count + 1))
    logs = (write_match(Match(players.TWO, rounds=[round], score=None)) for round in rounds)
    return [review(log, depth=1, cache=False)[0] for log in logs]


def test_throwing_gin_away_is_flagged_however_far_ahead(cli):
    log = "Score: 98-0\nHand: As 2s 3s 4s 7h 7d 9c Tc Jc Qh\nUpcard: 7c\n7c As knock"
    decision = review(log)[0].rounds[0].decisions[-1]
    assert (decision.fault, decision.for_match) == ("missed-gin", False)
    output = " ".join(cli("review", "-", input=log).stdout.split())
    assert f"(not {decision.loss:.1f}, since this knock should win the match)" in output


def test_breaking_a_meld_is_graver_than_only_passing_up_the_knock():
    position = f"{LAST_ACE} 9h --jokers-drawn 1 --score 100-100"
    broken, waited = testing.decision(position, "Qs"), testing.decision(position, "9h")
    assert broken.severity == "blunder"
    assert broken.win_loss > waited.win_loss + 5


@pytest.mark.parametrize("score", ["100-100", "99-99", "90-90", "0-0"])
def test_the_plan_for_the_upcard_is_the_advice_after_taking_it(cli_json, score):
    before = cli_json("hint", *UPCARD.split(), "--score", score)
    after = cli_json("hint", f"{LAST_ACE} 9h", "--taken", "8c", "--score", score)
    [take] = (option for option in before["options"] if option["action"] == "take")
    assert after["best"] == {"action": "knock" if take["then_knock"] else "discard", "card": take["then_discard"]}
    assert ("and knock" in before["answer"]) == take["then_knock"]


@pytest.mark.parametrize("score", ["99-99", "90-90", "98-0"])
@pytest.mark.parametrize("played", ["9h", "9h knock", "Ac", "Qs"])
def test_other_suits_get_the_same_verdict(score, played):
    position = f"{LAST_ACE} 9h --taken 8c --score {score}"
    decisions = [testing.decision(in_suits(position, order), in_suits(played, order)) for order in SUIT_ORDERS]
    assert len({(each.severity, each.fault, each.best.action, each.best.card.rank) for each in decisions}) == 1


def test_at_a_close_score_winning_chance_chooses_the_move():
    position = f"{LAST_ACE} --discards 6c 7h 8d Ts 9h Kh --jokers-drawn 1 --score 100-100"
    assert testing.decision(position, "draw").fault == "missed-knock"
    decision = testing.decision(position, "knock")
    draw, knock = decision.options
    assert (decision.evaluation.basis, decision.best.action, draw.move.action) == ("match", "knock", "draw")
    # Of the 37 places for the joker, one undercuts, one ties, and the rest win.
    assert 35 / 37 + 0.8 / 37 < knock.win_chance < 36 / 37
    assert (decision.loss > 4, decision.for_match, decision.lost, decision.win_loss) == (True, True, 0, 0)


@pytest.mark.parametrize("score", [Score(100, 100), Score(90, 90)], ids=str)
def test_at_a_close_score_every_grade_follows_from_winning_chance_alone(score):
    luck = random.Random(3)

    def careless(position):
        return luck.choice(evaluate(position, depth=0).ranked[:3]).move

    decisions = [each for match in matches_at(score, careless, 4) for each in match.rounds[0].decisions]
    for each in decisions:
        chances = {option.move: option.win_chance for option in each.options}
        assert each.evaluation.basis == "match"
        assert chances[each.best] == max(chances.values())
        assert each.win_loss == pytest.approx(100 * (chances[each.best] - chances[each.played]))
        assert 0 <= each.lost <= each.loss
    grades = ["info", "inaccuracy", "mistake", "blunder"]
    by_chance = [grades.index(each.severity) for each in sorted(decisions, key=lambda each: each.win_loss)]
    assert by_chance == sorted(by_chance)
    assert len(set(by_chance)) >= 3


def test_following_the_advice_loses_no_points():
    matches = matches_at(Score(100, 100), lambda position: evaluate(position, depth=1).best.move, 6)
    rounds = [match.rounds[0] for match in matches]
    assert [round.lost for round in rounds] == [0] * 6
    assert sum(round.given_for_match for round in rounds) == pytest.approx(-sum(r.ledger.choices for r in rounds))
    assert max(round.given_for_match for round in rounds) > 1


def test_thresholds_in_points_serve_a_close_score_too(cli_json):
    log = "Score: 100-100\nHand: 2d 3d 4d 8h 8s Js Qs Ks Ac 9h\nUpcard: 8c\n8c Qs"
    grades = [
        cli_json("review", "-", *options, input=log)["matches"][0]["rounds"][0]["decisions"][1]["severity"]
        for options in ([], ["--thresholds", "1,2,90"])
    ]
    assert grades == ["blunder", "mistake"]


def test_a_knock_that_should_win_the_match_is_charged_the_smaller_loss():
    decision = testing.decision(f"{ONE_AWAY} --score 98-0", "Qh knock")
    assert (decision.evaluation.basis, decision.win_loss) == ("points", None)
    assert decision.lost == decision.cost < decision.loss / 2


@pytest.mark.parametrize(("score", "played"), [("73-0", "Qh knock"), ("40-0", "Qh knock"), ("98-0", "5d")])
def test_no_other_move_is_excused(score, played):
    # With deadwood 5, the count must reach 33 to win from 73, which it does only 41% of the time.
    decision = testing.decision(f"{ONE_AWAY} --score {score}", played)
    assert decision.cost == decision.loss > 0


def test_a_review_sums_up_the_winning_chance_lost(cli, cli_json, root):
    log = root / "sample_logs/close-finish.txt"
    lost = sum(each["win_loss"] for each in cli_json("review", log)["matches"][0]["rounds"][0]["decisions"])
    output = " ".join(cli("review", log).stdout.split())
    assert f"-{lost:.1f}% choices" in output
    assert output.endswith(f"Winning chance lost per round: {lost:.1f}%, over 1 round at a close score.")


def test_the_terminal_shows_winning_chances_at_a_close_score(cli, cli_json):
    log = "Score: 100-100\nHand: 2d 3d 4d 8h 8s Js Qs Ks Ac 9h\nUpcard: 8c\n8c Qs"
    decision = cli_json("review", "-", input=log)["matches"][0]["rounds"][0]["decisions"][1]
    [played] = (option for option in decision["options"] if option["card"] == "Qs")
    output = " ".join(cli("review", "-", input=log).stdout.split())
    assert f"cost {decision['win_loss']:.1f}% in winning chance" in output
    assert f"threw Q♠ ({played['win_chance']:.1%})" in output
    table = cli("hint", f"{LAST_ACE} 9h", "--taken", "8c", "--score", "100-100").stdout.partition("Gin outs\n")[2]
    chances = [float(re.search(r"([\d.]+)%", row)[1]) for row in table.splitlines() if "%" in row]
    assert len(chances) == len(decision["options"])
    assert chances == sorted(chances, reverse=True)
