"""Draw decks of Debian's gnome-cards-data as sheets: python gnome_decks.py FOLDER NAME... It needs librsvg2-bin.

A sheet has 14 columns, ace to king and then jokers, and a row for each of ♠ ♥ ♦ ♣. The decks are not ours to commit.
"""

import io
import subprocess
import sys
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 180, 252


def sheet_of(name):
    """GNOME's rows are ♣ ♦ ♥ ♠, and a fifth that starts with the jokers."""
    size = f"--width={13 * WIDTH}", f"--height={5 * HEIGHT}"
    drawn = subprocess.check_output(["rsvg-convert", *size, f"/usr/share/aisleriot/cards/{name}.svgz"])
    theirs, sheet = Image.open(io.BytesIO(drawn)), Image.new("RGBA", (14 * WIDTH, 4 * HEIGHT))
    for row in range(4):
        sheet.paste(theirs.crop((0, (3 - row) * HEIGHT, 13 * WIDTH, (4 - row) * HEIGHT)), (0, row * HEIGHT))
    for joker in range(2):
        sheet.paste(
            theirs.crop((joker * WIDTH, 4 * HEIGHT, (joker + 1) * WIDTH, 5 * HEIGHT)), (13 * WIDTH, joker * HEIGHT)
        )
    return sheet


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    for name in names:
        sheet_of(name).save(Path(folder) / f"{name}.png")
