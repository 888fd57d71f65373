import zipfile

import numpy as np
import pytest

from ginreplay import Rules, testing
from ginreplay.engine import comparing, engine_info, files, models, training
from ginreplay.engine.candidates import states_of
from ginreplay.engine.fitting import Fitting, StartingNets
from ginreplay.engine.network import points_net
from ginreplay.engine.search import Search
from tests import oracles

HAND = ["As", "2s", "3s", "7h", "7d", "7c", "9c", "Tc", "Jc", "5d", "--discards", "Kd"]


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(comparing, "_TRIAL_ROUNDS", 60)
    monkeypatch.setattr(comparing, "_DECIDED", 0.35)  # Measure the gains at only the sharpest scores.


def values(document):
    return {option["action"]: option["value"] for option in document["options"]}


def shipped(rules):
    path = files.shipped_path(rules)
    return models.Fitted(models.load(path), models.load_match_weights(path))


def test_other_rules_warn_until_an_engine_is_fitted_and_again_once_it_is_forgotten(cli, cli_json):
    rules, settings = Rules(gin_bonus=24), ("--set", "gin_bonus=24")
    assert "ginreplay train --rules two-jokers --set gin_bonus=24" in cli("hint", *HAND, *settings).stderr
    before, stand_in = cli_json("hint", *HAND, *settings, "--depth", 0), engine_info(rules)
    assert len(before["warnings"]) == 1
    assert values(before)["knock"] == pytest.approx(oracles.knock(rules, 41, 0, 5)[0], abs=1e-3)

    trained = cli("train", *settings, "--positions", 2000)
    assert "--forget" in trained.stdout, trained.stderr
    after = cli_json("hint", *HAND, *settings, "--depth", 0)
    assert after["warnings"] == []
    assert values(after)["draw"] != values(before)["draw"]
    assert "ginreplay train --rules two-jokers --set gin_bonus=24 --forget" in engine_info(rules).note
    assert engine_info(rules).fingerprint != stand_in.fingerprint

    assert cli_json("train", *settings, "--forget")["deleted"]
    assert cli_json("hint", *HAND, *settings, "--depth", 0) == before
    assert not list(files.fitted_path(rules).parent.iterdir())


def test_training_learns_what_the_rules_pay():
    rules = Rules(gin_bonus=0)
    fitting = Fitting(rules, positions=16_000, match_positions=0, seed=0, jobs=1, progress=lambda _: None)
    path, state = files.shipped_path(rules), states_of(testing.position(" ".join(HAND)))
    before, after = (
        Search(points_net(weights, rules)).hands(state, 0)[0].value
        for weights in (StartingNets.read(path).for_points, fitting.run(StartingNets.read(path)).model.weights)
    )
    assert after < before - 1


def test_an_engine_that_plays_worse_is_not_used(cli_json):
    before = cli_json("hint", *HAND, "--depth", 0)
    trained = cli_json("train", "--positions", 10, "--from-scratch")
    assert trained["path"] is None
    assert "points a round less than the engine in use" in trained["warnings"][0]["message"]
    assert cli_json("hint", *HAND, "--depth", 0) == before


def test_an_engine_must_also_hold_its_own_at_close_scores():
    rules = Rules()
    engine, path = shipped(rules), files.shipped_path(rules)
    assert comparing.shortfall(engine, path, rules) is None
    untrained = engine._replace(match_weights=training.random_weights(0))
    assert "close matches" in comparing.shortfall(untrained, path, rules)


def test_settings_that_leave_a_round_alone_need_no_engine(cli_json):
    assert cli_json("hint", *HAND, "--set", "points_to_win=50")["warnings"] == []
    assert cli_json("hint", *HAND, "--rules", "three-jokers", "--set", "tie=undercut")["warnings"] == []


def unknown_compression(path):
    content = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        content[archive.start_dir + 10] = 99
    path.write_bytes(content)


def with_arrays(**changes):
    return lambda path: np.savez(path, **models.read_arrays(path) | changes)


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "unknown compression": unknown_compression,
    "other format": with_arrays(format=models.FORMAT + 1),
    "wrong shape": with_arrays(gains=np.zeros(3)),
    "not a number": with_arrays(mean_deal=np.nan),
    "words": with_arrays(mean_deal="high"),
    "no match net": lambda path: models.match_path(path).unlink(),
    "cut match net": lambda path: models.match_path(path).write_bytes(b"PK\x03\x04"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_engine_that_cannot_be_used_is_reported(cli_json, damage):
    before, path = cli_json("hint", *HAND, "--score", "90-90", "--depth", 0), files.fitted_path(Rules())
    path.parent.mkdir(parents=True)
    path.write_bytes(files.shipped_path(Rules()).read_bytes())
    models.match_path(path).write_bytes(models.match_path(files.shipped_path(Rules())).read_bytes())
    DAMAGE[damage](path)
    after = cli_json("hint", *HAND, "--score", "90-90", "--depth", 0)
    [warning] = after["warnings"]
    assert "this version cannot use" in warning["message"]
    assert after["options"] == before["options"]


def test_a_start_that_is_no_engine_is_refused(cli, tmp_path):
    (tmp_path / "notes.npz").write_text("hello")
    assert "holds no engine" in cli("train", "--start", "notes.npz", status=2).stderr


def test_the_net_for_the_match_is_read_only_at_a_close_score(cli, monkeypatch):
    read, reader = [], models.read_arrays
    monkeypatch.setattr(models, "read_arrays", lambda path: read.append(path.name) or reader(path))
    for score, names in [("0-0", ["two-jokers.npz"]), ("70-70", ["two-jokers.npz", "two-jokers-match.npz"])]:
        cli("hint", *HAND, "--set", "points_to_win=77", "--score", score, "--depth", 0)
        assert read == names


def test_training_is_repeatable_on_any_number_of_threads():
    nets = [points_net(training.random_weights(1), Rules()) for _ in range(2)]
    for jobs, net in enumerate(nets, 1):
        list(training.improve(net.weights, lambda _, net=net: net, stakes=1, positions=1, rate=1e-3, seed=1, jobs=jobs))
    assert np.array_equal(nets[0].weights, nets[1].weights)
    assert not np.array_equal(nets[0].weights, training.random_weights(1))
