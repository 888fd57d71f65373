"""What the tests of logs share."""

import pytest

from ginreplay.game.match import Match
from ginreplay.game.round import Draw, Restated
from ginreplay.logs import Problem, RulesChoice, read_matches, replay_text


class Replayed:
    """The matches and problems of a log, with short ways to look at them."""

    def __init__(self, items):
        items = list(items)
        self.matches = [item for item in items if isinstance(item, Match)]
        self.problems = [item for item in items if isinstance(item, Problem)]
        self.errors = [problem for problem in self.problems if problem.level == "error"]
        self.warnings = [problem for problem in self.problems if problem.level == "warning"]
        self.rounds = [round for match in self.matches for round in match.rounds]
        self.scores = [match.score for match in self.matches]

    @classmethod
    def text(cls, text, readers=(), **choice):
        return cls(replay_text(text, "log", RulesChoice(**choice), readers))

    @classmethod
    def files(cls, *paths):
        return cls(read_matches(paths))

    @property
    def games(self):
        """All that a review could see, apart from names of files and line numbers."""
        return [(m.rules, m.player, m.date, m.score, [_facts(round) for round in m.rounds]) for m in self.matches]

    @property
    def moves(self):
        """Each round's rules, draws, choices and ending, without what was only restated."""
        return [
            (round.deal.rules, round.ending, [_move(e) for e in round.events if not isinstance(e, Restated)])
            for round in self.rounds
        ]


def _move(event):
    return event.position, event.card if isinstance(event, Draw) else event.move


def _facts(round):
    events = [(e.turn, e.position, e.card) if isinstance(e, Draw) else e._replace(line=None) for e in round.events]
    return round.deal, events, round.ending, round.joker_deadwood, round.points


@pytest.fixture(scope="session")
def replayed():
    return Replayed
