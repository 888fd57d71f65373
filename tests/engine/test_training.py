import numpy as np
import pytest

from ginreplay import Rules, engine
from ginreplay.engine import models, training
from ginreplay.engine.network import assemble
from tests import oracles

HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GINREPLAY_CACHE", str(tmp_path / "cache"))
    engine._load.cache_clear()
    yield
    engine._load.cache_clear()


def values(document):
    return {option["action"]: option["value"] for option in document["options"]}


def test_other_rules_warn_until_an_engine_is_fitted(cli, cli_json, monkeypatch):
    monkeypatch.setattr(training, "_SURVEY", 10_000)
    rules = "--set", "gin_bonus=0"
    assert "ginreplay train --rules two-jokers --set gin_bonus=0" in cli("hint", HAND, *rules).stderr
    before = cli_json("hint", HAND, *rules, "--depth", 0)
    assert len(before["warnings"]) == 1
    assert values(before)["knock"] == pytest.approx(oracles.knock(Rules(gin_bonus=0), 42, 0, 5)[0], abs=1e-3)

    cli("train", *rules, "--positions", 30_000)
    engine._load.cache_clear()
    after = cli_json("hint", HAND, *rules, "--depth", 0)
    assert after["warnings"] == []
    assert values(after)["draw"] < values(before)["draw"] - 3


def test_settings_that_leave_a_round_alone_need_no_engine(cli_json):
    assert cli_json("hint", HAND, "--set", "points_to_win=50")["warnings"] == []
    assert cli_json("hint", HAND, "--rules", "three-jokers", "--set", "tie=undercut")["warnings"] == []


@pytest.mark.parametrize("damage", ["garbage", "empty", "other format"])
def test_an_engine_that_cannot_be_used_is_reported(cli_json, damage):
    path = models.fitted_path(Rules(knock_limit=10))
    path.parent.mkdir(parents=True)
    if damage == "other format":
        np.savez(path, format=models.FORMAT + 1)
    else:
        path.write_bytes(b"PK\x03\x04" * (damage == "garbage"))
    [warning] = cli_json("hint", HAND, "--set", "knock_limit=10")["warnings"]
    assert "this version cannot use" in warning["message"]


def test_training_is_repeatable_on_any_number_of_threads():
    nets = [assemble(training.random_weights(1), Rules()) for _ in range(2)]
    for jobs, net in enumerate(nets, 1):
        list(training.improve(net, 1.0, 2000, seed=1, jobs=jobs))
    assert np.array_equal(*nets)
    assert not np.array_equal(nets[0], assemble(training.random_weights(1), Rules()))
