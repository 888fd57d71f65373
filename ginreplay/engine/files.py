"""Which engine serves which rules. Finding out needs no numba."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ginreplay.game.rules import PRESETS, Rules
from ginreplay.shell import command_line
from ginreplay.storage import cache_folder

_PACKAGE = Path(__file__).parent.parent


class EngineInfo(NamedTuple):
    fingerprint: str
    """Changes whenever the engine's answers could: with its weights, or with its code."""
    fitted: Path | None
    """The file of the engine in use, if `train` fitted it."""
    warning: str | None
    """For the user, if the engine was made for other rules, or a fitted one cannot be used."""
    note: str | None
    """For the user, if the engine is a fitted one."""


def engine_info(rules: Rules) -> EngineInfo:
    path, warning, note = shipped_path(rules), None, None
    if fitted_path(rules).exists() or not is_shipped(rules):
        from ginreplay.engine import models

        warning = models.find(rules)[1]
        if fitted_path(rules).exists() and not warning:
            path = fitted_path(rules)
            note = (
                "Valued by an engine that was fitted on this computer. "
                f"To go back to the shipped one, run: {train_command(rules, '--forget')}"
            )
    return EngineInfo(_fingerprint(path, path.stat().st_mtime_ns), path if note else None, warning, note)


def nearest_preset(rules: Rules) -> Rules:
    return next(preset for preset in PRESETS.values() if preset.scoring == rules.scoring)


def is_shipped(rules: Rules) -> bool:
    """Whether a shipped engine was made for rounds under these rules."""
    return _round_settings(nearest_preset(rules)) == _round_settings(rules)


def shipped_path(rules: Rules) -> Path:
    return _PACKAGE / "engine" / "weights" / f"{nearest_preset(rules).name}.npz"


def fitted_path(rules: Rules) -> Path:
    return cache_folder() / "engines" / f"{_round_settings(rules)}.npz"


def train_command(rules: Rules, *options: str) -> str:
    words = ["ginreplay", "train", "--rules", rules.name]
    for name, value in rules.changes.items():
        words += ["--set", f"{name}={value}"]
    return command_line([*words, *options])


def _round_settings(rules: Rules) -> str:
    """The settings that change how a round should be played."""
    settings: list[int | str] = [rules.jokers, rules.scoring, rules.knock_limit, rules.gin_bonus]
    if rules.scoring == "difference":
        settings += [rules.undercut_bonus, rules.tie]
    return "-".join(map(str, settings))


@lru_cache(maxsize=8)
def _fingerprint(weights: Path, changed: int) -> str:
    digest = hashlib.sha256(weights.read_bytes())
    for folder in ("engine", "game"):
        for source in sorted((_PACKAGE / folder).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
