"""The card finder, on a simulated screenshot and against plain NumPy."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ginreplay.video.finder import find_marks
from ginreplay.video.finder.nets import _Convolution

CODES = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"] + ["joker"]
HAND = ["6s", "Js", "Ks", "4h", "Ad", "2d", "6d", "6c", "Jc", "Qc"]
# The centre of each rank in deal.png, read off the picture.
PLACES = {"4d": (260, 78)} | {code: (33 + 57 * place, 583) for place, code in enumerate(HAND)}
HEIGHT = 13
PAGE = """How to play gin rummy

Each player is dealt 10 cards. The ranks are A 2 3 4 5 6 7 8 9 10 J Q K.
A run is 4h 5h 6h, or J Q K of clubs. A set is 9s 9d 9h.
K
Q
J
10
Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh
Round 2    You 48    Joker 7    Stock 43"""


def cards_in(picture):
    return [mark for mark in find_marks(np.array(picture.convert("RGB"))) if mark.card > 0.5]


@pytest.mark.parametrize("scale", [1, 2.5])
def test_every_card_is_found_once_and_in_its_place(scale):
    with Image.open(Path(__file__).with_name("deal.png")) as deal:
        marks = cards_in(deal.resize((int(deal.width * scale), int(deal.height * scale))))
    codes = [CODES[mark.chances.argmax()] for mark in marks]
    assert sorted(codes) == sorted(PLACES)
    for code, mark in zip(codes, marks, strict=True):
        assert (mark.x / scale, mark.y / scale) == pytest.approx(PLACES[code], abs=4)
        assert 0.6 < HEIGHT * scale / mark.size < 1.7  # Or a search at that size would miss it.


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("#2e6b45", "white")])
def test_text_that_names_cards_is_no_card(paper, ink):
    page = Image.new("RGB", (640, 260), paper)
    ImageDraw.Draw(page).multiline_text((12, 12), PAGE, ink, ImageFont.load_default(18))
    assert cards_in(page) == []


def plain_convolution(pictures, weights, biases, stride, spacing, margin):
    padded = np.pad(pictures.astype(float), ((0, 0), (margin, margin), (margin, margin), (0, 0)))
    height, width = (padded.shape[axis + 1] - (weights.shape[axis] - 1) * spacing for axis in (0, 1))
    return biases + sum(
        padded[:, row * spacing :, column * spacing :][:, :height:stride, :width:stride] @ weights[row, column]
        for row, column in np.ndindex(weights.shape[:2])
    )


# The channels and the pixels fill the kernel's blocks exactly, leave some over, or are too few for one.
@pytest.mark.parametrize("shape", [(3, 3, 3, 16), (1, 1, 20, 5), (2, 4, 7, 37)])
@pytest.mark.parametrize("steps", [(1, 1, 0), (2, 1, 1), (1, 2, 2), (9, 2, 0)])
def test_the_compiled_convolution_is_the_plain_one(shape, steps):
    luck = np.random.default_rng(0)
    sizes = (3, 7, 10, shape[2]), shape, shape[3]
    pictures, weights, biases = (luck.standard_normal(size, np.float32) for size in sizes)
    expected = plain_convolution(pictures, weights, biases, *steps)
    np.testing.assert_allclose(_Convolution(weights, biases, *steps)(pictures), expected, atol=1e-4)
