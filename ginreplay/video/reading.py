"""The game that a recording shows, with what is in doubt."""

import datetime
from collections.abc import Sequence

from ginreplay.game.round import Round
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.language import tr
from ginreplay.logs.problems import NoLogError
from ginreplay.logs.records import RoundRecord
from ginreplay.logs.settings import AS_WRITTEN, RulesChoice
from ginreplay.logs.text_writer import write_text
from ginreplay.logs.writers import record_of
from ginreplay.video.doubts import Doubt, Questions
from ginreplay.video.footage import Footage
from ginreplay.video.naming import faces_of, name_cards
from ginreplay.video.rounds import Teller
from ginreplay.video.scenes import scenes_of
from ginreplay.video.search import stories_in
from ginreplay.video.watching import Still


class Reading:
    """Its `rounds` are always legal. They take each open doubt at its best reading. Raises NoLogError for no game."""

    def __init__(
        self, stills: Sequence[Still], choice: RulesChoice = AS_WRITTEN, date: datetime.date | None = None
    ) -> None:
        scenes, self._choice, self._date = scenes_of(stills), choice, date
        stories = stories_in(scenes, choice.apply(Rules()).knock_limit)
        if not stories:
            raise NoLogError(
                tr("no game of gin rummy was found in it"),
                mend=tr("it must show a hand of ten cards, with their corners in view"),
            )
        ends = [story.steps[0].scene for story in stories[1:]] + [len(scenes)]
        self._footage = [Footage(story, scenes, end) for story, end in zip(stories, ends, strict=True)]
        self._faces = [faces_of(story, Questions(number, {})) for number, story in enumerate(stories, 1)]
        self.answers: dict[str, str] = {}
        self.rounds: list[Round] = []
        self.doubts: list[Doubt] = []
        """Those that are still open, in the order to ask them: an answer can end or change later ones."""
        self._decide()

    def answer(self, doubt: Doubt, answer: str) -> None:
        """Confirm a doubt's reading, or correct it to an alternative. A doubt may be answered again."""
        if answer not in (doubt.reading, *doubt.alternatives):
            raise ValueError(f"{answer!r} does not answer the doubt {doubt.id}")
        self.answers[doubt.id] = answer
        self._decide()

    def take_back(self) -> None:
        """Open the doubt that was answered last again."""
        self.answers.popitem()
        self._decide()

    @property
    def records(self) -> list[RoundRecord]:
        first, *others = (record_of(round).changed(number=round.number) for round in self.rounds)
        return [first.changed(rules=self.rounds[0].deal.rules, date=self._date), *others]

    @property
    def log(self) -> str:
        return write_text(self.records)

    def _decide(self) -> None:
        questions = Questions(1, self.answers)
        rules, everywhere = self._rules(questions), [face for faces in self._faces for face in faces.values()]
        self.rounds, self.doubts = [], questions.doubts
        for number, (footage, faces) in enumerate(zip(self._footage, self._faces, strict=True), 1):
            questions = Questions(number, self.answers)
            names = name_cards(faces, everywhere, self.answers, questions)
            self.rounds.append(Teller(footage, names, rules, questions).round())
            self.rounds[-1].number = number
            self.doubts += questions.doubts

    def _rules(self, questions: Questions) -> Rules:
        """Only a stock that is turned over tells the presets apart, and one missed joker would mislead."""
        first = self._footage[0]
        if self._choice.rules or len(first.scenes) == 1:
            return self._choice.apply(Rules())
        reading = max(PRESETS, key=[footage.rules_shown() for footage in self._footage].count)
        return self._choice.apply(PRESETS[questions.ask("rules", first.scenes[first.start].time, reading, PRESETS)])
