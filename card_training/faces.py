"""A card's face, with where its upright corner marks are, and how things are put on one."""

from random import randint
from typing import NamedTuple

from PIL import Image

WIDTH, HEIGHT = 160, 224
_BLANK_SIZE = 0.11 * HEIGHT  # A joker with an empty corner is taught as if it had a rank this tall.


class Corner(NamedTuple):
    """The centre and height of a rank, and the centre of the suit that goes with it."""

    x: float
    y: float
    size: float
    suit_x: float
    suit_y: float


class Face(NamedTuple):
    picture: Image.Image
    corners: list[Corner]
    blank: bool = False
    """A joker with no mark, whose size is hard to tell."""


def colour(low: int = 0, high: int = 255) -> tuple[int, int, int]:
    return randint(low, high), randint(low, high), randint(low, high)


def stamp(picture, mask, ink, x, y, width, height):
    mask = mask.resize((max(2, round(width)), max(2, round(height))), Image.BILINEAR)
    picture.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def stick(picture, art, x, y, width, height):
    art = art.resize((max(2, round(width)), max(2, round(height))), Image.BILINEAR)
    picture.paste(art, (round(x - art.width / 2), round(y - art.height / 2)), art if art.mode == "RGBA" else None)


def blank_joker(picture: Image.Image) -> Face:
    return Face(picture, [Corner(0.7 * _BLANK_SIZE, 0.85 * _BLANK_SIZE, _BLANK_SIZE, WIDTH * 0.6, HEIGHT / 2)], True)
