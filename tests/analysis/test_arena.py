import json
import shlex
import sys
from statistics import fmean, stdev

import pytest

import ginreplay as gin
from ginreplay.analysis.arena.pairs import Pair
from ginreplay.analysis.arena.standings import ArenaStanding

ROUNDS = 120


@pytest.fixture(scope="module")
def document(cli_json):
    return cli_json("arena", "classic", "classic:knock_at=0", "engine", "--rounds", ROUNDS)


@pytest.fixture(scope="module")
def standings(document):
    return {each["name"]: each for each in document["advisors"]}


def values_of(cli_json, command):
    hint = cli_json(*[word.strip('"') for word in shlex.split(command)[1:]], "--depth", 1)
    return {(option["action"], option.get("card")): option["value"] for option in hint["options"]}


def key(move):
    return move["action"], move.get("card")


@pytest.mark.parametrize(("name", "points"), [("engine", 29.55), ("classic", 6.8), ("classic:knock_at=0", 25.0)])
def test_known_policies_get_their_known_scores(standings, name, points):
    assert len(standings) == 3
    for measure in ("luck_adjusted", "raw"):
        estimate = standings[name][measure]
        assert estimate["mean"] == pytest.approx(points, abs=3 * estimate["standard_error"])
    assert standings[name]["luck_adjusted"]["standard_error"] < standings[name]["raw"]["standard_error"] / 2
    assert sum(standings[name]["endings"].values()) == ROUNDS


def test_a_pair_is_the_difference_deal_by_deal(document, standings):
    assert [(pair["first"], pair["second"], pair["better"]) for pair in document["pairs"]] == [
        ("engine", "classic", "engine"),
        ("engine", "classic:knock_at=0", "engine"),
        ("classic", "classic:knock_at=0", "classic:knock_at=0"),
    ]
    for pair in document["pairs"]:
        first, second = (standings[pair[side]]["by_round"] for side in ("first", "second"))
        gaps = [ours - theirs for ours, theirs in zip(first, second, strict=True)]
        assert len(gaps) == ROUNDS
        assert pair["difference"]["mean"] == pytest.approx(fmean(gaps), abs=1e-3)
        assert pair["difference"]["standard_error"] == pytest.approx(stdev(gaps) / ROUNDS**0.5, abs=1e-3)
    assert document["pairs"][2]["verdict"].startswith("classic:knock_at=0 is better than classic, by 1")


def pair_with(gaps):
    first, second = ArenaStanding("a", by_round=gaps), ArenaStanding("b", by_round=[0] * len(gaps))
    return Pair(first, second, in_matches=False, games_apart=sum(map(bool, gaps)))


@pytest.mark.parametrize(
    ("gaps", "verdict"),
    [
        ([1.3, -0.7] * 50, "a is better than b, by 0.30 ± 0.20 points a round."),
        ([-1.3, 0.7] * 50, "b is better than a, by 0.30 ± 0.20 points a round."),
        # 80% power takes (2.8 standard deviations / 0.1)² rounds: 793, rounded up.
        (
            [-1.1, 0.9] * 50,
            "from a: the former leads by 0.10 ± 0.20 points a round. If that lead is real, about 800 ",
        ),
        ([1.001, -1] * 50, "over a million rounds"),
        ([1, -1] * 50, "scored the same"),
        ([0] * 100, "the same moves throughout"),
        ([5, 6, 7], "Too few rounds"),
    ],
)
def test_the_verdict(gaps, verdict):
    pair = pair_with(gaps)
    assert verdict in pair.verdict
    assert pair.better == (verdict[0] if " is better " in verdict else None)


def test_a_costly_position_pastes_into_hint(cli_json, standings):
    worst = standings["classic"]["costliest"][0]
    values = values_of(cli_json, worst["command"])
    assert max(values.values()) - values[key(worst["played"])] == pytest.approx(worst["loss"], abs=1e-3)


def test_a_disagreement_is_what_each_advisor_says_there(cli_json, document):
    pair = document["pairs"][2]
    assert pair["disagreements"]
    for each in pair["disagreements"]:
        values = values_of(cli_json, each["command"])
        assert values[key(each["first"])] - values[key(each["second"])] == pytest.approx(each["gain"], abs=1e-3)
        for side in ("first", "second"):
            position = each["command"].replace('"', "").split()[2:]
            [advice] = cli_json("hint", *position, "--depth", 0, "--advisor", pair[side])["advice"]
            assert advice["moves"][0] == each[side]


class Slips(gin.Advisor):
    """Declines the upcard and passes up gin, as far as its settings say. The engine makes its other moves."""

    name = "slips"
    declines: bool = False
    passes_gin: bool = False

    def rank_moves(self, position):
        if position.upcard:
            return [gin.Move("draw" if self.declines else "take")]
        gins = [move for move in position.legal_moves if move.card and not gin.deadwood(position.kept(move))]
        return gins[:1] if self.passes_gin else []


def test_a_disagreement_is_found_after_the_games_have_parted():
    pair = gin.arena([Slips(), Slips(declines=True, passes_gin=True)], rounds=3).pairs[-1]
    assert (pair.games_apart, pair.second.name) == (3, "slips:declines=True,passes_gin=True")
    assert ("knock", "discard") in [(each.first.action, each.second.action) for each in pair.disagreements]


def test_leaks_and_luck_are_those_of_a_review_of_the_saved_games(cli_json):
    _, classic = cli_json("arena", "classic", "--rounds", 12, "--seed", 3, "--save", "games")["advisors"]
    [stats] = cli_json("stats", "games/classic.txt", "--depth", 1)["groups"]
    assert classic["raw"] == pytest.approx(stats["raw"], abs=1e-3)
    assert classic["luck_adjusted"] == pytest.approx(stats["luck_adjusted"], abs=1e-3)
    reviewed = [
        decision for match in gin.review("games/classic.txt", depth=1) for decision in match.rounds[0].decisions
    ]
    assert classic["leaks"][0]["leak"] == "early-knock"
    for leak in classic["leaks"]:
        losses = [each.loss for each in reviewed if each.reason and each.reason.leak == leak["leak"]]
        assert (leak["moves"], leak["points"]) == pytest.approx((len(losses) / 12, sum(losses) / 12), abs=1e-3)


def test_saving_overwrites_nothing_and_threads_change_nothing(cli, tmp_path):
    for jobs in (1, 2):
        assert "ginreplay hint " in cli("arena", "classic", "--rounds", 20, "--save", "games", "--jobs", jobs).stdout
    assert (tmp_path / "games/classic-2.txt").read_text() == (tmp_path / "games/classic.txt").read_text()


@pytest.mark.parametrize(
    ("sweep", "names"),
    [
        ("knock_at=0,3", ["knock_at=0", "knock_at=3"]),
        ("knock-at=1..3,2,9", ["knock_at=1", "knock_at=2", "knock_at=3", "knock_at=9"]),
        ("knock_at=0..5..4", ["knock_at=0", "knock_at=4"]),
    ],
)
def test_a_sweep_tries_each_value(cli_json, sweep, names):
    advisors = cli_json("arena", f"classic:{sweep}", "--rounds", 1)["advisors"]
    assert [each["name"] for each in advisors[1:]] == [f"classic:{name}" for name in names]


def test_two_sweeps_are_crossed_and_text_is_left_whole(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "mine.py").write_text(
        "from ginreplay import *\n"
        "class Mine(Advisor):\n"
        "    name = 'mine'\n"
        "    weight: float = 0\n    bold: bool = False\n    cards: str = ''\n"
        "    def rank_moves(self, position):\n        return position.legal_moves[::-1]\n"
        "@hookimpl\ndef ginreplay_advisors():\n    return [Mine]\n"
    )
    command = "arena", "mine:weight=0.1..0.3..0.2,bold=yes,no,cards=As,Kd", "--plugins-dir", "mine.py", "--rounds", 1
    names = [each["name"] for each in json.loads(cli(*command, "--json").stdout)["advisors"][1:]]
    assert names == [f"mine:weight={w},bold={b},cards=As,Kd" for w in ("0.1", "0.3") for b in ("yes", "no")]
    assert "The best of 4 is partly lucky" in cli(*command).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["knock"], "does not rank moves"),
        (["classic:knock_at=0,few"], "valid integer"),
        (["classic:knock_at=-1..1"], "greater than or equal to 0"),
        (["classic:knock_at=5..1"], "must rise"),
        (["classic:knock_at=0..5..0"], "must rise"),
        (["classic:knock_at=0..999999999"], "at most 100"),
        (["classic", "--score", "101-0"], "no match goes on from 101-0"),
        (["classic", "--score", "many"], "is not a score"),
    ],
)
def test_wrong_usage(cli, arguments, message):
    assert message in " ".join(cli("arena", *arguments, status=2).stderr.split())


def test_matches_are_played_to_the_end_from_the_score(cli_json):
    _, classic = cli_json("arena", "classic", "--score", "80-90", "--rounds", 12, "--save", "games")["advisors"]
    matches = gin.read_log("games/classic.txt")
    assert [match.rounds[0].deal.score for match in matches] == [(80, 90)] * 12
    assert {match.winner for match in matches} == {"player", "joker"}
    assert classic["raw"]["mean"] == pytest.approx(100 * fmean(each.winner == "player" for each in matches), abs=1e-3)
    assert classic["win_chance"] == pytest.approx(fmean(classic["by_round"]) / 100, abs=1e-3)
    hands = [round.deal.hand for match in matches for round in match.rounds]
    assert sum(classic["endings"].values()) == len(hands) == len(set(hands)) > 12
    assert classic["luck_adjusted"]["standard_error"] < classic["raw"]["standard_error"] / 2


def test_at_a_close_score_a_disagreement_is_priced_in_winning_chance():
    each = gin.arena(["classic"], rounds=2, score="100-100").pairs[0].disagreements[0]
    evaluation = gin.evaluate(each.position, depth=1)
    first, second = (evaluation.option(move).win_chance for move in (each.first, each.second))
    assert each.win_gain == pytest.approx(100 * (first - second), abs=0.1)


def test_a_long_runs_leaks_are_the_average_of_its_first_rounds(monkeypatch):
    monkeypatch.setattr("ginreplay.analysis.arena.standings._ERRORS_EXPLAINED", 5)
    long = gin.arena(["classic"], rounds=6).standings[1]
    assert long.games_explained < 6
    assert long.leaks == gin.arena(["classic"], rounds=long.games_explained).standings[1].leaks
