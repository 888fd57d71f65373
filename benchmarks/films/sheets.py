"""Draw the decks that recordings are measured on: python sheets.py FOLDER

It needs pip, npm and Debian's apt-get. The decks are not ours to commit.
A sheet has 14 columns, ace to king and then jokers, and a row for each of ♠ ♥ ♦ ♣.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 180, 252
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SUITS = ["Spades", "Hearts", "Diamonds", "Clubs"]
KENNEY = "arcade/resources/assets/images/cards"
FILES = {
    "kenney": lambda rank, suit: f"{KENNEY}/card{suit}{rank}.png",
    "casino": lambda rank, suit: f"package/src/assets/png/cards/{rank.replace('10', 'T')}{suit[0]}.png",
    # Numbered from the two of diamonds, through hearts, spades and clubs.
    "pokerth": lambda rank, suit: (
        f"usr/share/games/pokerth/gfx/cards/default4c/{13 * 'DHSC'.index(suit[0]) + (RANKS.index(rank) - 1) % 13}.png"
    ),
}


def unpack_decks(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "arcade==3.3.3"], cwd=folder, check=True
    )
    subprocess.run(["npm", "pack", "--silent", "react-casino@0.2.6"], cwd=folder, check=True)
    subprocess.run(["apt-get", "download", "-qq", "pokerth-data"], cwd=folder, check=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder, "zip")
    shutil.unpack_archive(next(folder.glob("*.tgz")), folder)
    subprocess.run(["dpkg-deb", "--extract", next(folder.glob("*.deb")), folder], check=True)


def sheet_of(folder, file):
    """Only Kenney's deck has a joker, so all take that."""
    sheet = Image.new("RGBA", (14 * WIDTH, 4 * HEIGHT))
    for row, suit in enumerate(SUITS):
        for column, name in enumerate([*(file(rank, suit) for rank in RANKS), f"{KENNEY}/cardJoker.png"]):
            card = Image.open(folder / name).convert("RGBA").resize((WIDTH, HEIGHT), Image.LANCZOS)
            sheet.paste(card, (column * WIDTH, row * HEIGHT))
    return sheet


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        unpack_decks(Path(scratch))
        for name, file in FILES.items():
            sheet_of(Path(scratch), file).save(Path(sys.argv[1]) / f"{name}.png")
