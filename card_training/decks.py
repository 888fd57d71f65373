"""Decks to train on. A deck draws a card, and says where its upright corner marks are."""

from functools import cache
from pathlib import Path
from random import choice, choices, randint, random, uniform

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from card_training import jokers, shapes
from card_training.faces import HEIGHT, WIDTH, Corner, Face, blank_joker, colour, stamp, stick
from card_training.shapes import RANKS, trimmed
from ginreplay.video.finder import JOKER

_SHADING = Image.linear_gradient("L").resize((WIDTH, HEIGHT)).point(lambda level: level // 7)
# For each rank, the heights of the pips in both side columns and down the middle, from -1 to 1.
_SIDES = {4: (-1, 1), 5: (-1, 1), 6: (-1, 0, 1), 7: (-1, 0, 1), 8: (-1, 0, 1), 9: (-1, -1 / 3, 1 / 3, 1)}
_SIDES[10] = _SIDES[9]
_MIDDLE = {2: (-1, 1), 3: (-1, 0, 1), 5: (0,), 7: (-0.5,), 8: (-0.5, 0.5), 9: (0,), 10: (-2 / 3, 2 / 3)}
# Measured on the art: a rank's centre and height, the centre of the suit below it, and that suit's height.
_REAL = {"kennard": (14.7, 18.7, 22, 41, 17), "white": (23, 30, 33, 73, 38), "ornamental": (23, 30, 33, 73, 38)}


def _four_colours(black, red):
    """Makers agree on red hearts, and on little else."""
    blue = randint(0, 90), randint(50, 130), randint(160, 255)
    green = randint(0, 70), randint(100, 170), randint(0, 110)
    yellow = randint(215, 250), randint(110, 205), randint(0, 70)
    spades, diamonds, clubs = choice(
        [(black, blue, green)] * 2
        + [(black, yellow, green), (black, yellow, blue), (blue, yellow, green), (green, yellow, black)]
    )
    return [spades, red, diamonds, clubs]


class RealDeck:
    def __init__(self, folder: Path) -> None:
        self._x, self._y, self.size, self._suit_y, self._pip = _REAL[folder.name]
        files = [folder / f"{suit}_{rank.lower()}.png" for suit in "shdc" for rank in RANKS]
        self.cards = [_opaque(file) for file in files]
        self.jokers = [_opaque(file) for file in sorted(folder.glob("j*_*.png"))]
        self._blank_jokers = folder.name == "kennard"

    def face(self, number: int) -> Face:
        if number != JOKER:
            return Face(self.cards[number], [Corner(self._x, self._y, self.size, self._x, self._suit_y)])
        if self._blank_jokers:
            return blank_joker(choice(self.jokers))
        return Face(choice(self.jokers), [Corner(self._x, 24, 26, self._x, 60)])

    @cache  # noqa: B019  There are three of these, and they live to the end.
    def shapes(self) -> tuple[list[Image.Image], list[Image.Image]]:
        """Its ranks and its suits, for invented decks to borrow."""
        ranks = [self._ink(card, self._y, self.size) for card in self.cards[:13]]
        return ranks, [self._ink(card, self._suit_y, self._pip) for card in self.cards[1::13]]

    def _ink(self, card, y, size):
        box = self._x - size * 0.52, y - size * 0.56, self._x + size * 0.52, y + size * 0.56
        green = card.resize((80, 84), Image.BICUBIC, box).getchannel("G")
        return trimmed(green.point(lambda level: 2 * (190 - level)))


def _opaque(file: Path) -> Image.Image:
    picture = Image.open(file).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return picture.convert("RGB").resize((WIDTH, HEIGHT), Image.LANCZOS)


class Art:
    """What fetch_art.sh has drawn."""

    def __init__(self, folder: Path) -> None:
        self.decks = [RealDeck(folder / name) for name in _REAL]
        self.backs = [_opaque(file) for file in sorted(folder.glob("backs/*.png"))]
        self.clips = [Image.open(file).convert("RGBA") for file in sorted(folder.glob("clips/*.png"))]

    def deck(self) -> "RealDeck | InventedDeck":
        return choices(self.decks, [3, 1, 1])[0] if random() < 0.07 else InventedDeck(self)


class InventedDeck:
    """A design chosen at random. Its numbers are pixels on a card, over the ranges that decks on screens have."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._ranks = choices([shapes.font_ranks, shapes.pen_ranks, lambda: art.decks[0].shapes()[0]], [12, 7, 1])[0]()
        self._suits = choices([shapes.font_suits, shapes.pen_suits, lambda: choice(art.decks).shapes()[1]], [4, 5, 1])[
            0
        ]()
        if random() < 0.2:
            self._suits = shapes.glossy(self._suits)
        self._shaded, self._rim = random() < 0.15, choice([0, 0, 0, 0, 0, 2, 4])
        self.size = size = choices([uniform(15, 30), uniform(28, 45), uniform(45, 75)], [7, 2, 2])[0]
        self._rank_width = size * uniform(0.42, 0.9)
        self._ten_width = uniform(0.95, 1.7)
        self._pip, self._pip_width = size * uniform(0.48, 1.1 if size < 50 else 0.85), uniform(0.72, 1.08)
        self._left, self._top, self._gap = (
            uniform(2, 12),
            uniform(2, 15),
            size * choice([uniform(0.05, 0.3), uniform(0.1, 0.55)]),
        )
        self._suit_place = choices(["below", "beside", "far"], [8, 1, 0.5] if size < 35 else [4, 2, 3])[0]
        self._both_corners = self._suit_place == "below" and size < 32 and random() < 0.25
        self._one_big_suit = size > 42 or random() < 0.12
        self._both_ways_up = not self._one_big_suit or random() < 0.4
        self._big_suit_runs_off = self._suit_place == "far" and not self._both_ways_up and random() < 0.4
        self._centre_pip, self._pips_top = uniform(22, 50), uniform(8, 32)
        self._frame = choice([None, None, None, None, colour()])
        self._paper = choices([(255, 255, 255), colour(235), (255, randint(235, 252), randint(195, 235))], [4, 4, 2])[0]
        black, red = colour(0, choice([1, 35, 70])), (randint(150, 255), randint(0, 65), randint(0, 75))
        if random() < 0.03:
            self._paper, black, red = colour(10, 60), colour(215), (255, randint(60, 120), randint(60, 120))
        self._inks = [black, red, red, black] if random() < 0.8 else _four_colours(black, red)
        if random() < 0.25:
            paleness = uniform(0.1, 0.35)
            self._inks = [tuple(round(level + paleness * (255 - level)) for level in ink) for ink in self._inks]
        self._pixels = choices([WIDTH, randint(55, 100)], [5, 1])[0] if size > 20 else WIDTH
        self._courts = choices(
            ["kennard", "patchwork", "clip", "letter", "suit"], [8, 4, 6, 1, 1 + 3 * self._one_big_suit]
        )[0]
        self._courts_fill_the_card = self._suit_place == "below" and size < 40 and random() < 0.4

    def face(self, number: int) -> Face:
        face = self._face(number)
        if self._pixels < WIDTH:  # An old deck of small bitmaps, enlarged.
            face = face._replace(picture=face.picture.resize((self._pixels, self._pixels * 7 // 5), Image.LANCZOS))
        return face

    def _face(self, number):
        picture = Image.new("RGB", (WIDTH, HEIGHT), self._paper)
        if self._shaded:
            picture.paste(0, mask=_SHADING)
        ImageDraw.Draw(picture).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 10, None, self._inks[0], self._rim)
        if number == JOKER:
            return jokers.joker(picture, self._art, self._inks, self._ranks[10], self._left, self._top, self.size)
        suit, rank = divmod(number, 13)
        inner = min(self._left + max(self._rank_width, self._pip * self._pip_width) + uniform(-3, 4), 50)
        if self._frame and not self._one_big_suit:
            ImageDraw.Draw(picture).rectangle((inner, 24, WIDTH - inner, HEIGHT - 24), outline=self._frame, width=2)
        if rank > 9 and self._courts == "letter":
            x, y, height = self._big_picture()
            stamp(picture, self._ranks[rank], self._inks[suit], x, y, height * 0.75, height)
        elif rank > 9 and self._courts != "suit":
            self._court(picture, suit, inner)
        else:
            self._pips(picture, suit, rank + 1, inner)
        corners = self._corners(picture, suit, rank)
        if self._both_ways_up:
            upside_down = picture.rotate(180)
            self._corners(upside_down, suit, rank)
            picture = upside_down.rotate(180)
        return Face(picture, corners)

    def _corners(self, picture, suit, rank):
        mask, ink, size, pip = self._ranks[rank], self._inks[suit], self.size, self._pip
        eight = self._ranks[7]
        width = min(1.5, mask.width / mask.height / (eight.width / eight.height)) * self._rank_width
        width = self._rank_width * self._ten_width if rank == 9 else width
        left, y = self._left + max(width, self._rank_width, pip * self._pip_width) / 2, self._top + size / 2
        corners = []
        for x in (left, WIDTH - left) if self._both_corners else (left,):
            suit_x, suit_y = {
                "below": (x, y + size / 2 + self._gap + pip / 2),
                "beside": (x + width / 2 + self._gap + pip / 2, y),
                "far": (WIDTH - self._left - pip / 2, y),
            }[self._suit_place]
            stamp(picture, mask, ink, x, y, width, size)
            stamp(picture, self._suits[suit], ink, suit_x, suit_y, pip * self._pip_width, pip)
            # A far suit is often hidden. The namer should then say what the colour and the pips allow.
            corners.append(Corner(x, y, size, *((x, y) if self._suit_place == "far" else (suit_x, suit_y))))
        return corners

    def _big_picture(self):
        """The centre and the height of one picture that fills what the corner leaves."""
        if self._big_suit_runs_off:
            return WIDTH * 0.6, HEIGHT * 0.78, 175
        if self._both_ways_up or self.size < 35:
            return WIDTH / 2, HEIGHT / 2, max(40, 110 - self.size)
        if self._suit_place == "below":
            return WIDTH * 0.66, HEIGHT * 0.72, 92
        return WIDTH / 2, (HEIGHT + self._top + self.size) / 2, min(120, HEIGHT - self.size - 45)

    def _pips(self, picture, suit, count, inner):
        mask, ink = self._suits[suit], self._inks[suit]
        if self._one_big_suit or count not in range(2, 11):
            x, y, height = self._big_picture()
            stamp(picture, mask, ink, x, y, height * self._pip_width, height)
            return
        height = min(self._centre_pip, (WIDTH - 2 * inner) / 2.1)
        top = self._pips_top + height / 2 if self._suit_place == "below" else self._top + self.size + height * 0.7
        side = inner + height * self._pip_width / 2
        places = [(x, level) for x in (side, WIDTH - side) for level in _SIDES.get(count, ())]
        for x, level in places + [(WIDTH / 2, level) for level in _MIDDLE.get(count, ())]:
            y = HEIGHT / 2 + level * (HEIGHT / 2 - top)
            stamp(picture, mask.rotate(180) if level > 0 else mask, ink, x, y, height * self._pip_width, height)

    def _court(self, picture, suit, inner):
        pen, art = ImageDraw.Draw(picture), self._court_art()
        top = uniform(4, 32) if self._suit_place == "below" else self._top + self.size + 3
        if self._courts_fill_the_card:
            top, margin = uniform(3, 14), min(inner, uniform(3, 10))
            stick(picture, art, WIDTH / 2, HEIGHT / 2, WIDTH - 2 * margin, HEIGHT - 2 * top)
            below = self._top + self.size + self._gap + self._pip + uniform(0, 10)
            pen.rectangle((margin, top, inner, below), self._paper)
            pen.rectangle((WIDTH - inner, HEIGHT - below, WIDTH - margin, HEIGHT - top), self._paper)
            if random() < 0.4:
                pen.rectangle((margin, top, WIDTH - margin, HEIGHT - top), outline=colour(0, 120))
        else:
            stick(picture, art, WIDTH / 2, HEIGHT / 2, WIDTH - 2 * inner, max(60, HEIGHT - 2 * top))
        if random() < 0.7 and not self._one_big_suit:
            pip = uniform(20, 42)
            x, y = choice([inner + pip / 2, inner + pip / 2, WIDTH - inner - pip / 2]), top + 3 + pip / 2
            pen.rectangle((x - pip / 2, y - pip / 2, x + pip / 2, y + pip / 2), self._paper)
            stamp(picture, self._suits[suit], self._inks[suit], x, y, pip * self._pip_width, pip)

    def _court_art(self):
        if self._courts == "patchwork":
            return self._patchwork()
        if self._courts == "clip":
            art = choice(self._art.clips)
        else:  # Without its own suits, which stand in two corners of the frame.
            left, top, right, bottom = choice([(26, 62, 134, 162), (56, 24, 104, 112), (40, 56, 120, 112)])
            art = self._art.decks[0].cards[13 * randint(0, 3) + randint(10, 12)].crop((left, top, right, bottom))
            art = Image.merge("RGB", [choice(art.split()) for _ in "rgb"]) if random() < 0.5 else art
        art = ImageOps.mirror(art) if random() < 0.5 else art
        if random() < 0.4:
            return art
        two_heads = Image.new(art.mode, (art.width, 2 * art.height))
        two_heads.paste(art)
        two_heads.paste(art.rotate(180), (0, art.height))
        return two_heads

    def _patchwork(self):
        art = Image.new("RGB", (96, 144), self._paper)
        pen, inks = ImageDraw.Draw(art), [*self._inks, self._paper, (240, 200, 50), (50, 80, 170), colour(), colour()]
        for centre in np.random.normal((48, 72), (22, 40), (40, 2)):
            pen.polygon([tuple(centre + np.random.uniform(-20, 20, 2)) for _ in range(3)], choice(inks), inks[0])
        pen.rectangle((0, 0, 95, 143), outline=choice(inks))
        return art
