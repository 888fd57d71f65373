"""Drawing a simulated film, as frames or as a video file."""

import io
from fractions import Fraction
from functools import lru_cache
from itertools import count, takewhile

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ginreplay.game.cards import DECK, RANKS, SUITS, Card
from ginreplay.video.watching import SAMPLES_A_SECOND, Watcher

from .tables import TALL

CHAT = ["Are you there?", "I had K♥ Q♥ J♥ and lost", "Lunch at 10?", "A 7 or a 9", "OK, 5 minutes"]


def read_deck(path):
    sheet = Image.open(path).convert("RGBA")
    width, height = sheet.width // 14, sheet.height // 4

    def cut(column, row):
        return sheet.crop((width * column, height * row, width * (column + 1), height * (row + 1)))

    deck = {rank + suit: cut(x, y) for x, rank in enumerate(RANKS) for y, suit in enumerate(SUITS)}
    for number in 1, 2, 3:
        deck[f"joker{number}"] = cut(13, (number - 1) % 2)
    deck["back"] = Image.new("RGBA", (width, height))
    ImageDraw.Draw(deck["back"]).rounded_rectangle((0, 0, width - 1, height - 1), 9, "#28489c", "white", 6)
    return deck


def plain_deck(pips=True):
    """Cards that are nobody's art, for the samples that the tests keep. They have four pips, or one large one."""
    deck, font = {}, lambda size: ImageFont.truetype("DejaVuSans-Bold.ttf", size)
    for name in [*(card.code for card in DECK), "joker1", "joker2", "joker3", "back"]:
        deck[name] = Image.new("RGBA", (180, 252))
        pen = ImageDraw.Draw(deck[name])
        pen.rounded_rectangle((0, 0, 179, 251), 12, "#28489c" if name == "back" else "white", "#555", 2)
        if name.startswith("joker"):
            pen.multiline_text((14, 10), "\n".join("JOKER"), "#c00", font(24), spacing=0, align="center")
            pen.text((100, 126), "★", "#c00", font(90), "mm")
        elif name != "back":
            text, ink = str(Card(name)), "#c00" if name[1] in "hd" else "black"
            marks = [(text[:-1], (30, 28), 36), (text[-1], (30, 64), 36), (text[-1], (90, 150), 120)]
            if pips:
                marks = [(text[:-1], (26, 28), 30 if name[0] == "T" else 34), (text[-1], (26, 62), 34)]
                marks += [(text[-1], (x, y), 56) for y in (60, 192) for x in (66, 124)]
            for words, place, size in marks:
                pen.text(place, words, ink, font(size), "mm")
    return deck


class Camera:
    def __init__(self, film, deck):
        self.film = film
        self._art = lru_cache(400)(lambda name, width: deck[name].resize((width, int(width * TALL)), Image.LANCZOS))
        self._font = lru_cache(lambda size: ImageFont.truetype("DejaVuSans.ttf", size))
        self._draw = lru_cache(2)(self._draw)

    def picture(self, time, scale=1.0):
        return self._draw(self.film.at(time), int(time), int(time * 10) * self.film.table.advert, scale)

    def _draw(self, shot, clock, advert, scale):
        table = self.film.table
        width, height = (round(length * scale) for length in table.screen)
        unit, image = table.card * scale, Image.new("RGB", (width, height), table.felt)
        pen, font = ImageDraw.Draw(image), self._font(max(2, int(unit * 0.19)))
        for row, line in enumerate(reversed(shot.news) if table.news else ()):
            left, top = width - 2.1 * unit, height - (row + 1) * 0.33 * unit
            pen.rounded_rectangle((left, top, left + 2 * unit, top + 0.29 * unit), 0.05 * unit, "white")
            pen.text((left + 0.1 * unit, top + 0.03 * unit), line, "#c00" if line[-1] in "♥♦" else "black", font)
        if table.advert:
            left = advert % 20 * 0.1 * unit
            pen.rectangle((0, height - 0.4 * unit, 3 * unit, height), "#ffd84a")
            pen.text((left, height - 0.35 * unit), "SALE 50", "#d02090", font)
        stock = ("back", *(length * table.card for length in (*self.film.stock, 1)))
        for name, left, top, size in (stock, *shot.cards):
            art = self._art(name, round(size * scale))
            image.paste(art, (round(left * scale), round((top - shot.scroll) * scale)), art)
        pen.rectangle((0, 0, width, 0.3 * unit), "#f4f4f4")
        pen.text((0.1 * unit, 0.04 * unit), f"{clock // 60}:{clock % 60:02}   {shot.heading}", "black", font)
        for cover in shot.covers:
            if cover.kind == "dialog":
                image = image.point(lambda level: level * 0.6)
            box, pen = [length * scale for length in cover.box], ImageDraw.Draw(image)
            pen.rounded_rectangle(box, 0.1 * unit, "#202024" if cover.kind == "app" else "#fafafa")
            for row, line in enumerate(CHAT[: int((box[3] - box[1]) / unit / 0.4)]):
                ink = "white" if cover.kind == "app" else "black"
                pen.text((box[0] + 0.3 * unit, box[1] + (row * 0.35 + 0.1) * unit), line, ink, font)
        return image

    def times(self, rate):
        return takewhile(lambda time: time < self.film.length, count(self.film.begins, 1 / rate))

    def save(self, path, codec="libx264", rate=30, variable=False, turned=0):
        """With `variable`, a frame is stored only when it differs. `turned` is stored on its side, as phones do."""
        options = {
            "libx264": {"preset": "veryfast", "crf": "26"},
            "libx265": {"preset": "ultrafast", "crf": "28", "x265-params": "log-level=none"},
            "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "crf": "36", "b": "0"},
        }
        with av.open(str(path), "w") as file:
            stream = file.add_stream(codec, rate, options[codec], time_base=Fraction(1, rate))
            stream.width, stream.height = self.film.table.screen[:: -1 if turned % 180 else 1]
            if turned:
                stream.set_display_rotation(turned)
            last = None
            for number, time in enumerate(self.times(rate)):
                picture = self.picture(time)
                if picture is not last:
                    frame = av.VideoFrame.from_image(picture.rotate(-turned, expand=True)).reformat(format="yuv420p")
                elif variable:
                    continue
                frame.pts, last = number, picture
                file.mux(stream.encode(frame))
            file.mux(stream.encode())

    def watched(self):
        """Feed the frames straight to a watcher with the damage of JPEG, which costs far less to make than a video."""
        watcher = Watcher(*self.film.table.screen)
        scale = 1.5 * max(watcher.small) / max(self.film.table.screen)
        for time in self.times(SAMPLES_A_SECOND):
            grey = self.picture(time, scale).convert("L").resize(watcher.small, Image.BOX)
            for box in watcher.sample(time - self.film.begins, np.asarray(grey)):
                self.picture(time).crop(box).save(packed := io.BytesIO(), "JPEG", quality=60)
                watcher.look(box, np.asarray(Image.open(packed)))
        return watcher.stills
