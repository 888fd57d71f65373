import csv
import random
from pathlib import Path
from statistics import fmean, stdev

import pytest

from ginreplay import Move, review
from ginreplay.game.dealer import Dealer
from tests import oracles, players
from tests.players import THREE, TWO

KNOCK_FINDINGS = {"missed-gin", "missed-knock", "knock-passed"}
LUCK = ("deal", "draws", "jokers")


@pytest.fixture(scope="module", params=[TWO, THREE], ids=str)
def games(request, cli_json):
    """Simulated rounds by an imperfect player, each with its dealer and its review."""
    played = players.rounds(players.imperfect(5, slips=0.15), 120, request.param, seed=5)
    matches = cli_json("review", "-", "--depth", 1, "--no-cache", input=players.log(played))["matches"]
    dealers = (Dealer(request.param, 5, number) for number in range(1, 121))
    return list(zip(played, dealers, (match["rounds"][0] for match in matches), strict=True))


def lead(round):
    return round["points"]["player"] - round["points"]["joker"]


def test_simulated_matches_get_their_known_results(cli_json, root):
    document = cli_json("review", root / "tests/data/matches", "--depth", 0)
    found = [
        (Path(match["source"]).name, round["number"], round["ending"], *round["points"].values())
        for match in document["matches"]
        for round in match["rounds"]
    ]
    rows = csv.reader((root / "tests/data/matches.tsv").read_text().splitlines()[1:], delimiter="\t")
    assert sorted(found) == sorted(
        (file, int(number), ending, int(won), int(lost)) for file, number, ending, won, lost in rows
    )


def test_every_chance_to_knock_is_shown_once(games):
    passed = 0
    for played, _, reviewed in games:
        for choice, decision in zip(played.choices, reviewed["decisions"], strict=True):
            hand, taken = set(players.codes(choice.position.hand)), choice.position.taken
            least = min(oracles.deadwood(hand - {card}) for card in hand if not taken or card != taken.code)
            could = choice.move.action == "discard" and least <= played.deal.rules.knock_limit
            kinds = [finding["kind"] for finding in decision["findings"]]
            assert not could or sum(kind in KNOCK_FINDINGS for kind in kinds) == 1
            assert could or "knock-passed" not in kinds
            assert sum(finding["severity"] != "info" for finding in decision["findings"]) <= 1
            passed += could
    assert passed > 100


def test_hindsight_is_what_knocking_in_the_same_deal_scores(games):
    shown = 0
    for played, dealer, reviewed in games:
        scores = []
        for index, choice in enumerate(played.choices):
            knocks = [move for move in choice.position.legal_moves if move.action == "knock"]
            for knock in knocks if choice.move.action == "discard" else ():
                moves = iter([*(each.move for each in played.choices[:index]), knock])
                scores.append((dealer.play_out(lambda _, moves=moves: next(moves)).points.lead, -choice.turn))
        points, turn = max(scores, default=(-999, 0))
        found = [(each["data"]["turn"], each["data"]["points"], each["severity"]) for each in reviewed["findings"]]
        assert found == ([(-turn, points, "info")] if points > lead(reviewed) else [])
        shown += len(found)
    assert shown > 5


def test_the_ledger_explains_nearly_all_and_the_mean_of_luck_is_zero(games):
    ledgers = [reviewed["ledger"] for _, _, reviewed in games]
    for ledger, (_, _, reviewed) in zip(ledgers, games, strict=True):
        assert ledger["choices"] == pytest.approx(-sum(each["loss"] for each in reviewed["decisions"]), abs=0.01)
    assert fmean(abs(ledger["residual"]) for ledger in ledgers) <= 1
    for entry in LUCK:
        luck = [ledger[entry] for ledger in ledgers]
        assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


def test_later_cards_change_no_earlier_grade():
    luck = random.Random(8)
    for number in range(1, 4):
        dealer = Dealer(TWO, 8, number)
        first = dealer.play_out(players.imperfect(number))
        dealer.stock[3:] = luck.sample(dealer.stock[3:], 40)
        second = dealer.play_out(players.imperfect(number))
        assert first.events != second.events
        early = [
            [each for each in review(players.log([round]))[0].rounds[0].decisions if each.turn <= 2]
            for round in (first, second)
        ]
        assert early[0] == early[1] != []


def test_verdicts_do_not_depend_on_threads(cli, root):
    log = root / "sample_logs/every-ending.txt"
    one, four = (cli("review", log, "--json", "--no-cache", "--jobs", jobs).stdout for jobs in (1, 4))
    assert one == four


def test_a_forgotten_card_is_not_graded_and_makes_later_verdicts_approximate():
    log = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd\n? -\n5d Qh\n4s 5d gin\nJoker deadwood: 14"
    [round] = review(log)[0].rounds
    assert [(each.turn, each.evaluation.approximate) for each in round.decisions] == [
        (1, False),
        (1, False),
        (3, True),
        (4, True),
    ]
    assert round.decisions[-1].evaluation.best.value == pytest.approx(oracles.knock(TWO, 38, 0, 0)[0])
    assert abs(round.ledger.residual) < 1


def test_unknown_points_are_never_guessed(cli_json):
    [match] = cli_json("review", "-", input="Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd knock")["matches"]
    [round] = match["rounds"]
    assert (match["score"], round["points"], round["joker_deadwood"], round["ledger"]) == (None, None, None, None)
    assert round["decisions"][1]["findings"][0]["kind"] == "early-knock"


def test_points_given_up_for_the_match_are_not_lost(cli):
    log = "Score: 100-100\nHand: 2d 3d 4d 8h 8s Js Qs Ks Ac 9h\nUpcard: 8c\n8c 9h knock\nJoker deadwood: 9"
    [round] = review(log)[0].rounds
    assert round.decisions[-1].played == Move("knock", *players.cards("9h"))
    knock = round.decisions[-1]
    assert (knock.lost, knock.given_for_match) == (0, knock.loss)
    assert knock.loss > 4
    assert "+0.0% choices" in " ".join(cli("review", "-", input=log).stdout.split())


def test_a_gap_within_the_rollouts_error_is_not_flagged(cli, cli_json):
    # The two queens are equally good to throw, and so are the two twos: only the rollouts' noise can part them.
    log = "Hand: 4s 5s 6s 9s 9c 9h 2d 2h Qd Qh\nUpcard: Kc\n9d {}"
    options = "--rollouts", 4, "--thresholds", "0.0001,1.5,4", "--turn", 1
    close = 0
    for card in ("Qd", "Qh", "2d", "2h"):
        decision = cli_json("review", "-", *options, input=log.format(card))["matches"][0]["rounds"][0]["decisions"][1]
        [played] = (option for option in decision["options"] if option["card"] == card)
        within = 0 < decision["loss"] < 2 * played["rollout"]["gap_error"]
        assert bool(decision["findings"]) == (decision["loss"] > 0 and not within)
        assert not within or "Too close to call" in cli("review", "-", *options, input=log.format(card)).stdout
        close += within
    assert close


def test_a_knock_on_a_forgotten_turn_is_not_left_to_the_residual():
    [round] = review("Hand: As 2s 3s 7h 7d 7c 9c Tc Jc 5d\nUpcard: Kd\n? -\n? - knock\nJoker deadwood: 9")[0].rounds
    assert round.ledger.draws < -15
    assert abs(round.ledger.residual) < 1
