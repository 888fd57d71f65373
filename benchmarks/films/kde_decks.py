"""Draw decks of Debian's kdegames-card-data-kf5 as sheets: python kde_decks.py FOLDER. It needs librsvg2-2.

A sheet has 14 columns, ace to king and then jokers, and a row for each of ♠ ♥ ♦ ♣. The decks are not ours to commit.
"""

import sys
from ctypes import CDLL, c_double, c_void_p
from pathlib import Path

from PIL import Image

DECKS = ["ancient-egyptians", "dondorf", "gm-paris", "jolly-royal", "penguins", "standard", "tigullio-international"]
WIDTH, HEIGHT, CANVAS = 180, 252, 500
RANKS, SUITS = [*range(1, 11), "jack", "queen", "king"], ["spade", "heart", "diamond", "club"]

rsvg, cairo = CDLL("librsvg-2.so.2"), CDLL("libcairo.so.2")
for function in rsvg.rsvg_handle_new_from_file, cairo.cairo_image_surface_create_for_data, cairo.cairo_create:
    function.restype = c_void_p


def draw(deck, name, x=0.0, y=0.0, side=CANVAS):
    pixels = bytes(4 * CANVAS * CANVAS)
    surface = c_void_p(cairo.cairo_image_surface_create_for_data(pixels, 0, CANVAS, CANVAS, 4 * CANVAS))
    pen = c_void_p(cairo.cairo_create(surface))
    cairo.cairo_translate(pen, c_double(x), c_double(y))
    rsvg.rsvg_handle_render_element(deck, pen, f"#{name}".encode(), (c_double * 4)(0, 0, side, side), None)
    return Image.frombytes("RGBa", (CANVAS, CANVAS), pixels, "raw", "BGRa").convert("RGBA")


def card(deck, name):
    """Drawn twice, since a card's hidden parts can make it come out small the first time."""
    left, top, _, bottom = draw(deck, name).getbbox()
    zoom = 0.8 * CANVAS / (bottom - top)
    picture = draw(deck, name, -left * zoom, -top * zoom, CANVAS * zoom)
    return picture.crop(picture.getbbox()).resize((WIDTH, HEIGHT))


if __name__ == "__main__":
    for name in DECKS:
        deck = c_void_p(
            rsvg.rsvg_handle_new_from_file(bytes(*Path(f"/usr/share/carddecks/svg-{name}").glob("*.svgz")), None)
        )
        sheet = Image.new("RGBA", (14 * WIDTH, 4 * HEIGHT))
        for row, suit in enumerate(SUITS):
            for column, rank in enumerate(RANKS):
                sheet.paste(card(deck, f"{rank}_{suit}"), (column * WIDTH, row * HEIGHT))
        sheet.save(Path(sys.argv[1]) / f"{name}.png")
