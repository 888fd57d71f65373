"""How well, how fast and in how much memory are simulated screen recordings read?

GINREPLAY_DECKS names a folder of sheets, from films/sheets.py, with bga-classic.png beside them.
"""

import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import av
from films.camera import Camera, read_deck
from films.judging import Judge, story
from films.play import record_play
from films.tables import Film, invent_table
from usage import usage_of

from ginreplay import Rules
from ginreplay.video.files import watch
from ginreplay.video.reading import Reading

# No training saw these decks, and no tuning these seeds. Tuning saw the first deck alone.
DECKS = ["bga-classic", "kenney", "casino", "pokerth"]
SEEDS = range(9200, 9248)
FILES = {9201: ("mp4", "libx264", 90), 9212: ("mov", "libx265", -90), 9226: ("webm", "libvpx-vp9", 0)}


def deck_name(seed):
    return DECKS[seed % len(DECKS)]


def deck_of(seed):
    return read_deck(Path(os.environ["GINREPLAY_DECKS"]) / f"{deck_name(seed)}.png")


def film_of(seed):
    """Two rounds. One film in six is of three-jokers, and one in seven starts late if its first round is long."""
    table, rules = invent_table(seed), Rules.preset("three-jokers" if seed % 6 == 0 else "two-jokers")
    film = Film(table, seed, 2, rules)
    return Film(table, seed, 2, rules, late=4) if seed % 7 == 0 and film.rounds[0].turn > 7 else film


def stills_of(seed):
    camera = Camera(film_of(seed), deck_of(seed))
    if seed not in FILES:
        return camera.watched()
    suffix, codec, turned = FILES[seed]
    with tempfile.TemporaryDirectory() as folder:
        camera.save(path := Path(folder) / f"film.{suffix}", codec, rate=15, variable=True, turned=turned)
        return watch(path, lambda *_: None)[0].stills


def accuracy(stills_of=stills_of):
    by_deck = {name: Counter() for name in DECKS}
    for seed in SEEDS:
        by_deck[deck_name(seed)] += Judge(film_of(seed), Reading(stills_of(seed))).tally()
    for name, own in by_deck.items():
        yield name, f"{own['cards right'] / own['cards']:.1%} of cards, {own['exact']} of {own['rounds']} rounds"
    tally = sum(by_deck.values(), Counter())
    rounds, cards = tally["rounds"], tally["cards"]
    yield (
        "Cards dealt, drawn and thrown that are right, with no help",
        f"{tally['cards right'] / cards:.1%} of {cards:,}",
    )
    for name, key in [
        ("Rounds exactly right with no help, the count too where the stock is turned over", "exact"),
        ("The same, whatever the count", "exact but for the count"),
        ("Wrong rounds with no doubt of their own", "silent"),
        ("Rounds exactly right once the doubts are answered", "exact once answered"),
        ("Rounds that are then left with a gap", "with a gap"),
    ]:
        yield name, f"{tally[key]} of {rounds}"
    kinds = ", ".join(f"{key[9:]} {count / rounds:.1f}" for key, count in tally.most_common() if "taps for" in key)
    yield "Taps a round", f"{tally['taps'] / rounds:.1f} ({kinds})"


def repeated(path, times, longer):
    """The same video several times over, without encoding it again."""
    with av.open(str(longer), "w") as out, av.open(str(path)) as video:
        stream, length = out.add_stream_from_template(video.streams.video[0]), video.streams.video[0].duration
        for number in range(times):
            with av.open(str(path)) as again:
                for packet in filter(lambda packet: packet.size, again.demux(video=0)):
                    packet.pts, packet.dts = packet.pts + number * length, packet.dts + number * length
                    packet.stream = stream
                    out.mux(packet)


def converted(path):
    """The seconds, the processor's seconds and the megabytes of one `convert`."""
    usage = usage_of([sys.executable, "-m", "ginreplay", "convert", path, "--to", "text"])
    assert "knock" in usage.output
    return usage[:3]


def cost():
    film = Film(replace(invent_table(1004), screen=(1920, 1080), card=115, pause=0.8), seed=5, rounds=1)
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder) / "short.mp4", Path(folder) / "long.mp4"
        Camera(film, deck_of(SEEDS[0])).save(short, rate=60)
        repeated(short, 10, long)
        (*_, little), (seconds, processor, much) = converted(short), converted(long)
    length = 10 * film.length
    shares = f"{seconds / length:.2f} of its length, and {processor / length:.2f} in processor time"
    yield f"Reading {length:.0f} s of H.264 at 1080p and 60 frames a second", shares
    yield "Memory for that, and for a tenth of it", f"{much:.0f} MB and {little:.0f} MB"


def play_screen():
    with tempfile.TemporaryDirectory() as folder:
        played = record_play(path := Path(folder) / "play.webm", seed=5, rounds=2)
        reading = Reading(watch(path, lambda *_: None)[0].stills)
    right = {(*story(round), round.joker_deadwood) for round in played}
    exact = sum((*story(round), round.joker_deadwood) in right for round in reading.rounds)
    yield (
        "Rounds exactly right in Chromium's recording of Play",
        f"{exact} of {len(played)}, {len(reading.doubts)} doubts",
    )


def measure():
    yield from accuracy()
    yield from play_screen()
    yield from cost()


if __name__ == "__main__":
    for name, figure in measure():
        print(f"{name}: {figure}", flush=True)
