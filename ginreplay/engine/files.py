"""Which engine serves which rules. Finding out needs no numba."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ginreplay.game.rules import PRESETS, Rules
from ginreplay.language import sentences, tr
from ginreplay.shell import command_line
from ginreplay.storage import cache_folder

_PACKAGE = Path(__file__).parent.parent


class EngineInfo(NamedTuple):
    rules: Rules
    path: Path
    """The file of the engine in use."""
    fingerprint: str
    """Changes whenever the engine's answers could: with its weights, or with its code."""
    fitted: bool
    """Whether `train` made it."""
    unusable: bool = False
    """Whether a fitted engine exists, but failed to load."""

    @property
    def note(self) -> str | None:
        """For the player, if the engine is a fitted one."""
        if not self.fitted:
            return None
        return tr(
            "Valued by an engine that was fitted on this computer. To go back to the shipped one, run: {command}",
            command=train_command(self.rules, "--forget"),
        )

    @property
    def warning(self) -> str | None:
        """For the player, if the engine was made for other rules, or a fitted one cannot be used."""
        rules = self.rules
        if self.fitted or (is_shipped(rules) and not self.unusable):
            return None
        if self.unusable:
            trouble = tr("this version cannot use the engine fitted to '{rules}'.", rules=rules)
        else:
            trouble = tr("no engine has been fitted to '{rules}'.", rules=rules)
        if is_shipped(rules):
            command = train_command(rules, "--forget")
            return sentences(
                trouble, tr("The shipped one is used. To delete the other, run: {command}", command=command)
            )
        stand_in = tr(
            "Knocks are scored exactly, but playing on is valued by the {preset} engine, so verdicts may be wrong. "
            "To fit one, run: {command}",
            preset=nearest_preset(rules).name,
            command=train_command(rules),
        )
        return sentences(trouble, stand_in)


def engine_info(rules: Rules) -> EngineInfo:
    fitted = fitted_path(rules)
    try:
        changed = fitted.stat().st_mtime_ns
    except OSError:
        changed = None
    return _info(rules, fitted, changed)


@lru_cache(maxsize=16)
def _info(rules: Rules, fitted: Path, changed: int | None) -> EngineInfo:
    """`changed` is the fitted file's modification time, if it exists. It keys the cache, so a new fit is noticed."""
    if changed is not None and _is_usable(fitted):
        return EngineInfo(rules, fitted, _fingerprint(fitted), fitted=True)
    shipped = shipped_path(rules)
    return EngineInfo(rules, shipped, _fingerprint(shipped), fitted=False, unusable=changed is not None)


def _is_usable(path: Path) -> bool:
    from ginreplay.engine import models

    try:
        models.load(path)
        models.load_match_weights(path)
    except (OSError, models.UnusableEngineError):
        return False
    return True


def forget(rules: Rules) -> bool:
    """Delete the engine fitted to these rules, and say whether there was one."""
    from ginreplay.engine.models import match_path

    path = fitted_path(rules)
    existed = path.exists()
    path.unlink(missing_ok=True)
    match_path(path).unlink(missing_ok=True)
    return existed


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
    words = ["ginreplay", "train", "--rules", rules.preset_name]
    for name, value in rules.changes.items():
        words += ["--set", f"{name}={value}"]
    return command_line([*words, *options])


def _round_settings(rules: Rules) -> str:
    """The settings that change how a round should be played."""
    settings: list[int | str] = [rules.jokers, rules.scoring, rules.knock_limit, rules.gin_bonus]
    if rules.scoring == "difference":
        settings += [rules.undercut_bonus, rules.tie]
    return "-".join(map(str, settings))


def _fingerprint(weights: Path) -> str:
    # The file holds measurements of the net for the match, so it changes with that too.
    digest = hashlib.sha256(weights.read_bytes())
    for folder in ("engine", "game"):
        for source in sorted((_PACKAGE / folder).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
