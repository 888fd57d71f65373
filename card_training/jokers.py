"""Invented jokers. No two makers agree on one, so a figure and a corner mark are chosen apart."""

from random import choice, choices, randint, random, uniform

from PIL import Image, ImageDraw, ImageOps

from card_training.faces import HEIGHT, WIDTH, Corner, Face, blank_joker, colour, stamp, stick
from card_training.shapes import SUITS, fonts_with, glyph

_SIGNS = "★★★★✪✪☆✦✿✚◉❂✱♛☺"


def joker(picture, art, inks, jack, left, top, size) -> Face:
    """`jack` is the deck's J, and `left`, `top` and `size` place its ranks."""
    ink, size = choice([inks[0], inks[1], inks[0], inks[1], colour(0, 200)]), min(size, 50)
    letters = choice(fonts_with("JOKERoker"))
    style = choices(["down", "initial", "sideways", "across", "sign", "blank"], [4, 3, 1, 3, 6, 5])[0]
    _figure(picture, art, ink, letters, wide=style == "blank" or random() < 0.4)
    if style == "blank":
        return blank_joker(picture)
    marks = Image.new("L", picture.size)
    if style == "initial":
        corner = _initial(marks, letters, jack, left, top, size)
    elif style == "sign":
        corner = _sign(marks, letters, left, top, size)
    else:
        corner = _word(marks, letters, style, left, top, size)
    picture.paste(ink, mask=marks)
    if random() < 0.7:
        picture.paste(ink, mask=marks.rotate(180))
    return Face(picture, [corner])


def _initial(marks, letters, jack, left, top, size):
    """A jack's own J, with the rest of the word or a star where the suit would be."""
    x, y, small = left + size * 0.4, top + size / 2, size * uniform(0.4, 0.75)
    stamp(marks, jack, 255, x, y, size * uniform(0.45, 0.75), size)
    rest = choice(["oker", "oker", "OKER", "★"])
    for place, letter in enumerate(rest):
        mask = glyph(letter, choice(fonts_with("★")) if rest == "★" else letters, 1)
        below = y + size / 2 + small * (0.75 + 1.25 * place)
        stamp(marks, mask, 255, x, below, small * uniform(0.8, 1), small * (1.3 if letter == "k" else 1))
    return Corner(x, y, size, x, y + size)


def _sign(marks, letters, left, top, size):
    """A star or the like, in one top corner or both, and perhaps the word near it."""
    x, y, width = left + size * uniform(0.4, 0.8), top + size / 2, size * uniform(0.65, 1.2)
    sign, ring = glyph(sign := choice(_SIGNS), choice(fonts_with(sign))), choices([None, "thin", "full"], [5, 1, 2])[0]
    for across in (x, WIDTH - x) if random() < 0.35 else (x,):
        if ring:
            ImageDraw.Draw(marks).circle((across, y), width * 0.55, 255 * (ring == "full"), 255, 2)
        stamp(marks, sign, 255 * (ring != "full"), across, y, *[width * (0.75 if ring else 1)] * 2)
    word, tall = choice(["JOKER", "Joker"]), uniform(12, 22)
    place = choices([None, "across", "below", "right"], [5, 3, 1, 1])[0]
    if place == "across":
        stamp(marks, glyph(word, letters), 255, WIDTH / 2, y, max(30, WIDTH - 2 * x - 1.4 * width), width * 0.8)
    elif place:
        _down(marks, word, letters, *((x, y + width / 2 + tall) if place == "below" else (WIDTH - x, y)), tall)
    return Corner(x, y, size, x, y)


def _word(marks, letters, style, left, top, size):
    """It is taught with one size, since its letters may be far smaller than the deck's ranks."""
    tall, word = uniform(8, max(24, 0.8 * size)), choice(["JOKER", "JOKER", "Joker"])
    x, y = left + tall * 0.45, top + tall / 2
    if style == "down":
        _down(marks, word, letters, x, y, tall)
    elif style == "sideways":
        turned = glyph(word, letters).rotate(choice([90, 270]), expand=True)
        stamp(marks, turned, 255, x, top + 2 * tall, tall, 4 * tall)
    else:
        length = min(tall * uniform(2, 4.5), WIDTH - 2 * left)
        stamp(marks, glyph(word, letters, choice([0, 1, 2])), 255, left + length / 2, y, length, tall)
    return Corner(x, y + 3, max(tall, 20), x + tall * (style == "across"), y + tall)


def _down(marks, word, letters, x, y, tall):
    step, width = tall * uniform(1.02, 1.3), tall * uniform(0.55, 1)
    for place, letter in enumerate(word):
        stamp(marks, glyph(letter, letters), 255, x, y + place * step, width, tall)


def _figure(picture, art, ink, letters, wide):
    width, height = uniform(85, 150) if wide else uniform(60, 95), uniform(90, 200 if wide else 160)
    figure = choices(["jester", "clip", "star", "crowd", "suits", "word"], [7, 8, 1, 3 * wide, 1, 1])[0]
    if not wide and random() < 0.25:
        ImageDraw.Draw(picture).rectangle((30, 24, WIDTH - 30, HEIGHT - 24), outline=ink)
    drawn = Image.new("RGBA", picture.size)
    if figure == "star":
        stamp(drawn, glyph("★", choice(fonts_with("★"))), ink, WIDTH / 2, HEIGHT * 0.45, width, width)
    elif figure == "clip":
        stick(drawn, choice(art.clips), WIDTH / 2, HEIGHT * 0.48, width, height)
    elif figure == "crowd":  # A picture that fills the card. Its ragged edge tells it from a back.
        for _ in range(14):
            side = uniform(45, 85)
            x, y = (uniform(side / 2 + 2, length - side / 2 - 2) for length in (WIDTH, HEIGHT))
            stick(drawn, choice(art.clips), x, y, side, side)
    elif figure == "suits":
        file = choice(fonts_with(SUITS))
        for _ in range(randint(4, 9)):
            x, y = WIDTH / 2 + uniform(-45, 45), HEIGHT / 2 + uniform(-45, 45)
            stamp(drawn, glyph(choice(SUITS), file).rotate(uniform(0, 360)), choice([ink, (0, 0, 0)]), x, y, 28, 28)
    elif figure == "word":
        word = glyph(choice(["JOKER", "Joker"]), letters).rotate(uniform(-70, 70), expand=True)
        stamp(drawn, word, ink, WIDTH / 2, HEIGHT / 2, *ImageOps.contain(word, (120, 160)).size)
    else:
        deck = choice(art.decks[:2])
        jester = choice(deck.jokers).crop((16, 20, 144, 204) if deck is art.decks[0] else (40, 40, 122, 184))
        jester = Image.merge("RGB", [choice(jester.split()) for _ in "rgb"]) if random() < 0.6 else jester
        stick(drawn, jester, WIDTH / 2, HEIGHT / 2, min(width, 125), min(height, 170))
    colours = drawn.convert("RGB")
    if random() < 0.3:  # Printed in one ink.
        colours = ImageOps.colorize(colours.convert("L"), ink, "white")
    picture.paste(colours, mask=drawn.getchannel("A"))
    if figure == "star" or random() < 0.2:
        stamp(picture, glyph("JOKER", letters), ink, WIDTH / 2, HEIGHT * uniform(0.76, 0.9), uniform(80, 125), 22)
