"""A round that is joined, or caught up with, without the size of its stock."""

import re

import pytest

from ginreplay import review
from ginreplay.practice.drill import mistakes

HELD = "Holding: As 2s 3s 7h 7d 7c 9c Tc Jc 5d\nJokers drawn: 1\n"
CAUGHT_UP = f"Hand: As 2s 3s 7h 7d 7c 9c Tc Kd Qh\nUpcard: Jc\nJc Kd\n{HELD}"


def last_decision(cli_json, log):
    return cli_json("review", "-", input=log)["matches"][0]["rounds"][0]["decisions"][-1]


@pytest.mark.parametrize("start", [HELD, CAUGHT_UP])
def test_nothing_that_depends_on_the_stock_is_shown(cli, cli_json, start):
    log = f"{start}Kh Kh\n4d 5d knock\n"
    decision = last_decision(cli_json, log)
    assert decision["position"]["stock"] is None
    assert {(option["value"], option.get("undercut_chance")) for option in decision["options"]} == {(None, None)}
    for command in (["review", "--all", "--turn", decision["turn"]], ["replay"]):
        said = cli(*command, "-", input=log).stdout
        assert not re.search(r"[+-]\d+\.\d|%", said[said.index("4♦") :].partition("Rival")[0]), said
    assert last_decision(cli_json, f"{start}Stock: 20\nKh Kh\n4d 5d knock\n")["position"]["stock"] == 18


@pytest.mark.parametrize(
    ("turn", "flagged"),
    [("Kh Kh", False), ("4d 5d", False), ("4d 4d", False), ("Kh 7h", True), ("4s 4s", True), ("Kh Kh knock", True)],
)
def test_only_an_error_at_every_size_is_flagged_and_for_no_more_than_its_least_cost(turn, flagged):
    [unknown] = review(f"{HELD}{turn}\n")[0].rounds[0].decisions
    costs = [review(f"{HELD}Stock: {stock}\n{turn}\n")[0].rounds[0].decisions[0].cost for stock in (2, 6, 13, 24, 42)]
    assert bool(unknown.fault) == flagged == (min(costs) >= 0.5)
    assert unknown.cost <= min(costs) + 0.3
    assert not flagged or not re.search(r"\d\.\d|%", unknown.reason.text)


@pytest.mark.parametrize(("turn", "wrong_at"), [("Kh Kh", 30), ("Kh Kh knock", 6)])
def test_a_knock_that_is_right_at_some_sizes_is_not_flagged_either_way(turn, wrong_at):
    def fault(stock):
        [match] = review(f"{HELD.replace('5d', 'Ad')}Gone: 4s 7s 8c Qc\n{stock}{turn}\n")
        return match.rounds[0].decisions[0].fault

    assert fault(f"Stock: {wrong_at}\n")
    assert not fault("")


def test_a_later_stock_makes_the_rest_known():
    first, second = review(f"{HELD}Kh Kh\nStock: 41\nKd Kd\n")[0].rounds[0].decisions
    assert (first.evaluation.priced, second.evaluation.priced, second.position.stock) == (False, True, 40)


def test_a_hint_asks_for_it(cli):
    assert "Stock: 25" in cli("hint", "--log", "-", input=HELD, status=1).stderr


def test_its_errors_count_in_no_average_and_no_drill(cli_json):
    whole = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd\n2d Qh knock\nJoker deadwood: 9\n"
    unknown, known = (f"{HELD}{stock}Kh 7h\n" for stock in ("", "Stock: 20\n"))
    alone, with_unknown, with_known = (
        cli_json("stats", "-", "--depth", 0, input=whole + more)["groups"][0]["points_lost"]["mean"]
        for more in ("", unknown, known)
    )
    assert alone == with_unknown != with_known
    assert [len(mistakes(review(log, depth=0))) for log in (unknown, known)] == [0, 1]
