"""The shapes of ranks and suits, as grey masks: from fonts, and drawn with a pen as card makers draw them."""

import subprocess
from functools import cache
from random import choice, random, uniform

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SUITS = "♠♥♦♣"
# Hairlines, and fonts that have pictures in the places of letters.
_UNFIT = ("Thin", "Hair", "ExtraLight", "D050", "StandardSym", "_K.", "OCR", "Emoji", "MplusCode")
_PEN_BOX = 64  # Pixels in the height of a drawn shape.


@cache
def fonts_with(characters: str) -> list[str]:
    pattern = ":slant=0:charset=" + " ".join(f"{ord(each):x}" for each in characters)
    files = subprocess.check_output(["fc-list", "--format=%{file}\n", pattern], text=True).split("\n")
    return sorted({f for f in files if f.endswith(("ttf", "otf", "ttc")) and not any(word in f for word in _UNFIT)})


@cache
def font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def trimmed(mask: Image.Image) -> Image.Image:
    return mask.crop(mask.getbbox())


@cache
def glyph(text: str, file: str, boldness: int = 0) -> Image.Image:
    mask = Image.new("L", (64 * len(text) + 40, 130))
    ImageDraw.Draw(mask).text((20, 10), text, 255, font(file, 64), stroke_width=boldness)
    return trimmed(mask)


def font_ranks() -> list[Image.Image]:
    file, boldness = choice(fonts_with("".join(RANKS))), choice([0, 0, 0, 1, 1, 2])
    return [warped(glyph(rank, file, boldness)) for rank in RANKS]


def warped(mask: Image.Image) -> Image.Image:
    """With its middle moved a little, as each maker puts the waist of a 3 or the bar of an A somewhere else."""
    width, height = mask.size
    middle, to = (width // 2, height // 2), (width * uniform(0.42, 0.58), height * uniform(0.42, 0.58))
    mesh = []
    for left, right, a, c in (0, middle[0], 0, to[0]), (middle[0], width, to[0], width):
        for top, bottom, b, d in (0, middle[1], 0, to[1]), (middle[1], height, to[1], height):
            mesh.append(((left, top, right, bottom), (a, b, a, d, c, d, c, b)))
    return mask.transform(mask.size, Image.MESH, mesh, Image.BILINEAR)


def font_suits() -> list[Image.Image]:
    file, boldness = choice(_suit_fonts()), choice([0, 0, 1])
    return [glyph(suit, file, boldness) for suit in SUITS]


@cache
def _suit_fonts() -> list[str]:
    """One font for each design of the suits, since a family shares them."""
    return list({glyph("♣", file).tobytes(): file for file in fonts_with(SUITS)}.values())


def pen_ranks() -> list[Image.Image]:
    """What fonts lack: a flat-topped 3, a boxy Q, a hooked J and a narrow 10, with or without slab serifs."""
    boxy, serif, weight = choice([2, uniform(2, 3), uniform(3, 6)]), choice([0, uniform(0.1, 0.2)]), uniform(4, 14)
    contrast = choice([1, uniform(0.3, 0.9)])

    def arc(left, top, right, bottom, start, stop):
        """Part of a rounded box, by angles in degrees, clockwise from the right."""
        angles = np.radians(np.linspace(start, stop, 24))
        across, down = (np.sign(wave) * np.abs(wave) ** (2 / boxy) for wave in (np.cos(angles), np.sin(angles)))
        return list(
            zip(left + (across + 1) / 2 * (right - left), top + (down + 1) / 2 * (bottom - top), strict=True),
        )

    def feet(y, *places):
        return [[(x - serif, y), (x + serif, y)] for x in places if serif]

    waist, bar, stem = uniform(0.33, 0.48), uniform(0.62, 0.78), uniform(0.65, 0.8)
    bowl = arc(0, waist, 1, 1, 0, 360)
    six = [bowl, choice([arc(0, 0, 1, 0.6, 320, 180), arc(0, 0, 1.6, 1.2, 270, 180), [(0.65, 0), (0.05, 0.58)]])]
    six[1].append((0, 0.7))
    flat_three = [[(0.05, serif), (0.05, 0), (0.95, 0), (uniform(0.3, 0.5), waist), *arc(0, waist, 1, 1, -95, 160)]]
    round_three = [arc(0.05, 0, 0.95, waist + 0.05, 200, 460), arc(0, waist + 0.05, 1, 1, -100, 160)]
    one = choice([[[(0, 0), (0, 1)]], [[(-0.2, 0.15), (0, 0), (0, 1)], *feet(1, 0)]])
    tails = [[(0.5, 0.7), (1.05, 1.05)], [(0.55, 0.95), (0.7, 1.1), (1.1, 1.1)], arc(-0.7, 0.6, 0.9, 1.4, 265, 365)]
    crossing = [(uniform(-0.25, 0.1), uniform(0.55, 0.75)), (0.35, uniform(0.55, 0.7)), (0.8, 0.92), (1.2, 0.95)]
    tail = choice([*tails, crossing, crossing])
    strokes = [
        [[(0, 1), (0.5, 0), (1, 1)], [(0.17, bar), (0.83, bar)], *feet(1, 0, 1)],
        [[*arc(0, 0, 1, uniform(0.45, 0.6), 180, 395), (0, uniform(0.8, 1)), (0, 1), (1, 1), (1, 1 - serif)]],
        choice([flat_three, flat_three, round_three]),
        [[(stem, 1), (stem, 0), (0, bar), (1, bar)], *feet(1, stem)],
        [[(0.92, 0), (0.12, 0), (0.05, waist + 0.1), *arc(0, waist, 1, 1, -140, 160)]],
        six,
        [[(0, serif), (0, 0), (1, 0), *choice([[(0.3, 1)], arc(0.35, -0.2, 2.6, 2.2, 235, 180)])]],
        [arc(0.08, 0, 0.92, waist + 0.05, 0, 360), arc(0, waist + 0.05, 1, 1, 0, 360)],
        [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
        [*one, arc(uniform(0.4, 0.55), 0, uniform(1.15, 1.4), 1, 0, 360)],
        [[(0.8, 0), *arc(0, uniform(0.4, 0.6), 0.8, 1, 0, uniform(150, 200))], *feet(0, 0.8, 0.7)],
        [arc(0, 0, 0.95, 1, 0, 360), tail],
        [
            [(0.05, 0), (0.05, 1)],
            [(0.9, 0), (0.05, 0.6)],
            [(0.38, 0.38), (1, 1)],
            *feet(0, 0.05, 0.9),
            *feet(1, 0.05, 1),
        ],
    ]
    return [_stroked(each, weight, contrast) for each in strokes]


def _stroked(strokes, weight, contrast):
    """Drawn tall and then squashed, which makes level strokes thinner than upright ones."""
    height = _PEN_BOX / contrast
    mask = Image.new("L", (2 * _PEN_BOX, int(height * 1.7)))
    pen = ImageDraw.Draw(mask)
    for stroke in strokes:
        points = [(24 + x * _PEN_BOX * 0.6, 16 + y * height) for x, y in stroke]
        pen.line(points, 255, round(weight))
        for point in points[1:-1]:
            pen.circle(point, weight / 2 - 0.5, 255)
    mask = trimmed(mask)
    return mask.resize((mask.width, int(mask.height * contrast)))


def pen_suits() -> list[Image.Image]:
    """Spades and clubs from plump to spindly, so that no one outline is learned."""
    lobe, point, hollow = uniform(0.24, 0.29), uniform(0.8, 1.25), choice([1, uniform(0.72, 1), uniform(0.9, 1.1)])
    foot, neck, body = uniform(0.08, 0.24), uniform(0.015, 0.05), uniform(0.76, 0.9)
    leaf = uniform(0.19, 0.26)
    steps = np.linspace(0, 1, 16)

    def mirrored(side):
        return [*((0.5 + x, y) for x, y in side), *((0.5 - x, y) for x, y in reversed(side))]

    def disc(x, y, radius, stretch=1.0):
        return [(x + radius * np.cos(angle), y + stretch * radius * np.sin(angle)) for angle in np.linspace(0, 6.3, 32)]

    taper = mirrored([(0, 0.25), *((0.47 * (1 - step) ** point, 0.38 + 0.62 * step) for step in steps)])
    heart = [disc(lobe, lobe, lobe), disc(1 - lobe, lobe, lobe), taper]
    stalk = mirrored([(neck + (foot - neck) * step**3, 0.45 + 0.55 * step) for step in steps])
    spade = [*([(x, (1 - y) * body) for x, y in outline] for outline in heart), stalk]
    diamond = [mirrored([((1 - abs(y) ** hollow) ** (1 / hollow) / 2, (y + 1) / 2) for y in np.linspace(-1, 1, 33)])]
    low, stretch = body - leaf, uniform(1, 1.2)
    club = [disc(0.5, leaf * stretch, leaf, stretch), disc(leaf, low, leaf), disc(1 - leaf, low, leaf), stalk]
    club.append(disc(0.5, low - 0.08, uniform(0.08, 0.16)))
    outlined = random() < 0.02
    return [_filled(each, outlined and each in (heart, diamond)) for each in (spade, heart, diamond, club)]


def glossy(masks: list[Image.Image]) -> list[Image.Image]:
    """With the same uneven light on each."""
    light = Image.fromarray(np.random.uniform(140, 300, (3, 3)).clip(0, 255).astype(np.uint8))
    return [ImageChops.multiply(mask, light.resize(mask.size, Image.BICUBIC)) for mask in masks]


def _filled(outlines, hollow):
    mask = Image.new("L", (_PEN_BOX + 4, _PEN_BOX + 4))
    for outline in outlines:
        ImageDraw.Draw(mask).polygon([(2 + x * _PEN_BOX, 2 + y * _PEN_BOX) for x, y in outline], 255)
    if hollow:
        mask.paste(0, (12, 12), mask.resize((_PEN_BOX - 20, _PEN_BOX - 20)))
    return trimmed(mask)
