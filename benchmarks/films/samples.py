"""Make the small recordings that the tests keep: python -m benchmarks.films.samples tests/video"""

import sys
from pathlib import Path

from ginreplay.game.match import Match
from ginreplay.logs import write_match

from .camera import Camera, plain_deck
from .tables import Film, Table

SEED = 2843  # Its first round is short: the upcard is taken, a joker is drawn, and the player knocks.

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    film = Film(Table(screen=(800, 720), card=88, step=0.65, news=True, slide=0.2, pause=0.3), SEED, rounds=1)
    camera = Camera(film, plain_deck())
    camera.save(folder / "round.webm", "libvpx-vp9", 10, variable=True)
    camera.save(folder / "round.mp4", "libx264", 15, variable=True, turned=90)
    camera.save(folder / "round.mov", "libx265", 10, variable=True, turned=-90)
    Camera(film, plain_deck(pips=False)).picture(1.5).save(folder / "deal.png", optimize=True)
    (folder / "round.txt").write_text(write_match(Match(film.rules, rounds=film.rounds)))
