"""python -m card_training FOLDER, after card_training/fetch_art.sh FOLDER. It rewrites the finder's weights."""

import argparse
import pickle
import random
from pathlib import Path

import numpy as np
import torch

from card_training.decks import Art
from card_training.lessons import namer_losses, spotter_losses
from card_training.nets import export, new_nets, shipped_nets
from card_training.scenes import Scene, scene

_CHUNK = 1000  # Scenes in each file. They are kept, since drawing them takes as long as a short training.


def scenes_in(folder: Path, count: int) -> list[Scene]:
    art, scenes = Art(folder), []
    for number in range(count // _CHUNK):
        file = folder / f"scenes-{number}.pickle"
        if not file.exists():
            random.seed(number)
            np.random.seed(number)
            file.write_bytes(pickle.dumps([scene(art) for _ in range(_CHUNK)]))
        scenes += pickle.loads(file.read_bytes())
    return scenes


def train(nets, losses, steps: int, rate: float) -> None:
    optimiser = torch.optim.AdamW(nets.train().parameters(), weight_decay=0.05, fused=True)
    recent = []
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 200, 1 - step / steps)
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            loss = next(losses)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        recent.append(loss.item())
        if len(recent) == 500:
            print(f"step {step + 1:,} of {steps:,}: loss {np.mean(recent):.3f}", flush=True)
            recent = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="It also keeps the scenes that are drawn.")
    parser.add_argument("--afresh", action="store_true", help="Start from random weights, and not today's.")
    parser.add_argument("--scenes", type=int, default=10_000)
    parser.add_argument("--spotter-steps", type=int, default=3000)
    parser.add_argument("--namer-steps", type=int, default=3000)
    parser.add_argument("--rate", type=float, default=2.5e-3, help="The learning rate, at its peak.")
    options = parser.parse_args()
    scenes = scenes_in(options.folder, options.scenes)
    torch.manual_seed(0)
    random.seed(options.scenes)
    nets = new_nets() if options.afresh else shipped_nets()
    for lesson, steps in ((spotter_losses, options.spotter_steps), (namer_losses, options.namer_steps)):
        train(nets, lesson(nets, scenes), steps, options.rate)
        export(nets)


if __name__ == "__main__":
    main()
