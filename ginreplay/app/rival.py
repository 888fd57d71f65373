"""The score of a game that is dealt here, against the engine on the same cards."""

from ginreplay.analysis.rival import rival_on
from ginreplay.app.library import Library
from ginreplay.app.messages import Reply, Request
from ginreplay.game.round import Round
from ginreplay.language import tr, trn
from ginreplay.logs import read_text
from ginreplay.practice.play import dealer_of, seed_in
from ginreplay.verdicts.reviews import Rival


class RoundScored(Reply):
    """Each side's points, less those that it gave the Joker."""

    number: int
    you: int
    engine: int


class Scorecard(Reply):
    rounds: list[RoundScored]
    you: int
    engine: int
    verdict: str
    assisted: bool


class ScoreRival(Request):
    """Only rounds that are over count, since the engine's result would give a stock away."""

    thinks = True
    game: str

    def answer(self, library: Library) -> Scorecard:
        seed = seed_of(library, self.game)
        played = [round for match in library.read(self.game).matches for round in match.rounds]
        return scorecard_of([(round, dealt_rival(round, seed)) for round in played])


def scorecard_of(played: list[tuple[Round, Rival | None]]) -> Scorecard:
    rounds = [
        RoundScored(number=round.number, you=round.points.lead, engine=int(rival.value))
        for round, rival in played
        if round.points and rival
    ]
    you, engine = sum(round.you for round in rounds), sum(round.engine for round in rounds)
    assisted = any(choice.assisted for round, _ in played for choice in round.choices)
    return Scorecard(rounds=rounds, you=you, engine=engine, verdict=_verdict(you - engine), assisted=assisted)


def seed_of(library: Library, game: str) -> int | None:
    return seed_in(read_text(library.path(game)))


def dealt_rival(round: Round, seed: int | None) -> Rival | None:
    """The rival on the whole stock, which may be shown once a round that was dealt here is over."""
    dealer = dealer_of(round, seed) if round.points and seed is not None else None
    return rival_on(dealer, round) if dealer else None


def _verdict(lead: int) -> str:
    if lead > 0:
        return trn("You beat the engine by {count} point", "You beat the engine by {count} points", lead)
    if lead < 0:
        return trn("The engine won by {count} point", "The engine won by {count} points", -lead)
    return tr("You tied with the engine")


REQUESTS = {"score": ScoreRival}
