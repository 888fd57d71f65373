"""A game's review, made a round to a request, and the player's notes on its turns."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic import Field, PositiveInt, SkipValidation

from ginreplay.analysis.hints import hint_at
from ginreplay.analysis.review import warn_of_engine
from ginreplay.app.in_progress import path_of
from ginreplay.app.library import SAMPLE, Library, Replayed
from ginreplay.app.messages import Done, RefusedError, Reply, Request
from ginreplay.app.rival import dealt_rival, scorecard_of, seed_of
from ginreplay.game.cards import DECK
from ginreplay.game.position import Position
from ginreplay.game.rules import Score
from ginreplay.language import current_language, tr
from ginreplay.logs.files import read_bytes
from ginreplay.logs.matches import source_name
from ginreplay.logs.notes import with_note
from ginreplay.logs.records import LONGEST_NOTE, HandField, plain_note
from ginreplay.store import find, write
from ginreplay.store.locks import held
from ginreplay.verdicts.reviews import MatchReview
from ginreplay.views.model.basics import problem_shown
from ginreplay.views.model.hints import hint_model
from ginreplay.views.model.matches import match_model, review_model
from ginreplay.views.model.rounds import round_model
from ginreplay.views.model.shapes import ReviewJson
from ginreplay.views.model.totals import Totals

_SLICE = 0.1  # Seconds after which a request starts on no further round. Saved rounds take far less.
_MOST_UNDER_WAY = 4  # Reviews that are kept half done, for tabs that may still be asking.


class Progress(Reply):
    done: int
    total: int
    review: SkipValidation[ReviewJson | None] = None
    """The review's model, once it is whole."""
    takes_notes: bool = False
    headline: str = ""
    """Only for a game of so many rounds, such as the deal of the day. It is one game, even if it outlasts a match."""


class UnderWay(NamedTuple):
    log: Replayed
    steps: Iterator[Progress]


_under_way: WeakKeyDictionary[Library, dict[tuple[str, int | None, str], UnderWay]] = WeakKeyDictionary()
"""Reviews that are half done, each with the log as it was when it began."""


class ReviewGame(Request):
    """Review some more of a game, or just its last `round` of that number. Ask until the reply has the review."""

    thinks = True
    game: str
    round: PositiveInt | None = None

    def answer(self, library: Library) -> Progress:
        log = library.read(self.game)
        if not log.matches:
            shown = (problem_shown(replace(problem, source="")) for problem in log.problems)
            details = [f"{each['cause']}\n{each['details']}".strip() for each in shown]
            raise RefusedError(tr("this game has no round to review"), details=details)
        reviews, key = _under_way.setdefault(library, {}), (self.game, self.round, current_language())
        under_way = reviews.pop(key, None)
        if not under_way or under_way.log is not log:
            under_way = UnderWay(log, self._steps(library, log))
        deadline = time.monotonic() + _SLICE
        progress = next(step for step in under_way.steps if step.review or time.monotonic() > deadline)
        if not progress.review:
            reviews[key] = under_way
        if len(reviews) > _MOST_UNDER_WAY:
            del reviews[next(iter(reviews))]
        return progress

    def _steps(self, library: Library, log: Replayed) -> Iterator[Progress]:
        wanted = [(match, match.rounds) for match in log.matches]
        problems = [] if self.round else list(log.problems)
        if self.round:
            wanted = [(match, [each]) for match, rounds in wanted for each in rounds if each.number == self.round][-1:]
        total = sum(len(rounds) for _, rounds in wanted)
        if not total:
            raise RefusedError(tr("there is no such round"), kind="missing")
        panel = library.panel(problems.append)
        for rules in dict.fromkeys(match.rules for match, _ in wanted):
            warn_of_engine(rules, log.matches[0].source, problems.append)

        reviewer, seed = replace(library.reviewer, rivals=True), seed_of(library, self.game)
        done, models, totals, played = 0, [], Totals(keep=None), []
        for match, rounds in wanted:
            reviewed, round_models = [], []
            for round in rounds:
                rival = dealt_rival(round, seed)
                played.append((round, rival))
                judged = replace(library.reviewer.round(round), rival=rival) if rival else reviewer.round(round)
                reviewed.append(panel.comment(judged, match.source))
                round_models.append(round_model(reviewed[-1]))
                done += 1
                yield Progress(done=done, total=total)
            # The app's player knows a game by its date and score, and never sees the name of its file.
            models.append(match_model(totals.add(replace(MatchReview.of(match, reviewed), source="")), round_models))
        # A plugin that did not load is reported both to the reading of the log and to the review.
        review: ReviewJson = review_model(
            models, totals, [replace(each, source="") for each in dict.fromkeys(problems)]
        )
        headline = ""
        if not self.round and (score := scorecard_of(played)).rounds:
            points = {"you": f"{score.you:+}", "engine": f"{score.engine:+}"}
            review["shown"]["totals"].insert(0, tr("On the same cards: you {you}, the engine {engine}.", **points))
            if (info := find(library.path(self.game))) and info.last_round:
                headline = score.verdict if info.last_round == score.rounds[-1].number else models[0]["shown"]["result"]
        yield Progress(done=done, total=total, review=review, takes_notes=self.game != SAMPLE, headline=headline)


class AddNote(Request):
    """Replace the note on a turn. The match and the round are counted by their places in the log."""

    game: str
    match: PositiveInt
    round: PositiveInt
    turn: PositiveInt
    text: str = Field(max_length=LONGEST_NOTE)
    replaces: str | None = None
    """The note that the player saw. Another one is not overwritten."""
    hand: HandField | None = None
    """The hand that the player saw at that turn. Another tab may have put in a turn above it since."""

    def answer(self, library: Library) -> Done:
        path = path_of(library, self.game)
        with held(path):
            data = read_bytes(path)
            try:
                round = library.replay(data, source_name(path.name)).matches[self.match - 1].rounds[self.round - 1]
            except IndexError:
                raise RefusedError(tr("the game no longer has that round"), tr("reload the page"), "missing") from None
            note = round.notes.get(self.turn, "")
            hands = [set(choice.position.hand) for choice in round.choices if choice.turn == self.turn]
            moved = self.hand is not None and set(self.hand) not in hands
            if moved or (self.replaces is not None and note not in (self.replaces, plain_note(self.text))):
                raise RefusedError(tr("this game has changed meanwhile"), tr("reload the page"))
            write(path, with_note(data, round, self.turn, self.text), played=False)
        return Done()


class WarmUp(Request):
    """Load the engine before anyone waits for it."""

    thinks = True

    def answer(self, library: Library) -> Done:
        position = Position(DECK[:44:4], score=Score(0, 0))
        hint_model(hint_at(position, library.effort, library.panel(lambda problem: None)), brief=True)
        return Done()


REQUESTS = {"game": ReviewGame, "note": AddNote, "warm-up": WarmUp}
