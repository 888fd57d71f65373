"""What each net is shown of the scenes, and what it should answer."""

import math
import random
from collections.abc import Iterator

import numpy as np
import torch
from torch.nn import functional

from card_training.nets import CARD, RANKS, SUITS
from card_training.scenes import DECOY, SIDE, UNSURE, Scene
from ginreplay.video.finder import CELL, CLOSE, JOKER, WIDE, WORKING_SIZE, Spot, find_spots

_SCENES_A_STEP, _SPOTS_A_STEP = 6, 64
_SPREAD = 3.2  # Pixels from a mark at which a cell is taught to be only 60% sure of it.
_SMOOTHING = 0.01  # Keeps the namer from certainty, so that the rules can overrule it.
_WIDE_HIDDEN = 0.15  # The share of cards that must be named from their corner alone, as when they overlap.


def _tensor(pictures) -> torch.Tensor:
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


def spotter_losses(nets, scenes: list[Scene]) -> Iterator[torch.Tensor]:
    while True:
        batch = random.sample(scenes, _SCENES_A_STEP)
        answers = nets["spotter"](_tensor([scene.pixels for scene in batch]) / 128 - 1).float().permute(0, 2, 3, 1)
        cells = answers.unflatten(3, (2, 2, 4)).transpose(2, 3).reshape(len(batch), SIDE // CELL, SIDE // CELL, 4)
        nearness, judged, places = (torch.from_numpy(np.stack(each)) for each in zip(*map(_cells, batch), strict=True))
        missed = functional.binary_cross_entropy_with_logits(cells[..., 0], nearness, judged, reduction="sum")
        weight = nearness * judged * (nearness > 0.25)
        misplaced = ((cells[..., 1:] - places).abs() @ torch.tensor([1.0, 1.0, 4.0]) * weight).sum()
        yield (missed + misplaced) / (weight.sum() + 1)


def _cells(scene: Scene):
    """For each cell: its nearness to a mark, whether it is judged at all, and that mark's place and log size."""
    down, across = (np.mgrid[: SIDE // CELL, : SIDE // CELL].astype(np.float32) + 0.5) * CELL
    nearness, judged = np.zeros_like(down), np.ones_like(down)
    places = np.zeros((*down.shape, 3), np.float32)
    for label in scene.labels:
        if label.number == DECOY:
            continue
        near = np.exp(-((across - label.x) ** 2 + (down - label.y) ** 2) / (2 * _SPREAD**2))
        if label.number == UNSURE:
            judged[near > 0.05] = 0
        else:
            mine = near > np.maximum(nearness, 0.01)
            nearness[mine] = near[mine]
            places[mine, 0], places[mine, 1] = (label.x - across[mine]) / CELL, (label.y - down[mine]) / CELL
            places[mine, 2] = math.log(label.size / WORKING_SIZE)
    return nearness, judged, places


def namer_losses(nets, scenes: list[Scene]) -> Iterator[torch.Tensor]:
    """It learns from the true marks, from the decoys, and from whatever else the spotter takes for a mark."""
    cards, decoys, alarms = [], [], []
    for number, scene in enumerate(scenes):
        for label in scene.labels:
            if label.number != UNSURE:
                (decoys if label.number == DECOY else cards).append(
                    (scene, Spot(*label[1:4]), label.number, label.blank)
                )
        if number % 3 == 0:
            alarms += [(scene, spot, DECOY, False) for spot in _false_alarms(scene)]
    print(f"{len(cards):,} marks, {len(decoys):,} decoys and {len(alarms):,} false alarms", flush=True)
    eighth = _SPOTS_A_STEP // 8
    while True:
        batch = random.sample(cards, 6 * eighth) + random.sample(decoys, eighth) + random.choices(alarms, k=eighth)
        shown = [(scene.pixels, _jogged(spot, blank)) for scene, spot, _, blank in batch]
        close, wide = (_tensor([view.of(*each) for each in shown]) for view in (CLOSE, WIDE))
        numbers = torch.tensor([number for _, _, number, _ in batch])
        is_card, has_suit = numbers >= 0, (numbers >= 0) & (numbers != JOKER)
        hidden = has_suit & (torch.rand(len(batch)) < _WIDE_HIDDEN)
        tint = torch.rand(len(batch), 3, 1, 1) * 0.1 + torch.rand(len(batch), 1, 1, 1) * 0.3 + 0.75
        features = [nets["close"](close * tint), nets["wide"](wide * tint) * ~hidden[:, None, None, None]]
        answers = nets["namer"](torch.cat(features, 1).relu()).flatten(1).float()
        ranks = torch.where(numbers == JOKER, 13, numbers % 13)
        yield (
            functional.binary_cross_entropy_with_logits(answers[~hidden, CARD], is_card[~hidden].float())
            + functional.cross_entropy(answers[is_card, RANKS], ranks[is_card], label_smoothing=_SMOOTHING)
            + functional.cross_entropy(answers[has_suit, SUITS], numbers[has_suit] // 13, label_smoothing=_SMOOTHING)
        )


def _false_alarms(scene: Scene) -> list[Spot]:
    marks = [label for label in scene.labels if label.number != DECOY]

    def near_a_mark(spot):
        return any(math.dist(spot[:2], mark[1:3]) < mark.size * (1.5 if mark.blank else 0.7) for mark in marks)

    return [spot for spot in find_spots(scene.pixels, WORKING_SIZE) if not near_a_mark(spot)]


def _jogged(spot: Spot, blank: bool) -> Spot:
    """As far off as the spotter may be."""
    shift, growth = (0.2, 0.25) if blank else (0.08, 0.1)
    x, y = (random.gauss(middle, shift * spot.size) for middle in spot[:2])
    return Spot(x, y, spot.size * random.lognormvariate(0, growth))
