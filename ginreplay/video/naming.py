"""Naming the cards of each round, from all the times that each was seen."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ginreplay.engine.kernels.jit import Floats
from ginreplay.game.cards import DECK, Card
from ginreplay.video.doubts import Questions
from ginreplay.video.finder import JOKER, Mark
from ginreplay.video.stories import Story, members

SURE = 0.9  # A card whose name has a lower chance than this is asked about.
SAME = 0.92  # Two faces whose looks have this product are one card, if they are also read alike.
DIFFERENT = 0.5  # Below this they are two cards, though they are read alike.
_FLUKE = 1e-5  # No one mark makes a name less likely than this.


class Face(NamedTuple):
    """One card of one round, whatever it is called."""

    id: str
    chances: Floats
    look: Floats
    time: float
    marks: list[Mark]
    """Its clearest mark, which is shown at that time. A card that was held and never seen has none."""

    def likeness(self, other: "Face") -> float:
        alike = self.marks and other.marks and self.chances.argmax() == other.chances.argmax()
        return float(self.look @ other.look) if alike else 0


def faces_of(story: Story, questions: Questions) -> dict[int, Face]:
    marks: dict[int | None, dict[int, tuple[float, Mark]]] = defaultdict(dict)
    for seen in story.seen:
        for card, sighting in zip(seen.cards, seen.scene.cards, strict=True):
            marks[card].setdefault(id(sighting.mark), (seen.scene.time, sighting.mark))
    faces = {}
    for card in members(story.steps[-1].hand | story.steps[-1].gone):
        if not marks[card]:
            held = next(step.scene for step in story.steps if step.hand >> card & 1) - story.steps[0].scene
            blank = np.zeros(JOKER, np.float32)
            faces[card] = Face(questions.id("card", card), blank, blank, story.seen[held].scene.time, [])
            continue
        times, own = zip(*marks[card].values(), strict=True)
        weights = [mark.card for mark in own]
        chances = np.exp(np.average([np.log(mark.chances[:JOKER] + _FLUKE) for mark in own], 0, weights))
        chances /= chances.sum()
        look = np.average([mark.look for mark in own], 0, weights)
        clearest = int(np.argmax([mark.look @ look for mark in own]))
        look /= np.linalg.norm(look)
        faces[card] = Face(questions.id("card", card), chances, look, times[clearest], [own[clearest]])
    return faces


def name_cards(
    faces: Mapping[int, Face], everywhere: Sequence[Face], answers: Mapping[str, str], questions: Questions
) -> dict[int, Card]:
    """A different name for each face: those that the player gave first, and then the clearest first."""
    cards = {face.id: card for card, face in faces.items()}
    given = {Card(code): cards[id] for id, code in answers.items() if id in cards}  # The later answer takes a name.
    names = {card: name for name, card in given.items()}
    answered = [face for face in everywhere if face.id in answers]
    alike = [(face.likeness(other), card, answers[other.id]) for card, face in faces.items() for other in answered]
    for likeness, card, code in sorted(alike, reverse=True):
        if likeness >= SAME and card not in names and Card(code) not in names.values():
            names[card] = Card(code)
    for card, face in sorted(faces.items(), key=lambda each: -each[1].chances.max()):
        if card not in names:
            ranked = [DECK[each] for each in np.argsort(-face.chances).tolist()]
            names[card] = name = next(each for each in ranked if each not in names.values())
            if face.chances[DECK.index(name)] < SURE or _read_as_one(face, everywhere):
                questions.ask("card", face.time, name.code, (each.code for each in ranked), face.marks, card)
    return names


def _read_as_one(face: Face, everywhere: Sequence[Face]) -> bool:
    """Whether two cards of one round have this face's best reading, or two that look different."""
    same = [other for other in everywhere if other.marks and other.chances.argmax() == face.chances.argmax()]
    rounds = {other.id.partition("/")[0] for other in same}
    return len(rounds) < len(same) or any(face.likeness(other) < DIFFERENT for other in same)
