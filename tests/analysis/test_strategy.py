"""The strategy's words, its example advisor and its page must all say the same."""

import re

import pytest
from ginreplay_basic_strategy import THREE_JOKERS, TWO_JOKERS, BasicStrategy

from ginreplay import evaluate, testing
from ginreplay.analysis.strategy import STRATEGIES
from ginreplay.game.rules import PRESETS

HABITS = {f"{each.preset} {habit.key}": habit for each in STRATEGIES.values() for habit in each.habits}


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_a_rule_decides_its_example_as_the_engine_does(habit):
    position = testing.position(habit.example)
    following, ignoring = (BasicStrategy(ignore=key).rank_moves(position)[0] for key in ("nothing", habit.key))
    evaluation = evaluate(position, depth=2)
    assert evaluation.option(following).value == pytest.approx(evaluation.best.value, abs=0.02)
    assert evaluation.option(following).value > evaluation.option(ignoring).value


def test_the_numbers_in_the_rules_are_the_advisors():
    numbers = {name: [int(word) for word in re.findall(r"\d+", habit.text)] for name, habit in HABITS.items()}
    two, three = TWO_JOKERS, THREE_JOKERS
    assert {name: found for name, found in numbers.items() if found} == {
        "two-jokers outs": [two.out],
        "two-jokers shape": [two.four, two.gin_out, two.four_out],
        "two-jokers runs": [two.out + two.run, two.out],
        "two-jokers middle": [two.edge],
        "three-jokers outs": [three.out],
        "three-jokers shape": [three.four, three.gin_out, three.four_out],
        "three-jokers knock": [three.knock_at],
    }


def markdown(strategy):
    rows = [
        f"| {number}. **{habit.title}** (`{habit.key}`) | {habit.text} | {habit.instead} | "
        f"{habit.cost:.2f} ± {habit.margin:.2f} |"
        for number, habit in enumerate(strategy.habits, 1)
    ]
    table = "\n".join(["| Rule | What to do | Ignoring it | Costs |", "| --- | --- | --- | --- |", *rows])
    return f"## Under `{strategy.preset}`\n\n{strategy.intro}\n\n{table}\n\n{strategy.summary}\n"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_page_shows_the_rules(root, request, preset):
    page, wanted = root / "docs/strategy.md", markdown(STRATEGIES[preset])
    if request.config.getoption("rewrite"):
        old = rf"## Under `{preset}`\n.*?\nIn simulated rounds[^\n]*\n"
        page.write_text(re.sub(old, wanted, page.read_text("utf-8"), count=1, flags=re.DOTALL), "utf-8")
    assert len(STRATEGIES[preset].habits) <= 7
    assert wanted in page.read_text("utf-8"), "to bring the page up to date, run this test with --rewrite"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_command_shows_the_rules(cli, cli_json, preset):
    result = cli("strategy", "--rules", preset)
    habits = cli_json("strategy", "--rules", preset)["habits"]
    assert (len(habits), result.stderr) == (len(STRATEGIES[preset].habits), "")
    for habit in habits:
        assert f"{habit['title']} {habit['text']} {habit['price']}" in " ".join(result.stdout.split())


def test_other_rules_get_the_strategy_that_is_scored_alike(cli_json):
    document = cli_json("strategy", "--set", "scoring=both")
    assert document["preset"] == "three-jokers"
    assert "measured under three-jokers" in document["warnings"][0]["message"]
