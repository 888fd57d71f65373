"""Fitted nets on disk: the shipped ones, and those that `train` leaves in the cache folder."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels.jit import Floats
from ginreplay.engine.kernels.net import WEIGHTS
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.storage import cache_folder, write_atomically

FORMAT = 1
"""Raise this whenever the net's inputs or layers, or the policies in KNOCK_AT, change."""
_SHIPPED = Path(__file__).parent / "weights"


class Model(NamedTuple):
    weights: Floats
    mean_deal: float
    """The bare net's mean value of a deal, which a deal's luck is measured from."""
    ends: Floats
    """How often a round ends in each way, under each policy for a close match."""


def fitted_path(rules: Rules) -> Path:
    return cache_folder() / "engines" / f"{_round_settings(rules)}.npz"


def save(model: Model, path: Path) -> None:
    file = io.BytesIO()
    weights, ends = model.weights.astype(np.float16), model.ends.astype(np.float32)
    np.savez_compressed(file, format=FORMAT, weights=weights, mean_deal=model.mean_deal, ends=ends)
    write_atomically(path, file.getvalue())


def find(rules: Rules) -> tuple[Model, str | None]:
    """The model for these rules. If it was fitted to others, also a warning for the user."""
    trouble = "no engine has been fitted to"
    if fitted_path(rules).exists():
        try:
            return _load(fitted_path(rules)), None
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error):
            trouble = "this version cannot use the engine fitted to"
    nearest = next(preset for preset in PRESETS.values() if preset.scoring == rules.scoring)
    model = _load(_SHIPPED / f"{nearest.name}.npz")
    if _round_settings(nearest) == _round_settings(rules):
        return model, None
    command = " ".join([f"ginreplay train --rules {rules.name}", *(f"--set {k}={v}" for k, v in rules.changes.items())])
    return model, (
        f"{trouble} '{rules}'. Knocks are scored exactly, but playing on is valued by the {nearest.name} engine, "
        f"so verdicts may be wrong. To fit one, run: {command}"
    )


def _load(path: Path) -> Model:
    with path.open("rb") as opened, np.load(opened, allow_pickle=False) as file:
        if file["format"] != FORMAT or (weights := file["weights"]).shape != (WEIGHTS,):
            raise ValueError("another version's engine")
        return Model(weights, float(file["mean_deal"]), file["ends"])


def _round_settings(rules: Rules) -> str:
    """The settings that change how a round should be played."""
    undercuts = (rules.undercut_bonus, rules.tie) if rules.scoring == "difference" else ()
    return "-".join(map(str, (rules.jokers, rules.scoring, rules.knock_limit, rules.gin_bonus, *undercuts)))
