"""Patches of a simulated screen: cards in rows, fans and piles, among the text and buttons that are not cards."""

import io
import math
from random import choice, choices, randint, random, uniform
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from card_training.decks import Art
from card_training.faces import HEIGHT, WIDTH, Face, colour, stamp, stick
from card_training.shapes import RANKS, SUITS, font, fonts_with, glyph
from ginreplay.video.finder import JOKER

SIDE = 256
SIZES = (6.5, 22)  # The heights of ranks, in pixels.
DECOY, UNSURE = -1, -2
"""In place of a card's number: something that only looks like a mark, and a mark that is partly hidden."""
_WORDS = (
    *("You draw", "discards", "Knock", "Gin", "Joker", "JOKER", "Quit", "Deadwood", "Stock", "Score", "Round", "takes"),
    *("A", "J", "Q", "K", "OK", "Pass", "Sort", "Undo", "12:45", "10", "+25", "Your turn", "points", "Gone", "Drawn"),
)


class Label(NamedTuple):
    number: int
    x: float
    y: float
    size: float
    blank: bool = False


class Scene(NamedTuple):
    pixels: np.ndarray
    labels: list[Label]


def scene(art: Art) -> Scene:
    table = _Table(art)
    for _ in range(randint(0, 4)):
        table.panel()
    for _ in range(randint(0, 2)):
        table.text()
    if random() < 0.04:
        table.keys()
    if random() < 0.1:
        table.column()
    if random() < 0.85:
        table.cards()
    if random() < 0.25:
        table.panel()
    if random() < 0.3:
        table.text(lines=1)
    return Scene(_filmed(table.picture), table.labels())


class _Table:
    def __init__(self, art: Art) -> None:
        self._art = art
        felt = randint(0, 60), randint(70, 150), randint(30, 110)
        self._ground = choice([colour(), felt, colour(215), (255, 255, 255), colour(0, 60)])
        cells = choice([2, 8, 64, 200]), choice([2, 8, 64])
        grain = np.random.normal(self._ground, 1, (*cells, 3)) + np.random.normal(0, choice([0, 0, 4, 14]), (*cells, 1))
        self.picture = Image.fromarray(grain.clip(0, 255).astype(np.uint8)).resize((SIDE, SIDE), Image.BILINEAR)
        self._size = math.exp(uniform(*map(math.log, SIZES)))
        # Each thing is painted here too, with its number, so that what hides a mark can be found afterwards.
        self._owners = Image.new("L", (SIDE, SIDE))
        self._things = 0
        self._marks: list[tuple[int, Label, tuple[float, float]]] = []

    def labels(self) -> list[Label]:
        owners, labels = np.asarray(self._owners), []
        for thing, label, suit in self._marks:
            reach = label.size * 0.3
            around = [(label.x + a * reach, label.y + b * reach) for a in (-0.8, 0.8) for b in (-1.2, 1.2)]
            points = [(label.x, label.y), *around, (suit[0] + reach / 2, suit[1])]
            in_view = [0 <= x < SIDE and 0 <= y < SIDE for x, y in points]
            shown = [seen and owners[int(y), int(x)] == thing for seen, (x, y) in zip(in_view, points, strict=True)]
            if (all(shown) and label.size > SIZES[0] - 1) or (label.number == DECOY and shown[0]):
                labels.append(label)
            elif any(shown[:-1]) and label.number != DECOY:
                # Half a rank, as in an untidy pile, would only be misread.
                cut = sum(shown[:-1]) <= 3 and label.number != JOKER and all(in_view)
                labels.append(label._replace(number=DECOY if cut else UNSURE))
        return labels

    def _cover(self, box, mask=None):
        self._things += 1
        self._owners.paste(self._things, box, mask)

    def _decoy(self, x, y, size):
        self._marks.append((self._things, Label(DECOY, x, y, size), (x, y)))

    def panel(self) -> None:
        """A button, a badge, a dialog or an avatar."""
        x, y = randint(-20, SIDE - 20), randint(-20, SIDE - 20)
        width, height = choice([(randint(14, 40),) * 2, (randint(40, 120), randint(16, 44)), (randint(120, 300), 90)])
        box, fill = (x, y, x + width, y + height), choice([colour(), colour(235), (255, 255, 255), colour(0, 60)])
        ImageDraw.Draw(self.picture).rounded_rectangle(box, randint(0, 12), fill, choice([None, colour()]))
        self._cover(box)
        self._decoy(x + self._size * 0.7, y + self._size * 0.85, self._size)
        if random() < 0.2:
            stick(self.picture, choice(self._art.clips), x + width / 2, y + height / 2, height * 0.9, height * 0.9)
        else:
            size = min(height * 0.5, uniform(7, 20))
            words = choice([str(randint(0, 45)), choice(_WORDS), choice(RANKS) + choice(SUITS)])
            self._write(words, x + min(uniform(4, 14), width / 4), y + min(height / 2, 22), size, self._ink_on(fill))

    def text(self, lines: int = 0) -> None:
        """A commentary. It names cards, often one below another, and that is the finder's hardest false alarm."""
        size, lines = uniform(7, 17), lines or randint(1, 8)
        left, y, spacing = uniform(-20, SIDE - 60), uniform(0, SIDE - 20), uniform(1.5, 2.6)
        ground = choice([self._ground, (255, 255, 255), colour(230), colour(0, 50)])
        if ground != self._ground:
            box = int(left - uniform(3, 12)), int(y - size * 1.3), int(left + 240), int(y + lines * spacing * size)
            ImageDraw.Draw(self.picture).rounded_rectangle(box, randint(0, 8), ground)
            self._cover(box)
        ink, file = self._ink_on(ground), choice(fonts_with("".join(_WORDS) + "0123456789" + SUITS))
        for line in range(lines):
            x = left
            for _ in range(randint(1, 5)):
                suit = choice(SUITS)
                name = choice(RANKS) + choice(["", "", " "]) + suit
                if random() < 0.5:
                    x = self._write(
                        choice([*_WORDS, str(randint(0, 120))]), x, y + line * spacing * size, size, ink, file
                    )
                else:
                    red = suit in "♥♦" and random() < 0.85
                    x = self._write(name, x, y + line * spacing * size, size, (215, 20, 30) if red else ink, file)

    def column(self) -> None:
        """Ranks or scores one below another, straight on the table."""
        size, x, y, spacing = uniform(8, 18), uniform(0, SIDE - 30), uniform(0, SIDE - 60), uniform(1.25, 2)
        ink, file = self._ink_on(self._ground), choice(fonts_with("".join(RANKS)))
        for line in range(randint(2, 6)):
            self._write(choice([*RANKS, str(randint(0, 99))]), x, y + line * spacing * size, size, ink, file)

    def _write(self, words, x, y, size, ink, file=None):
        """Returns where the next word starts."""
        face = font(file or choice(fonts_with("Aa0" + SUITS)), round(size * 1.38))
        ImageDraw.Draw(self.picture).text((x, y + size / 2), words, ink, face, "ls")
        width = face.getlength(words)
        self._cover((int(x), int(y - size / 2), int(x + width) + 1, int(y + size / 2) + 1))
        self._decoy(x + size * 0.4, y, size)
        return x + width + size * 0.45

    @staticmethod
    def _ink_on(ground):
        return colour(0, 70) if sum(ground) > 380 else colour(200)

    def keys(self) -> None:
        """A grid of the 52 cards, such as a tracker of those that are gone."""
        size, file = uniform(7, 13), choice(fonts_with("".join(RANKS) + SUITS))
        width, height, gap = size * uniform(1.8, 2.8), size * uniform(2.8, 4.2), uniform(1, 4)
        left, top, first = uniform(-20, 40), uniform(0, 120), randint(0, 4)
        pen, faded = ImageDraw.Draw(self.picture), choice([(200, 200, 200), (30, 35, 35), (235, 235, 230)])
        for row, suit in enumerate(SUITS):
            for column, rank in enumerate(RANKS[first:]):
                x, y = left + column * (width + gap), top + row * (height + gap)
                box = int(x), int(y), int(x + width), int(y + height)
                fill = faded if random() < 0.25 else (255, 255, 255)
                ink = (210, 30, 45) if suit in "♥♦" else self._ink_on(fill)
                pen.rounded_rectangle(box, 3, fill, (185, 185, 180))
                self._cover(box)
                x, y = x + width / 2, y + height / 2
                stamp(self.picture, glyph(rank, file), ink, x, y - size * 0.65, size * 0.7 * len(rank), size)
                stamp(self.picture, glyph(suit, file), ink, x, y + size * 0.7, size * 0.9, size * 0.9)
                self._decoy(x, y - size * 0.65, size)

    def cards(self) -> None:
        deck = self._art.deck()
        scale, stretch = self._size / deck.size, uniform(0.88, 1.12)
        width, height = round(WIDTH * scale * stretch), round(HEIGHT * scale)
        edge, radius = choice([None, colour(0, 80), colour(110, 215), colour(110, 215)]), uniform(0, 0.12) * width
        outline = Image.new("L", (width * 2, height * 2))
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, width * 2 - 1, height * 2 - 1), radius * 2, 255)
        outline = outline.reduce(2)
        shadow = uniform(0.15, 0.5) if random() < (0.4 if edge else 0.7) else 0
        y, left_to_draw = uniform(-10, 60), randint(6, 20)
        while y < SIDE - 25 and left_to_draw:
            x = uniform(-10, 70)
            steps = [self._size * uniform(1.3, 3), width * uniform(0.3, 0.7), width * uniform(1.02, 1.3), width * 2]
            step = choices(steps, [3, 3, 3, 2])[0]
            fan = choices([0, uniform(1, 6)], [5, 1])[0]
            angle, scatter = fan * uniform(0, 5), choices([0, 8], [12, 1])[0]
            untidy = step == steps[-1] and random() < 0.4
            while x < SIDE - 15 and left_to_draw and random() < 0.92:
                left_to_draw -= 1
                number = choices([randint(0, 51), JOKER, DECOY], [78, 16, 6])[0]
                face = self._back() if number == DECOY else deck.face(number)
                picture = face.picture.resize((width, height), Image.BILINEAR)
                if random() < 0.08:  # Dimmed, or marked as chosen.
                    picture = Image.blend(picture, Image.new("RGB", picture.size, colour()), uniform(0.1, 0.45))
                border = (colour(), 2) if random() < 0.04 else (edge, 1)
                ImageDraw.Draw(picture).rounded_rectangle((0, 0, width - 1, height - 1), radius, None, *border)
                lift = choice([0, 0, 0, 0, uniform(0, self._size * 1.5)])
                turn = max(-28, angle) + uniform(-scatter, scatter)
                if untidy:
                    below = deck.face(under := randint(0, 51))
                    shift = [uniform(-0.2, 0.2) * width for _ in "xy"]
                    shrunk = below.picture.resize((width, height), Image.BILINEAR)
                    self._place(below, under, shrunk, outline, x + shift[0], y + shift[1], turn, 0.4)
                self._place(face, number, picture, outline, x, y - lift, turn, shadow)
                # A joker with no mark can be known only when most of it shows.
                x, angle = x + max(step, self._size * 1.3, width * face.blank), angle - fan
            y += max(height * choice([uniform(0.3, 0.7), uniform(1.03, 1.2), uniform(1.1, 1.6)]), self._size * 2.6)

    def _back(self) -> Face:
        """A card's back, or the empty place of a pile."""
        picture = Image.new("RGB", (WIDTH, HEIGHT), choice([(255, 255, 255), (255, 255, 255), colour()]))
        margin = randint(0, 14)
        if random() < 0.5:
            art = Image.merge("RGB", [choice(choice(self._art.backs).split()) for _ in "rgb"])
            art = choice([art, choice(self._art.backs)])
        else:
            art = Image.new("RGB", (WIDTH, HEIGHT), colour(0, 200))
            if random() < 0.3:
                stick(art, choice(self._art.clips), WIDTH / 2, HEIGHT / 2, 90, 90)
        if random() < 0.9:
            stick(picture, art, WIDTH / 2, HEIGHT / 2, WIDTH - 2 * margin, HEIGHT - 2 * margin)
        if random() < 0.3:
            count = glyph(str(randint(1, 44)), choice(fonts_with("0123456789")))
            stamp(
                picture, count, choice([(255, 255, 255), (0, 0, 0)]), WIDTH / 2, HEIGHT / 2, count.width, count.height
            )
        return Face(picture, [])

    def _place(self, face, number, picture, outline, x, y, turn, shadow):
        width, height = picture.size
        if turn:
            picture = picture.rotate(turn, Image.BICUBIC, expand=True, fillcolor=(150, 150, 150))
            outline = outline.rotate(turn, Image.BILINEAR, expand=True)
        left, top = round(x + (width - picture.width) / 2), round(y + (height - picture.height) / 2)
        if shadow:
            faint = Image.blend(Image.new("L", outline.size), outline, shadow / 2)
            for reach in (1, 2):
                self.picture.paste(0, (left - reach, top + 1), faint)
        self.picture.paste(picture, (left, top), outline)
        self._cover((left, top), outline.convert("1", dither=Image.Dither.NONE))
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))

        def on_table(across, down):
            across, down = (across / WIDTH - 0.5) * width, (down / HEIGHT - 0.5) * height
            centre = left + picture.width / 2, top + picture.height / 2
            return centre[0] + across * cos + down * sin, centre[1] - across * sin + down * cos

        for corner in face.corners:
            size = corner.size * height / HEIGHT
            label = Label(number, *on_table(corner.x, corner.y), size, face.blank)
            self._marks.append((self._things, label, on_table(corner.suit_x, corner.suit_y)))
            self._decoy(*on_table(WIDTH - corner.x, HEIGHT - corner.y), size)
        if not face.corners:
            self._decoy(*on_table(17, 21), self._size)


def _filmed(picture: Image.Image) -> np.ndarray:
    """As a video keeps it: soft, compressed, and sometimes dimmed behind a dialog."""
    if random() < 0.12:
        picture = Image.blend(picture, Image.new("RGB", picture.size, choice([0, 0, colour()])), uniform(0.1, 0.55))
    if random() < 0.3:
        picture = picture.filter(ImageFilter.GaussianBlur(uniform(0.2, 0.7)))
    if random() < 0.75:
        picture.save(packed := io.BytesIO(), "JPEG", quality=randint(35, 95))
        picture = Image.open(packed)
    return np.array(picture)
