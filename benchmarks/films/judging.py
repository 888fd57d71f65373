"""Holding a reading against the truth, and answering its doubts as the player would."""

import random
from collections import Counter
from difflib import SequenceMatcher

import numpy as np

from ginreplay.game.cards import DECK, JOKER
from ginreplay.game.moves import DRAW, TAKE
from ginreplay.game.round import Draw, Restated
from ginreplay.video.finder import Mark
from ginreplay.video.watching import Still

from .tables import TALL

NAMES = [card.code for card in DECK]
LOOKS = np.linalg.qr(np.random.default_rng(0).normal(size=(53, 53)))[0]


def true_stills(film, noise=0.0, misread=None):
    """What a finder would see that misses or misreads a share `noise` of the marks, and always those in `misread`."""
    luck, marks, stills, unit = random.Random(0), {}, [], film.table.card

    def mark(name, x, y, size):
        card = NAMES.index(name) if name in NAMES else 52
        chances = np.full(53, 1e-6)
        chances[card] = 1
        if name in (misread or ()):
            chances[NAMES.index(misread[name])] = 5
        elif luck.random() < noise and card < 52:
            chances[luck.randrange(52)] = 5
        return None if luck.random() < noise else Mark(x, y, size, 0.99, chances / chances.sum(), LOOKS[card])

    for time in film.rests():
        shot, shown = film.at(time), []
        for number, (name, left, top, width) in enumerate(shot.cards):
            x, y = left + 0.1 * width, top + 0.13 * width - shot.scroll
            boxes = [(a, b - shot.scroll, a + w, b - shot.scroll + w * TALL) for _, a, b, w in shot.cards[number + 1 :]]
            boxes += [cover.box for cover in shot.covers] + [(0, -unit, film.table.screen[0], 0.3 * unit)]
            if name != "back" and not any(
                a < x + 0.05 * width and x < c and b < y + 0.2 * width and y < d for a, b, c, d in boxes
            ):
                shown.append((name, x, y, 0.13 * width))
        marks = {place: marks[place] if place in marks else mark(*place) for place in shown}
        stills.append(Still(time - film.begins, tuple(filter(None, marks.values()))))
    return stills


def story(round, after_turn=0):
    """A round as a list: its first hand, and then each card that moves."""
    if after_turn:
        events = [event for event in round.events if event.turn > after_turn]
        told = [f"held {card.code}" for card in sorted(events[0].position.hand)]
    else:
        events, verb = round.events, "held" if round.joined else "dealt"
        told = [f"{verb} {card.code}" for card in sorted(round.deal.hand)]
        told += [f"upcard {round.deal.upcard.code}"] if round.deal.upcard else []
    for event in events:
        if isinstance(event, Draw):
            told.append("joker" if event.card == JOKER else f"draw {event.card.code}")
        elif isinstance(event, Restated):
            told += ["gap"] * event.skips_turns
        elif event.move != DRAW:
            told.append(f"take {event.position.upcard.code}" if event.move == TAKE else f"throw {event.move.card.code}")
    return [*told, "knock" if round.knocked else "no knock"]


class Judge:
    def __init__(self, film, reading):
        self.film, self.reading = film, reading
        # With the next card already drawn when the recording starts, the first hand of ten comes a turn later.
        self.skipped = film.late + (film.late > 0 and film.table.draws_itself)
        self.truths = [story(round, self.skipped * (round.number == 1)) for round in film.rounds]

    def read(self, number):
        """The round of the reading that is most like a true one."""
        return max(self.reading.rounds, key=lambda round: len(set(story(round)) & set(self.truths[number])))

    def right(self, number, count=True):
        read, true = self.read(number), self.film.rounds[number]
        jokers = read.position.jokers_drawn == true.position.jokers_drawn
        return (
            story(read) == self.truths[number] and jokers and not (count and read.joker_deadwood != true.joker_deadwood)
        )

    def tally(self):
        tally, asked = (
            Counter(rounds=len(self.truths), extra=max(0, len(self.reading.rounds) - len(self.truths))),
            self.reading.doubts,
        )
        for number, truth in enumerate(self.truths):
            read = self.read(number)
            true_cards, read_cards = ([each for each in told[:-1] if each != "joker"] for told in (truth, story(read)))
            matcher = SequenceMatcher(None, true_cards, read_cards, autojunk=False)
            tally["cards"] += max(len(true_cards), len(read_cards))
            tally["cards right"] += sum(block.size for block in matcher.get_matching_blocks())
            exact = self.right(number, count=self.film.table.stock != "hidden")
            tally["exact"] += exact
            tally["exact but for the count"] += self.right(number, count=False)
            tally["silent"] += not exact and not any(
                each.round == read.number and each.kind != "rules" for each in asked
            )
        while self.reading.doubts:
            doubt = self.reading.doubts[0]
            answer = str(self.answer(doubt))
            self.reading.answer(doubt, answer if answer in doubt.alternatives else doubt.reading)
            tally.update(["taps", f"taps for {doubt.kind}"])
        for number in range(len(self.truths)):
            tally["exact once answered"] += self.right(number)
            tally["with a gap"] += not self.right(number) and any(each.partial for each in [self.read(number)])
        return tally

    def answer(self, doubt):
        time = doubt.time + self.film.begins
        number = sum(start <= time for start in self.film.starts) - 1
        true, read = self.film.rounds[number], self.reading.rounds[doubt.round - 1]
        skipped = self.skipped * (number == 0)
        match doubt.kind:
            case "rules":
                return self.film.rules.name
            case "start":
                return "late" if skipped else "deal"
            case "card" if not doubt.box:
                return next((name for name, *_ in self.film.at(time).cards if name not in " ".join(story(read))), None)
            case "card":
                shot, x, y = (
                    self.film.at(time),
                    (doubt.box.left + doubt.box.right) / 2,
                    (doubt.box.top + doubt.box.bottom) / 2,
                )
                under = [name for name, a, b, w in shot.cards if a < x < a + w and b < y + shot.scroll < b + w * TALL]
                return under[-1] if under else None
            case "joker":
                turns = [event.turn for event in true.events if isinstance(event, Draw) and event.card == JOKER]
                return max(0, turns[0] - skipped) if turns else "none"
            case "turn":
                moves = [
                    [each for each in told if each.startswith(("draw", "throw"))]
                    for told in (story(read), self.truths[number])
                ]
                return "read" if moves[0] == moves[1] else "gap"
            case "discard":
                return true.choices[-1].move.card.code
            case "ending":
                return "knock" if true.knocked else "joker"
        return true.joker_deadwood
