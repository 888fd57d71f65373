import shlex
from statistics import fmean

import pytest


@pytest.fixture(scope="module")
def standings(cli_json):
    document = cli_json("arena", "classic", "classic:knock_at=0", "engine", "--rounds", 200)
    return {each["name"]: each for each in document["advisors"]}


@pytest.mark.parametrize(("name", "points"), [("engine", 29.55), ("classic", 6.8), ("classic:knock_at=0", 25.0)])
def test_known_policies_get_their_known_scores(standings, name, points):
    assert len(standings) == 3
    for measure in ("luck_adjusted", "raw"):
        estimate = standings[name][measure]
        assert estimate["mean"] == pytest.approx(points, abs=3 * estimate["standard_error"])
    assert standings[name]["luck_adjusted"]["standard_error"] < standings[name]["raw"]["standard_error"] / 2
    assert sum(standings[name]["endings"].values()) == 200


def test_a_costly_position_pastes_into_hint(cli_json, standings):
    worst = standings["classic"]["costliest"][0]
    hint = cli_json(*shlex.split(worst["command"])[1:], "--depth", 1)
    values = {(option["action"], option["card"]): option["value"] for option in hint["options"]}
    assert max(values.values()) - values[tuple(worst["played"].values())] == pytest.approx(worst["loss"], abs=1e-3)


def test_saved_games_replay_to_the_same_points_and_overwrite_nothing(cli, cli_json, tmp_path):
    _, classic = cli_json("arena", "classic", "--rounds", 6, "--seed", 3, "--save", "games")["advisors"]
    matches = cli_json("check", "games/classic.txt")["matches"]
    assert fmean(match["score"]["player"] - match["score"]["joker"] for match in matches) == pytest.approx(
        classic["raw"]["mean"], abs=1e-3
    )
    assert "ginreplay hint " in cli("arena", "classic", "--rounds", 6, "--seed", 3, "--save", "games").stdout
    assert (tmp_path / "games/classic-2.txt").read_text() == (tmp_path / "games/classic.txt").read_text()


def test_an_advisor_that_ranks_nothing_cannot_play(cli):
    assert "does not rank moves" in cli("arena", "knock", status=2).stderr
