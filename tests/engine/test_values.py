import json
import random
from statistics import fmean

import pytest

from ginreplay import Card, Move, Position, evaluate, testing
from ginreplay.engine import engine_for
from ginreplay.engine.endgame import SOLVABLE, solve, three_ahead
from ginreplay.engine.search import Search
from ginreplay.game.cards import to_bits
from tests import oracles
from tests.players import THREE, TWO, cards

STUCK = "4d 5d 6d 9h 9s 9c Jh Qh Kh Ac 7s --discards 3d 7d 9d Th --jokers-drawn 1"
ORDINARY = "8s 2h 4h Th 9d 4c 5c 6c 7c 5d 8d --discards Qs"


def endgames(rules, unseen, count):
    luck = random.Random(unseen)
    for _ in range(count):
        near = oracles.dense_hand(luck, 12)
        deck = near[:9] + luck.sample(sorted(set(oracles.DECK) - set(near[:9])), 43)
        yield Position(
            cards(deck[:10]), discards=cards(deck[10 + unseen :]), jokers_drawn=luck.randint(0, 1), rules=rules
        )


def exact(position):
    hand, unseen = (frozenset(card.code for card in each) for each in (position.hand, position.unseen))
    return oracles.play_on(position.rules, hand, unseen, position.jokers_drawn)


@pytest.mark.parametrize("rules", [TWO, THREE])
@pytest.mark.parametrize(("unseen", "depth"), [(0, 0), (1, 1), (2, 2), (4, None)])
def test_a_search_that_reaches_the_end_is_exact(rules, unseen, depth):
    for position in endgames(rules, unseen, 8 if unseen > 2 else 12):
        assert evaluate(position, depth=depth).option(Move("draw")).value == pytest.approx(exact(position), abs=0.02)


@pytest.fixture
def late(root):
    """Simulated hands that good play kept for a dozen turns, with seven unseen cards left, and their solved values."""

    def read(rules):
        cases = map(json.loads, (root / "tests/data/positions-late.jsonl").read_text().splitlines())
        return [
            (Position(cards(case["hand"]), discards=gone(case), jokers_drawn=1, rules=rules), case[rules.name])
            for case in cases
            if rules.name in case
        ]

    def gone(case):
        return cards(sorted(set(oracles.DECK) - {*case["hand"].split(), *case["unseen"].split()}))

    return read


def errors(cases, **effort):
    return [abs(evaluate(position, **effort).option(Move("draw")).value - true) for position, true in cases]


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_the_late_values_are_the_solvers(late, rules):
    position, true = late(rules)[0]
    assert position.cards_left == SOLVABLE + 1
    assert solve(engine_for(rules).net, position, [to_bits(position.hand)]) == [pytest.approx(true, abs=1e-3)]


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_depth_two_is_close_to_the_exact_solver_on_average(late, rules):
    cases = late(rules)
    assert len(cases) >= 60
    searched = fmean(errors(cases, depth=2))
    assert searched < 0.25 * rules.stakes
    assert searched < fmean(errors(cases, depth=0))


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_three_draws_ahead_is_exact_with_three_cards_left(rules):
    search = Search(engine_for(rules).net)
    for position in endgames(rules, 3, 10):
        value = three_ahead(search, to_bits(position.hand), position.unseen_bits, position.jokers_drawn)
        assert value == pytest.approx(exact(position), abs=0.02)


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_rollouts_are_close_to_the_exact_solver(late, rules):
    assert fmean(errors(late(rules)[:60:2])) < 0.25
    assert fmean(errors(late(rules)[:24:3], rollouts=400)) < 0.1


# The bare net loses 0.017 and 0.0021, so these bounds need the search.
@pytest.mark.parametrize(("rules", "allowed"), [("two-jokers", 0.011), ("three-jokers", 0.0018)])
def test_best_moves_lose_little_by_an_independent_engine(cli, root, rules, allowed):
    cases = list(map(json.loads, (root / f"tests/data/positions-{rules}.jsonl").read_text().splitlines()))
    lines = "\n".join(json.dumps(case["position"]) for case in cases)
    answers = cli("hint", "-", "--json", "--depth", 1, "--rules", rules, input=lines).stdout.splitlines()
    losses, leads = [], []
    for case, answer in zip(cases, map(json.loads, answers), strict=True):
        true, ours = ({(o["action"], o.get("card")): o["value"] for o in each["options"]} for each in (case, answer))
        assert ours.keys() == true.keys()
        losses.append(max(true.values()) - true[answer["best"]["action"], answer["best"].get("card")])
        wait = max((move for move in true if move[0] != "knock"), key=true.get)
        if rules == "two-jokers" and 0.8 <= max(true.values()) - true[wait] <= 4:
            leads.append(max(ours.values()) - ours[wait] >= 0.5)
    assert fmean(losses) <= allowed
    assert rules != "two-jokers" or fmean(leads) >= 0.8


def test_a_hand_whose_gin_cards_are_gone_should_knock():
    evaluation = evaluate(STUCK)
    assert evaluation.best.move == Move("knock", Card("7s"))
    assert evaluation.best.value == pytest.approx(16.84, abs=0.005)
    assert evaluation.option(Move("discard", Card("7s"))).value == pytest.approx(15.87, abs=0.05)


def test_taking_is_valued_with_its_best_discard():
    opening = testing.position("As 2s 3s 7h 7d 9c Tc Jc Kd Qh --upcard 7c")
    take, then = evaluate(opening, depth=1).best, evaluate(opening.after(Move("take")), depth=1).best
    assert (take.move.action, take.value, take.then_discard) == ("take", then.value, then.move.card)


def test_rollouts_are_the_same_on_any_number_of_threads(cli_json):
    one, three = (cli_json("hint", *ORDINARY.split(), "--rollouts", 20, "--jobs", jobs) for jobs in (1, 3))
    assert one == three
    rollout = one["options"][0]["rollout"]
    assert rollout["rounds"] == 20
    assert 0 < rollout["standard_error"] < 1
    assert sum(rollout[ending] for ending in ("gin", "knock", "undercut", "joker")) == pytest.approx(1, abs=1e-3)


def test_rollouts_agree_with_the_search():
    rolled, searched = evaluate(ORDINARY, rollouts=100).best, evaluate(ORDINARY, depth=2)
    assert rolled.value == pytest.approx(searched.option(rolled.move).value, abs=0.5)
    assert 0.7 < rolled.rollout.gin < 0.95


@pytest.mark.parametrize("effort", [{"depth": 0}, {"depth": 2}, {"rollouts": 50}])
def test_ten_cards_with_no_discard_named_face_42_unseen_cards(effort):
    hand = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d"
    evaluation = evaluate(f"{hand} --score 100-100", **effort)
    assert evaluation.options[0].value == pytest.approx(evaluate(f"{hand} --discards Kd").best.value, abs=0.8)
    # The knock is undercut where the second joker is among the top five of 44 cards: 10 of 946 ways.
    assert 1 - 15 / 946 < evaluation.option(Move("knock")).win_chance < 1 - 10 / 946
