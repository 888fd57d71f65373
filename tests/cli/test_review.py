import datetime
import json
import os
import time

import pytest
from pydantic import TypeAdapter
from rich.cells import cell_len

from ginreplay.views.model.shapes import HintJson, ReviewJson

KINDS = {"upcard", "discard", "missed-gin", "missed-knock", "early-knock", "knock-passed", "hindsight-knock"}
ROUND = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd\n5d Tc\n"


def decisions(document):
    return [decision for match in document["matches"] for round in match["rounds"] for decision in round["decisions"]]


def test_the_samples_show_every_finding_and_ending(cli_json, root):
    document = cli_json("review", root / "sample_logs", "--depth", 1)
    rounds = [round for match in document["matches"] for round in match["rounds"]]
    assert {finding["kind"] for each in [*rounds, *decisions(document)] for finding in each["findings"]} == KINDS
    assert {round["ending"] for round in rounds} == {"gin", "knock", "undercut", "joker", "unfinished"}
    assert {match["winner"] for match in document["matches"]} == {"player", "joker", None}
    assert (document["complete"], document["errors"], document["warnings"]) == (True, [], [])


def test_documents_fit_their_schemas_exactly(cli_json, root):
    review = cli_json("review", root / "sample_logs/close-finish.txt", "--rollouts", 4)
    assert TypeAdapter(ReviewJson).validate_python(review) == review
    hint = cli_json("hint", "--log", root / "sample_logs/in-progress.txt", "--advisor", "classic")
    assert hint.keys() - TypeAdapter(HintJson).validate_python(hint).keys() == {
        "format",
        "complete",
        "errors",
        "warnings",
    }


def test_messy_logs_review_like_the_clean_one(cli_json, root):
    def essence(value):
        if isinstance(value, dict):
            return {name: essence(part) for name, part in value.items() if name not in ("source", "line")}
        return list(map(essence, value)) if isinstance(value, list) else value

    [clean] = essence(cli_json("review", root / "tests/data/messy/clean.txt", "--depth", 0)["matches"])
    assert essence(cli_json("review", root / "tests/data/messy", "--depth", 0)["matches"]) == [clean] * 21


@pytest.mark.parametrize("command", [["review", "--all"], ["replay"], ["stats"]])
def test_output_fits_80_columns_and_can_be_ascii(cli, root, command, monkeypatch):
    monkeypatch.chdir(root)
    output = cli(*command, "sample_logs", "--depth", 0, "--ascii").stdout
    assert 60 < max(map(cell_len, output.splitlines())) <= 80
    assert output.isascii()


def test_it_ends_with_the_costliest_moves_by_severity(cli, root):
    output = cli("review", root / "sample_logs/every-ending.txt").stdout
    *_, title, first, _, second, _, third, _, total = output.splitlines()
    assert title == "Costliest moves, gravest first"
    assert ["Round 2 · Turn 1 · Early knock" in first, "Round 4" in second, "Upcard misjudged" in third] == [True] * 3
    assert total.startswith("Points lost per round: ")
    assert "A knock on turn 3 would have scored +3, and the round ended at -1." in " ".join(output.split())


def test_thresholds_move_the_grades(cli_json):
    grades = [
        decisions(cli_json("review", "-", *option, input=ROUND))[-1]["findings"][0]["severity"]
        for option in ([], ["--thresholds", "1,5,50"])
    ]
    assert grades == ["blunder", "mistake"]


@pytest.mark.parametrize("thresholds", ["1,2", "3,2,1", "a,b,c", "0,1,2", "1,2,nan"])
def test_bad_thresholds(cli, thresholds):
    assert "three rising costs" in cli("review", "-", "--thresholds", thresholds, status=2).stderr


def test_round_and_turn_narrow_the_work(cli, cli_json, root):
    log = root / "sample_logs/every-ending.txt"
    assert [each["line"] for each in decisions(cli_json("review", log, "--round", 3, "--turn", 2))] == [25]
    assert "no match has a move in round 9" in cli("review", log, "--round", 9, status=1).stderr


def test_a_bad_log_does_not_cost_the_others(cli, root, tmp_path):
    (tmp_path / "bad.txt").write_text(ROUND + "draw Kd\n")
    result = cli("review", "bad.txt", "missing.txt", root / "sample_logs/first-review.txt", "--json", status=1)
    document = json.loads(result.stdout)
    assert [(error["source"], error["line"]) for error in document["errors"]] == [("bad.txt", 5), ("missing.txt", None)]
    assert [len(match["rounds"][0]["decisions"]) for match in document["matches"]] == [3, 6]
    assert "bad.txt:5: Kd was discarded on line 3" in result.stderr


def test_rules_replace_the_logs_line_and_settings_apply_last(cli_json):
    log = "Rules: two-jokers, gin_bonus=5\n" + ROUND
    rules = cli_json("check", "-", "--rules", "three-jokers", "--set", "knock_limit=4", input=log)["matches"][0][
        "rules"
    ]
    assert (rules["name"], rules["gin_bonus"], rules["knock_limit"]) == ("three-jokers", 0, 4)


@pytest.mark.parametrize("command", ["review", "replay", "check"])
def test_a_name_stays_text(cli, command):
    output = cli(command, "-", input="Player: [/bold] =1+1 \x1b[31m\n" + ROUND).stdout
    assert "[/bold] =1+1" in output
    assert "\x1b" not in output


def test_with_no_log_it_takes_saved_games(cli, cli_json, tmp_path, midday):
    assert "no game has been saved yet" in cli("review", status=1).stderr
    games = tmp_path / "data/games"
    games.mkdir(parents=True)
    for name, days_ago in (("old", 3), ("b", 0), ("a", 0)):
        (games / f"{name}.txt").write_text(f"Player: {name}\n{ROUND}")
        os.utime(games / f"{name}.txt", (time.time() - days_ago * 86400,) * 2)

    def players(*arguments):
        return [match["player"] for match in cli_json(*arguments, "--depth", 0)["matches"]]

    assert (players("review"), players("replay"), players("review", "--today")) == (["a"], ["a"], ["b", "a"])
    assert cli_json("stats", "--depth", 0)["groups"][0]["rounds"] == 3


def test_the_rules_fit_one_screen(cli, cli_json):
    for preset in ("two-jokers", "three-jokers"):
        assert len(cli("rules", "--rules", preset).stdout.splitlines()) <= 24
    assert cli_json("rules")["presets"]["three-jokers"]["knock_limit"] == 10


def test_a_bare_command_says_what_to_try(cli):
    assert "ginreplay play" in cli().stdout
    assert cli("--version").stdout.startswith("ginreplay 1.")


def test_rounds_keep_their_numbers_when_one_is_lost(cli_json):
    log = f"Round 4\n{ROUND}Round 5\nHand: As 2s\nUpcard: 7c\n{ROUND}"
    for command in ("check", "review"):
        assert [round["number"] for round in cli_json(command, "-", input=log, status=1)["matches"][0]["rounds"]] == [
            4,
            6,
        ]


def test_with_no_log_it_passes_over_games_with_no_move(cli, cli_json, tmp_path, midday):
    games = tmp_path / "data/games"
    games.mkdir(parents=True)
    deal = ROUND.partition("7c Kd")[0]
    midnight = datetime.datetime.combine(datetime.date.today(), datetime.time()).timestamp()
    for age, (name, text) in enumerate({"empty": "", "half dealt": deal.splitlines()[0], "dealt": deal}.items()):
        (games / f"{name}.txt").write_text(f"Player: {name}\n{text}")
        os.utime(games / f"{name}.txt", (midnight + 1 + age,) * 2)
    assert "has a move yet" in cli("review", status=1).stderr
    (games / "played.txt").write_text(f"Player: played\n{ROUND}")
    os.utime(games / "played.txt", (midnight,) * 2)
    for options in ([], ["--today"]):
        assert [match["player"] for match in cli_json("review", *options)["matches"]] == ["played"]


def test_grades_follow_the_settings_and_not_the_presets_name(cli_json, root):
    log = root / "sample_logs/three-jokers.csv"
    [named] = cli_json("review", log, "--depth", 1)["matches"]
    settings = [f"--set={name}={value}" for name, value in named["rules"].items() if name != "name"]
    [spelt] = cli_json("review", log, "--depth", 1, "--rules", "two-jokers", *settings)["matches"]
    for round in (*named["rounds"], *spelt["rounds"]):  # The rival's log names the rules as they were given.
        round["rival"]["log"] = [line for line in round["rival"]["log"].splitlines() if not line.startswith("Rules:")]
    assert spelt["rounds"] == named["rounds"]
    assert sum(named["counts"].values())
