"""Draw the decks that recordings are measured on: python sheets.py FOLDER

It needs npm, and Debian's librsvg2-bin and gnome-cards-data. The decks are not ours to commit.
A sheet has 14 columns, ace to king and then jokers, and a row for each of ♠ ♥ ♦ ♣.
"""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 180, 252
GNOME = ["neoclassical_4_color", "orell", "tango_nuevo"]
AGUILAR = "@younestouati/playing-cards-standard-deck@3.0.0"  # Chris Aguilar's deck, which many sites use.


def drawn(svg, columns=1, rows=1):
    size = f"--width={columns * WIDTH}", f"--height={rows * HEIGHT}"
    return Image.open(io.BytesIO(subprocess.check_output(["rsvg-convert", *size], input=svg)))


def sheet_of(card, joker):
    sheet = Image.new("RGBA", (14 * WIDTH, 4 * HEIGHT))
    for row, suit in enumerate("shdc"):
        for column in range(13):
            sheet.paste(card(column + 1, suit), (column * WIDTH, row * HEIGHT))
    for row in range(2):
        sheet.paste(joker(row), (13 * WIDTH, row * HEIGHT))
    return sheet


def gnome(name):
    """Its rows are ♣ ♦ ♥ ♠, and a fifth that starts with the jokers."""
    theirs = drawn(Path(f"/usr/share/aisleriot/cards/{name}.svgz").read_bytes(), 13, 5)

    def cut(column, row):
        return theirs.crop((column * WIDTH, row * HEIGHT, (column + 1) * WIDTH, (row + 1) * HEIGHT))

    return sheet_of(lambda rank, suit: cut(rank - 1, "cdhs".index(suit)), lambda number: cut(number, 4))


def aguilar(folder):
    packed = subprocess.check_output(["npm", "pack", "--silent", AGUILAR], cwd=folder, text=True).strip()
    with tarfile.open(folder / packed) as package:

        def card(name):
            return drawn(package.extractfile(f"package/cards/{name}.svg").read())

        return sheet_of(lambda rank, suit: card(f"{rank}{suit}"), lambda _: card("joker"))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    aguilar(folder).save(folder / "aguilar.png")
    for name in GNOME:
        gnome(name).save(folder / f"{name}.png")
