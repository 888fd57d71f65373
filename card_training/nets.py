"""The finder's nets in PyTorch, and their export to the file that ginreplay runs without it."""

import io

import numpy as np
import torch
from torch import nn

from ginreplay.storage import write_atomically
from ginreplay.video.finder.nets import WEIGHTS

_CLOSE_FEATURES, _WIDE_FEATURES = 128, 64
CARD, RANKS, SUITS = 0, slice(1, 15), slice(15, 19)
"""Where the namer's answers are."""


def _stack(channels, layers, answers, last=1):
    """3 by 3 convolutions, each given as its channels, stride and spacing. The last layer gives the answers."""
    modules = []
    for out, stride, spacing in layers:
        modules += [nn.Conv2d(channels, out, 3, stride, spacing, spacing, bias=False), nn.BatchNorm2d(out), nn.ReLU()]
        channels = out
    return nn.Sequential(*modules, nn.Conv2d(channels, answers, last))


def new_nets() -> nn.ModuleDict:
    spotter = _stack(3, [(16, 2, 1), (32, 2, 1), (48, 2, 1), (48, 1, 1), (48, 1, 2)], 16)
    nn.init.constant_(spotter[-1].bias[::4], -4)  # Few cells have a mark.
    close = [(32, 2, 1), (32, 1, 1), (64, 2, 1), (64, 1, 1), (96, 2, 1), (96, 2, 1)]
    wide = [(16, 2, 1), (32, 2, 1), (48, 2, 1), (48, 1, 1), (64, 2, 1)]
    namer = [nn.Conv2d(_CLOSE_FEATURES + _WIDE_FEATURES, 128, 1), nn.ReLU(), nn.Conv2d(128, SUITS.stop, 1)]
    nets = {
        "spotter": spotter,
        "close": _stack(3, close, _CLOSE_FEATURES, last=3),
        "wide": _stack(3, wide, _WIDE_FEATURES, last=3),
        "namer": nn.Sequential(*namer),
    }
    return nn.ModuleDict(nets).to(memory_format=torch.channels_last)


def shipped_nets() -> nn.ModuleDict:
    """The nets with today's weights, to go on from. `export` has folded their normalising into the convolutions."""
    nets = new_nets()
    with np.load(WEIGHTS) as file, torch.no_grad():
        for name, net in nets.items():
            places = [place for place, module in enumerate(net) if isinstance(module, nn.Conv2d)]
            for number, place in enumerate(places):
                layer = net[place]
                layer.weight.copy_(torch.tensor(file[f"{name}.{number}.weights"]).permute(3, 2, 0, 1))
                biased = net[place + 1] if layer.bias is None else layer
                biased.bias.copy_(torch.tensor(file[f"{name}.{number}.biases"]))
                if biased is not layer:
                    _undo_normalising(biased)
    return nets


def _undo_normalising(norm: nn.BatchNorm2d) -> None:
    """Have it scale and shift its first batch back to what it was given."""

    def fit(_, inputs):
        given = inputs[0].detach().float()
        norm.weight.data, norm.bias.data = given.std((0, 2, 3)), norm.bias.data + given.mean((0, 2, 3))
        hook.remove()

    hook = norm.register_forward_pre_hook(fit)


def export(nets: nn.ModuleDict) -> None:
    arrays = {}
    for name, net in nets.eval().items():
        layers = []
        for module in net:
            if isinstance(module, nn.Conv2d):
                layers.append(module)
            elif isinstance(module, nn.BatchNorm2d):
                layers[-1] = nn.utils.fuse_conv_bn_eval(layers[-1], module)
        for number, layer in enumerate(layers):
            arrays[f"{name}.{number}.weights"] = layer.weight.detach().permute(2, 3, 1, 0).half().numpy()
            arrays[f"{name}.{number}.biases"] = layer.bias.detach().numpy()
            arrays[f"{name}.{number}.steps"] = np.array([layer.stride[0], layer.dilation[0], layer.padding[0]])
    np.savez_compressed(packed := io.BytesIO(), **arrays)
    write_atomically(WEIGHTS, packed.getvalue())
